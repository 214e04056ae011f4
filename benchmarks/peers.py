"""The Life programs that the benchmarks race: ours, Golly and python-lifelib."""

import importlib.util
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import GRIDWRIGHT, run_process

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")
MEMORY_MB = 1000
NO_GOLLY = "Golly skipped: bgolly is not installed"
NO_LIFELIB = "lifelib skipped: python-lifelib is not installed"
GLIDER = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"

# lifelib compiles C++ when it is first used, and its last line here is ours.
_LIFELIB = """
import sys, time, lifelib
tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=int(sys.argv[3]))
pattern = tree.load(sys.argv[1])
started = time.perf_counter()
population = pattern[int(sys.argv[2])].population
print(time.perf_counter() - started, population)
"""


class Timing(NamedTuple):
    seconds: float
    population: int
    peak_bytes: int = 0

    def __str__(self) -> str:
        memory = f", {self.peak_bytes >> 20} MB" if self.peak_bytes else ""
        return f"{self.seconds:.2f} s{memory}"


def race(rounds: int, **runners: Callable[[], Timing]) -> dict[str, Timing]:
    """Each runner's best of so many runs, taken in turns. All must find the same population."""
    runs = [{name: run() for name, run in runners.items()} for _ in range(rounds)]
    if len({timing.population for run in runs for timing in run.values()}) > 1:
        raise RuntimeError(f"wrong result: the populations differ in {runs}")
    return {name: min(run[name] for run in runs) for name in runners}


def life_run(pattern: Path | str, steps: int) -> Timing:
    """The whole `life run` process."""
    options = ["--steps", steps, "--memory", MEMORY_MB, "--population"]
    done = run_process([GRIDWRIGHT, "life", "run", pattern, *options])
    return Timing(done.seconds, int(done.stdout), done.peak_bytes)


def has_golly() -> bool:
    return shutil.which("bgolly") is not None


def golly(
    path: Path, algorithm: str, steps: int, *, rule: str | None = None, output: Path | None = None
) -> Timing:
    """The whole `bgolly` process, loading included. `algorithm` is HashLife or QuickLife."""
    command = ["bgolly", "-a", algorithm, "-M", MEMORY_MB, "-m", steps, "-i", max(steps, 1)]
    command += ["-r", rule] if rule else []
    command += ["-o", output] if output else []
    done = run_process([*command, path])
    *_, population = re.findall(rb"^[0-9,]+: ([0-9,]+)$", done.stdout, re.MULTILINE)
    return Timing(done.seconds, int(population.replace(b",", b"")), done.peak_bytes)


@cache
def golly_start_up(algorithm: str) -> float:
    """The seconds that `golly` takes for one step of a glider: the best of five."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "glider.rle")
        path.write_text(GLIDER)
        return min(golly(path, algorithm, 1).seconds for _ in range(5))


def has_lifelib() -> bool:
    return importlib.util.find_spec("lifelib") is not None


def lifelib(path: Path, steps: int) -> Timing:
    """lifelib's HashLife under Conway's rule, start-up and loading left out."""
    done = run_process([sys.executable, "-c", _LIFELIB, path, steps, MEMORY_MB])
    seconds, population = done.stdout.splitlines()[-1].split()
    return Timing(float(seconds), int(population))
