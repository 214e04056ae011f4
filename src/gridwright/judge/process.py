"""Running a command once, under limits on time, memory and output.

The limits are watched from outside, over the whole process tree. A limit on address space would
turn a memory limit into a crash, and would stop the JVM from starting.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

import psutil

MB = 1 << 20

_HAS_KEEPER = os.name == "posix"
_KEEPER = [sys.executable, "-I", "-S", str(Path(__file__).with_name("keeper.py"))]
_LOOK_SECONDS = 0.025
_GRACE_SECONDS = 2.0


class Limits(NamedTuple):
    seconds: float = 2.0
    memory_bytes: int = 256 * MB
    output_bytes: int = 8 * MB


class Streams(NamedTuple):
    """The files that stand for the standard streams, and others whose size counts as output."""

    stdin: Path
    stdout: Path
    stderr: Path
    others: Sequence[Path] = ()

    def largest_output(self) -> int:
        sizes = [0]
        for path in self.stdout, self.stderr, *self.others:
            with suppress(OSError):
                sizes.append(path.stat().st_size)
        return max(sizes)


class Usage(NamedTuple):
    exit_code: int
    """Negative for a signal."""
    seconds: float
    """CPU time plus time asleep. Waiting for a busy machine's processor is not counted."""
    peak_bytes: int
    output_bytes: int


def run(
    command: Sequence[str],
    folder: Path,
    environment: Mapping[str, str],
    streams: Streams,
    limits: Limits,
) -> Usage:
    """Run a command in a folder until it ends or passes a limit, then kill all that it started."""
    report = streams.stdout.with_suffix(".usage")
    with (
        streams.stdin.open("rb") as stdin,
        streams.stdout.open("wb") as stdout,
        streams.stderr.open("wb") as stderr,
    ):
        root = subprocess.Popen(
            [*_KEEPER, str(report), *command] if _HAS_KEEPER else command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
    tree, end = _Tree(root.pid), _End(root)
    try:
        while not end.comes_within(_LOOK_SECONDS):
            tree.look()
            if (
                tree.seconds() > limits.seconds
                or tree.peak_bytes > limits.memory_bytes
                or streams.largest_output() > limits.output_bytes
            ):
                break
    finally:
        root.terminate()
        if not end.comes_within(_GRACE_SECONDS):
            root.kill()
        tree.kill()
        end.comes_within(_GRACE_SECONDS)
    exit_code = root.wait()
    with suppress(OSError, ValueError):
        code, cpu_seconds, peak_bytes = report.read_text().split()
        exit_code = int(code)
        tree.cpu_seconds = max(tree.cpu_seconds, float(cpu_seconds))
        tree.peak_bytes = max(tree.peak_bytes, int(peak_bytes))
    return Usage(exit_code, tree.seconds(), tree.peak_bytes, streams.largest_output())


class _End:
    """The end of a process, awaited on a thread where no signal raises an exception.

    Ctrl-C inside `Popen.wait(timeout)` can leave its lock held, and the next wait never returns.
    """

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process = process
        self._news: SimpleQueue[int] = SimpleQueue()
        threading.Thread(target=lambda: self._news.put(process.wait()), daemon=True).start()

    def comes_within(self, seconds: float) -> bool:
        if self._process.returncode is None:
            with suppress(Empty):
                self._news.get(timeout=seconds)
        return self._process.returncode is not None


class _Tree:
    """What a process and its descendants have used, as far as looking now and then can tell."""

    def __init__(self, pid: int) -> None:
        self.cpu_seconds = 0.0
        self.peak_bytes = 0
        self._pid = pid
        self._asleep = 0.0
        self._started = self._looked = time.monotonic()
        self._seen: set[psutil.Process] = set()

    def seconds(self) -> float:
        # A tree of ever new processes could dodge both counts, but not a tenth of the wall time.
        return max(self.cpu_seconds + max(self._asleep, 0), (self._looked - self._started - 5) / 10)

    def look(self) -> None:
        cpu_seconds, resident, runnable = 0.0, 0, False
        for process in self._members():
            with suppress(psutil.Error), process.oneshot():
                # Windows calls every process running, so there the time is wall time.
                runnable |= not psutil.WINDOWS and process.status() == psutil.STATUS_RUNNING
                times = process.cpu_times()
                cpu_seconds += times.children_user + times.children_system
                if not (_HAS_KEEPER and process.pid == self._pid):
                    cpu_seconds += times.user + times.system
                    resident += process.memory_info().rss
        now, cpu_seconds = time.monotonic(), max(cpu_seconds, self.cpu_seconds)
        if not runnable:
            self._asleep += (now - self._looked) - (cpu_seconds - self.cpu_seconds)
        self._looked, self.cpu_seconds = now, cpu_seconds
        self.peak_bytes = max(self.peak_bytes, resident)

    def kill(self) -> None:
        """Kill every process ever seen, for systems where the keeper cannot reach them all."""
        for process in self._seen:
            with suppress(psutil.Error):
                process.kill()

    def _members(self) -> list[psutil.Process]:
        try:
            root = psutil.Process(self._pid)
            descendants = root.children(recursive=True)
        except psutil.Error:
            return []
        self._seen.update(descendants)
        return [root, *descendants]
