"""Life in a dish, on soups of density 0.375, against NumPy and Golly.

`life.evolve` is timed warm, from a bool array to a bool array, as the best of several runs.
A rate is cells times steps over seconds, so it gains a little
from sleeping tiles. NumPy sums eight `uint8` slices. Against Golly's QuickLife each side is
a whole process that reads an RLE file with dead edges, runs it and writes the result.
"""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks import peers
from benchmarks.measure import GRIDWRIGHT, Row, best_time, run_process
from gridwright import life
from gridwright.cores import usable_cores

Cells = NDArray[np.bool_]
SIZE, LARGE_SIZE, STEPS = 4096, 16384, 1000
RULES = ["B3/S23", "B3678/S34678"]


def rows() -> Iterator[Row]:
    cells = soup(SIZE)
    later = life.evolve(cells, STEPS)
    seconds = best_time(lambda: life.evolve(cells, STEPS), 15)
    yield Row(f"`evolve`, {SIZE}² soup, {STEPS} steps", speed(cells, seconds), seconds=seconds)
    yield against_numpy(cells, later, seconds)
    with tempfile.TemporaryDirectory() as folder:
        yield against_golly(cells, later, Path(folder))
        yield two_threads(cells)
        yield from (one_thread(cells, rule) for rule in RULES)
        yield from large_soup(cells.size / seconds, Path(folder))
        yield small_soup_for_ever(Path(folder))
    yield settling_soup()
    yield against_ceiling(cells)


def soup(size: int) -> Cells:
    return np.random.default_rng(size).integers(0, 8, (size, size), np.uint8) < 3


def speed(cells: Cells, seconds: float) -> str:
    return f"{seconds:.3f} s, {cells.size * STEPS / seconds / 1e9:.0f}·10⁹ cell updates a second"


def require(right: bool, what: str) -> None:
    if not right:
        raise RuntimeError(f"wrong result: {what}")


def with_numpy(cells: Cells, steps: int) -> Cells:
    """Conway's rule with dead edges, with no array allocated inside the loop."""
    height, width = cells.shape
    padded = np.pad(cells, 1).view(np.uint8)
    around = [padded[y : y + height, x : x + width] for y in range(3) for x in range(3)]
    inside = around.pop(4)
    count = np.empty(cells.shape, np.uint8)
    for _ in range(steps):
        np.add(around[0], around[1], out=count)
        for neighbour in around[2:]:
            count += neighbour
        count |= inside
        np.equal(count, 3, out=inside.view(np.bool_))
    return inside.astype(np.bool_)


def against_numpy(cells: Cells, later: Cells, seconds: float) -> Row:
    started = time.perf_counter()
    expected = with_numpy(cells, STEPS)
    theirs = time.perf_counter() - started
    require(np.array_equal(later, expected), "NumPy's cells differ")
    measured = f"{theirs / seconds:.0f}× (NumPy: {theirs:.1f} s)"
    return Row("The same against NumPy", measured, "at least 100×", theirs >= 100 * seconds)


def against_golly(cells: Cells, later: Cells, folder: Path) -> Row:
    work = f"The same as a whole `life run`, against Golly with `:P{SIZE},{SIZE}`"
    if not peers.has_golly():
        return Row(work, peers.NO_GOLLY)
    start, our_end, its_end = (folder / f"{name}.rle" for name in ("start", "ours", "golly"))
    life.Pattern.from_array(cells, edge="dead").save(start)
    command = [GRIDWRIGHT, "life", "run", start, "--steps", STEPS, "-o", our_end]
    ours = min(run_process(command).seconds for _ in range(3))
    theirs = peers.golly(start, "QuickLife", STEPS, output=its_end).seconds
    # Golly writes no position, but the cells of this soup still touch all four edges.
    for end in (our_end, its_end):
        require(np.array_equal(life.load(end).to_array(), later), f"the cells of {end.name}")
    measured = f"{theirs / ours:.0f}× ({ours:.2f} s; Golly {theirs:.0f} s), the same cells"
    return Row(work, measured, seconds=ours)


def one_thread(cells: Cells, rule: str) -> Row:
    seconds = best_time(lambda: life.evolve(cells, STEPS, rule=rule, threads=1), 10)
    return Row(f"`evolve` on one thread, {rule}", speed(cells, seconds), seconds=seconds)


def settling_soup() -> Row:
    cells, steps = soup(1024), 20_000
    seconds = best_time(lambda: life.evolve(cells, steps, threads=1), 10)
    return Row(f"A 1024² soup as it settles, {steps} steps", f"{seconds:.3f} s", seconds=seconds)


def against_ceiling(cells: Cells) -> Row:
    """The two are timed in turns, as a processor's clock varies."""
    from benchmarks import ceiling  # It needs internals that `--against` may not find.

    gates = ceiling.Gates()
    pairs = [
        (best_time(lambda: life.evolve(cells, STEPS, threads=1), 1), best_time(gates.run, 1))
        for _ in range(15)
    ]
    ours, theirs = np.min(pairs, axis=0).tolist()
    most = gates.updates / theirs
    share = cells.size * STEPS / ours / most
    measured = f"{share:.0%} of {most / 1e9:.0f}·10⁹ cell updates a second"
    return Row("`evolve` on one thread, against the circuit's ceiling", measured)


def two_threads(cells: Cells) -> Row:
    work = "`evolve`, two threads against one"
    if usable_cores() < 2:
        return Row(work, "skipped: this machine has one core")
    pairs = [
        [best_time(lambda n=n: life.evolve(cells, STEPS, threads=n), 1) for n in (1, 2)]
        for _ in range(15)
    ]
    one, two = np.min(pairs, axis=0).tolist()
    return Row(work, f"{one / two:.2f}× (one: {one:.3f} s)", "at least 1.5×", one >= 1.5 * two)


def large_soup(cells_a_second: float, folder: Path) -> Iterator[Row]:
    cells = soup(LARGE_SIZE)
    later = life.evolve(cells, STEPS)
    # Cells further than STEPS from the corner's far sides cannot tell that the rest is missing.
    corner = with_numpy(cells[-STEPS - 300 :, -STEPS - 300 :], STEPS)
    require(np.array_equal(later[-300:, -300:], corner[-300:, -300:]), "the large soup's corner")
    seconds = best_time(lambda: life.evolve(cells, STEPS), 5)
    share = cells.size / seconds / cells_a_second
    work = f"`evolve`, {LARGE_SIZE}² soup, {STEPS} steps"
    measured = f"{share:.0%} of the {SIZE}² rate ({seconds:.2f} s)"
    yield Row(work, measured, "at least 70%", share >= 0.7, seconds)

    output = folder / "life.out"
    done = run_process([GRIDWRIGHT, "solve", "life", task(cells, STEPS, folder), "-o", output])
    require(output.read_bytes() == drawn(later), "`solve` differs from `evolve`")
    gibibytes = done.peak_bytes / 2**30
    measured = f"{gibibytes:.2f} GiB, {done.seconds:.1f} s"
    yield Row(
        "The same as a whole `solve life`", measured, "under 1 GiB", gibibytes < 1, done.seconds
    )


def small_soup_for_ever(folder: Path) -> Row:
    cells, steps = soup(64), 10**18
    runs = [
        run_process([GRIDWRIGHT, "solve", "life", task(cells, steps, folder)]) for _ in range(5)
    ]
    # It has settled by then, into a period that divides 120.
    settled = with_numpy(cells, 12_000 + steps % 120)
    require(np.array_equal(with_numpy(settled, 120), settled), "the small soup has not settled")
    require(runs[0].stdout == drawn(settled), "the small soup")
    seconds = max(run.seconds for run in runs)
    work = "`solve life`, 64² soup, I = 10¹⁸, slowest of five"
    return Row(work, f"{seconds:.2f} s", "under 1 s", seconds < 1, seconds)


def drawn(cells: Cells) -> bytes:
    letters = np.where(cells, np.uint8(ord("x")), np.uint8(ord("o")))
    return np.pad(letters, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()


def task(cells: Cells, steps: int, folder: Path) -> Path:
    path = folder / "life.in"
    path.write_bytes(f"{len(cells)}\n{steps}\n".encode() + drawn(cells))
    return path
