"""Long runs of regular patterns, against Golly's HashLife and python-lifelib.

The six patterns come with Golly. Each side is a whole process that loads the file, runs it with
1000 MB allowed and prints the population; nothing is taken off. The sides run in turns, with warm
caches, and each counts with its best time. lifelib is a library, so against it both sides time only
the run and the count, in a process that has loaded the pattern and its code.
"""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

from benchmarks import peers
from benchmarks.dish import require
from benchmarks.measure import GRIDWRIGHT, ROOT, Row, run_process
from gridwright import life

# The file, the power of two of the steps, and the population that they lead to.
PATTERNS = [
    ("HashLife/metacatacryst.mc", 30, 6493591742),
    ("HashLife/metapixel-galaxy.mc.gz", 20, 6835194),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20, 36550),
    ("Life/Miscellaneous/twinprimes.rle", 18, 1130855),
    ("Life/Puffers/line-puffer-unstable.rle", 13, 16114),
    ("HashLife/unlimited-novelty.mc", 17, 533272),
]
VAST_RUNS = [
    ("Acorn, 10¹⁸ steps", "acorn", 10**18, 633),
    ("Gosper gun, 3·10³⁰ steps", "gosper-gun", 3 * 10**30, 36 + 5 * 10**29),
]
LEAST_RATIO, MEAN_RATIO, START_UP_RATIO, ROUNDS = 1.2, 2.5, 4, 3


def rows() -> Iterator[Row]:
    yield start_up()
    if peers.has_golly() and peers.GOLLY_PATTERNS.is_dir():
        yield from against_golly()
        yield from against_lifelib()
    else:
        yield Row("The six HashLife benchmarks", peers.NO_GOLLY)
    for work, name, steps, population in VAST_RUNS:
        best = min(peers.life_run(name, steps) for _ in range(ROUNDS))
        require(best.population == population, work)
        yield Row(work, str(best), seconds=best.seconds)


def start_up() -> Row:
    glider = partial(peers.life_run, "glider", 2**20)
    solve = [GRIDWRIGHT, "solve", "life", ROOT / "examples" / "life.in", "-o", "/dev/null"]
    pairs = [(glider().seconds, run_process(solve).seconds) for _ in range(21)]
    ours, sample = map(median, zip(*pairs, strict=True))
    return Row(
        "Start-up: a glider on HashLife",
        f"{ours:.2f} s, {ours / sample:.1f}× the sample's `solve`",
        f"at most {START_UP_RATIO}×",
        ours <= START_UP_RATIO * sample,
        ours,
    )


def against_golly() -> Iterator[Row]:
    ratios = []
    for name, power, population in PATTERNS:
        path, steps = peers.GOLLY_PATTERNS / name, 2**power
        golly = partial(peers.golly, path, "HashLife", steps)
        best = peers.race(ROUNDS, ours=partial(peers.life_run, path, steps), golly=golly)
        require(best["ours"].population == population, name)
        ratios.append(best["golly"].seconds / best["ours"].seconds)
        yield Row(
            f"{path.name}, 2^{power} steps",
            f"{ratios[-1]:.1f}× Golly ({best['ours']}; Golly {best['golly']})",
            f"at least {LEAST_RATIO}×",
            ratios[-1] >= LEAST_RATIO,
            best["ours"].seconds,
        )
    mean = geometric_mean(ratios)
    work = "Geometric mean of the six"
    yield Row(work, f"{mean:.1f}× Golly", f"at least {MEAN_RATIO}×", mean >= MEAN_RATIO)


def against_lifelib() -> Iterator[Row]:
    work = "The six in that order against lifelib, start-up and loading left out"
    if not peers.has_lifelib():
        yield Row(work, peers.NO_LIFELIB)
        return
    ratios = []
    for name, power, _ in PATTERNS:
        job = peers.GOLLY_PATTERNS / name, 2**power
        best = peers.race(ROUNDS, ours=partial(call, *job), lifelib=partial(peers.lifelib, *job))
        ratios.append(best["lifelib"].seconds / best["ours"].seconds)
    measured = ", ".join(f"{ratio:.1f}×" for ratio in ratios)
    yield Row(work, measured, "no slower on any", min(ratios) >= 1)


def call(path: Path, steps: int) -> peers.Timing:
    pattern = life.load(path)
    started = time.perf_counter()
    population = pattern.advance(steps, memory=peers.MEMORY_MB).population
    return peers.Timing(time.perf_counter() - started, population)
