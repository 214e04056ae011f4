"""Solving a puzzle, by the cheapest method that decides it."""

from collections.abc import Collection
from functools import cached_property
from itertools import count

from gridwright.errors import NoSolution, Undecided
from gridwright.grille.conventions import Convention, message_cells
from gridwright.grille.geometry import orbit_count
from gridwright.grille.key import AnyGrille, hole_indices
from gridwright.grille.recovery.matching import hall_violator, shave
from gridwright.grille.recovery.misfit import explain
from gridwright.grille.recovery.propagation import Remainder, propagate
from gridwright.grille.recovery.puzzle import Chain, Puzzle, Text, pose
from gridwright.progress import Deadline

# The SAT solver goes first on a remainder with few candidates, as it needs no kernel. Exported
# tests end there at the latest, so a seed's answers rest on these three numbers and on `sat`.
_FEW_CANDIDATES = 5_000
_FEW_FOR_EACH_HOLE = 10
_FIRST_CONFLICTS = 2_000
# For each candidate, a formula takes about a kilobyte, and belief propagation a tenth of that.
_LARGEST_FORMULA, _LARGEST_PORTFOLIO = 2_000_000, 4_000_000
# Where there can be no formula, the search ends after the round of this length.
_LAST_EFFORT = 32

# The first round's budgets, which share its time among the methods; set by `benchmarks/sablon.py`.
_FIRST_FORMULA = 10_000
_FIRST_PROVING_STEPS = 400
_PROBE_WORK, _FIRST_WORK = 24_000_000, 100_000_000
_FEWEST_SWEEPS = 150


class Search:
    """The grilles that read `message` from the whole sheets of `ciphertext`."""

    def __init__(
        self, message: Text, ciphertext: Text, convention: Convention, deadline: Deadline
    ) -> None:
        self._message, self._ciphertext, self._convention = message, ciphertext, convention
        self._puzzle = pose(message, ciphertext, convention)
        self._deadline = deadline

    def first(self) -> AnyGrille | None:
        """Some grille, the same on every run, or None if there is none."""
        if self._puzzle.hole_count > orbit_count(self._convention.shape):
            return None
        holes = first_match(self._puzzle)
        if holes is None:
            holes = self._complete(None)
        return None if holes is None else self._verified(holes)

    def is_unique(self, grille: AnyGrille) -> bool:
        """Whether no other grille with as many holes fits."""
        return self._complete(hole_indices(grille)) is None

    def misfit(self) -> NoSolution:
        """Why no grille fits, once `first` has found none."""
        return explain(self._puzzle, self._deadline)

    @cached_property
    def _remainder(self) -> Remainder | None:
        remainder = propagate(self._puzzle, self._deadline)
        if remainder is None or any(
            hall_violator(chain, remainder.geometry, self._deadline) for chain in remainder.chains
        ):
            return None
        return remainder

    def _complete(self, known: Collection[int] | None) -> list[int] | None:
        remainder = self._remainder
        if remainder is None:
            return None
        if not remainder.hole_count:
            return remainder.settled if known is None else None
        forbidden = set(known or ()).difference(remainder.settled)
        holes = open_holes(remainder, forbidden, self._deadline)
        return None if holes is None else remainder.settled + holes

    def _verified(self, holes: list[int]) -> AnyGrille:
        """The grille with these holes, once the message has been read back through it."""
        grille = self._convention.grille(holes)
        order, text = message_cells(grille, self._convention.turn), self._ciphertext
        starts = range(0, len(text), self._puzzle.geometry.area)
        read = tuple([text[start + index] for start in starts for index in order])
        if not self._puzzle.chains[0].suits(read, tuple(self._message)):
            raise AssertionError("the search gave a grille that does not read the message")
        return grille


def first_match(puzzle: Puzzle) -> list[int] | None:
    """Each hole on the first cell that suits it in an unused orbit, if that is a solution."""
    chain, *others = puzzle.chains
    used = bytearray(puzzle.geometry.area)
    holes = []
    cell, find = -1, chain.find
    for need in chain.needs:
        try:
            cell = find(need, cell + 1)
            while used[cell]:
                cell = find(need, cell + 1)
        except ValueError:
            return None
        one, opposite, other = puzzle.geometry.mates(cell)
        used[one] = used[opposite] = used[other] = True
        holes.append(cell)
    return holes if all(_spell(set(holes), each) for each in others) else None


def _spell(holes: set[int], chain: Chain) -> bool:
    shown = [label for cell, label in zip(chain.cells, chain.labels, strict=True) if cell in holes]
    return all(map(chain.suits, shown, chain.needs))


def open_holes(remainder: Remainder, forbidden: set[int], deadline: Deadline) -> list[int] | None:
    """Cells for the open holes, other than `forbidden`, or None if there are none.

    Belief propagation alternates with the methods that can prove, in rounds that double in length.
    """
    from gridwright.grille.recovery.sat import Formula

    formula = Formula(remainder, forbidden, deadline)
    size = remainder.candidate_count
    conflicts = _FIRST_CONFLICTS + remainder.hole_count
    few = max(_FEW_CANDIDATES, _FEW_FOR_EACH_HOLE * remainder.hole_count)
    if size <= min(few, _LARGEST_FORMULA) and formula.decide(conflicts):
        return formula.holes

    from gridwright.grille.recovery.belief.portfolio import Portfolio
    from gridwright.grille.recovery.lagrangian import Relaxation

    seeds = count()

    def believed(work: int) -> list[int] | None:
        if remainder.candidate_count > _LARGEST_PORTFOLIO:
            return None
        work = max(work, _FEWEST_SWEEPS * remainder.candidate_count)
        return Portfolio(remainder, forbidden, next(seeds)).search(work, deadline)

    if holes := believed(_PROBE_WORK):
        return holes
    if not all(shave(chain, remainder.geometry, deadline) for chain in remainder.chains):
        return None
    relaxation = Relaxation(remainder)
    for effort in (2**power for power in count()):
        if relaxation.refutes(effort * _FIRST_PROVING_STEPS, deadline):
            return None
        # A large formula seldom decides soon, so it waits for a later round.
        in_turn = size <= min(effort * max(few, _FIRST_FORMULA), _LARGEST_FORMULA)
        if in_turn and formula.decide(2 * effort * conflicts):
            return formula.holes
        if holes := believed(effort * _FIRST_WORK):
            return holes
        if size > _LARGEST_FORMULA and effort >= _LAST_EFFORT:
            break
    raise Undecided(
        f"no grille was found, and the text is too uniform for its size to rule one out: the holes "
        f"have over {_LARGEST_FORMULA:,} possible places in all, the limit that memory sets"
    )
