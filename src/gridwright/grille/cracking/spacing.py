"""A deciphered message as people want to read it."""

import unicodedata

from gridwright.grille.cells import LINE_BREAK, Characters
from gridwright.grille.cipher import PADDING
from gridwright.grille.cracking.models.alphabet import fold_cells
from gridwright.grille.cracking.models.evidence import words_of
from gridwright.grille.cracking.models.model import Model

_BINDS_BOTH_SIDES = "'’-‐/"
_LONGEST_NUMERAL = 3  # XXXI is a number, not padding and a word.
_OPENS = ("Ps", "Pi")  # Unicode's opening brackets and quotation marks.


def with_spaces(cells: Characters, model: Model) -> str:
    """The message with a space between its words, unless it has its own, and beside its padding."""
    words = words_of(model, fold_cells(cells))
    pieces = list(cells)
    has_spaces = model.spaced and any(map(str.isspace, cells[: words.padding]))
    for start in [_leading_padding(cells), words.padding] if has_spaces else words.starts:
        if 0 < start < len(cells) and _parted(cells, start):
            pieces[start] = " " + pieces[start]
    return "".join(pieces).replace(LINE_BREAK, "\n").strip()


def _leading_padding(cells: Characters) -> int:
    """The length of the padding in front, where a message that was written backwards has it."""
    length = next((at for at, cell in enumerate(cells) if cell != PADDING), 0)
    return length if length > _LONGEST_NUMERAL else 0


def _parted(cells: Characters, start: int) -> bool:
    """Whether a space belongs before the word, digit or punctuation mark at `start`."""
    before, after = cells[start - 1][0], cells[start][0]
    if before.isspace() or before in LINE_BREAK + _BINDS_BOTH_SIDES or _opens(before):
        return False
    if after.isdigit():  # 1870, 3.14 and 10:30 stay whole.
        return before.isalpha() or not any(map(str.isdigit, cells[max(start - 2, 0) : start]))
    return after.isalpha() or _opens(after)


def _opens(character: str) -> bool:
    return unicodedata.category(character) in _OPENS
