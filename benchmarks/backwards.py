"""`life parent` and `life find`, as whole commands.

The boards follow the recipe of Kaggle's "Conway's Reverse Game of Life 2020": a 25×25 torus is
filled at a density drawn from 0.01 to 0.99, and run for five steps and then for the steps to be
undone. Empty results are dropped. The searches were tuned on seeds below 10. Every parent is run
forwards with the tests' plain oracle.
"""

import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.dish import Cells, require
from benchmarks.measure import DATA, GRIDWRIGHT, Row, run_process
from gridwright import life
from tests.oracles.life import array_after

SEED = 2020
ORPHAN = DATA / "life" / "orphan.cells"
# The arguments, the exit code, and the seconds allowed.
COMMANDS = [
    ("parent gosper-gun", 0, 1),
    ("find --size 16x5 --period 3 --move 0,1", 0, 2),
    ("find --size 5x5 --period 3", 1, 2),
    ("find --size 8x8 --period 3", 0, 20),
]


def rows() -> Iterator[Row]:
    for arguments, exit_code, limit in COMMANDS:
        yield timed(f"`life {arguments}`", arguments.split(), exit_code, limit)
    if ORPHAN.exists():
        yield timed("Proving a 12×12 Garden of Eden", ["parent", ORPHAN], 1, 1)
    yield kaggle(steps=1, count=200, limit=10, percent=97)
    yield kaggle(steps=2, count=50, limit=30, percent=75)


def timed(work: str, arguments: list[str | Path], exit_code: int, limit: int) -> Row:
    runs = [run_process([GRIDWRIGHT, "life", *arguments], check=False) for _ in range(3)]
    require({run.exit_code for run in runs} == {exit_code}, work)
    require(len({run.stdout for run in runs}) == 1, f"{work} differs from run to run")
    seconds = median(run.seconds for run in runs)
    return Row(work, f"{seconds:.2f} s", f"{limit} s", seconds <= limit, seconds)


def boards(steps: int, seed: int = SEED) -> Iterator[Cells]:
    chance = np.random.default_rng([seed, steps])
    while True:
        start = chance.random((25, 25)) < chance.uniform(0.01, 0.99)
        if (board := life.evolve(start, 5 + steps, edge="wrap")).any():
            yield board


def kaggle(steps: int, count: int, limit: int, percent: int) -> Row:
    times = [seconds_back(board, steps, limit) for board in islice(boards(steps), count)]
    solved = sum(seconds <= limit for seconds in times)
    return Row(
        f"{count} of Kaggle's boards, {steps} back",
        f"{solved} within {limit} s; median {median(times):.2f} s",
        f"{percent}%",
        100 * solved >= percent * count,
        median(times),
    )


def seconds_back(board: Cells, steps: int, limit: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.rle")
        life.Pattern.from_array(board, edge="wrap").save(path)
        options = ["--steps", steps, "--timeout", limit]
        done = run_process([GRIDWRIGHT, "life", "parent", path, *options], check=False)
    if done.exit_code != 3:
        parent = life.parse(done.stdout.decode()).to_array()
        require(np.array_equal(array_after(parent, steps, edge="wrap"), board), "a parent")
    return done.seconds
