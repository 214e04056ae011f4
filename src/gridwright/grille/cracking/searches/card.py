"""Keys as arrays, and the geometry that they stand for.

A key gives each orbit a value from 0 to 3, which says where in the orbit its hole is. A partial key
gives some `NO_HOLE`. The values form the group of the card's four placements: on a card that turns
they add modulo 4, and on one that is flipped they combine by exclusive or.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.conventions import FLIPS, Convention, Turn
from gridwright.grille.geometry import Shape
from gridwright.grille.key import AnyGrille

Key = NDArray[np.uint8]
"""A value for each orbit, or a row of them for each of several keys."""

NO_HOLE = 4


class Card(NamedTuple):
    """A shape, and whether it is flipped or turned. Keys of one card can be compared."""

    shape: Shape
    flips: bool

    @classmethod
    def of(cls, shape: Shape, turn: Turn) -> "Card":
        return cls(shape, turn in FLIPS)

    @property
    def area(self) -> int:
        return self.shape[0] * self.shape[1]

    @property
    def cells(self) -> NDArray[np.int64]:
        """By orbit and value: the index of the hole."""
        return _orbit_cells(self)

    @property
    def half_turn(self) -> int:
        """The value of the placement that takes each cell to the opposite one."""
        return 1 if self.flips else 2

    def placements(self, turn: Turn) -> list[int]:
        """The value of each position of the card, in the order of the message."""
        orbit = self.cells[0].tolist()
        return [orbit.index(cell) for (cell,) in Convention(turn, self.shape).placed(orbit[:1])]

    def moved(self, keys: Key, placement: int) -> Key:
        """The keys, with the whole card turned or flipped."""
        by = np.uint8(placement)
        return np.where(keys == NO_HOLE, keys, keys ^ by if self.flips else (keys + by) % 4)

    def between(self, start: Key, end: Key) -> Key:
        """For each pair of values, the placement that moves a hole from `start` to `end`."""
        placements: Key = (end ^ start if self.flips else end - start) & np.uint8(3)
        return placements

    def grille(self, key: Key) -> AnyGrille:
        """The grille that a key stands for."""
        holed = np.flatnonzero(key != NO_HOLE)
        return _convention(self).grille(self.cells[holed, key[holed]].tolist())


def count_holes(key: Key) -> int:
    return int(np.count_nonzero(key != NO_HOLE))


def _convention(card: Card) -> Convention:
    return Convention("flip" if card.flips else "clockwise", card.shape)


@lru_cache(maxsize=128)
def _orbit_cells(card: Card) -> NDArray[np.int64]:
    return np.array(_convention(card).orbits())
