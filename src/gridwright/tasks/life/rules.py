"""life's limits, and how a dish is compared with the right one."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.language import N_, _, ngettext
from gridwright.tasks.referee import ExactReader, Fault, output_grid, place

SIZES = range(1, 101)
STEPS = range(1001)
# In cell updates. Plain CPython loops do the first well within the time limit, but not the second.
MOST_CLASSIC_WORK = 50_000
LEAST_STRICT_WORK = 6_000_000

_ALLOWED = N_("'o' (empty) or 'x' (alive)")


def parse(test: bytes) -> tuple[int, list[str]]:
    """The steps and the rows of a test that has the exact layout and keeps the limits."""
    reader = ExactReader(test)
    size = reader.number(_("the size n"), SIZES)
    steps = reader.number(_("the number of steps I"), STEPS)
    rows = [reader.row(size, "ox", _(_ALLOWED)) for _row in range(size)]
    reader.end()
    return steps, rows


def referee(test: bytes, output: bytes, answer: bytes) -> None:
    """Check an output as a judge does: against the answer file."""
    size = len(parse(test)[1])
    compare(read_dish(output, size), read_dish(answer, size))


def read_dish(output: bytes, size: int) -> list[str]:
    return output_grid(output, size, "ox", _(_ALLOWED))


def compare(found: Sequence[str], right: Sequence[str], before: Sequence[str] = ()) -> None:
    """Raise `Fault` at the first wrong cell. `before`, the dish a step earlier, gives the cause."""
    for row, (found_row, right_row) in enumerate(zip(found, right)):
        if found_row != right_row:
            col = next(col for col, cell in enumerate(right_row) if found_row[col] != cell)
            if right_row[col] == "x":
                fault = _("{place} should be alive", place=place(row, col))
            else:
                fault = _("{place} should be empty", place=place(row, col))
            if before:
                fault = _("{fault}: {cause}", fault=fault, cause=_cause(before, row, col))
            raise Fault(fault)


def _cause(before: Sequence[str], row: int, col: int) -> str:
    alive = before[row][col] == "x"
    around = (cells[max(col - 1, 0) : col + 2] for cells in before[max(row - 1, 0) : row + 2])
    neighbours = "".join(around).count("x") - alive
    # Only with two neighbours does a cell's own state decide.
    if neighbours != 2:
        return ngettext("it had {n} neighbour", "it had {n} neighbours", neighbours)
    if alive:
        return _("it had 2 neighbours and was alive")
    return _("it had 2 neighbours and was empty")
