"""Ruling out cells by the order of the holes and by the orbits that are certainly taken.

Every step keeps every solution. Tested, with the rest of the search, against exhaustive search.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import suppress
from itertools import compress, repeat
from typing import NamedTuple

from gridwright.errors import Undecided
from gridwright.grille.geometry import Geometry
from gridwright.grille.recovery.puzzle import Chain, Puzzle
from gridwright.language import N_
from gridwright.progress import Deadline

Domain = list[int]
"""The spots that are left for one hole, rising."""

MOST_CANDIDATES = 20_000_000
"""Pairs of a hole and a spot that may be listed. Within the sablon task's limits, 625,000 are."""

SEARCHING = N_("in the search for a grille")

_WORTH_ANOTHER_SWEEP = 0.98


class OpenChain(NamedTuple):
    """A chain's open holes, in order. Its settled holes lie outside all their domains."""

    cells: Sequence[int]
    domains: list[Domain]

    def reachable(self) -> set[int]:
        """The cells on which some hole can lie."""
        return {self.cells[spot] for spot in set().union(*self.domains)}


class Remainder(NamedTuple):
    """What propagation leaves to be decided. Every chain has the same number of open holes."""

    geometry: Geometry
    settled: list[int]
    chains: list[OpenChain]

    @property
    def hole_count(self) -> int:
        return len(self.chains[0].domains)

    @property
    def candidate_count(self) -> int:
        return sum(sum(map(len, chain.domains)) for chain in self.chains)

    def reachable(self) -> set[int]:
        """The cells on which some chain can put a hole."""
        return set.union(*(chain.reachable() for chain in self.chains))


def earliest(chain: Chain) -> list[int]:
    """The first spot that each hole can have, ignoring orbits, up to a hole that can have none."""
    spots = []
    spot, find = -1, chain.find
    with suppress(ValueError):
        for need in chain.needs:
            spot = find(need, spot + 1)
            spots.append(spot)
    return spots


def domains_in_order(chain: Chain, deadline: Deadline) -> list[Domain] | None:
    """Each hole's spots that leave room for the holes before and after it, ignoring orbits."""
    labels, needs = chain.labels, chain.needs
    firsts = earliest(chain)
    if len(firsts) < len(needs):
        return None
    lasts = [len(labels) - 1 - spot for spot in reversed(earliest(chain.backwards()))]
    domains = []
    listed = 0
    for need, first, last in zip(needs, firsts, lasts, strict=True):
        if first == last:
            domains.append([first])
            continue
        deadline.check(SEARCHING)
        window = labels[first : last + 1]
        # A hole past a known prefix takes any label but the centre's, which is empty.
        is_free = need.count(None) == len(need)
        suitable = window if is_free else map(chain.suits, window, repeat(need))
        domains.append(list(compress(range(first, last + 1), suitable)))
        listed += len(domains[-1])
        if listed > MOST_CANDIDATES:
            raise Undecided(
                f"the text is too uniform for its size: the holes have over {MOST_CANDIDATES:,} "
                "possible places in all, the limit that memory sets"
            )
    return domains


def propagate(puzzle: Puzzle, deadline: Deadline) -> Remainder | None:
    """The puzzle less what is certain, or None if it has no solution.

    A sweep is linear in the candidates; sweeps go on while each removes a fixed share of them.
    """
    # Listing the first chain's domains is slow, and in vain if the holes cannot follow the second.
    if any(len(earliest(chain)) < puzzle.hole_count for chain in puzzle.chains[1:]):
        return None
    chains = []
    for chain in puzzle.chains:
        domains = domains_in_order(chain, deadline)
        if domains is None:
            return None
        chains.append(OpenChain(chain.cells, domains))
    remainder = Remainder(puzzle.geometry, [], chains)
    barred = bytearray(puzzle.geometry.area)
    while True:
        before = remainder.candidate_count
        if not _settle(remainder, barred):
            return None
        for cells, domains in chains:
            deadline.check(SEARCHING)
            domains[:] = [[spot for spot in spots if not barred[cells[spot]]] for spots in domains]
            if not keep_in_order(domains):
                return None
        if remainder.candidate_count >= _WORTH_ANOTHER_SWEEP * before:
            return remainder


def _settle(remainder: Remainder, barred: bytearray) -> bool:
    """Settle the holes that have one cell in every chain, and bar their mates. False on a clash."""
    geometry, settled, chains = remainder
    certain = [
        {cells[spots[0]] for spots in domains if len(spots) == 1} for cells, domains in chains
    ]
    for cell in set.union(*certain):
        if barred[cell]:
            return False
        one, opposite, other = geometry.mates(cell)
        barred[one] = barred[opposite] = barred[other] = True
    closed = set.intersection(*certain)
    settled += closed
    for cell in closed:
        barred[cell] = True
    for cells, domains in chains:
        domains[:] = [spots for spots in domains if len(spots) > 1 or cells[spots[0]] not in closed]
    if len(chains) == 2:
        for cell in chains[0].reachable() ^ chains[1].reachable():
            barred[cell] = True
    return True


def keep_in_order(domains: list[Domain]) -> bool:
    """Drop the spots that leave no room for a neighbour. False if some hole has none left."""
    bound = -1
    for spots in domains:
        del spots[: bisect_right(spots, bound)]
        if not spots:
            return False
        bound = spots[0]
    for spots, following in zip(domains[-2::-1], domains[::-1], strict=False):
        del spots[bisect_left(spots, following[-1]) :]
    return True
