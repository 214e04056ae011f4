"""Plaintext (`.cells`): `!` comments, then a row of `.` and `O` on each line."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gridwright.life.cells.quadtree import Tree
from gridwright.life.cells.state import State
from gridwright.life.formats import listing, runs
from gridwright.life.formats.header import Header, comment_lines, encoded, on_line
from gridwright.life.formats.source import Line, fault, filled_lines
from gridwright.life.rule import CONWAY
from gridwright.progress import Note

LARGEST_AREA = 1 << 28
"""The most cells, dead or alive, that are written: 16384×16384."""
MOST_LINES = 1 << 20

# A line of `#` and `.` alone is a row drawn with the wrong sign, and must not pass for a comment.
_COMMENT = re.compile(r"!|#(?![#.\s]*$)")
_RULE = re.compile(r"\s*Rule:\s*(\S+)\s*", re.IGNORECASE)
_STRAY = re.compile(r"[^.Oo*]")
_STRAY_AMONG_BLANKS = re.compile(r"[^.Oo*\s]")
_EXPECTED = "'.' (dead) or 'O' (alive); a comment starts with '!'"
_ALPHABET = runs.alphabet({".": runs.DEAD, "Oo*": runs.ALIVE, "\n": runs.NEXT_ROW}, counts=False)


def read(text: str, header: Header) -> Tree:
    """A blank line between rows is an empty row."""
    comments: list[Line] = []
    rows: list[Line] = []
    for line in filled_lines(text):
        (comments if _COMMENT.match(line.text) else rows).append(line)
        if len(rows) + len(comments) > MOST_LINES:
            raise fault(text, line.start, f"plaintext has a limit of {MOST_LINES:,} lines")
    _take_comments(text, comments, header)
    cells = _cells_of(text, rows)
    gaps = (_line_ends(text, above.start, below.start) for above, below in pairwise(rows))
    drawing = "".join("\n" * gap + row for gap, row in zip([0, *gaps], cells, strict=False))
    tree, height = runs.scan(drawing, 0, len(drawing), _ALPHABET, _EXPECTED)
    if cells:
        header.size = max(map(len, cells)), height
    return tree


def _take_comments(text: str, comments: list[Line], header: Header) -> None:
    """The last comment of the form `!Rule: B36/S23` gives the rule."""
    rules = {line: rule[1] for line in comments if (rule := _RULE.fullmatch(line.text, 1))}
    last = next(reversed(rules), None)
    for line in comments:
        with on_line(text, line):
            if line == last:
                header.take_rule(rules[line])
            else:
                header.take_comment(line.text[1:].removeprefix(" "))


def _cells_of(text: str, rows: list[Line]) -> list[str]:
    """Blanks may indent all rows alike, or separate all cells. Any other blank is ambiguous."""
    spaced = any("." in row.text for row in rows) and not any(
        re.search(r"\S\S", row.text) for row in rows
    )
    for row in rows:
        if stray := (_STRAY_AMONG_BLANKS if spaced else _STRAY).search(row.text):
            raise fault(
                text, row.start + stray.start(), f"found {stray[0]!r}, expected {_EXPECTED}"
            )
        if _indent(text, row) != _indent(text, rows[0]):
            reason = "the rows are indented unevenly, expected '.' for each dead cell"
            raise fault(text, row.start, reason)
    return ["".join(row.text.split()) for row in rows]


def _indent(text: str, row: Line) -> int:
    return row.start - text.rfind("\n", 0, row.start)


def _line_ends(text: str, start: int, end: int) -> int:
    """How many rows end between two offsets. A comment's line is no row."""
    between = text[start:end]
    return between.count("\n") - len(re.findall(r"\n[^\S\n]*\S", between))


def write(state: State, note: Note) -> Iterator[bytes]:
    comments = comment_lines(state)
    if state.rule != CONWAY or any(_RULE.fullmatch(line) for line in comments):
        comments.append(f"Rule: {state.rule}")
    _, _, width, height = state.box or (0, 0, 1, 1)
    if width * height > LARGEST_AREA:
        raise listing.too_large("plaintext", f"its box passes the limit of {LARGEST_AREA:,} cells")
    if height + len(comments) > MOST_LINES:
        raise listing.too_large("plaintext", f"it passes the limit of {MOST_LINES:,} lines")
    if state.rule != CONWAY:
        note(f"plaintext holds {state.rule} only as a comment: other programs will run it as Life")
    if state.grid:
        note("plaintext cannot hold the dish, so this file will run on the open plane")
    # One blank after the mark is read as part of the mark.
    yield encoded(*(f"! {line}" if line.startswith(" ") else f"!{line}" for line in comments))
    page = np.full((height, width + 1), ord("."), np.uint8)
    page[:, -1] = ord("\n")
    for xs, ys in listing.reading_order(state.cells):
        page[ys, xs] = ord("O")
    yield from (rows.tobytes() for rows in np.array_split(page, page.size // 2**22 + 1))
