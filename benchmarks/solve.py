"""`gridwright solve` as a whole process: start-up on contest-sized input, and the largest locks.

Start-up is the median of 40 runs, taken in turn with `python -c "import click"`.
"""

import random
import statistics
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from benchmarks.measure import GRIDWRIGHT, ROOT, Row, run_process
from gridwright import grille

HEAVY = {"numpy", "numba", "pysat"}
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,;:!?-"


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input"
        for task in ("sablon", "life", "cifru"):
            yield start_up(f"{task}, the sample", task, ROOT / "examples" / f"{task}.in")
        yield start_up("sablon, N = 50, full alphabet", "sablon", save(path, sablon_lines(50, 250)))
        yield start_up("life, n = 100, I = 1000", "life", save(path, life_lines(100, 1000)))
        yield start_up("cifru, N = 100", "cifru", save(path, cifru_lines(lock(100))))

        seconds, _ = solve_lock(path, 1000, repeats=5)
        yield Row("cifru, N = 1000", f"{seconds:.2f} s", "under 1 s", seconds < 1)
        seconds, gibibytes = solve_lock(path, 5000, repeats=1)
        measured = f"{gibibytes:.2f} GiB, {seconds:.1f} s"
        yield Row("cifru, N = 5000", measured, "under 1.5 GiB", gibibytes < 1.5)


def start_up(work: str, task: str, path: Path) -> Row:
    arguments = ["solve", task, path]
    ours, bare = [], []
    for _ in range(40):
        ours.append(run_process([GRIDWRIGHT, *arguments]).seconds)
        bare.append(run_process([sys.executable, "-c", "import click"]).seconds)
    seconds = statistics.median(ours)
    ratio = seconds / statistics.median(bare)
    traced = run_process([sys.executable, "-X", "importtime", "-m", "gridwright", *arguments])
    heavy = HEAVY & {line.split()[-1] for line in traced.stderr.decode().splitlines()}
    measured = f"{ratio:.2f}× `import click` ({seconds * 1000:.0f} ms)"
    if heavy:
        measured += f"; imports {', '.join(sorted(heavy))}"
    return Row(work, measured, "within 2×, no heavy import", ratio <= 2 and not heavy)


def solve_lock(path: Path, size: int, repeats: int) -> tuple[float, float]:
    """Seconds and peak GiB for a random lock, whose total is checked with NumPy."""
    grid = lock(size)
    save(path, cifru_lines(grid))
    runs = [run_process([GRIDWRIGHT, "solve", "cifru", path]) for _ in range(repeats)]
    views = [np.rot90(grid, quarters) for quarters in range(4)]
    total = sum(max(view[k, k : size - k].sum() for view in views) for k in range(size // 2))
    assert runs[0].stdout.startswith(b"%d\n" % total)
    return statistics.median(run.seconds for run in runs), runs[0].peak_bytes / 2**30


def save(path: Path, lines: Iterable[object]) -> Path:
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(f"{line}\n" for line in lines)
    return path


def lock(size: int) -> np.ndarray:
    return np.random.default_rng(size).integers(0, 1001, (size, size))


def cifru_lines(grid: np.ndarray) -> Iterator[object]:
    yield len(grid)
    yield from (" ".join(map(str, row.tolist())) for row in grid)


def life_lines(size: int, steps: int) -> list[object]:
    chance = random.Random(1)
    return [size, steps, *("".join(chance.choices("ox", (5, 3), k=size)) for _ in range(size))]


def sablon_lines(size: int, holes: int) -> list[object]:
    chance = random.Random(1)
    text = ["".join(chance.choices(ALPHABET, k=size)) for _ in range(size)]
    cells = sorted(chance.sample(grille.new(size, seed=1).holes, holes))
    message = ""
    for _ in range(4):
        message += "".join(text[row][col] for row, col in cells)
        cells = [(col, size - 1 - row) for row, col in cells]
    return [message, size, *text]
