"""`gridwright life view`: watch a pattern in the browser."""

import os
from typing import Any

import click

from gridwright import progress
from gridwright.cli.console import STANDARD_STREAM, note, write_lines
from gridwright.cli.patterns import PATTERN_HELP, start_options, starting_pattern
from gridwright.errors import BadInput


@click.command(epilog=PATTERN_HELP)
@start_options
@click.option(
    "--port", metavar="N", type=click.IntRange(0, 65535), default=0, help="[default: a free one]"
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def view(port: int, no_browser: bool, **start: Any) -> None:
    """Watch a pattern in the browser, change it, and ask what it is.

    Prints the viewer's address, which only this machine can reach, and runs until Ctrl-C. With no
    PATTERN it opens empty.

    \b
    Examples:
      gridwright life view gosper-gun
      gridwright life view --soup 256x256 --edge wrap --rule B36/S23
    """
    import threading
    import time
    import webbrowser

    from gridwright.draw.viewer.model import UNTITLED, Model
    from gridwright.draw.viewer.server import Server

    source, notes = start["source"], list[str]()
    if source is None and not start["soup"]:
        if start["seed"] is not None or start["density"] is not None:
            raise click.UsageError("--seed and --density go with --soup")
        from gridwright.life import loading

        setting = {name: start[name] for name in ("rule", "edge", "size")}
        model = Model(loading.parse("x = 0, y = 0\n!", **setting))
    else:
        title = UNTITLED if source == STANDARD_STREAM else os.path.basename(source or "Random soup")
        model = Model(starting_pattern(notes, **start), title)
    model.tell("; ".join(notes))
    progress.listeners.append(model.tell)
    try:
        server = Server(model, port)
    except OSError as error:
        reason = os.strerror(error.errno or 0).lower()
        raise BadInput(f"port {port}: {reason}; leave --port out to get a free one") from None
    try:
        write_lines([server.address])
        note("the viewer runs until you press Ctrl-C here")
        if not no_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        # On Windows, Ctrl-C ends a sleep but no other wait. One that comes just as a sleep begins
        # is seen only when that ends, so each is short.
        while True:
            time.sleep(0.2)
    finally:
        model.stop()
