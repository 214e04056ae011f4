"""Whether right programs keep within the time limit on a busy machine."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.mark import PROGRAMS
from benchmarks.measure import GRIDWRIGHT, Row, run_process
from gridwright.cores import usable_cores
from gridwright.judge import examples

SPINNERS_A_CORE = 3


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        yield from under_load(Path(scratch))


@contextmanager
def busy_cores() -> Iterator[None]:
    with ExitStack() as spinners:
        for _ in range(SPINNERS_A_CORE * usable_cores()):
            spinner = subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"])
            spinners.enter_context(spinner)
            spinners.callback(spinner.kill)
        yield


def under_load(scratch: Path) -> Iterator[Row]:
    """Life's four strict tests are the longest that a right program meets."""
    built = scratch / "life"
    subprocess.run(
        ["g++", "-O2", "-pthread", "-o", built, PROGRAMS / "life_second_thread.cpp"], check=True
    )
    subprocess.run(["javac", "-d", scratch, PROGRAMS / "Main.java"], check=True)
    java = ["java", "-cp", scratch, "Main"]
    python = [examples.solutions("life", "accepted")[0]]
    commands = [[built]] * 15 + [[built, "threaded"]] * 20 + [python] * 10 + [java] * 5
    with busy_cores():
        ours = time_limits(commands)
    work = f"Right programs for life's strict tests, with {SPINNERS_A_CORE} busy loops on each core"
    measured = (
        f"{ours[0]} false time limits in {ours[1]} runs; the longest charged {ours[2]:.2f} s."
    )
    yield Row(work, measured, "0 in 200", ours[:2] == (0, 200))


def time_limits(commands: list[list[str | Path]]) -> tuple[int, int, float]:
    """How many runs ran out of time, of how many, and the longest time charged."""
    runs = []
    for seed, command in enumerate(commands):
        options = "--group", "strict", "--seed", str(seed), "--json"
        done = run_process([GRIDWRIGHT, "judge", "life", *options, "--", *command], check=False)
        tests = json.loads(done.stdout)["tests"]
        runs += [
            test for test in tests if test["group"] == "strict" and test["verdict"] != "skipped"
        ]
    if wrong := [run for run in runs if run["verdict"] not in ("accepted", "time limit")]:
        raise RuntimeError(f"a right program failed: {wrong[0]}")
    late = sum(run["verdict"] == "time limit" for run in runs)
    return late, len(runs), max(run["seconds"] for run in runs)
