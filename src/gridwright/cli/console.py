"""What every command shares: its input, its output, notes and the progress bar."""

import io
import sys
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, NoReturn

import click

from gridwright.errors import BadInput, in_file
from gridwright.files import remember_input, replacing
from gridwright.language import _
from gridwright.progress import Progress
from gridwright.text import short

if TYPE_CHECKING:
    from tqdm import tqdm

STANDARD_STREAM = "-"
_QUIET_SECONDS = 1.0
_bars: "list[tqdm[NoReturn]]" = []
"""Those on the screen now."""
_waiting = threading.Lock()
"""Held while a wait has a bar. Another wait within it gets none."""


def note(message: str) -> None:
    """Tell the user something that is not the result."""
    for bar in _bars:
        bar.clear()
    click.echo(_("note: {message}", message=message), err=True)


@contextmanager
def reading(path: str | None) -> Iterator[IO[bytes]]:
    """The named file, or standard input for None or `-`. A `BadInput` raised inside names it."""
    if path is not None and path != STANDARD_STREAM:
        with open(path, "rb") as stream, in_file(path):
            remember_input(stream)
            yield stream
        return
    if sys.stdin is None or sys.stdin.closed:
        raise BadInput(_("standard input is closed: name a file"))
    source: IO[bytes] = sys.stdin.buffer
    remember_input(source)
    if sys.stdin.isatty():
        end = _("Ctrl-Z and Enter") if sys.platform == "win32" else "Ctrl-D"
        note(_("reading from the keyboard; end with {keys} on a line of its own", keys=end))
        source = io.BytesIO(source.read())  # A terminal reports its end only once.
    with in_file("<stdin>"):
        yield source


@contextmanager
def writing(path: str | None, *, backup: str | None = None) -> Iterator[IO[bytes]]:
    """The named file, replaced only once complete, or standard output for None or `-`."""
    if path is not None and path != STANDARD_STREAM:
        with replacing(path, backup=backup, note=note) as stream:
            yield stream
        return
    if sys.stdout is None:
        raise BadInput("standard output is closed")
    yield sys.stdout.buffer
    sys.stdout.buffer.flush()


def write_lines(
    lines: Iterable[str], path: str | None = None, *, backup: str | None = None
) -> None:
    """Write a result in UTF-8 with LF line ends, whatever the platform and the locale."""
    with writing(path, backup=backup) as stream:
        for line in lines:
            stream.write(f"{line}\n".encode(errors="replace"))


@contextmanager
def progress_bar(unit: str) -> Iterator[Progress]:
    """A callback that draws a bar, on a terminal, once the work has lasted a second.

    If Ctrl-C ends the block, the message names the last `unit` reached.
    """
    started = time.monotonic()
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    bar: tqdm[NoReturn] | None = None
    reached: tuple[int, int] | None = None

    def show(done: int, total: int) -> None:
        nonlocal bar, reached
        reached = done, total
        if not on_terminal or time.monotonic() - started < _QUIET_SECONDS:
            return
        # Step counts can pass the range of a float, so the bar itself counts in millionths.
        share = done * 10**6 // max(total, 1)
        if bar is None:
            bar = _new_bar(share)
            _bars.append(bar)
        bar.set_description_str(_how_far(unit, _for_the_bar(done), _for_the_bar(total)), False)
        bar.update(share - bar.n)

    try:
        yield show
    except KeyboardInterrupt:
        if reached is None:
            raise
        place = _how_far(unit, short(reached[0]), short(reached[1]))
        raise KeyboardInterrupt(_("at {place}", place=place)) from None
    finally:
        if bar is not None:
            _bars.pop().close()


@contextmanager
def wait_bar(what: str) -> Iterator[None]:
    """On a terminal, a moving bar for work that cannot tell how far it is."""
    if sys.stderr is None or not sys.stderr.isatty() or not _waiting.acquire(blocking=False):
        yield
        return
    from tqdm import tqdm

    for other in _bars:
        other.clear()
    layout = "|{bar:10}| {desc} [{elapsed}]"
    bar = tqdm(desc=what, total=10, bar_format=layout, leave=False, position=0)
    _bars.append(bar)
    over = threading.Event()

    def move() -> None:
        while not over.wait(0.2):
            bar.n = (bar.n + 1) % 11
            bar.refresh()

    mover = threading.Thread(target=move, daemon=True)
    mover.start()
    try:
        yield
    finally:
        over.set()
        mover.join()
        _bars.pop().close()
        _waiting.release()


def _how_far(unit: str, done: str, total: str) -> str:
    return _("{unit} {done} of {total}", unit=unit, done=done, total=total)


def _new_bar(share: int) -> "tqdm[NoReturn]":
    from tqdm import tqdm

    layout = "{percentage:3.0f}%|{bar}| {desc} [{elapsed}<{remaining}]"
    return tqdm(total=10**6, initial=share, bar_format=layout, leave=False, miniters=0)


def _for_the_bar(number: int) -> str:
    return f"{number:,}" if number < 10**12 else short(number, 3)
