"""The top of an input file: the title that people put there, and the size."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.progress import Note
from gridwright.text import quote

MOST_TITLE_LINES = 5

_INTEGER = re.compile(r"[+-]?[0-9]+")


class Line(NamedTuple):
    number: int
    """Counted from 1."""
    text: str


def numbered(lines: Iterable[str]) -> Iterator[Line]:
    return map(Line._make, enumerate(lines, 1))


def is_integer(word: str) -> bool:
    """Whether `word` is an integer in plain digits. `int` takes more: `1_0`, other scripts."""
    return _INTEGER.fullmatch(word) is not None


def is_title(text: str) -> bool:
    """Whether a line is prose or a rule of dashes, and so no attempt at numbers."""
    return any(map(str.isalpha, text)) or not any(map(str.isdigit, text))


def find_header(lines: Iterator[Line], expected: str) -> tuple[list[Line], Line]:
    """Take the title, if any, and the first line of numbers from lines that are not blank."""
    title: list[Line] = []
    for line in lines:
        if not is_title(line.text):
            return title, line
        title.append(line)
        if len(title) > MOST_TITLE_LINES:
            break
    if not title:
        raise BadInput(f"the input is empty, expected {expected}", 1)
    raise unexpected(title[0], expected)


def unexpected(line: Line, expected: str) -> BadInput:
    return BadInput(f"found {quote(line.text.strip())}, expected {expected}", line.number)


def read_size(word: str, line: int, largest: int) -> int:
    """The side of the grid, from 1 to `largest`."""
    digits = word.removeprefix("+").lstrip("0")
    if not is_integer(word) or word.startswith("-") or not digits:
        raise BadInput(f"found {quote(word)}, expected the size: a whole number, 1 or more", line)
    if len(digits) > len(str(largest)) or int(digits) > largest:
        raise BadInput(f"the size {quote(word)} is past the limit of {largest}", line)
    return int(digits)


def note_title(title: Iterable[Line], note: Note) -> None:
    for line in title:
        note(f"skipped line {line.number} as a title: {quote(line.text.strip())}")


def too_few_rows(found: int, size: int, line: int) -> BadInput:
    return BadInput(f"the input ends after {found} of {size} rows", line)


def extra_row(line: Line, size: int) -> BadInput:
    return unexpected(line, f"the end of the input after row {size}")
