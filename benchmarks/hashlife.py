"""Long runs of regular patterns, against Golly's HashLife and python-lifelib.

The six patterns come with Golly. Each side loads the file, runs it with 1000 MB allowed and counts
the cells. Golly's time is the better of two `bgolly -a HashLife` processes, less that of a trivial
run. Ours is the best of three calls of `life.load(path).advance(steps)`, which chooses its own
engines, in a process that has loaded them already: our start-up is longer than most of these runs,
so taking it off a whole process would leave mostly noise. Both start-ups are listed. lifelib's time
leaves loading the file out too.

Acorn and the Gosper gun are whole processes with nothing taken off. The kernels are compiled first.
"""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

from benchmarks import peers
from benchmarks.measure import GRIDWRIGHT, Row, less, run_process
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
LEAST_RATIO, MEAN_RATIO, VAST_SECONDS = 0.7, 1.5, 3
MEAN_WORK, MEAN_TARGET = (
    "The six HashLife benchmarks",
    f"geometric mean at least {MEAN_RATIO}× Golly",
)


def checked(timing: peers.Timing, population: int, who: str) -> float:
    if timing.population != population:
        raise RuntimeError(f"{who} found {timing.population} cells, not {population}")
    return timing.seconds


def our_call(path: Path, steps: int) -> peers.Timing:
    started = time.perf_counter()
    population = life.load(path).advance(steps, memory=peers.MEMORY_MB).population
    return peers.Timing(time.perf_counter() - started, population)


def our_process(pattern: str, steps: int, population: int) -> float:
    options = ["--steps", steps, "--memory", peers.MEMORY_MB, "--population"]
    runs = [run_process([GRIDWRIGHT, "life", "run", pattern, *options]) for _ in range(3)]
    timings = [peers.Timing(run.seconds, int(run.stdout)) for run in runs]
    return min(checked(timing, population, "gridwright") for timing in timings)


def against_golly() -> Iterator[Row]:
    our_start, its_start = our_process("glider", 2**20, 5), peers.golly_start_up("HashLife")
    yield Row("Start-up: a glider on HashLife", f"{our_start:.2f} s; Golly {its_start:.3f} s")
    ratios = []
    for name, power, population in PATTERNS:
        path, steps = peers.GOLLY_PATTERNS / name, 2**power
        ours = min(checked(our_call(path, steps), population, "gridwright") for _ in range(3))
        timings = [peers.golly(path, "HashLife", steps) for _ in range(2)]
        golly = less(min(checked(timing, population, "Golly") for timing in timings), its_start)
        timing = peers.lifelib(path, steps)
        lifelib = timing and f"lifelib {checked(timing, population, 'lifelib'):.2f} s"
        ratios.append(golly / ours)
        yield Row(
            f"{path.name}, 2^{power} steps, start-up left out",
            f"{ours:.2f} s; Golly {golly:.2f} s: {ratios[-1]:.1f}×; {lifelib or peers.NO_LIFELIB}",
            f"at least {LEAST_RATIO}× Golly",
            ratios[-1] >= LEAST_RATIO,
        )
    mean = geometric_mean(ratios)
    yield Row(MEAN_WORK, f"{mean:.1f}× Golly", MEAN_TARGET, mean >= MEAN_RATIO)


def rows() -> Iterator[Row]:
    if peers.has_golly() and peers.GOLLY_PATTERNS.is_dir():
        yield from against_golly()
    else:
        yield Row(MEAN_WORK, "skipped: Golly and its patterns are not installed", MEAN_TARGET)
    for work, name, steps, population in VAST_RUNS:
        seconds = our_process(name, steps, population)
        measured = f"{seconds:.2f} s, with the right population"
        yield Row(
            f"{work}, whole process", measured, f"under {VAST_SECONDS} s", seconds < VAST_SECONDS
        )
