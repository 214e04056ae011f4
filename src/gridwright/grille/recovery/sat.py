"""The complete search: what propagation leaves, as a formula for CaDiCaL.

There is a variable for each cell, "is a hole", and for each hole and spot, "the hole is at this
spot or before it". That order encoding (Tamura and others, "Compiling finite linear CSP into SAT",
2009) lets unit propagation move a whole run of holes.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, partial
from itertools import combinations, count, islice, pairwise

from gridwright.grille.recovery.propagation import SEARCHING, Domain, OpenChain, Remainder
from gridwright.progress import Deadline
from gridwright.sat import TRUE, Clause, Solver

# A conflict takes longer in a larger formula, so its slices have fewer.
_CONFLICTS_TIMES_CANDIDATES = 5_000_000
_SHORTEST_SLICE, _LONGEST_SLICE = 5, 1000


class Formula:
    """A resumable search for open holes other than `forbidden`.

    The formula is built on first use, and is linear in the number of candidates.
    """

    def __init__(self, remainder: Remainder, forbidden: set[int], deadline: Deadline) -> None:
        self.holes: list[int] | None = None
        self._remainder = remainder
        self._forbidden = forbidden
        self._deadline = deadline
        self._fresh = count(TRUE + 1)
        self._is_hole = {cell: next(self._fresh) for cell in sorted(remainder.reachable())}

    def decide(self, conflicts: int) -> bool:
        """Search on for about that many conflicts. If True, `holes` is the answer, None for no."""
        length = _CONFLICTS_TIMES_CANDIDATES // self._remainder.candidate_count
        length = min(max(length, _SHORTEST_SLICE), _LONGEST_SLICE)
        satisfiable = self._solver.solve(conflicts, length)
        if satisfiable:
            true = self._solver.true_variables()
            self.holes = [cell for cell, variable in self._is_hole.items() if variable in true]
        return satisfiable is not None

    @cached_property
    def _solver(self) -> Solver:
        solver = Solver(partial(self._deadline.check, SEARCHING))
        solver.add(self._clauses())
        return solver

    def _clauses(self) -> Iterator[Clause]:
        remainder = self._remainder
        if self._forbidden and self._forbidden <= self._is_hole.keys():
            yield [-self._is_hole[cell] for cell in sorted(self._forbidden)]
        by_orbit = defaultdict(list)
        for cell, variable in self._is_hole.items():
            by_orbit[remainder.geometry.orbit_of(cell)].append(variable)
        for rivals in by_orbit.values():
            yield from ([-one, -other] for one, other in combinations(rivals, 2))
            if len(by_orbit) == remainder.hole_count:
                yield rivals
        for chain in remainder.chains:
            yield from self._spelling(chain)

    def _spelling(self, chain: OpenChain) -> Iterator[Clause]:
        """The cells that are holes are exactly those on which this chain's holes lie, in order."""
        occupants: dict[int, Clause] = {variable: [] for variable in self._is_hole.values()}
        ladders = []
        for spots in chain.domains:
            ladder = [*islice(self._fresh, len(spots) - 1), TRUE]
            ladders.append(ladder)
            for spot, (before, by_now) in zip(spots, pairwise([-TRUE, *ladder]), strict=True):
                here, is_hole = next(self._fresh), self._is_hole[chain.cells[spot]]
                occupants[is_hole].append(here)
                yield from ([-before, by_now], [before, -by_now, here])
                yield from ([-here, by_now], [-here, -before], [-here, is_hole])
        yield from ([-is_hole, *heres] for is_hole, heres in occupants.items())
        for first, second in pairwise(zip(chain.domains, ladders, strict=True)):
            yield from _in_order(*first, *second)


def _in_order(
    spots: Domain, ladder: list[int], next_spots: Domain, next_ladder: list[int]
) -> Iterator[Clause]:
    """If the next hole is at a spot or before it, this hole is before that spot."""
    passed = 0
    for spot, by_now in zip(next_spots, next_ladder, strict=True):
        while passed < len(spots) and spots[passed] < spot:
            passed += 1
        yield [-by_now, ladder[passed - 1] if passed else -TRUE]
