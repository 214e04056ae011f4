"""Generations of cells as a SAT formula: a variable for each cell, and the rule as clauses.

The clauses of one cell are the prime implicants of the rule's table of 512 entries, so unit
propagation deduces all that one neighbourhood allows. Conway's rule has 190.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gridwright.errors import BadInput
from gridwright.life.rule import Rule
from gridwright.sat import FALSE, TRUE, Solver
from gridwright.text import short

Literals = NDArray[np.int64]
"""Rows of cells, each `TRUE`, `FALSE` or a variable that is true if the cell lives."""
Cells = NDArray[np.bool_]

MOST_CLAUSES = 10_000_000
"""About 1.5 GB in the solver."""

_EITHER = 2
_TURNS_A_GUESS = 10
# A conflict takes longer in a larger formula. This keeps a slice to about a tenth of a second.
_CONFLICTS_TIMES_CELLS, _SHORTEST_SLICE, _LONGEST_SLICE = 1_000_000, 50, 1000


class Formula:
    """Unknown cells, the steps that join them, and the solver that looks for their values."""

    def __init__(self, rule: Rule, check: Callable[[], None]) -> None:
        # Trying "dead" first finds sparse patterns. CaDiCaL's stable mode, with few restarts, finds
        # parents several times as soon (benchmarks/backwards.py).
        self.solver = Solver(check, phase=0, lucky=0, stabilizeonly=1)
        self.start: Literals = np.full((0, 0), FALSE)
        """The cells that are the answer."""
        self._rule = rule
        self._last_variable = TRUE

    def unknown(self, labels: NDArray[np.integer | np.bool_]) -> Literals:
        """A new variable for each label from 1 up, or for each True. The other cells are dead."""
        numbers = labels.cumsum().reshape(labels.shape) * labels if labels.dtype == bool else labels
        literals = np.where(numbers, self._last_variable + numbers, FALSE)
        self._last_variable += int(numbers.max(initial=0))
        return literals

    def require_step(self, before: Literals, after: Literals) -> None:
        """`before` becomes `after`, which is smaller by a cell on every side."""
        squares = sliding_window_view(before, (3, 3)).reshape(-1, 9)
        cells = np.unique(np.column_stack([squares, after.ravel()]), axis=0)
        for places, signs in _clauses(self._rule):
            clauses = cells[:, places] * signs
            self.solver.add(clauses[(clauses != TRUE).all(axis=1)].tolist())

    def require_difference(self, one: Literals, other: Literals) -> None:
        differs = self.unknown(one != other)
        columns = np.column_stack([differs.ravel(), one.ravel(), other.ravel()])
        self.solver.add([*(columns * (-1, 1, 1)).tolist(), *(-columns).tolist()])
        self.require_life(differs)

    def require_life(self, cells: Literals) -> None:
        """At least one of these cells lives."""
        self.solver.add([cells.ravel().tolist()])

    def forbid(self, start: Cells) -> None:
        self.require_life(np.where(start, -self.start, self.start))

    def population_over(self, most: int) -> list[int]:
        """For each k up to `most`, a literal that is true if over k cells of the start live."""
        variables = self.start[self.start > TRUE].tolist()
        return self.solver.counter(variables, most, self._last_variable)

    def solve(self, conflicts: int) -> bool | None:
        """Whether there is a solution; None if that many more conflicts do not tell."""
        at_a_time = _CONFLICTS_TIMES_CELLS // self._last_variable
        at_a_time = min(max(at_a_time, _SHORTEST_SLICE), _LONGEST_SLICE, conflicts)
        return self.solver.solve(conflicts, at_a_time)

    def solution(self) -> Cells:
        """The start that `solve` has just found."""
        return np.isin(self.start, list(self.solver.true_variables()))


def solved(complete: Iterable[Formula], guesses: Iterable[Formula], turn: int) -> Iterator[Formula]:
    """Each formula as it finds a solution. This ends when the `complete` ones have none left.

    A guess is a narrower problem, which may be solved far sooner. The current guess and the current
    complete formula take turns of `turn` conflicts, so guessing about doubles the work at worst.
    """
    guessing = chain.from_iterable(islice(_turns(each, turn), _TURNS_A_GUESS) for each in guesses)
    if first := next(guessing, None):  # Often enough, and then nothing else is built.
        yield first
    for formula in chain.from_iterable(_turns(each, turn) for each in complete):
        if formula:
            yield formula
        if guess := next(guessing, None):
            yield guess


def _turns(formula: Formula, conflicts: int) -> Iterator[Formula | None]:
    """After each turn, the formula if it has a solution to show, until it has none left."""
    while (found := formula.solve(conflicts)) is not False:
        yield formula if found else None


def require_small(cells: int, rule: Rule) -> None:
    """Refuse a problem in which the rule must hold at too many cells, over all its steps."""
    most = MOST_CLAUSES // max(len(_clauses(rule)), 100)
    if cells > most:
        raise BadInput(
            f"the search spans {short(cells)} cells over all its steps, "
            f"expected at most {most:,} under {rule}"
        )


@lru_cache(maxsize=16)
def _clauses(rule: Rule) -> list[tuple[list[int], Literals]]:
    """The places and signs of each clause's literals. Place 9 is the centre, one step later."""
    table, clauses = rule.table, []
    outcomes = np.array([table >> square & 1 for square in range(512)]).reshape((2,) * 9).T
    for outcome in (0, 1):
        for implicant in _prime_implicants(outcomes == outcome):
            places = np.flatnonzero(implicant != _EITHER)
            clauses.append(([*places, 9], np.append(1 - 2 * implicant[places], 2 * outcome - 1)))
    return clauses


def _prime_implicants(holds: Cells) -> NDArray[np.intp]:
    """Rows of 0, 1 and `_EITHER` that imply `holds`, and would not with one more `_EITHER`."""
    for axis in range(holds.ndim):
        holds = np.concatenate([holds, holds.all(axis, keepdims=True)], axis)
    prime = holds.copy()
    for axis in range(holds.ndim):
        np.moveaxis(prime, axis, 0)[:_EITHER] &= ~np.moveaxis(holds, axis, 0)[_EITHER]
    return np.argwhere(prime)
