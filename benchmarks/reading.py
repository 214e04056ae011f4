"""Reading a 10 MB RLE file, against Golly.

The file is a 3800×3800 soup of density 0.375 and seed 1. Each side is a whole process that reads
it and prints the population: `gridwright life run --steps 0 --population`, and `bgolly -m 0`
with QuickLife, the faster of its two engines at loading. From the best of five runs is taken the
side's start-up: the same command on a glider.
"""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.measure import GRIDWRIGHT, Row, less, run_process
from benchmarks.peers import GLIDER, NO_GOLLY, Timing, golly, golly_start_up, has_golly
from gridwright import life

SIDE, DENSITY, REPEATS = 3800, 0.375, 5
TARGET = "no slower than 2× Golly"


def ours(path: Path) -> Timing:
    done = run_process([GRIDWRIGHT, "life", "run", path, "--steps", "0", "--population"])
    return Timing(done.seconds, int(done.stdout))


def best_seconds(read: Callable[[], Timing], population: int) -> float:
    best = min(read() for _ in range(REPEATS))
    if best.population != population:
        raise RuntimeError(f"read {best.population} cells, not {population}")
    return best.seconds


def rows() -> Iterator[Row]:
    soup = life.soup(SIDE, SIDE, density=DENSITY, seed=1)
    with tempfile.TemporaryDirectory() as folder:
        large, glider = Path(folder, "soup.rle"), Path(folder, "glider.rle")
        soup.save(large)
        glider.write_text(GLIDER)
        work = f"Reading a {large.stat().st_size / 1e6:.1f} MB RLE, start-up left out"
        our_start = best_seconds(lambda: ours(glider), 5)
        our_time = less(best_seconds(lambda: ours(large), soup.population), our_start)
        measured = f"{our_time:.2f} s (start-up {our_start:.2f} s)"
        if not has_golly():
            yield Row(work, f"{measured}; {NO_GOLLY}", TARGET)
            return
        its_start = golly_start_up("QuickLife")
        its_time = less(
            best_seconds(lambda: golly(large, "QuickLife", 0), soup.population), its_start
        )
    peer = f"{our_time / its_time:.2f}× Golly's {its_time:.2f} s (start-up {its_start:.3f} s)"
    yield Row(work, f"{measured}, {peer}", TARGET, our_time <= 2 * its_time, our_time)
