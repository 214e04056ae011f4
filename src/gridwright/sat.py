"""CaDiCaL, run in slices so that Ctrl-C and time limits take effect.

The solver cannot be interrupted, so each call gets a budget of conflicts. Slices are counted and
not timed, so every run finds the same solution.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from typing import TypeVar

from pysat import solvers

Clause = list[int]
Result = TypeVar("Result")

TRUE, FALSE = 1, -1
"""Literals whose value is known. Other variables count from 2."""

_CLAUSES_AT_ONCE = 20_000


class Solver:
    """A growing formula. `check` is called between slices of work, and may raise to stop it."""

    def __init__(self, check: Callable[[], None], **cadical_options: int) -> None:
        self._check = check
        self._cadical = solvers.Solver(name="cadical195")
        self._cadical.configure(cadical_options)
        self._cadical.add_clause([TRUE])

    def add(self, clauses: Iterable[Clause]) -> None:
        clauses = iter(clauses)
        while batch := list(islice(clauses, _CLAUSES_AT_ONCE)):
            self._check()
            self._cadical.append_formula(batch)

    def solve(self, conflicts: int, at_a_time: int) -> bool | None:
        """Whether the formula has a solution; None if that many more conflicts do not tell."""
        for _ in range(0, conflicts, at_a_time):
            self._check()
            self._cadical.conf_budget(at_a_time)
            satisfiable: bool | None = _off_the_main_thread(self._cadical.solve_limited)
            if satisfiable is not None:
                return satisfiable
        return None

    def true_variables(self) -> set[int]:
        """Those of the solution that `solve` has just found."""
        return {literal for literal in self._cadical.get_model() if literal > 0}

    def counter(self, variables: list[int], most: int, last_variable: int) -> list[int]:
        """New variables, after `last_variable`. The k-th is true if over k of `variables` are."""
        from pysat.card import ITotalizer

        totalizer = _off_the_main_thread(partial(ITotalizer, variables, most, last_variable))
        self.add(totalizer.cnf.clauses)
        return list(totalizer.rhs)


def _off_the_main_thread(call: Callable[[], Result]) -> Result:
    # On the main thread PySAT answers Ctrl-C by jumping out of its C++ code, with an error of its
    # own. Elsewhere it leaves the signal to Python.
    with ThreadPoolExecutor(1) as executor:
        return executor.submit(call).result()
