"""Keys that list their holes as (row, column) pairs: in brackets, or in a table with a header."""

import re
from itertools import pairwise

from gridwright.errors import BadInput
from gridwright.grille.pictures import LAYOUT
from gridwright.text import quote

PAIR = re.compile(r"[\[({]\s*([0-9]+)[\s,;]+([0-9]+)\s*[\])}]")

_ROW = re.compile("rows?|r|y|i|line|lini[ae]|r[aâ]nd(ul)?|sor|zeile|ligne|строка", re.IGNORECASE)
_COLUMN = re.compile("cols?|columns?|c|x|j|coloan[aă]|oszlop|spalte|colonne|столбец", re.IGNORECASE)
_HEADER_LINES = 8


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

    The header may have titles above it, and other columns beside the two.
    """
    lines = [it for it in enumerate(text.split("\n"), 1) if re.search(r"\w", it[1])]
    for at, ((_, header), (_, first)) in enumerate(pairwise(lines[:_HEADER_LINES]), 1):
        names, width = _words(header), len(_words(first))
        places = _named_columns(names) if re.search("[0-9]", first) else None
        is_title = width > 3 and (width != len(names) or at == len(lines) - 1)
        if places and not is_title:
            width = max(width, -min(places))
            return " ".join(_pair(line, number, width, *places) for number, line in lines[at:])
    return None


def _words(line: str) -> list[str]:
    return re.findall(r"-?\w[\w.]*", line)


def _named_columns(names: list[str]) -> tuple[int, int] | None:
    """Where a header names the row and, next to it, the column.

    They count from the right, as a first column that numbers the lines often has no name.
    """
    if not any(map(str.isdigit, names)):
        for left in range(-len(names), -1):
            for row, column in (left, left + 1), (left + 1, left):
                if _ROW.fullmatch(names[row]) and _COLUMN.fullmatch(names[column]):
                    return row, column
    return None


def _pair(line: str, number: int, width: int, row: int, column: int) -> str:
    words = _words(line)
    if len(words) != width or not re.fullmatch("[0-9]+", words[row] + words[column]):
        found = quote(line.strip())
        raise BadInput(f"found {found} in the key, expected a row and a column", number)
    return f"({words[row]},{words[column]})"
