"""cifru's limits, and what makes a turned lock right."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from gridwright.language import N_, _, ngettext
from gridwright.tasks.referee import ExactReader, Fault, output_lines, place
from gridwright.text import quote

SIZES = range(2, 101)
NUMBERS = range(1001)

# Translators: these four fill the {side} of a ring.
_SIDES = (N_("north"), N_("east"), N_("south"), N_("west"))


def parse(test: bytes) -> list[list[int]]:
    """The rows of a test that has the exact layout, keeps the limits and has no tie."""
    reader = ExactReader(test)
    size = reader.number(_("the size N"), SIZES)
    rows = [reader.numbers(size, NUMBERS) for _row in range(size)]
    reader.end()
    for ring in range(size // 2):
        sums = side_sums([rows[row][col] for row, col in ring_cells(ring, size)])
        best = [side for side, total in zip(_SIDES, sums) if total == max(sums)]
        if len(best) > 1:
            reason = _(
                "ring {ring}'s {side} and {other} sides both sum to {sum},"
                " expected one side alone to have the largest sum",
                ring=ring + 1,
                side=_(best[0]),
                other=_(best[1]),
                sum=max(sums),
            )
            raise Fault(reason)
    return rows


def referee(test: bytes, output: bytes, answer: bytes) -> None:
    """Check an output as a judge does. The test says what is best, so `answer` is not needed."""
    check_lock(parse(test), output)


def ring_cells(ring: int, size: int) -> list[tuple[int, int]]:
    """A ring's cells, clockwise from its top left corner."""
    far = size - 1 - ring
    up, down = range(ring, far), range(far, ring, -1)
    top, right = [(ring, col) for col in up], [(row, far) for row in up]
    return top + right + [(far, col) for col in down] + [(row, ring) for row in down]


def side_sums(ring: Sequence[int]) -> list[int]:
    """The sums of the north, east, south and west sides of a ring's numbers."""
    step = len(ring) // 4
    starts = range(0, len(ring), step)
    return [sum(ring[at : at + step]) + ring[(at + step) % len(ring)] for at in starts]


def check_lock(
    rows: Sequence[Sequence[int]], output: bytes, value_of: Callable[[str], int] = int
) -> None:
    """Raise `Fault` unless the output is the total and the lock with best sides on top.

    `value_of` reads a number from its digits.
    """
    size = len(rows)
    total, found = _read_output(output, rows, value_of)
    best_total = 0
    for ring in range(size // 2):
        cells = ring_cells(ring, size)
        given = [rows[row][col] for row, col in cells]
        _check_ring(ring, cells, given, [found[row][col] for row, col in cells])
        best_total += max(side_sums(given))
    middle = size // 2
    centre = rows[middle][middle] if size % 2 else 0
    if size % 2 and found[middle][middle] != centre:
        values = {"found": found[middle][middle], "right": centre}
        raise Fault(_("the centre is {found}; it is no ring and stays {right}", **values))
    if total != best_total:
        values = {"found": total, "right": best_total}
        fault = _("the total is {found}, but the top sides sum to {right}", **values)
        if total == best_total + centre:
            fault = _("{fault}: {cause}", fault=fault, cause=_("the centre is not counted"))
        raise Fault(fault)


def _check_ring(
    ring: int, cells: list[tuple[int, int]], given: list[int], found: list[int]
) -> None:
    turns, sums = _turns(given), side_sums(given)
    if found in turns:
        top = sums[turns.index(found)]
        if top < max(sums):
            values = {"ring": ring + 1, "sum": top, "best": max(sums)}
            raise Fault(_("ring {ring}'s top side sums to {sum}; {best} is possible", **values))
        return
    if found in _turns(given[:1] + given[:0:-1]):
        raise Fault(_("ring {ring} is mirrored, not turned", ring=ring + 1))
    side = sums.index(max(sums))
    index = next(index for index, number in enumerate(found) if number != turns[side][index])
    reason = _(
        "ring {ring} is not a turn of the given ring: with its {side} side on top,"
        " {place} is {right}, not {found}",
        ring=ring + 1,
        side=_(_SIDES[side]),
        place=place(*cells[index]),
        right=turns[side][index],
        found=found[index],
    )
    raise Fault(reason)


def _turns(ring: list[int]) -> list[list[int]]:
    """The ring with its north, east, south and west side on top."""
    return [ring[at:] + ring[:at] for at in range(0, len(ring), len(ring) // 4)]


def _read_output(
    output: bytes, given: Sequence[Sequence[int]], value_of: Callable[[str], int]
) -> tuple[int, list[list[int]]]:
    size = len(given)
    # Reading a number takes time quadratic in its length, so one that cannot be right is not read.
    digits = len(str(max(max(map(abs, row)) for row in given))) + 30
    whole = re.compile(rf"[-+]?[0-9]{{1,{digits}}}")
    known: dict[str, int] = {}

    def numbers(line: str, row: int, count: int) -> list[int]:
        words = line.split()
        for word in words:
            if word not in known:
                if not whole.fullmatch(word):
                    raise _wrong_line(row, quote(word), _("a whole number"))
                known[word] = value_of(word)
        if len(words) != count:
            raise _wrong_line(row, ngettext("{n} number", "{n} numbers", len(words)), count)
        return [known[word] for word in words]

    first, *lines = output_lines(output)
    (total,) = numbers(first, 0, 1)
    rows = [numbers(line, number, size) for number, line in enumerate(lines[:size], 1)]
    if len(lines) != size:
        values = {"found": ngettext("{n} row", "{n} rows", len(lines)), "size": size}
        raise Fault(_("the output has {found} after the total, expected {size}", **values))
    return total, rows


def _wrong_line(row: int, found: str, expected: object) -> Fault:
    """A fault in a row of the lock or, for row 0, in the line above it."""
    values = {"found": found, "expected": expected}
    if row:
        return Fault(
            _("row {row} of the matrix has {found}, expected {expected}", row=row, **values)
        )
    return Fault(_("the total's line has {found}, expected {expected}", **values))
