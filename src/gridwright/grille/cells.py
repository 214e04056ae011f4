"""A text as the cells of a sheet: one character in each, with the marks that belong to it."""

import re
import unicodedata
from collections.abc import Sequence

from gridwright.errors import BadInput
from gridwright.grille.geometry import LARGEST_SIZE
from gridwright.text import tidy

Characters = Sequence[str]
"""One character for each cell. Most often a plain `str`."""

LONGEST_TEXT = 4 * LARGEST_SIZE**2
"""Characters in a message or a ciphertext, not counting line breaks."""

LINE_BREAK = "\N{SYMBOL FOR NEWLINE}"
"""Stands in a cell for a line break of the message; a ciphertext's own line breaks are layout."""

_JOINERS = "\u200c\u200d"


def check_length(length: int, breaks: int, name: str) -> None:
    """Raise `BadInput` if a text of that length, with so many line breaks, is past the limit."""
    if max(length - breaks, breaks) > LONGEST_TEXT:
        raise BadInput(f"the {name} is longer than the limit of {LONGEST_TEXT} characters")


def normalised(text: str, name: str) -> str:
    """`text` tidied and with LF line ends. Joiners stay: emoji and some scripts need them."""
    if not isinstance(text, str):
        raise BadInput(f"the {name} is of type {type(text).__name__}, expected a string")
    text = re.sub("\r\n?", "\n", text)
    check_length(len(text), text.count("\n"), name)
    parts = re.split(f"([{_JOINERS}])", text)
    parts[::2] = map(tidy, parts[::2])
    return "".join(parts).lstrip(_JOINERS)


def characters(text: str) -> Characters:
    """`text` cut into cells. A mark stays with its character, so that it joins no other."""
    marks = "" if text.isascii() else "".join(filter(is_mark, set(text)))
    return re.findall(f"(?s).[{marks}]*", text) if marks else text


def is_mark(char: str) -> bool:
    """Whether `char` belongs to the character before it."""
    return (
        unicodedata.category(char).startswith("M")
        or char in _JOINERS
        or "\u1160" <= char <= "\u11ff"  # Hangul vowels and finals, which NFC joins to a syllable
    )


def without_spaces(cells: Characters) -> Characters:
    """The cells that are not blank."""
    return characters("".join(cell for cell in cells if not cell.isspace()))
