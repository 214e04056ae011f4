"""Recovery stated in one way for every convention: the holes must spell chains.

A chain lists the cells in some order and gives each a label. Taken in that order, the holes must
have the labels that the chain needs, one after another.

When the paper turns there is one chain. It runs by rows, and a cell's label is the four characters
of its orbit. When the card moves there are two. Half a turn reverses the order of the holes, so two
readings that are half a turn apart, one taken backwards, make a chain whose labels are pairs of
opposite characters. Further sheets under the same key only make the labels longer.
"""

import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gridwright.grille.conventions import Convention
from gridwright.grille.geometry import HALF_TURN, Geometry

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

    reading: int | None = None
    """The reading, from 0, in whose order the holes come. None if all four agree."""

    def backwards(self) -> "Chain":
        return Chain(self.cells[::-1], self.labels[::-1], self.needs[::-1], self.suits)

    @property
    def find(self) -> Callable[[Label, int], int]:
        """As `labels.index(need, start)`, but for any label that suits the need."""
        return self.labels.index if self.suits is operator.eq else self._scan

    def _scan(self, need: Label, start: int) -> int:
        for spot in range(start, len(self.labels)):
            if self.suits(self.labels[spot], need):
                return spot
        raise ValueError(need)


class Puzzle(NamedTuple):
    geometry: Geometry
    chains: list[Chain]

    @property
    def hole_count(self) -> int:
        return len(self.chains[0].needs)


def pose(message: Text, ciphertext: Text, convention: Convention) -> Puzzle:
    """The puzzle of whole sheets and a message with a multiple of 4 characters for each."""
    geometry, positions, shape = convention.geometry, convention.positions, convention.shape
    cells = range(geometry.area)
    sheets = _cut(ciphertext, len(ciphertext) // geometry.area)
    quarters = _cut(message, 4 * len(sheets))
    suits = _agree if _has_unknown(message) or _has_unknown(ciphertext) else operator.eq
    if convention.in_card_order:
        labels = _labels(
            [position.view(sheet, shape) for sheet in sheets for position in positions]
        )
        return Puzzle(geometry, [Chain(cells, labels, _zipped(quarters), suits)])
    labels = _labels([view for sheet in sheets for view in (sheet, sheet[::-1])])
    half, crosswise = positions.index(HALF_TURN), positions.index(geometry.crosswise)
    (other,) = {1, 2, 3} - {half, crosswise}
    over_paper = geometry.crosswise.inverse().place(cells, shape)
    chains = [
        Chain(order, labels, _facing(quarters[front::4], quarters[back::4]), suits, front)
        for order, front, back in ((cells, 0, half), (over_paper, crosswise, other))
    ]
    return Puzzle(geometry, chains)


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


def _zipped(texts: list[Text]) -> list[Label]:
    return list(zip(*texts, strict=True))


def _labels(views: list[Text]) -> list[Label]:
    labels = _zipped(views)
    if len(labels) % 2:
        labels[len(labels) // 2] = ()  # The centre matches no need.
    return labels


def _facing(forwards: list[Text], backwards: list[Text]) -> list[Label]:
    pairs = zip(forwards, backwards, strict=True)
    return _zipped([text for front, back in pairs for text in (front, back[::-1])])
