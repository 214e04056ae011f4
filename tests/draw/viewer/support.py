"""The viewer as its users meet it: the running command, and its page in a browser."""

import subprocess
from contextlib import contextmanager
from typing import NamedTuple

from tests.support import COMMAND

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


class Served(NamedTuple):
    address: str
    process: subprocess.Popen


@contextmanager
def serving(*args, browser=False, **options):
    """Run `gridwright life view` on a free port; `options` go to `subprocess.Popen`."""
    command = [*COMMAND, "life", "view", *map(str, args), *([] if browser else ["--no-browser"])]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, **options) as process:
        try:
            address = process.stdout.readline().strip()
            assert address, process.stderr.read()
            yield Served(address, process)
        finally:
            process.kill()


def visit(page, address):
    """Load the viewer, and wait for its first frame."""
    page.goto(address)
    page.wait_for_selector("#population:not(:empty)")
    return page


def enter(page, field, text):
    page.locator(f"#{field}").fill(text)
    page.locator(f"#{field}").press("Enter")
