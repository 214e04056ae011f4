"""Work on threads of its own, so that the controls never wait for it."""

import threading
import time
from collections.abc import Callable

_SLOW_SECONDS = 0.3


class Stopped(Exception):
    """Unwinds a job that the user has stopped."""


class Job:
    """Work that starts once the job before it is over.

    A stopped job is over at once. Its thread runs on until it next calls `progress`, which may be
    after a whole compile, but that harms nothing: patterns are immutable, and its result is lost.
    """

    def __init__(self, label: str, *, open_ended: bool = False) -> None:
        self.label = label
        self.open_ended = open_ended
        """Whether it is a run or a search, which may never end, and not an edit."""
        self.percent: int | None = None
        self.stopped = False
        self.over = threading.Event()
        self.busy_since: float | None = None

    def start(self, work: Callable[[], None], after: "Job | None") -> None:
        def run(turn: threading.Event | None) -> None:
            if turn:
                turn.wait()
            try:
                self.check()
                self.busy_since = time.monotonic()
                work()
            except Stopped:
                pass
            finally:
                self.over.set()

        threading.Thread(target=run, args=(after and after.over,), daemon=True).start()

    @property
    def slow(self) -> bool:
        """Whether the user has waited long enough to be told of it."""
        since = self.busy_since
        return since is not None and time.monotonic() - since > _SLOW_SECONDS

    def progress(self, done: int, total: int) -> None:
        self.percent = 100 * done // total if total else None
        self.check()

    def check(self) -> None:
        if self.stopped:
            raise Stopped

    def stop(self) -> None:
        self.stopped = True
        self.over.set()
