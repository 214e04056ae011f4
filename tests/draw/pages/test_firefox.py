"""A short run in Firefox, driven over WebDriver."""

import json
import re
import subprocess
from http.client import HTTPConnection

import pytest

from tests.support import EXAMPLES, program, run

PAGE_DOWN, END = "\ue00f", "\ue010"


@pytest.fixture
def firefox():
    """A function that sends a WebDriver command."""
    options = {"binary": program("firefox-esr", "firefox"), "args": ["-headless"]}
    command = [program("geckodriver"), "--host=127.0.0.1", "--port=0", "--websocket-port=0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as driver:
        try:
            port = re.search(r"Listening on .*:(\d+)", driver.stdout.readline())[1]
            connection = HTTPConnection("127.0.0.1", int(port), timeout=120)

            def send(path, method="POST", **body):
                connection.request(method, f"/session{path}", json.dumps(body))
                response = connection.getresponse()
                value = json.load(response)["value"]
                assert response.status == 200, value
                return value

            wanted = {"moz:firefoxOptions": options, "timeouts": {"implicit": 60_000}}
            session = send("", capabilities={"alwaysMatch": wanted})["sessionId"]
            try:
                yield lambda path, **body: send(f"/{session}/{path}", **body)
            finally:
                send(f"/{session}", "DELETE")
                connection.close()
        finally:
            driver.terminate()


def test_each_page_is_watched_tried_and_edited(firefox, tmp_path):
    def use(selector, action="click", **body):
        (found,) = firefox("element", using="css selector", value=selector).values()
        firefox(f"element/{found}/{action}", **body)

    def text(selector):
        firefox("element", using="css selector", value=selector)
        script = "return document.querySelector(arguments[0]).textContent"
        return firefox("execute/sync", script=script, args=[selector])

    def press(*keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        firefox("actions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    for task, ending, typed, answer in [
        ("sablon", "The grille fits", "BCDA\n2\nAB\nDC", "XO\nXX\n"),
        ("life", "Step 4: the answer", f"3 {10**18 + 1}\nooo\nxxx\nooo", "oxo\noxo\noxo\n"),
        ("cifru", "The lock is open", "2\n1 2\n3 5", "8\n5 3\n2 1\n"),
    ]:
        path = tmp_path / f"{task}.html"
        run("explain", task, "--sample", "-o", path)
        firefox("url", url=path.as_uri())
        use("#forward")
        press(PAGE_DOWN, " ", " ")
        assert text("#play") == "Play"
        press(END)
        assert text("#heading") == ending
        use("#try")
        use("#viewport")
        assert text("#cell").startswith("Row ")
        use("#output", "value", text=(EXAMPLES / f"{task}.out").read_text())
        use("#check-output")
        assert text("#heading") == "The program's output is right"
        use("#edit")
        use("#input", "clear")
        use("#input", "value", text=typed)
        text("#busy[hidden]")
        assert text("#answer") == answer
        use("#language [value=ro]")
        firefox("refresh")
        assert (text("#edit"), text("#answer")) == ("Modifică", answer)
