"""How long work reports on itself and is told to stop. Only `cli` draws or prints any of it."""

import math
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from gridwright.errors import BadInput, Undecided
from gridwright.language import _

Progress = Callable[[int, int], None]
"""Called now and then with the work done and the work in all. It may raise to stop the work."""

Note = Callable[[str], None]
"""Called with a remark on the input or the answer, such as a title line that was skipped."""


class Dropped(str):
    """A note that something in a file was left out, so that saving over that file would lose it."""


listeners: list[Note] = []
"""Who hears of one-off waits."""

waiting: Callable[[str], AbstractContextManager[object]] = nullcontext
"""`with progress.waiting("compiling"):` names a one-off wait for as long as it lasts."""


def announce(message: str) -> None:
    """Explain a one-off wait, such as a first compile, to the listeners or else to the log."""
    for listener in listeners:
        listener(message)
    if not listeners:
        import logging

        logging.getLogger("gridwright").info(message)


class Deadline:
    """The moment `timeout` seconds from now; it never comes if `timeout` is None."""

    def __init__(self, timeout: float | None = None) -> None:
        if timeout is not None and not timeout >= 0:
            raise BadInput(f"the timeout is {timeout}, expected a number of seconds, 0 or more")
        self.timeout = math.inf if timeout is None else timeout
        self._end = time.monotonic() + self.timeout

    def left(self) -> float:
        """Seconds to go: 0 once the time is up, infinite if there is no limit."""
        return max(0.0, self._end - time.monotonic())

    def check(self, where: str) -> None:
        """Raise `Undecided` if the time is up. `where` ends its message: "at step 12 of 40"."""
        if not self.left():
            raise Undecided(
                _(
                    "the time limit of {seconds:g} s ran out {where}",
                    seconds=self.timeout,
                    where=_(where),
                )
            )


class ReportingDeadline(Deadline):
    """A time limit that reports each check as progress, out of the next power of two."""

    def __init__(self, timeout: float | None, progress: Progress | None) -> None:
        super().__init__(timeout)
        self._progress = progress
        self._steps = 0

    def check(self, where: str) -> None:
        super().check(where)
        self._steps += 1
        if self._progress:
            self._progress(self._steps, 1 << self._steps.bit_length())
