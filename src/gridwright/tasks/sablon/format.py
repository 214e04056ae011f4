"""sablon's input and output: a message, a size and rows of text; rows of `O` and `X`.

The message and the rows may be all digits or all blank, so a line's role is not plain from its
look. Each line that could be N is tried as N, and the reading that fits best is taken.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.grille.key import AnyGrille
from gridwright.language import _, ngettext
from gridwright.progress import Note
from gridwright.tasks import header
from gridwright.tasks.header import Line

LARGEST_SIZE = 1000

_BLANKS = " \t"
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Problem(NamedTuple):
    message: str
    """Without trailing blanks."""
    rows: tuple[str, ...]
    """N rows of N characters."""
    padded_lines: tuple[int, ...] = ()
    """The file's lines, counted from 1, whose rows were short and got spaces."""


class Answer(NamedTuple):
    grille: AnyGrille
    message: str
    """What the grille was matched with: the problem's message and any spaces added to it."""


class _Reading(NamedTuple):
    problem: Problem
    title: list[Line]
    size_line: int

    def oddness(self) -> tuple[bool, bool, int, bool]:
        """How far the file, read this way, is from the statement's layout."""
        message, rows, padded_lines = self.problem
        odd_message = len(message) % 4 != 0 or len(message) > len(rows) ** 2
        return odd_message, bool(padded_lines), len(self.title), self.size_line != 2


def read(lines: Iterable[str], note: Note) -> Problem:
    source = header.numbered(lines)
    kept = _take(source, header.MOST_TITLE_LINES + 2)
    candidates = _size_lines([line for line in kept if _is_filled(line)])
    if len(candidates) == 1:
        _size(candidates[0])
    kept += _take(source, LARGEST_SIZE + 1)
    readings, faults = [], []
    for candidate in candidates:
        try:
            readings.append(_reading(kept, candidate))
        except BadInput as fault:
            faults.append(fault)
    if not readings:
        raise faults[0]
    best, *others = sorted(readings, key=_Reading.oddness)
    if others and others[0].oddness() == best.oddness():
        reason = _(
            "either this line or line {line} could be the size N:"
            " put the message on line 1 and N on line 2",
            line=others[0].size_line,
        )
        raise BadInput(reason, best.size_line)
    header.note_title(best.title, note)
    return best.problem


def write(answer: Answer) -> Iterator[str]:
    yield from str(answer.grille).splitlines()


def _is_filled(line: Line) -> bool:
    return bool(line.text.strip(_BLANKS))


def _take(source: Iterator[Line], filled: int) -> list[Line]:
    """The next lines, until that many of them are not blank."""
    taken = []
    for line in source:
        taken.append(line)
        filled -= _is_filled(line)
        if not filled:
            break
    return taken


def _size_lines(top: list[Line]) -> list[Line]:
    """Which of the first lines that are not blank could be N, the likeliest first."""
    if not top:
        raise BadInput(_("the input is empty, expected the message and then the size N"), 1)
    numbers = [index for index, line in enumerate(top) if header.is_integer(line.text.strip())]
    if not numbers:
        if len(top) == 1:
            reason = _("the input ends here, expected a line with the size N")
            raise BadInput(reason, top[0].number)
        raise header.unexpected(top[1], _("the size N on the line after the message"))
    # Above N, only the message and the first line of a title may be numbers.
    possible = [at for at in numbers if all(n in (0, at - 1) for n in numbers if n < at)]
    return [top[index] for index in sorted(possible, key=lambda index: index != 1)]


def _size(line: Line) -> int:
    return header.read_size(line.text.strip(), line.number, LARGEST_SIZE)


def _reading(lines: list[Line], size_line: Line) -> _Reading:
    size = _size(size_line)
    above = [line for line in lines[: size_line.number - 1] if _is_filled(line)]
    message = _characters(above.pop()) if above else ""
    rows = _row_lines(lines[size_line.number :], size, size_line)
    padded = tuple(row.number for row in rows if len(row.text) < size)
    problem = Problem(message, tuple(_row(row, size) for row in rows), padded)
    return _Reading(problem, above, size_line.number)


def _row_lines(body: list[Line], size: int, size_line: Line) -> list[Line]:
    """Which of the lines after N are its rows: a blank one may be a row or only a gap."""
    filled = [line for line in body if _is_filled(line)]
    if len(filled) > size:
        raise header.extra_row(filled[size], size)
    if len(body) < size:
        raise header.too_few_rows(len(body), size, size_line.number + len(body))
    typed_out = [line for line in body if _is_filled(line) or len(line.text) >= size]
    for rows in (filled, typed_out):
        if len(rows) == size:
            return rows
    if not filled or filled[-1].number <= size_line.number + size:
        return body[:size]
    edges = [size_line.number, *(line.number for line in filled), body[-1].number + 1]
    gaps = [above + 1 for above, below in pairwise(edges) if below - above > 1]
    if len(gaps) > 1:
        reason = _("cannot tell which blank lines are rows: remove those that are not")
        raise BadInput(reason, gaps[0])
    spare = range(gaps[0], gaps[0] + len(body) - size)
    return [line for line in body if line.number not in spare]


def _row(line: Line, size: int) -> str:
    row = _characters(line)
    if len(row) > size:
        found = ngettext("{n} character", "{n} characters", len(row))
        reason = _("the row has {found}, expected {size}", found=found, size=size)
        raise BadInput(reason, line.number, len(row) - len(row[size:].lstrip(" ")) + 1)
    if len(line.text) < size and "\t" in line.text.rstrip(_BLANKS):
        reason = _("found a tab in a short row, expected the spaces that it stands for")
        raise BadInput(reason, line.number, line.text.index("\t") + 1)
    return row.ljust(size)


def _characters(line: Line) -> str:
    """The line without its trailing blanks, and with a space for each tab."""
    if control := _CONTROL.search(line.text):
        expected = _("a letter, digit, punctuation mark or space")
        raise header.misplaced(control[0], expected, line.number, control.start() + 1)
    return line.text.rstrip(_BLANKS).replace("\t", " ")
