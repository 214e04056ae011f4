"""What the benchmarks share: a row of the table, and clocks for calls and for processes."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("GRIDWRIGHT_DATA", ROOT.parent / "shared" / "data"))
GRIDWRIGHT = str(Path(sys.executable).with_name("gridwright"))


class Row(NamedTuple):
    """One line of a table. `--against` compares the `seconds` of two commits."""

    work: str
    measured: str
    target: str = ""
    met: bool | None = None
    seconds: float | None = None


class Process(NamedTuple):
    seconds: float
    peak_bytes: int
    exit_code: int
    stdout: bytes
    stderr: bytes


def best_time(call: Callable[[], object], repeats: int = 3) -> float:
    """The least of several wall times, in seconds."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return min(times)


def less(whole: float, part: float) -> float:
    """A time with a part of it, timed apart, left out. Noise must not pass for speed."""
    if whole <= part:
        raise RuntimeError(f"too noisy to measure: {whole:.3f} s less {part:.3f} s")
    return whole - part


# A child's peak memory starts from its parent's, so a small process stands in between.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
with open(sys.argv[1], "w") as report:
    print(time.perf_counter() - started, usage.ru_maxrss, status, file=report)
"""


def run_process(command: Sequence[str | Path], *, check: bool = True) -> Process:
    """Run a command to its end, with its wall time and peak resident memory. Linux only."""
    with tempfile.NamedTemporaryFile("r") as report:
        done = subprocess.run(
            [sys.executable, "-S", "-c", _LAUNCHER, report.name, *map(str, command)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
        )
        seconds, kibibytes, status = report.read().split()
    code = os.waitstatus_to_exitcode(int(status))
    if check and code:
        raise RuntimeError(f"{command} exited with {code}: {done.stderr.decode()}")
    return Process(float(seconds), int(kibibytes) * 1024, code, done.stdout, done.stderr)
