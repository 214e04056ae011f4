"""A pattern's population against time."""

from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.life.arguments import whole_number
from gridwright.life.engines.universe import step_reporter
from gridwright.life.pattern import Pattern
from gridwright.progress import Progress
from gridwright.text import short

MOST_GAPS = 1_000_000

_LONGEST_RUN_IN_FULL = 100_000
_DEFAULT_GAPS = 512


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
    universe = pattern.universe()
    ages = universe.visit([*range(0, steps, every), steps], step_reporter(steps, timeout, progress))
    return [Sample(pattern.generation + age, universe.population) for age in ages]
