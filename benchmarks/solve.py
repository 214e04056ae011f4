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

        yield solve_lock(path, 1000, repeats=7)
        yield solve_lock(path, 5000, repeats=2)
        yield long_number(path, 10**6)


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
    measured = f"{seconds * 1000:.0f} ms: {ratio:.2f}× `import click`"
    if heavy:
        measured += f"; imports {', '.join(sorted(heavy))}"
    return Row(work, measured, "no heavy import", not heavy, seconds)


def solve_lock(path: Path, size: int, repeats: int) -> Row:
    """A random lock, whose total is checked with NumPy."""
    grid = lock(size)
    arguments = ["solve", "cifru", save(path, cifru_lines(grid))]
    ours = [run_process([GRIDWRIGHT, *arguments]) for _ in range(repeats)]
    views = [np.rot90(grid, quarters) for quarters in range(4)]
    total = sum(max(view[k, k : size - k].sum() for view in views) for k in range(size // 2))
    assert ours[0].stdout.startswith(b"%d\n" % total)
    seconds = min(run.seconds for run in ours)
    measured = f"{seconds:.2f} s, {ours[0].peak_bytes / 2**30:.2f} GiB"
    return Row(f"cifru, N = {size}", measured, seconds=seconds)


def long_number(path: Path, digits: int) -> Row:
    run = run_process([GRIDWRIGHT, "solve", "cifru", save(path, [2, "9" * digits + " 1", "0 0"])])
    assert run.stdout.startswith(b"1" + b"0" * digits + b"\n")
    work = f"cifru, N = 2, a number of {digits:,} digits"
    return Row(work, f"{run.seconds:.2f} s", "under 2 s", run.seconds < 2, run.seconds)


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
