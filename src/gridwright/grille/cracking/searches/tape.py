"""Every convention as one problem: choose the slots of a tape that spell the best text.

A key gives each orbit a value from 0 to 3: its hole lies that many clockwise quarter turns from
the orbit's cell in the top left quarter. A partial key gives some `NO_HOLE`. The tape has a lane
for each position of the grille on each square, in the order of the message, and in each lane a slot
for each cell. A slot holds a character, and shows it only if its orbit has one certain value. The
message is what shows.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.conventions import Turn
from gridwright.grille.cracking.models.alphabet import Symbols
from gridwright.grille.geometry import Geometry
from gridwright.grille.key import Grille

Key = NDArray[np.uint8]
"""A value for each orbit, or a row of them for each of several keys."""

NO_HOLE = 4


class Way(NamedTuple):
    """How a message went into its squares."""

    turn: Turn
    backwards: bool


class Tape(NamedTuple):
    symbols: Symbols
    """What each slot holds."""
    slots: NDArray[np.int32]
    """By orbit and value: the slots that show, one for each lane, rising.

    Those of `NO_HOLE` all lie just past the end of the tape.
    """


def lay_out(text: Symbols, size: int, way: Way) -> Tape:
    """The tape of whole squares. A message written backwards shows the right way round.

    Tested against `decipher` for every convention.
    """
    turn, backwards = way
    holes = orbit_cells(size)
    squares = text.reshape(-1, size * size)
    symbols = np.zeros((len(squares), 4, size * size), np.uint8)
    slots = np.empty((*holes.shape, len(squares), 4), np.int32)
    for quarter in range(4):
        cells = np.roll(holes, quarter if turn == "counterclockwise" else -quarter, axis=1)
        places = holes if turn == "paper" else cells
        symbols[:, quarter, places] = squares[:, cells]
        lanes = 4 * np.arange(len(squares)) + quarter
        slots[..., quarter] = places[..., None] + lanes * size * size
    held, lined = symbols.ravel(), slots.reshape(*holes.shape, -1)
    if backwards:
        held, lined = held[::-1].copy(), len(held) - 1 - lined[..., ::-1]
    return Tape(held, np.pad(lined, ((0, 0), (0, 1), (0, 0)), constant_values=len(held)))


def shown(tape: Tape, keys: Key) -> Symbols:
    """The message under each of the keys. That of a partial key is followed by junk."""
    slots = tape.slots[np.arange(len(tape.slots)), keys].reshape(len(keys), -1)
    return tape.symbols.take(np.sort(slots), mode="clip")


def count_holes(key: Key) -> int:
    return int(np.count_nonzero(key != NO_HOLE))


def rotated(keys: Key, quarters: int) -> Key:
    """The keys, turned clockwise."""
    return np.where(keys == NO_HOLE, keys, (keys + np.uint8(quarters)) % 4)


def grille_of(key: Key, size: int) -> Grille:
    """The card that a key stands for."""
    holed = np.flatnonzero(key != NO_HOLE)
    return Grille(size, [divmod(hole, size) for hole in orbit_cells(size)[holed, key[holed]]])


@lru_cache(maxsize=32)
def orbit_cells(size: int) -> NDArray[np.int64]:
    """By orbit and value: the index of the hole."""
    return np.array(Geometry((size, size), flips=False).orbits())
