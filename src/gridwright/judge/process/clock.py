"""The time that a program is charged: on a processor or asleep, but not waiting for a processor."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

# Where threads' states cannot be read, under 1% of a processor for a second counts as sleep.
_IDLE_SECONDS, _IDLE_SHARE = 1.0, 0.01
# Running or ready, and waiting for the disk: in both, the delay is the machine's.
_AWAKE_STATES = {b"R", b"D"}


class Clock:
    """Adds up periodic samples of a program's state. Times count from the program's start."""

    def __init__(self) -> None:
        self.cpu_seconds = 0.0
        self._elapsed = self._asleep = 0.0
        self._counted_until = self._counted_cpu = 0.0

    def sample(self, elapsed: float, cpu_seconds: float, asleep: bool | None) -> None:
        """`asleep` is None if the system does not tell."""
        self._elapsed, self.cpu_seconds = elapsed, max(cpu_seconds, self.cpu_seconds)
        passed, worked = elapsed - self._counted_until, self.cpu_seconds - self._counted_cpu
        if asleep is None:
            asleep = worked < _IDLE_SHARE * passed
            if asleep and passed < _IDLE_SECONDS:
                return
        if asleep:
            self._asleep += passed - worked
        self._counted_until, self._counted_cpu = elapsed, self.cpu_seconds

    def seconds(self) -> float:
        # Short-lived children can escape both counts, so a tenth of the wall time is the floor.
        return max(self.cpu_seconds + max(self._asleep, 0), (self._elapsed - 5) / 10)


def all_asleep(members: Sequence[psutil.Process]) -> bool | None:
    """Whether every thread of these processes sleeps. Windows and macOS call them all running."""
    if not psutil.LINUX:
        return None
    states = set()
    for member in members:
        with suppress(OSError):
            for thread in Path(f"/proc/{member.pid}/task").iterdir():
                with suppress(OSError):
                    states.update((thread / "stat").read_bytes().rpartition(b")")[2].split()[:1])
    return bool(states - {b"Z", b"X"}) and not states & _AWAKE_STATES
