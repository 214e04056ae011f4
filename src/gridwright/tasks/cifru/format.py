"""cifru's input and output: a size and rows of numbers, typed or saved from a spreadsheet."""

import re
from array import array
from collections.abc import Iterable, Iterator, MutableSequence
from itertools import chain
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.language import _, ngettext
from gridwright.progress import Note, Progress
from gridwright.rings import Lock, best_turn
from gridwright.tasks import header
from gridwright.tasks.cifru.numbers import LONG, exactly, number, sum_short_first
from gridwright.tasks.header import Line
from gridwright.text import series

LARGEST_SIZE = 5000

_SEPARATORS = " \t;,"
_BATCH = 1 << 16
_WORD = re.compile(r"[^ \t;,]+")
_FOREIGN = re.compile(r"[^-+0-9 \t;,]")
_QUOTED = re.compile(r'(?<![^ \t;,])"( *[-+]?[0-9]* *)"(?![^ \t;,])')
_DECIMAL = re.compile(
    r"(?<![^ \t;,])([-+]?[0-9]++)(?:\.([0-9]++))?(?:[eE]\+?([0-9]{1,3}))?(?![^ \t;,])"
)
_EMPTY_CELL = re.compile(r"(?:^|[;,])[ \t]*[;,]")
_UNFILLED_CELL = re.compile(r"(?:^|[\t;,]) *(?:\t|$)")
_OTHER_SEPARATOR = re.compile(r";|[0-9][ \t]+[-+0-9]")
_SEPARATOR = re.compile(r"[ \t;,]")


class Answer(NamedTuple):
    total: int
    lock: Lock
    turns: tuple[int, ...]


def read(lines: Iterable[str], note: Note) -> Lock:
    plain = map(_plain, header.numbered(lines))
    filled = (line for line in plain if line.text.strip(_SEPARATORS))
    title, first = header.find_header(filled, _("a line with the size N"))
    size_word, *rest = _SEPARATOR.split(first.text.strip(_SEPARATORS), maxsplit=1)
    if not rest:
        lock = _read_lock(header.read_size(size_word, first.number, LARGEST_SIZE), first, filled)
    else:
        # The numbers may start on the size's line. If they don't add up, the size is missing.
        try:
            size = header.read_size(size_word, first.number, LARGEST_SIZE)
            lock = _read_lock(size, first, chain([Line(first.number, rest[0])], filled))
        except BadInput:
            expected = _("a line with the size N alone")
            raise header.unexpected(title[-1] if title else first, expected) from None
    header.note_title(title, note)
    return lock


def solve(
    problem: Lock, note: Note, *, timeout: float | None = None, progress: Progress | None = None
) -> Answer:
    with exactly(problem.numbers):
        sums = problem.side_sums(sum if isinstance(problem.numbers, array) else sum_short_first)
        total = sum_short_first(map(max, sums))
    tied = [ring for ring, sides in enumerate(sums, 1) if sides.count(max(sides)) > 1]
    if tied:
        tie = ngettext(
            "best sides tie in ring {rings}; the first of north, east, south, west goes up",
            "best sides tie in rings {rings}; the first of north, east, south, west goes up",
            len(tied),
            rings=series(tied),
        )
        note(tie)
    turns = tuple(map(best_turn, sums))
    return Answer(total, problem.turned(turns), turns)


def write(answer: Answer) -> Iterator[str]:
    yield str(answer.total)
    layout = " ".join(["%d" if isinstance(answer.lock.numbers, array) else "%s"] * answer.lock.size)
    for row in answer.lock.rows():
        yield layout % tuple(row)


def _plain(line: Line) -> Line:
    """The line with a spreadsheet's numbers in plain digits. Columns stay where they were."""
    text = line.text.replace("\N{MINUS SIGN}", "-")
    if '"' in text:
        text = _QUOTED.sub(r" \1 ", text)
    if any(mark in text for mark in ".eE"):
        text = _DECIMAL.sub(_as_integer, text)
    return Line(line.number, text)


def _as_integer(found: re.Match[str]) -> str:
    """`5.0` and `1.20e+02` as integers. Anything else is left as it is, to be refused.

    That includes `1.000`, which may be a thousand, and `1.2e+02`, which may have been rounded.
    """
    whole, fraction, exponent = found.groups("")
    shift = int(exponent or 0)
    if shift > len(fraction) or fraction[shift:].strip("0") or (fraction == "000" and not exponent):
        return found[0]
    return (whole + fraction[:shift]).ljust(len(found[0]))


def _read_lock(size: int, size_line: Line, lines: Iterator[Line]) -> Lock:
    """N rows of N numbers, or N² numbers on any other number of lines."""
    numbers: MutableSequence[int] = array("q")
    commas = _CommaCheck()
    uneven: BadInput | None = None
    rows, last = 0, size_line
    for rows, last in enumerate(lines, 1):
        before = len(numbers)
        if before >= size * size:
            raise uneven if uneven and rows <= size else header.extra_row(last, rows - 1)
        commas.check(last)
        for batch in _numbers(last):
            numbers = _extended(numbers, batch)
        if uneven is None and len(numbers) - before != size:
            uneven = _uneven_row(last, len(numbers) - before, size)
    if len(numbers) == size * size and not (uneven and rows == size):
        return Lock(size, numbers)
    if uneven is None:
        raise header.too_few_rows(rows, size, last.number)
    if rows != size:
        values = {"reason": uneven.reason, "all": size * size, "found": len(numbers)}
        uneven.reason = _("{reason} (or {all} in all, but there are {found})", **values)
    raise uneven


def _numbers(line: Line) -> Iterator[list[int]]:
    """A line's numbers, in batches because one line may hold the whole lock."""
    text = line.text.rstrip(_SEPARATORS)
    if _FOREIGN.search(text):
        raise _not_a_number(line)
    if ";" in text or "," in text:
        if empty := _EMPTY_CELL.search(text):
            raise _empty_cell(line, empty.end())
        text = text.replace(";", " ").replace(",", " ")
    start = 0
    while start < len(text):
        gap = _SEPARATOR.search(text, start + _BATCH)
        end = gap.start() if gap else len(text)
        batch = text[start:end]
        # A number too long for `int` covers one of these stretches whole.
        stretches = range(0, len(batch) - LONG // 2, LONG // 2)
        short = all(_SEPARATOR.search(batch, at, at + LONG // 2) for at in stretches)
        try:
            yield list(map(int if short else number, batch.split()))
        except ValueError:
            raise _not_a_number(line) from None
        start = end


def _extended(numbers: MutableSequence[int], batch: list[int]) -> MutableSequence[int]:
    """`numbers` and then `batch`: at eight bytes each for as long as all of them fit in that."""
    if isinstance(numbers, array):
        try:
            numbers.fromlist(batch)
        except (OverflowError, TypeError):
            return [*numbers, *batch]
    else:
        numbers.extend(batch)
    return numbers


class _CommaCheck:
    """Refuses commas beside another separator: `1,250` may then be one number or two."""

    def __init__(self) -> None:
        self._comma: tuple[int, int] | None = None
        self._other = False

    def check(self, line: Line) -> None:
        text = line.text.rstrip(_SEPARATORS)
        if self._comma is None and "," in text:
            self._comma = line.number, text.index(",") + 1
        self._other = self._other or _OTHER_SEPARATOR.search(text) is not None
        if self._comma and self._other:
            reason = _(
                "found ',' as well as other separators, expected whole numbers with no decimal"
                " comma or thousands mark"
            )
            raise BadInput(reason, *self._comma)


def _not_a_number(line: Line) -> BadInput:
    word = next(word for word in _WORD.finditer(line.text) if not header.is_integer(word[0]))
    return header.misplaced(word[0], _("a whole number"), line.number, word.start() + 1)


def _empty_cell(line: Line, column: int) -> BadInput:
    return BadInput(_("found an empty cell, expected a whole number"), line.number, column)


def _uneven_row(line: Line, found: int, size: int) -> BadInput:
    # Spare tabs, or a separator at the end, mark an empty cell only when the row is short.
    if found < size and (empty := _UNFILLED_CELL.search(line.text)):
        return _empty_cell(line, empty.end())
    return header.wrong_length(line, ngettext("{n} number", "{n} numbers", found), size)
