"""Matching holes to orbits, ignoring their order. SAT solvers stall on such counting."""

from gridwright.grille.geometry import Geometry
from gridwright.grille.recovery.propagation import SEARCHING, OpenChain, keep_in_order
from gridwright.progress import Deadline

_FEW_SPOTS = 8
_SHAVING_WORK = 3_000_000


def hall_violator(chain: OpenChain, geometry: Geometry, deadline: Deadline) -> list[int]:
    """Holes that together reach fewer orbits than their number; empty if a matching exists.

    Kuhn's augmenting paths, breadth first: O(holes × candidates) at worst. The holes that a failed
    search visits are the set that Hall's theorem promises.
    """
    orbit_at = {spot: geometry.orbit_of(chain.cells[spot]) for spot in set().union(*chain.domains)}
    reach = [list(map(orbit_at.__getitem__, spots)) for spots in chain.domains]
    owner: dict[int, int] = {}
    for hole in sorted(range(len(reach)), key=lambda hole: len(reach[hole])):
        deadline.check(SEARCHING)
        if violator := _augment(hole, reach, owner):
            return sorted(violator)
    return []


def shave(chain: OpenChain, geometry: Geometry, deadline: Deadline) -> bool:
    """Try each spot of the holes that have few, and drop it if no matching is then left.

    Returns False if a domain becomes empty. On a page of nearly one letter, the rare letters
    decide how much room the long runs between them have. It stops after a fixed amount of work.
    """
    cells, domains = chain
    tries = _SHAVING_WORK // sum(map(len, domains))
    for hole in sorted(range(len(domains)), key=lambda hole: len(domains[hole])):
        if not 1 < len(domains[hole]) <= min(_FEW_SPOTS, tries):
            continue
        tries -= len(domains[hole])
        for spot in domains[hole].copy():
            trial = [spots.copy() for spots in domains]
            trial[hole] = [spot]
            if not keep_in_order(trial) or hall_violator(
                OpenChain(cells, trial), geometry, deadline
            ):
                domains[hole].remove(spot)
        if not keep_in_order(domains):
            return False
    return True


def _augment(start: int, reach: list[list[int]], owner: dict[int, int]) -> list[int]:
    """Match `start` along an augmenting path. If there is none, return the holes visited."""
    parent: dict[int, tuple[int, int]] = {}
    queue = [start]
    for hole in queue:
        for orbit in reach[hole]:
            if orbit not in owner:
                owner[orbit] = hole
                while hole != start:
                    hole, vacated = parent[hole]
                    owner[vacated] = hole
                return []
            if owner[orbit] != start and owner[orbit] not in parent:
                parent[owner[orbit]] = hole, orbit
                queue.append(owner[orbit])
    return queue
