"""The other Life programs that the benchmarks run: Golly's `bgolly`, and python-lifelib."""

import importlib.util
import re
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import run_process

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
    return Timing(done.seconds, int(population.replace(b",", b"")))


@cache
def golly_start_up(algorithm: str) -> float:
    """The seconds that `golly` takes for one step of a glider: the best of five."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "glider.rle")
        path.write_text(GLIDER)
        return min(golly(path, algorithm, 1).seconds for _ in range(5))


def lifelib(path: Path, steps: int) -> Timing | None:
    """lifelib's HashLife under Conway's rule, loading left out; None if it is not installed."""
    if importlib.util.find_spec("lifelib") is None:
        return None
    done = run_process([sys.executable, "-c", _LIFELIB, path, steps, MEMORY_MB])
    seconds, population = done.stdout.splitlines()[-1].split()
    return Timing(float(seconds), int(population))
