"""What case and punctuation say of where a message starts. The other models see neither."""

import unicodedata
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.cells import LINE_BREAK, Characters
from gridwright.grille.cipher import PADDING

_WHOLE_SENTENCES = 0.75
"""The chance that a message starts as a sentence does, and that it ends as one does."""
_STOPS = ".!?…"
_ENCLOSING = ("Ps", "Pe", "Pi", "Pf")  # Unicode's brackets and quotation marks.

Gains = NDArray[np.float64]


class SentenceEnds(NamedTuple):
    """By cell of a ciphertext: the bits that a message gains by starting or ending with it.

    A cell that may stand outside a sentence, such as padding or a quotation mark, has NaN.
    """

    first: Gains
    last: Gains

    def gain(self, cells: NDArray[np.int64], length: int) -> float:
        """For a message in these cells. Those from `length` on may be random padding."""
        last = max(_outermost(self.last[them][::-1]) for them in (cells, cells[:length]))
        return _outermost(self.first[cells]) + last


def sentence_ends(cells: Characters) -> SentenceEnds | None:
    """None for a text with neither mixed case nor a stop."""
    kinds = set(cells)
    outside = {kind for kind in kinds if kind in PADDING + "\"'¿¡" or _encloses(kind)}
    blanks = {kind for kind in kinds if kind.isspace() or kind == LINE_BREAK}
    capitals = {kind for kind in kinds - outside if kind.isupper() and any(map(str.islower, kinds))}
    stops = kinds.intersection(_STOPS)
    if not capitals and not stops:
        return None
    return SentenceEnds(_gains(cells, capitals, outside), _gains(cells, stops, outside | blanks))


def _gains(cells: Characters, expected: set[str], skipped: set[str]) -> Gains:
    """The log of a likelihood ratio against a cell drawn at random, so it counts as evidence."""
    is_expected = np.array([cell in expected for cell in cells])
    if not is_expected.any():
        return np.zeros(len(cells))
    is_skipped = np.array([cell in skipped for cell in cells])
    ratios = 1 - _WHOLE_SENTENCES + _WHOLE_SENTENCES * is_expected / is_expected[~is_skipped].mean()
    return np.where(is_skipped, np.nan, np.log2(ratios))


def _outermost(gains: Gains) -> float:
    counted = gains[~np.isnan(gains)]
    return float(counted[0]) if len(counted) else 0.0


def _encloses(cell: str) -> bool:
    return unicodedata.category(cell[0]) in _ENCLOSING
