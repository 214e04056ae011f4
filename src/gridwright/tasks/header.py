"""The top of an input file: the title that people put there, and the size."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.language import _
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
    """Whether a line has letters or lacks digits, and so cannot be meant as numbers."""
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
        raise BadInput(_("the input is empty, expected {expected}", expected=expected), 1)
    raise unexpected(title[0], expected)


def unexpected(line: Line, expected: str) -> BadInput:
    return misplaced(line.text.strip(), expected, line.number)


def misplaced(found: str, expected: str, line: int, column: int | None = None) -> BadInput:
    reason = _("found {found}, expected {expected}", found=quote(found), expected=expected)
    return BadInput(reason, line, column)


def read_size(word: str, line: int, largest: int) -> int:
    """The side of the grid, from 1 to `largest`."""
    digits = word.removeprefix("+").lstrip("0")
    if not is_integer(word) or word.startswith("-") or not digits:
        raise misplaced(word, _("the size: a whole number, 1 or more"), line)
    if len(digits) > len(str(largest)) or int(digits) > largest:
        reason = _("the size {size} is past the limit of {most}", size=quote(word), most=largest)
        raise BadInput(reason, line)
    return int(digits)


def note_title(title: Iterable[Line], note: Note) -> None:
    for line in title:
        text = quote(line.text.strip())
        note(_("skipped line {line} as a title: {text}", line=line.number, text=text))


def too_few_rows(found: int, size: int, line: int) -> BadInput:
    reason = _("the input ends after {found} of {size} rows", found=found, size=size)
    return BadInput(reason, line)


def wrong_length(line: Line, found: str, size: int) -> BadInput:
    """`found` counts what the row holds: "3 cells"."""
    return BadInput(_("the row has {found}, expected {size}", found=found, size=size), line.number)


def extra_row(line: Line, size: int) -> BadInput:
    return unexpected(line, _("the end of the input after row {row}", row=size))
