"""Reading a 10 MB RLE file, against Golly.

The file is a 3800×3800 soup of density 0.375 and seed 1. Each side is a whole process that reads
it and prints the population: `gridwright life run --steps 0 --population`, and `bgolly -m 0`
with QuickLife, the faster of its two engines at loading. From the best of five runs is taken the
side's start-up: the same command on a glider.
"""

import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import GRIDWRIGHT, Row, run_process
from gridwright import life

SIDE, DENSITY, REPEATS = 3800, 0.375, 5
OURS = [GRIDWRIGHT, "life", "run", "--steps", "0", "--population"]
GOLLY = ["bgolly", "-a", "QuickLife", "-m", "0"]
TARGET = "no slower than 2× Golly"


def seconds_to_read(command: list[str], path: Path, population: int) -> float:
    runs = [run_process([*command, path]) for _ in range(REPEATS)]
    printed = int(re.findall(rb"[0-9,]+", runs[0].stdout)[-1].replace(b",", b""))
    if printed != population:
        raise RuntimeError(f"{command[0]} read {printed} cells of {path.name}, not {population}")
    return min(run.seconds for run in runs)


def rows() -> Iterator[Row]:
    soup = life.soup(SIDE, SIDE, density=DENSITY, seed=1)
    with tempfile.TemporaryDirectory() as folder:
        large, glider = Path(folder, "soup.rle"), Path(folder, "glider.rle")
        soup.save(large)
        life.load("glider").save(glider)
        work = f"Reading a {large.stat().st_size / 1e6:.1f} MB RLE, start-up left out"
        our_start = seconds_to_read(OURS, glider, 5)
        ours = seconds_to_read(OURS, large, soup.population) - our_start
        measured = f"{ours:.2f} s (start-up {our_start:.2f} s)"
        if shutil.which("bgolly"):
            its_start = seconds_to_read(GOLLY, glider, 5)
            its = seconds_to_read(GOLLY, large, soup.population) - its_start
            peer = f"Golly {its:.2f} s (start-up {its_start:.3f} s): {ours / its:.2f}× its time"
            yield Row(work, f"{measured}; {peer}", TARGET, ours <= 2 * its)
        else:
            yield Row(work, f"{measured}; Golly skipped: bgolly is not installed", TARGET)
