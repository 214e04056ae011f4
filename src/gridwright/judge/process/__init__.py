"""Running commands under limits on time, memory and output.

The limits are watched from outside, over the whole process tree. A limit on address space would
turn a memory limit into a crash, and would stop the JVM from starting.
"""

import sys
import threading
import time
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import psutil

from gridwright.judge.process.clock import Clock, all_asleep
from gridwright.judge.process.launch import Launch, Supervisor

if sys.platform == "win32":
    from gridwright.judge.process.windows import Job as _SystemSupervisor
else:
    from gridwright.judge.process.posix import Keeper as _SystemSupervisor

MB = 1 << 20

# Each thread reserves a stack of this size, and the system refuses more than it has.
_LARGEST_STACK = 2048 * MB
# Each poll checks the output's size. Sampling time and memory scans all processes, so it is rarer.
_POLL_SECONDS, _POLLS_PER_SAMPLE = 0.025, 4


class Limits(NamedTuple):
    seconds: float = 2.0
    memory_bytes: int = 256 * MB
    output_bytes: int = 8 * MB

    @property
    def stack_bytes(self) -> int:
        """Above the memory limit, so that deep recursion gets that verdict and not a crash."""
        return min(self.memory_bytes + 8 * MB, _LARGEST_STACK)


class Usage(NamedTuple):
    exit_code: int
    """Negative for a signal."""
    seconds: float
    """CPU time plus time asleep. Waiting for a busy machine's processor is not counted."""
    peak_bytes: int
    output_bytes: int

    def exceeds(self, limits: Limits) -> bool:
        return (
            self.seconds > limits.seconds
            or self.peak_bytes > limits.memory_bytes
            or self.output_bytes > limits.output_bytes
        )


class Runner:
    """Runs one command at a time. Once `stop` is set, `run` raises `CancelledError`."""

    def __init__(self, stop: threading.Event | None = None) -> None:
        self._supervisor: Supervisor = _SystemSupervisor()
        self._stop = stop or threading.Event()

    def run(self, launch: Launch, limits: Limits) -> Usage:
        """Run a command until it ends or passes a limit, then kill all that it started."""
        supervisor, clock, peak = self._supervisor, Clock(), 0
        supervisor.start(launch)
        started = time.monotonic()
        try:
            for poll in count(1):
                if self._stop.is_set() or supervisor.ends_within(_POLL_SECONDS):
                    break
                if poll % _POLLS_PER_SAMPLE == 0:
                    members = supervisor.members()
                    cpu_seconds = supervisor.cpu_seconds(members)
                    clock.sample(time.monotonic() - started, cpu_seconds, all_asleep(members))
                    peak = max(peak, sum(map(_resident_bytes, members)))
                if Usage(0, clock.seconds(), peak, launch.streams.largest_output()).exceeds(limits):
                    if launch.backtrace:
                        supervisor.crash()
                    break
        finally:
            ending = supervisor.finish()
        if self._stop.is_set():
            raise CancelledError
        clock.cpu_seconds = max(clock.cpu_seconds, ending.cpu_seconds)
        peak = max(peak, ending.peak_bytes)
        return Usage(ending.exit_code, clock.seconds(), peak, launch.streams.largest_output())

    def close(self) -> None:
        self._supervisor.close()


def _resident_bytes(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        return process.memory_info().rss
    return 0
