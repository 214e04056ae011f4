"""A pattern's population against time.

Each count is made by running the pattern. If that is set to take long, a share of the time goes to
proving its fate: the population of ash, a gun, a puffer or a rake follows from two periods.
"""

import time
from collections.abc import Iterator, Sequence
from functools import partial
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from gridwright.errors import BadInput, Undecided
from gridwright.life.arguments import whole_number
from gridwright.life.engines.universe import Report, step_reporter
from gridwright.life.pattern import Pattern
from gridwright.progress import Deadline, Progress
from gridwright.text import short

if TYPE_CHECKING:
    from gridwright.life.analysis.fate import Rhythm

MOST_GAPS = 1_000_000

_LONGEST_RUN_IN_FULL = 100_000
_DEFAULT_GAPS = 512
_WORTH_A_PROOF = 2.0  # Seconds of counting that are left.
_PROOF_SHARE, _PROOF_SPACING = 1 / 8, 3


class Sample(NamedTuple):
    generation: int
    population: int


def default_gap(steps: int) -> int:
    """Steps between counts: 1 in a short run, else a power of two, one jump for HashLife."""
    return 1 if steps <= _LONGEST_RUN_IN_FULL else 1 << ((steps - 1) // _DEFAULT_GAPS).bit_length()


def populations(
    pattern: Pattern,
    steps: int,
    every: int,
    *,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> list[Sample]:
    """The population at the start, at each multiple of `every` steps, and at the end."""
    every = whole_number(every, "the number of steps between two counts", least=1)
    if steps > every * MOST_GAPS:
        raise BadInput(
            f"that is more than {MOST_GAPS:,} counts; "
            f"give --every {short(-(-steps // MOST_GAPS))} or more"
        )
    ages = [*range(0, steps, every), steps]
    counts = _counts(pattern, ages, step_reporter(steps, timeout, progress))
    return [Sample(pattern.generation + age, n) for age, n in zip(ages, counts, strict=True)]


def _running(pattern: Pattern, ages: Sequence[int], report: Report) -> Iterator[tuple[int, int]]:
    """Each of these rising ages, with its population."""
    universe = pattern.universe()
    return ((age, universe.population) for age in universe.visit(ages, report))


def _counts(pattern: Pattern, ages: Sequence[int], report: Report) -> list[int]:
    counts = []
    next_proof = inf if pattern.grid else _WORTH_A_PROOF
    clock, took = time.perf_counter(), 0.0
    for age, count in _running(pattern, ages, report):
        counts.append(count)
        now = time.perf_counter()
        # The quicker of two counts, as one may have had to load an engine.
        seconds_left = min(took, now - clock) * (len(ages) - len(counts))
        clock, took = now, now - clock
        if seconds_left <= next_proof:
            continue
        waiting = partial(_report_again, report, age)
        try:
            rhythm = _rhythm(pattern, _PROOF_SHARE * seconds_left, waiting)
        except Undecided:
            next_proof = _PROOF_SPACING * seconds_left
        else:
            if rhythm and rhythm.start + 2 * rhythm.period < ages[-1] - age:
                return counts + _extrapolated(pattern, ages[len(counts) :], rhythm, waiting)
            next_proof = inf
        clock = time.perf_counter()
    return counts


def _report_again(report: Report, age: int, _: int) -> None:
    report(age)


def _rhythm(pattern: Pattern, seconds: float, report: Report) -> "Rhythm | None":
    """None if the fate is unknown. Raises `Undecided` if it needs more seconds."""
    from gridwright.life.analysis.fate import Limits, prove

    deadline = Deadline(seconds)

    def tick(age: int) -> None:
        report(age)
        deadline.check("in a proof")

    return prove(pattern, Limits(), tick).rhythm


def _extrapolated(
    pattern: Pattern, ages: Sequence[int], rhythm: "Rhythm", report: Report
) -> list[int]:
    """The populations at these ages, from a run that ends within two periods of the start."""
    start, period = rhythm
    laps = [max(0, (age - start) // period) for age in ages]
    bases = [age - lap * period for age, lap in zip(ages, laps, strict=True)]
    needed = {*bases, *(base + period for base in bases if base >= start)}
    counts = dict(_running(pattern, sorted(needed), report))
    return [
        counts[base] + (lap and lap * (counts[base + period] - counts[base]))
        for base, lap in zip(bases, laps, strict=True)
    ]
