"""Running Life backwards: a pattern that becomes a given one, or a proof that there is none."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gridwright.errors import NoSolution, Undecided
from gridwright.life.arguments import whole_number, wrong_type
from gridwright.life.cells.blocks import Blocks
from gridwright.life.cells.quadtree import Tree
from gridwright.life.pattern import Pattern
from gridwright.life.searches.formula import Cells, Formula, require_small, solved
from gridwright.life.topology import Box, described, dish_box
from gridwright.progress import Progress, ReportingDeadline
from gridwright.sat import FALSE, TRUE
from gridwright.text import counted

# How much further than the last a guess lets each earlier step stray from the live cells.
_SPREADS = (0, 1, 2)
# These trade time for sparse parents, and for stronger proofs (benchmarks/backwards.py).
_CONFLICTS_A_TURN = 10_000
_CONFLICTS_TO_THIN = 500
_MOST_THINNED = 20_000  # Unknown cells times live ones: the size of the counter.
_CONFLICTS_FOR_AN_ORPHAN = 100_000

_GARDEN_OF_EDEN = "the pattern is a Garden of Eden: it has no parent at all"


def parent(
    pattern: Pattern,
    *,
    steps: int = 1,
    margin: int = 2,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Pattern:
    """A pattern that becomes `pattern`, in place, in `steps` steps. Few cells are preferred.

    On the plane it lies within `margin` cells of the pattern's box for each step. In a dish it is
    any state of the dish. Its generation is `steps` lower, but never below 0. Raises `NoSolution`,
    saying what was proved, or `Undecided` if the `timeout`, in seconds, runs out.
    """
    if not isinstance(pattern, Pattern):
        raise wrong_type(pattern, "a Pattern")
    steps = whole_number(steps, "the number of steps", least=1)
    margin = whole_number(margin, "the margin", least=0)
    deadline = ReportingDeadline(timeout, progress)
    check = partial(deadline.check, "before a parent was found or ruled out")
    problem = _Problem(pattern, steps, margin, check)
    window = problem.window
    require_small(steps * window.width * window.height, pattern.rule)

    guesses = map(problem.formula, _SPREADS[: 1 if steps == 1 else None])
    formula = next(solved(problem.whole(), guesses, _CONFLICTS_A_TURN), None)
    if formula is None:
        raise NoSolution(problem.proved())
    cells = Tree.from_blocks(Blocks.from_array(_thinned(formula), window.x, window.y))
    found = Pattern(cells, pattern.rule, pattern.grid, max(0, pattern.generation - steps))
    if found.advance(steps).cells != pattern.cells:
        raise AssertionError("the parent that was found does not become the pattern")
    return found


@dataclass(frozen=True)
class _Problem:
    pattern: Pattern
    steps: int
    margin: int
    check: Callable[[], None]

    @property
    def box(self) -> Box:
        return self.pattern.box or Box(0, 0, 1, 1)

    @property
    def window(self) -> Box:
        """The dish, or all of the plane that a parent within the margin can reach."""
        grid = self.pattern.grid
        return dish_box(grid) if grid else self.box.widened((self.margin + 1) * self.steps)

    def formula(self, spread: int | None) -> Formula:
        """The whole problem if `spread` is None, or else a guess that stays near the live cells."""
        formula = Formula(self.pattern.rule, self.check)
        near = self.pattern.to_array(self.window)
        later = np.where(near, TRUE, FALSE)
        for back in range(1, self.steps + 1):
            allowed = np.ones_like(near)
            if not self.pattern.grid:  # Cells spread at most one cell a step from the parent.
                allowed = np.pad(allowed[back:-back, back:-back], back)
            if spread is not None:
                for _ in range(1 if back == 1 else spread):
                    round_each = sliding_window_view(self._bordered(near, False), (3, 3))
                    near = np.asarray(round_each.any((2, 3)))
                allowed &= near
            formula.start = formula.unknown(allowed)
            formula.require_step(self._bordered(formula.start, FALSE), later)
            later = formula.start
        return formula

    def whole(self) -> Iterator[Formula]:
        """The whole problem, but first a brief try at the stronger proof, which often is easier."""
        if not self.pattern.grid and self._is_orphan(self.box, _CONFLICTS_A_TURN * 2):
            raise NoSolution(_GARDEN_OF_EDEN)
        yield self.formula(None)

    def _bordered(self, cells: NDArray[Any], dead: int) -> NDArray[Any]:
        if self.pattern.edge == "wrap":
            return np.pad(cells, 1, "wrap")
        return np.pad(cells, 1, constant_values=dead)

    def proved(self) -> str:
        """What is known once the whole problem has no solution."""
        wider = self.box.widened(self.margin + 1)
        areas = [self.window] if self.pattern.grid else [self.box, wider]
        with suppress(Undecided):
            if any(self._is_orphan(area, _CONFLICTS_FOR_AN_ORPHAN) for area in areas):
                return _GARDEN_OF_EDEN
        what = "no parent" if self.steps == 1 else f"no ancestor {self.steps} steps back"
        if self.pattern.grid:
            return f"the pattern has {what} {described(self.pattern.grid)}"
        reach = counted(self.margin * self.steps, "cell")
        return f"the pattern has {what} within {reach} of its box; a wider margin may hold one"

    def _is_orphan(self, area: Box, conflicts: int) -> bool:
        """Whether so many conflicts prove that no cells give those in `area`, whatever is round."""
        cells = self.pattern.to_array(area)
        formula = Formula(self.pattern.rule, self.check)
        earlier = formula.unknown(np.pad(np.ones_like(cells), 1, constant_values=True))
        formula.require_step(earlier, np.where(cells, TRUE, FALSE))
        return formula.solve(conflicts) is False


def _thinned(formula: Formula) -> Cells:
    """The formula's solution, or one with fewer cells for as long as these come quickly."""
    cells = formula.solution()
    if 0 < cells.sum() * (formula.start > TRUE).sum() <= _MOST_THINNED:
        with suppress(Undecided):
            over = formula.population_over(int(cells.sum()))
            while cells.any():
                formula.solver.add([[-over[cells.sum() - 1]]])
                if not formula.solve(_CONFLICTS_TO_THIN):
                    break
                cells = formula.solution()
    return cells
