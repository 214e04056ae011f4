"""Long runs of a 4096² soup of density 0.375: on the open plane, and for ever in a dish.

On the plane, each side is a whole process that reads the same RLE file, runs it and prints the
population, with a warm cache. Each side's start-up is left out of the ratio: for Golly one step of
a glider, for us a tiny soup that runs just long enough to be given to the tiles. Ours is timed in
turn with the large soup, and each counts with its best time.

There is no dense engine apart from the tiles, so a "plain dense step" is a step of `life.evolve`
over the soup's first 200, in which nearly every tile is awake.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import peers
from benchmarks.dish import SIZE, Cells, require, soup, with_numpy
from benchmarks.measure import GRIDWRIGHT, Row, best_time, less, run_process
from gridwright import life

TARGETS = {1000: 2, 30_000: 1.5}


def rows() -> Iterator[Row]:
    cells = soup(SIZE)
    with tempfile.TemporaryDirectory() as folder:
        path, trivial = Path(folder, "soup.rle"), Path(folder, "trivial.rle")
        life.Pattern.from_array(cells).save(path)
        life.Pattern.from_array(soup(8)).save(trivial)
        for steps, target in TARGETS.items():
            yield from on_the_plane(path, steps, target, trivial)
    yield for_ever(cells)


def ours(path: Path, steps: int) -> peers.Timing:
    command = [GRIDWRIGHT, "life", "run", path, "--steps", str(steps), "--population"]
    done = run_process(command)
    return peers.Timing(done.seconds, int(done.stdout))


def on_the_plane(path: Path, steps: int, target: float, trivial: Path) -> Iterator[Row]:
    work = f"{SIZE}² soup on the plane, {steps:,} steps"
    runs, starts = zip(*((ours(path, steps), ours(trivial, 30_000)) for _ in range(9)), strict=True)
    run, start_up = min(runs), min(starts).seconds
    seconds = less(run.seconds, start_up)
    measured = f"{seconds:.2f} s + {start_up:.2f} s start-up"
    if peers.has_golly():
        golly = min(peers.golly(path, "QuickLife", steps) for _ in range(2))
        require(golly.population == run.population, "Golly's population differs")
        golly_start_up = peers.golly_start_up("QuickLife")
        theirs = less(golly.seconds, golly_start_up)
        measured = (
            f"{theirs / seconds:.1f}× ({measured}; Golly: {theirs:.1f} s + {golly_start_up:.2f} s)"
        )
        yield Row(work, measured, f"at least {target}× QuickLife", theirs >= target * seconds)
    else:
        yield Row(work, f"{measured}; {peers.NO_GOLLY}")
    lifelib = peers.lifelib(path, steps)
    require(not lifelib or lifelib.population == run.population, "lifelib's population differs")
    measured = f"{lifelib.seconds:.1f} s" if lifelib else peers.NO_LIFELIB
    yield Row("The same in python-lifelib's HashLife, without loading", measured)


def for_ever(cells: Cells) -> Row:
    steps = 10**18
    # The answer must be what the soup has settled into, in the right phase of a period of 120.
    later = life.evolve(cells, steps)
    require(np.array_equal(with_numpy(later, 120), later), "the dish does not repeat")
    stepwise = cells
    for _ in range(100):  # Too few steps at a time for any cycle to be looked for.
        stepwise = life.evolve(stepwise, 1200)
    require(np.array_equal(with_numpy(stepwise, steps % 120), later), "the dish's cells")

    seconds = best_time(lambda: life.evolve(cells, steps), 5)
    # The difference leaves out packing, which would make a step look dearer.
    hot = less(*(best_time(lambda n=n: life.evolve(cells, n), 15) for n in (200, 8)))
    dense_steps = seconds / (hot / 192)
    measured = f"{seconds:.2f} s, as long as {dense_steps:,.0f} dense steps"
    work = f"{SIZE}² dish, dead edges, I = 10¹⁸"
    return Row(work, measured, "at most 40,000 dense steps", dense_steps <= 40_000)
