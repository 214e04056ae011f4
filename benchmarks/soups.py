"""Soups of density 0.375: on the open plane against Golly's QuickLife, and for ever in a dish.

On the plane, each side is a whole process that reads the same RLE file, runs it and prints the
population; nothing is taken off. The sides run in turns, with warm caches, and each counts with its
best time. Of the three non-totalistic rules, the first two leave little that moves after a few
hundred steps, and the third keeps a soup hot.

There is no dense engine apart from the tiles, so a "plain dense step" is a step of `life.evolve`
over the soup's first 200, in which nearly every tile is awake.
"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import peers
from benchmarks.dish import SIZE, STEPS, Cells, require, soup, with_numpy
from benchmarks.measure import GRIDWRIGHT, Row, best_time, less, run_process
from gridwright import life

LONG_RUN = 30_000
OTHER_RULES, OTHER_SIZE, OTHER_RATIO = ["B2-a/S12", "B3/S2-i34q", "B3/S234i"], 2048, 2


def rows() -> Iterator[Row]:
    cells = soup(SIZE)
    if peers.has_golly():
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "soup.rle")
            life.Pattern.from_array(cells).save(path)
            yield from on_the_plane(path, STEPS)
            yield from on_the_plane(path, LONG_RUN)
            yield from (non_totalistic(rule, Path(folder)) for rule in OTHER_RULES)
    else:
        yield Row("Soups on the plane", peers.NO_GOLLY)
    yield for_ever(cells)


def on_the_plane(path: Path, steps: int) -> Iterator[Row]:
    golly = partial(peers.golly, path, "QuickLife", steps)
    ours, theirs = peers.race(3, ours=partial(peers.life_run, path, steps), golly=golly).values()
    yield Row(
        f"{SIZE}² soup on the plane, {steps:,} steps",
        f"{theirs.seconds / ours.seconds:.1f}× QuickLife ({ours}; Golly {theirs})",
        seconds=ours.seconds,
    )
    if peers.has_lifelib():
        lifelib = peers.lifelib(path, steps)
        require(lifelib.population == ours.population, "lifelib's population differs")
        yield Row("The same in python-lifelib's HashLife, without loading", str(lifelib))


def non_totalistic(rule: str, folder: Path) -> Row:
    start, our_end, its_end = (folder / f"{name}.rle" for name in ("start", "ours", "golly"))
    life.Pattern.from_array(soup(OTHER_SIZE), rule=rule).save(start)
    run_process([GRIDWRIGHT, "life", "run", start, "--steps", STEPS, "-o", our_end])
    peers.golly(start, "QuickLife", STEPS, output=its_end)
    # Golly writes no position.
    ends = (life.load(end).to_array() for end in (our_end, its_end))
    require(np.array_equal(*ends), f"Golly's cells differ under {rule}")
    ours, theirs = peers.race(
        3,
        ours=partial(peers.life_run, start, STEPS),
        golly=partial(peers.golly, start, "QuickLife", STEPS),
    ).values()
    ratio = theirs.seconds / ours.seconds
    return Row(
        f"{OTHER_SIZE}² soup under {rule}, {STEPS:,} steps",
        f"{ratio:.1f}× QuickLife ({ours}; Golly {theirs}), the same cells",
        f"at least {OTHER_RATIO}×",
        ratio >= OTHER_RATIO,
        ours.seconds,
    )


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
    return Row(work, measured, "at most 40,000 dense steps", dense_steps <= 40_000, seconds)
