"""The viewer in a browser: one address on the loopback serves the page and takes its WebSocket.

Any page that the user has open may send requests to the loopback, and other users of the machine
may too. So a request needs the token, and this server's own `Host`, which a name that was rebound
to 127.0.0.1 lacks; and a WebSocket needs this server's `Origin`.
"""

import base64
import hashlib
import logging
import secrets
import socket
import threading
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import parse_qs

from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.sync.server import ServerConnection, serve

from gridwright.draw.pages.bundle import source
from gridwright.draw.viewer.model import Model
from gridwright.draw.viewer.screen import Screen
from gridwright.draw.viewer.script import script

LOOPBACK = "127.0.0.1"
LARGEST_FILE = 32 << 20

_LARGEST_MESSAGE = LARGEST_FILE + (1 << 12)

# A browser opens connections that it never uses, and websockets would print a traceback for each.
_log = logging.getLogger("gridwright.viewer")
_log.addHandler(logging.NullHandler())


class Server:
    """Serves in the background until the process ends. With `port` 0, the system picks one."""

    def __init__(self, model: Model, port: int = 0) -> None:
        self._model, self._token = model, secrets.token_urlsafe(24)
        listener = socket.create_server((LOOPBACK, port))
        port = listener.getsockname()[1]
        self.address = f"http://{LOOPBACK}:{port}/?token={self._token}"
        # A browser leaves HTTP's usual port out of its headers.
        self._hosts = [f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")]
        self._script = f"{script('browser.js')}\nviewer.start({LARGEST_FILE});"
        server = serve(
            self._talk,
            sock=listener,
            process_request=self._answer,
            max_size=_LARGEST_MESSAGE,
            compression=None,
            ping_interval=None,
            server_header=None,
            logger=_log,
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """The page, or a refusal; None lets the WebSocket's handshake go on."""
        path, _, query = request.path.partition("?")
        token = parse_qs(query).get("token", [""])[0]
        host = ",".join(request.headers.get_all("Host"))
        if host not in self._hosts:
            return connection.respond(HTTPStatus.FORBIDDEN, "This is not the viewer's address.\n")
        if not secrets.compare_digest(token.encode(errors="replace"), self._token.encode()):
            advice = "Open the whole address that `gridwright life view` printed, with its token.\n"
            return connection.respond(HTTPStatus.FORBIDDEN, advice)
        if path != "/":
            return connection.respond(HTTPStatus.NOT_FOUND, "There is only one page here.\n")
        if "Upgrade" not in request.headers:
            return self._page(connection, host)
        if request.headers.get_all("Origin") != [f"http://{host}"]:
            return connection.respond(HTTPStatus.FORBIDDEN, "Only the viewer's page may connect.\n")
        return None

    def _page(self, connection: ServerConnection, host: str) -> Response:
        page = source("page/page.html", __package__).replace("/* script */", self._script)
        digest = base64.b64encode(hashlib.sha256(self._script.encode()).digest()).decode()
        response = connection.respond(HTTPStatus.OK, page)
        del response.headers["Content-Type"]
        response.headers.update(
            {
                "Content-Type": "text/html; charset=utf-8",
                "Content-Security-Policy": f"default-src 'none'; script-src 'sha256-{digest}'; "
                f"style-src 'unsafe-inline'; img-src data:; connect-src ws://{host}; "
                "frame-ancestors 'none'",
                "Cache-Control": "no-store",
                "Referrer-Policy": "no-referrer",
            }
        )
        return response

    def _talk(self, connection: ServerConnection) -> None:
        def send(message: bytes) -> None:
            with suppress(ConnectionClosed):
                connection.send(message)

        screen = Screen(self._model, send)
        try:
            with suppress(ConnectionClosed):
                while True:
                    screen.receive(connection.recv(decode=False))
        finally:
            screen.close()
