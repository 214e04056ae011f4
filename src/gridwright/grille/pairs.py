"""Keys that list their holes as (row, column) pairs: in brackets, or in a table with a header."""

import re

from gridwright.errors import BadInput
from gridwright.grille.pictures import LAYOUT
from gridwright.text import quote

PAIR = re.compile(r"[\[({]\s*([0-9]+)[\s,;]+([0-9]+)\s*[\])}]")

_ROW = re.compile("rows?|r|y|i|line|lini[ae]|r[aâ]nd(ul)?|sor|zeile|ligne|строка", re.IGNORECASE)
_COLUMN = re.compile("cols?|columns?|c|x|j|coloan[aă]|oszlop|spalte|colonne|столбец", re.IGNORECASE)


def are_pairs(text: str) -> bool:
    rest, count = PAIR.subn("", text)
    return count > 0 and not LAYOUT.sub("", rest)


def check_pairs(text: str) -> None:
    """Raise `BadInput` for a number that stands outside the pairs of a key."""
    rest, count = PAIR.subn(lambda pair: "\n" * pair[0].count("\n"), text)
    if count and LAYOUT.sub("", rest).isdigit():
        number, line = next(it for it in enumerate(rest.split("\n"), 1) if LAYOUT.sub("", it[1]))
        found = quote(line.strip(" \t,;"))
        raise BadInput(f"found {found} in the key, expected a pair such as (0, 3)", number)


def under_header(text: str) -> str | None:
    """A table whose header names a row and a column, as pairs in brackets; None if it is none.

    The header may have a title above it, and other columns before the two.
    """
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if _words(line)]
    for at, (_, header) in enumerate(lines[:2]):
        names = _words(header)[-2:]
        if len(names) < 2 or any(map(str.isdigit, _words(header))):
            continue
        for row, column in (0, 1), (1, 0):
            body = lines[at + 1 :]
            is_header = _ROW.fullmatch(names[row]) and _COLUMN.fullmatch(names[column])
            if is_header and body and _words(body[0][1])[0].isdigit():
                width = len(_words(body[0][1]))
                pairs = (_last_two(line, number, width) for number, line in body)
                return " ".join(f"({pair[row]},{pair[column]})" for pair in pairs)
    return None


def _words(line: str) -> list[str]:
    return re.findall(r"-?\w[\w.]*", line)


def _last_two(line: str, number: int, width: int) -> list[str]:
    words = _words(line)
    if not 2 <= len(words) == width <= 3 or not re.fullmatch("[0-9]+", "".join(words)):
        raise BadInput(
            f"found {quote(line.strip())} in the key, expected a row and a column", number
        )
    return words[-2:]
