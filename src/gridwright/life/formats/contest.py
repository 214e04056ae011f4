"""The contest's `life.in`: a size, a number of steps, and rows of `o` (dead) and `x` (alive)."""

import re

from gridwright.life.cells.quadtree import Tree
from gridwright.life.formats import runs
from gridwright.life.formats.header import Header
from gridwright.life.formats.source import fault, filled_lines, number, unexpected
from gridwright.life.topology import Grid
from gridwright.text import counted, quote

START = re.compile(
    r"\+?([0-9]{1,9}+)\s++\+?([0-9]++)[ \t]*+\n(?=\s*+[0.* \t]*+[ox])", re.IGNORECASE
)
"""The size and the steps, if a row follows them."""

_STRAY = re.compile(r"[^oOxX\s]")
_EXPECTED = "'o' (empty) or 'x' (alive)"
_ALPHABET = runs.alphabet({"oO": runs.DEAD, "xX": runs.ALIVE, "\n": runs.NEXT_ROW}, counts=False)


def read(text: str, header: Header, start: re.Match[str]) -> Tree:
    """The dish at step 0. The steps that the task asks for are kept as a comment."""
    for line in filled_lines(text, 0, start.start()):
        header.take_title(line.text)
    if stray := _STRAY.search(text, start.end()):
        raise fault(text, stray.start(), f"found {quote(stray[0])}, expected {_EXPECTED}")
    size, rows = number(start[1]), list[str]()
    for line in filled_lines(text, start.end()):
        if len(rows) == size:
            raise unexpected(text, line, f"the end of the task after {counted(size, 'row')}")
        rows.append("".join(line.text.split()))
        if len(rows[-1]) != size:
            found = counted(len(rows[-1]), "cell")
            raise fault(text, line.start, f"the row has {found}, expected {size}")
    if len(rows) < size:
        raise fault(text, len(text.rstrip()), f"the task ends after {len(rows)} of {size} rows")
    header.take_comment(f"Steps in the task: {start[2]}")
    header.size, header.grid = (size, size), Grid("dead", size, size)
    drawing = "\n".join(rows)
    return runs.scan(drawing, 0, len(drawing), _ALPHABET, _EXPECTED)[0]
