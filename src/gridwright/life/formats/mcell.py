"""MCell (`.mcl`) files of the game Life: settings on `#` lines, and RLE on the `#L` lines."""

import re

from gridwright.errors import BadInput
from gridwright.life.cells.quadtree import Tree
from gridwright.life.formats import runs
from gridwright.life.formats.header import Header, on_line
from gridwright.life.formats.source import filled_lines, unexpected
from gridwright.life.topology import Grid
from gridwright.text import quote

FIRST_LINE = re.compile(r"#MCell\b", re.IGNORECASE)

_LINE = re.compile(r"#([A-Za-z]*)\s?(.*)")
_ALL_BUT_CELLS = re.compile(r"^(?:[ \t]*#L\b|.*)", re.IGNORECASE | re.MULTILINE)
_EXPECTED = "a count, '.' (dead), 'A' (alive) or '$'; multi-state cells are not read"
_ALPHABET = runs.alphabet(
    {".": runs.DEAD, "Aa": runs.ALIVE, "$": runs.NEXT_ROW, " \t\n": runs.BLANK}, counts=True
)


def read(text: str, header: Header, start: int = 0) -> Tree:
    """As in Golly, `#BOARD` is a dish with the cells in its middle, and `#WRAP 1` a torus."""
    board, wraps, has_cells = None, False, False
    for line in filled_lines(text):
        with on_line(text, line):
            if line.start < start:
                header.take_title(line.text)
                continue
            if not (match := _LINE.fullmatch(line.text)):
                raise unexpected(text, line, "a line of MCell, such as '#L .A$..A$3A'")
            key, value = match[1].upper(), match[2].strip()
            if key == "GAME" and value.lower() != "life":
                raise BadInput(f"found MCell's game {quote(value)}, expected the two-state 'Life'")
            if key == "RULE":
                header.take_rule(value)
            elif key == "BOARD":
                board = _board(value)
            elif key == "D":
                header.take_comment(match[2])
            wraps = value != "0" if key == "WRAP" else wraps
            has_cells |= key == "L"
    if not has_cells:
        raise BadInput("the MCell file has no '#L' line of cells", 1)
    # Blanks stand in for all else, so that an error in the runs names the right line and column.
    drawing = _ALL_BUT_CELLS.sub(lambda other: " " * len(other[0]), text)
    cells = runs.scan(drawing, 0, len(drawing), _ALPHABET, _EXPECTED)[0]
    if board and all(board):
        header.grid = Grid("wrap" if wraps else "dead", *board)
    if cells.box:
        header.size = cells.box.width, cells.box.height
    return cells


def _board(value: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,18})\s*[xX×]\s*([0-9]{1,18})", value)):
        raise BadInput(f"found the board {quote(value)}, expected one such as 100x80")
    return int(match[1]), int(match[2])
