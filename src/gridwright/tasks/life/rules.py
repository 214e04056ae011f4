"""life's limits, and how a dish is compared with the right one."""

from __future__ import annotations

from collections.abc import Sequence

from gridwright.tasks.referee import ExactReader, Fault, output_grid, place
from gridwright.text import counted

SIZES = range(1, 101)
STEPS = range(1001)
# In cell updates. Plain loops in CPython do the first in a blink and the second in many seconds.
MOST_CLASSIC_WORK = 50_000
LEAST_STRICT_WORK = 6_000_000

_ALLOWED = "'o' (empty) or 'x' (alive)"


def parse(test: bytes) -> tuple[int, list[str]]:
    """The steps and the rows of a test that has the exact layout and keeps the limits."""
    reader = ExactReader(test)
    size = reader.number("the size n", SIZES)
    steps = reader.number("the number of steps I", STEPS)
    rows = [reader.row(size, "ox", _ALLOWED) for _ in range(size)]
    reader.end()
    return steps, rows


def referee(test: bytes, output: bytes, answer: bytes) -> None:
    """Check an output as a judge does: against the answer file."""
    size = len(parse(test)[1])
    compare(read_dish(output, size), read_dish(answer, size))


def read_dish(output: bytes, size: int) -> list[str]:
    return output_grid(output, size, "ox", _ALLOWED)


def compare(found: Sequence[str], right: Sequence[str], before: Sequence[str] = ()) -> None:
    """Raise `Fault` at the first wrong cell. `before`, the dish a step earlier, gives the cause."""
    for row, (found_row, right_row) in enumerate(zip(found, right)):
        if found_row != right_row:
            col = next(col for col, cell in enumerate(right_row) if found_row[col] != cell)
            state = "alive" if right_row[col] == "x" else "empty"
            cause = f": {_cause(before, row, col)}" if before else ""
            raise Fault(f"{place(row, col)} should be {state}{cause}")


def _cause(before: Sequence[str], row: int, col: int) -> str:
    alive = before[row][col] == "x"
    around = (cells[max(col - 1, 0) : col + 2] for cells in before[max(row - 1, 0) : row + 2])
    neighbours = "".join(around).count("x") - alive
    had = f"it had {counted(neighbours, 'neighbour')}"
    # Only with two neighbours does a cell's own state decide.
    return f"{had} and was {'alive' if alive else 'empty'}" if neighbours == 2 else had
