"""Every convention as one problem: choose the slots of a tape that spell the best text.

The tape has a lane for each position of the grille on each sheet, in the order of the message, and
in each lane a slot for each cell. A slot holds a character, and shows it only if its orbit has one
certain value. The message is what shows.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.conventions import Convention, Turn, from_columns
from gridwright.grille.cracking.models.alphabet import Symbols
from gridwright.grille.cracking.searches.card import Card, Key
from gridwright.grille.geometry import Shape

Indices = NDArray[np.int64]


class Way(NamedTuple):
    """How a message went into its sheets, and how they were copied off."""

    turn: Turn
    backwards: bool
    columns: bool = False


class Tape(NamedTuple):
    symbols: Symbols
    """What each slot holds."""
    sources: Indices
    """Where in the ciphertext that is."""
    slots: NDArray[np.int32]
    """By orbit and value: the slots that show, one for each lane, rising.

    Those of `NO_HOLE` all lie just past the end of the tape.
    """


def sheets_by_rows(length: int, shape: Shape, way: Way) -> Indices:
    """By sheet and cell: where that cell is in a ciphertext of this length."""
    copied = np.array(from_columns(range(length), shape)) if way.columns else np.arange(length)
    return copied.reshape(-1, shape[0] * shape[1])


def lay_out(text: Symbols, shape: Shape, way: Way) -> Tape:
    """The tape of whole sheets. A message written backwards shows the right way round.

    Tested against `decipher` for every convention.
    """
    card, sheets = Card.of(shape, way.turn), sheets_by_rows(len(text), shape, way)
    in_card_order = Convention(way.turn, shape).in_card_order
    sources = np.zeros((len(sheets), 4, card.area), np.int64)
    slots = np.empty((*card.cells.shape, len(sheets), 4), np.int32)
    for quarter, placement in enumerate(card.placements(way.turn)):
        cells = card.cells[:, card.moved(np.arange(4, dtype=np.uint8), placement)]
        places = card.cells if in_card_order else cells
        sources[:, quarter, places] = sheets[:, cells]
        lanes = 4 * np.arange(len(sheets)) + quarter
        slots[..., quarter] = places[..., None] + lanes * card.area
    held, lined = sources.ravel(), slots.reshape(*card.cells.shape, -1)
    if way.backwards:
        held, lined = held[::-1].copy(), len(held) - 1 - lined[..., ::-1]
    lined = np.pad(lined, ((0, 0), (0, 1), (0, 0)), constant_values=len(held))
    return Tape(text[held], held, lined)


def shown_slots(tape: Tape, keys: Key) -> NDArray[np.int32]:
    """The slots that show under each of the keys. A partial key's row ends past the tape."""
    return np.sort(tape.slots[np.arange(len(tape.slots)), keys].reshape(len(keys), -1))


def shown(tape: Tape, keys: Key) -> Symbols:
    """The message under each of the keys. That of a partial key is followed by junk."""
    return tape.symbols.take(shown_slots(tape, keys), mode="clip")
