"""Recovery stated in one way for every convention: the holes must spell chains.

A chain lists the cells in some order and gives each a label. Taken in that order, the holes must
have the labels that the chain needs, one after another.

When the paper turns there is one chain. It runs by rows, and a cell's label is the four characters
of its orbit. When the grille turns there are two. Half a turn reverses the order of the holes, so
the first reading and the third, taken backwards, make one chain whose labels are pairs of opposite
characters; the second and the fourth make another, which runs by the rows of the turned grille.
Further squares under the same key only make the labels longer.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gridwright.grille.conventions import Turn
from gridwright.grille.key import turned

Text = Sequence[str | None]
"""One character for each cell, or None where it is not known."""
Label = tuple[str | None, ...]


class Chain(NamedTuple):
    """A *spot* is a position in a chain: an index into `cells` and `labels`."""

    cells: Sequence[int]
    labels: list[Label]
    needs: list[Label]
    suits: Callable[[Label, Label], bool]
    """Whether a label meets a need: equality, unless some characters are not known."""

    def backwards(self) -> "Chain":
        return Chain(self.cells[::-1], self.labels[::-1], self.needs[::-1], self.suits)


class Puzzle(NamedTuple):
    size: int
    chains: list[Chain]

    @property
    def hole_count(self) -> int:
        return len(self.chains[0].needs)


def pose(message: Text, ciphertext: Text, size: int, turn: Turn) -> Puzzle:
    """The puzzle of whole squares and a message with a multiple of 4 characters for each."""
    area = size * size
    squares = _cut(ciphertext, len(ciphertext) // area)
    quarters = _cut(message, 4 * len(squares))
    suits = _agree if _has_unknown(message) or _has_unknown(ciphertext) else operator.eq
    if turn == "paper":
        views = [view for square in squares for view in four_views(square, size)]
        return Puzzle(size, [Chain(range(area), _labels(views, size), _zipped(quarters), suits)])
    labels = _labels([view for square in squares for view in (square, square[::-1])], size)
    first, right, opposite, left = (quarters[start::4] for start in range(4))
    if turn == "counterclockwise":
        right, left = left, right
    turned_back = turned(reversed(range(area)), size)
    return Puzzle(
        size,
        [
            Chain(range(area), labels, _facing(first, opposite), suits),
            Chain(turned_back, labels, _facing(right, left), suits),
        ],
    )


def mates(cell: int, size: int) -> tuple[int, int, int]:
    """The indices of the other three cells in a cell's orbit."""
    last = size * size - 1
    right = cell % size * size + size - 1 - cell // size
    return right, last - cell, last - right


def orbit_of(cell: int, size: int) -> int:
    """A name for a cell's orbit: its lowest index."""
    return min(cell, *mates(cell, size))


def _has_unknown(text: Text) -> bool:
    return not isinstance(text, str) and None in text


def _agree(label: Label, need: Label) -> bool:
    """Whether the two have the same characters wherever both are known."""
    for one, other in zip(label, need, strict=False):
        if one != other and one is not None and other is not None:
            return False
    return len(label) == len(need)


def _cut(text: Text, count: int) -> list[Text]:
    length = len(text) // count
    return [text[part * length : (part + 1) * length] for part in range(count)]


def four_views(square: Text, size: int) -> Iterator[Text]:
    """The square as it lies under the grille in each of the four readings."""
    quarter_turn = [char for col in reversed(range(size)) for char in square[col::size]]
    yield from (square, quarter_turn, square[::-1], quarter_turn[::-1])


def _zipped(texts: list[Text]) -> list[Label]:
    return list(zip(*texts, strict=True))


def _labels(views: list[Text], size: int) -> list[Label]:
    labels = _zipped(views)
    if size % 2:
        labels[size * size // 2] = ()  # The centre matches no need.
    return labels


def _facing(forwards: list[Text], backwards: list[Text]) -> list[Label]:
    pairs = zip(forwards, backwards, strict=True)
    return _zipped([text for front, back in pairs for text in (front, back[::-1])])
