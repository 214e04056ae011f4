"""The statistics of a still life, an oscillator or a ship, as the LifeWiki defines them.

One period is run, and the 3×3 neighbourhoods of all its phases are counted. The heat and the range
of rules follow from those counts alone.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import islice
from math import prod
from operator import or_

import numpy as np

from gridwright.life.analysis.objects import (
    Cells,
    OutOfRange,
    cells_of,
    distinct,
    table_of,
    within,
    wrapped,
)
from gridwright.life.analysis.separation import END, ROW
from gridwright.life.cells.algebra import canonical, orientations
from gridwright.life.cells.blocks import Integers
from gridwright.life.cells.matching import matches
from gridwright.life.pattern import Pattern
from gridwright.life.rule import Rule, tables
from gridwright.life.topology import MAX_SIDE, Grid, dish_box

MOST_CELLS = 1 << 21
MOST_WORK = 1 << 25
"""The limit on period × the work of a phase, in live cells. So much takes about ten seconds."""

_NEIGHBOURS = np.array([dy * ROW + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)])
"""In the order of a neighbourhood's bits."""
_IS_ALIVE = np.arange(512) & tables.CENTRE > 0
_EVERY_NEIGHBOURHOOD = (1 << 512) - 1


@dataclass(frozen=True, kw_only=True)
class Statistics:
    """Of one period."""

    heat: float
    """The mean number of cells that change in a step."""
    volatility: float | None
    """Of the cells that ever live, the share that do not always. None for a ship."""
    mod: int
    """The fewest steps after which it is itself again, perhaps moved, turned or mirrored."""
    speed: str | None
    """Such as "c/4 diagonal", "2c/4 orthogonal" or "(2,1)c/6". None if it stays."""
    min_population: int
    max_population: int
    min_rule: str | None
    """The least isotropic rule under which it evolves alike. None if its own is not isotropic."""
    max_rule: str | None


def statistics(
    start: Pattern, period: int, displacement: tuple[int, int], tick: Callable[[], None]
) -> Statistics | None:
    """Of a pattern that lies in its cycle; None past the limits. `tick` may raise."""
    if start.box and not (start.grid and max(start.grid[1:]) <= MAX_SIDE):
        # A larger dish runs only while its edge is out of reach, so it is as good as the plane.
        start = replace(start, grid=None).shift(-start.box.x, -start.box.y)
    counts, populations, mod = np.zeros(512, np.int64), [], period
    # Each phase costs a call of the engine, and a copy of the whole dish.
    overhead = 1024 + prod(start.size or (0,)) // 512
    moves, lives = displacement != (0, 0), _Lives()
    for step, phase in enumerate(islice(start.evolution(), period)):
        tick()
        populations.append(population := phase.population)
        if population > MOST_CELLS or period * (population + overhead) > MOST_WORK:
            return None
        try:
            cells = cells_of(phase.snapshot)
        except OutOfRange:
            return None
        counts += _neighbourhoods(cells, start.grid)
        if not moves:
            lives.add(cells)
        if 0 < step < mod and period % step == 0 and _congruent(start, phase):
            mod = step
    least, greatest = _rule_range(start.rule, counts) if start.rule.is_isotropic else (None, None)
    return Statistics(
        heat=int(counts[table_of(start.rule) != _IS_ALIVE].sum()) / period,
        volatility=None if moves else lives.volatility(),
        mod=mod,
        speed=_speed(period, displacement) if moves else None,
        min_population=min(populations),
        max_population=max(populations),
        min_rule=least,
        max_rule=greatest,
    )


class _Lives:
    """The cells that live in some phase, and those that live in all."""

    def __init__(self) -> None:
        self._always: Cells | None = None
        self._ever: list[Cells] = []
        self._unmerged = 0

    def add(self, cells: Cells) -> None:
        always = cells if self._always is None else self._always
        self._always = np.intersect1d(always, cells, assume_unique=True)
        self._ever.append(cells)
        self._unmerged += len(cells)
        if self._unmerged > len(self._ever[0]):  # Merging at each phase would be quadratic.
            self._ever, self._unmerged = [distinct(self._ever)], 0

    def volatility(self) -> float:
        assert self._always is not None
        ever = len(distinct(self._ever))
        return (ever - len(self._always)) / ever


def _neighbourhoods(cells: Cells, grid: Grid | None) -> Integers:
    """How many cells have each of the 512 neighbourhoods. The plane has 1 empty one."""
    centres = (cells - _NEIGHBOURS[:, np.newaxis]).ravel()
    bits = np.repeat(1 << np.arange(9, dtype=np.int16), len(cells))
    if grid and grid.edge == "wrap":
        centres = wrapped(centres, dish_box(grid))
    elif grid:
        inside = within(centres, dish_box(grid))
        centres, bits = centres[inside], bits[inside]
    order = np.argsort(centres, kind="stable")  # Merges the nine sorted runs.
    firsts = np.flatnonzero(np.diff(centres[order], prepend=-END))
    counts = np.bincount(np.add.reduceat(bits[order], firsts), minlength=512)
    counts[0] = grid.width * grid.height - len(firsts) if grid else 1
    return counts


def _rule_range(rule: Rule, counts: Integers) -> tuple[str, str]:
    """A rule is free wherever no orientation of a neighbourhood occurs."""
    seen = sum(1 << square for square in np.flatnonzero(counts).tolist())
    fixed = reduce(or_, tables.orientations(seen))
    least, greatest = rule.table & fixed, rule.table | _EVERY_NEIGHBOURHOOD ^ fixed
    return str(Rule.from_table(least)), str(Rule.from_table(greatest))


def _congruent(one: Pattern, other: Pattern) -> bool:
    if one.population != other.population:
        return False
    if one.grid and one.edge == "wrap":
        torus = dish_box(one.grid)
        return any(matches(other.cells, side, 0, torus).root for side in orientations(one.cells))
    return canonical(orientations(one.cells)) == canonical(orientations(other.cells))


def _speed(period: int, displacement: tuple[int, int]) -> str:
    less, more = sorted(map(abs, displacement))
    if 0 < less < more:
        return f"({more},{less})c/{period}"
    fraction = f"{more if more > 1 else ''}c{f'/{period}' if period > 1 else ''}"
    return f"{fraction} {'diagonal' if less else 'orthogonal'}"
