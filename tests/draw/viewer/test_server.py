"""The command, and whom its server answers."""

import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus
from websockets.frames import CloseCode
from websockets.sync.client import connect

from gridwright.draw.viewer.server import LARGEST_FILE
from tests.draw.viewer.support import serving
from tests.support import run


@pytest.fixture(scope="module")
def served():
    with serving("glider") as running:
        yield running


@pytest.fixture
def address(served):
    return urlsplit(served.address)


def status(address, path, **headers):
    connection = HTTPConnection(address.netloc)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status


def websocket(address, origin):
    return connect(address._replace(scheme="ws").geturl(), origin=origin, proxy=None)


def test_it_listens_on_the_loopback_only(served, address):
    sockets = psutil.Process(served.process.pid).net_connections()
    listening = [tuple(one.laddr) for one in sockets if one.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", address.port)]


def test_the_page_needs_the_token_and_the_right_host(address):
    path = f"/?{address.query}"
    assert status(address, path) == status(address, path, Host=f"localhost:{address.port}") == 200
    for wrong in "/", "/?token=", path[:-1], f"{path}%C3%A9":
        assert status(address, wrong) == 403
    assert status(address, path, Host=f"other.invalid:{address.port}") == 403
    assert status(address, f"/pyproject.toml?{address.query}") == 404


def test_the_socket_needs_the_token_and_the_right_origin(address):
    own = f"http://{address.netloc}"
    with websocket(address, own) as connection:
        connection.send('["ready"]')
        assert b'"title":"glider"' in connection.recv()
    for origin in None, "null", "http://other.invalid", f"{own}0":
        with pytest.raises(InvalidStatus, match="403"):
            websocket(address, origin)
    with pytest.raises(InvalidStatus, match="403"):
        websocket(address._replace(query="token=wrong"), own)


def test_a_message_past_the_limit_closes_only_its_own_socket(address):
    with websocket(address, f"http://{address.netloc}") as connection:
        # Only the head of a frame, which announces its length.
        connection.socket.sendall(b"\x82\xff" + (2 * LARGEST_FILE).to_bytes(8) + bytes(4))
        with pytest.raises(ConnectionClosedError) as closed:
            connection.recv()
    assert closed.value.rcvd.code == CloseCode.MESSAGE_TOO_BIG
    assert status(address, f"/?{address.query}") == 200


def test_each_run_has_its_own_token_and_ctrl_c_ends_it_in_one_line(address):
    with serving(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as other:
        second = urlsplit(other.address)
        assert second.query != address.query
        with socket.create_connection((second.hostname, second.port)):
            assert "Ctrl-C" in other.process.stderr.readline()
            other.process.send_signal(signal.SIGINT)
            assert other.process.wait() == 130
        assert other.process.stderr.read() == "interrupted\n"


def test_a_port_in_use_gets_one_line(address):
    result = run("life", "view", "--no-browser", "--port", address.port)
    assert result.exit_code == 2
    assert result.stderr.startswith(f"port {address.port}: address already in use; ")


def test_the_browser_is_opened_on_the_address(monkeypatch, tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "opened $1"\n')
    browser.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(browser))
    with serving("glider", browser=True) as running:
        assert running.process.stdout.readline() == f"opened {running.address}\n"


def test_without_the_extra_a_notebook_is_told_what_to_install():
    code = "import sys; sys.modules['anywidget'] = None; from gridwright import life; "
    code += "life.load('glider').view()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "[notebook]" in done.stderr.splitlines()[-1]
