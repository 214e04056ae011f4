"""A remainder as arrays, for the kernels.

Arrays over cells have four *slots* for each orbit that a hole can reach, one after another.
"""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.recovery.propagation import OpenChain, Remainder

Ints = NDArray[np.int32]


class Candidates(NamedTuple):
    """A chain's pairs of a hole and a spot, sorted by hole and then by spot."""

    starts: Ints
    """Hole h has the candidates from `starts[h]` up to `starts[h + 1]`."""
    spots: Ints
    slots: Ints


class Slots:
    def __init__(self, remainder: Remainder) -> None:
        geometry = remainder.geometry
        orbits = sorted({geometry.orbit_of(cell) for cell in remainder.reachable()})
        self.cells = np.array([(first, *geometry.mates(first)) for first in orbits]).ravel()
        self.orbits_to_spare = len(orbits) > remainder.hole_count
        slot_of = np.zeros(geometry.area, np.int32)
        slot_of[self.cells] = np.arange(len(self.cells))
        self.chains = [_candidates(chain, slot_of) for chain in remainder.chains]


def _candidates(chain: OpenChain, slot_of: Ints) -> Candidates:
    starts = np.cumsum([0, *map(len, chain.domains)], dtype=np.int32)
    spots = np.fromiter(itertools.chain.from_iterable(chain.domains), np.int32)
    return Candidates(starts, spots, slot_of[np.asarray(chain.cells)][spots])
