"""Life 1.05 and Life 1.06: cells drawn in blocks under `#P x y`, or listed as `x y` pairs.

Golly reads both with the same `#` lines, and lets a file mix them, so they share a reader.
Lines in the exact form that programs write are parsed in bulk, and any others one by one.
Only Life 1.06 is written.
"""

import re
from array import array
from collections.abc import Iterator

import numpy as np

from gridwright.errors import BadInput
from gridwright.life.cells.blocks import Blocks, Integers
from gridwright.life.cells.quadtree import MAX_SPAN, Tree
from gridwright.life.cells.state import State, full_rule
from gridwright.life.formats import listing
from gridwright.life.formats.header import Header, encoded, on_line
from gridwright.life.formats.source import (
    Line,
    digits,
    fault,
    filled_lines,
    number,
    pieces,
    unexpected,
)
from gridwright.life.rule import CONWAY
from gridwright.progress import Note
from gridwright.text import quote

MOST_CELLS = 1 << 24
"""The most live cells that are read or written."""

FIRST_LINE = re.compile(r"#life\s*1\.0", re.IGNORECASE)
PAIR = re.compile(r"([-+]?[0-9]++)(?:\s*+[,;]\s*+|\s++)([-+]?[0-9]++)")
_STRAY = re.compile(r"[^.*Oo]")
_PLAIN_PAIRS = re.compile(r"(?:-?+[0-9]{1,18}+ -?+[0-9]{1,18}+\n)++")
_PLAIN_ROWS = re.compile(r"(?:[.*]++\n)++")
_SHORT = 40  # Digits. Shorter numbers are safe from the interpreter's limit on `int` and `str`.


class _Cells:
    """Live cells, kept as offsets from the first so that their coordinates may be of any size."""

    def __init__(self) -> None:
        self.origin: tuple[int, int] | None = None
        self.xs, self.ys = array("q"), array("q")
        self.corner = 0, 0
        """Where the next drawn row starts."""

    def add(self, x: int, y: int) -> None:
        left, top = self.origin = self.origin or (x, y)
        if abs(x - left) >= MAX_SPAN or abs(y - top) >= MAX_SPAN:
            raise BadInput("the cell lies past the limit of 2^62 from the first one")
        self._require_room(1)
        self.xs.append(x - left)
        self.ys.append(y - top)

    def add_row(self, row: str) -> None:
        alive = np.flatnonzero(np.frombuffer(row.encode(), np.uint8) != ord("."))
        self._require_room(len(alive))
        left, y = self.corner
        if len(alive):
            self.add(left + int(alive[0]), y)
            self.xs.frombytes((alive[1:].astype(np.int64) - alive[0] + self.xs[-1]).tobytes())
            self.ys.extend(self.ys[-1:] * (len(alive) - 1))
        self.corner = left, y + 1

    def add_plain_lines(self, lines: str) -> bool:
        """Add all of these lines at once, if they are all plain pairs or all plain rows."""
        if _PLAIN_PAIRS.fullmatch(lines):
            xs, ys = np.fromstring(lines, np.int64, sep=" ").reshape(-1, 2).T
            return self._add_all(xs, ys, 0, 0)
        if not _PLAIN_ROWS.fullmatch(lines):
            return False
        codes = np.frombuffer(lines.encode(), np.uint8)
        alive, ends = np.flatnonzero(codes == ord("*")), np.flatnonzero(codes == ord("\n"))
        ys, (left, top) = ends.searchsorted(alive), self.corner
        if added := self._add_all(alive - np.append(0, ends + 1)[ys], ys, left, top):
            self.corner = left, top + len(ends)
        return added

    def _add_all(self, xs: Integers, ys: Integers, x: int, y: int) -> bool:
        """Add the cells (x + xs, y + ys), each offset below 10^18, unless a limit is near."""
        if not self.origin or len(self.xs) + len(xs) > MOST_CELLS:
            return False
        right, down = x - self.origin[0], y - self.origin[1]
        if max(abs(right), abs(down)) + 10**18 > MAX_SPAN:
            return False
        self.xs.frombytes((xs + right).tobytes())
        self.ys.frombytes((ys + down).tobytes())
        return True

    def _require_room(self, more: int) -> None:
        if len(self.xs) + more > MOST_CELLS:
            raise BadInput(f"the file has more than the limit of {MOST_CELLS:,} live cells")

    def tree(self) -> Tree:
        xs, ys = (np.asarray(offsets, np.int64) for offsets in (self.xs, self.ys))
        return Tree.from_blocks(Blocks.from_cells(xs, ys, *self.origin or (0, 0)))


def read(text: str, header: Header, start: int = 0) -> Tree:
    """Text before the offset `start` is comment, even if it is not marked as such."""
    header.placed = True
    cells = _Cells()
    for first, end in pieces(text):
        if first > start and cells.add_plain_lines(text[first:end]):
            continue
        for line in filled_lines(text, first, end):
            try:
                if line.text.startswith("#"):
                    cells.corner = _take_hash_line(line.text, header) or cells.corner
                elif line.start < start:
                    header.take_title(line.text)
                else:
                    _take_cells(text, line, cells)
            except BadInput:
                with on_line(text, line):
                    raise
    return cells.tree()


def _take_cells(text: str, line: Line, cells: _Cells) -> None:
    if pair := PAIR.fullmatch(line.text):
        convert = int if len(line.text) < _SHORT else number
        cells.add(convert(pair[1]), convert(pair[2]))
    elif line.text[0] not in ".*Oo":
        raise unexpected(text, line, "two whole numbers, x and y, or a row of '.' and '*'")
    elif stray := _STRAY.search(line.text):
        reason = f"found {stray[0]!r}, expected '.' (dead) or '*' (alive)"
        raise fault(text, line.start + stray.start(), reason)
    else:
        cells.add_row(line.text)


def _take_hash_line(line: str, header: Header) -> tuple[int, int] | None:
    """Take in a `#` line, and return the corner of the block if it starts one."""
    mark, rest = line[:2].upper(), line[2:].strip()
    if mark == "#P" and not line[2:3].isalpha():
        if corner := PAIR.fullmatch(rest or "0 0"):
            return number(corner[1]), number(corner[2])
        raise BadInput(f"found {quote(line)}, expected '#P x y'")
    if mark == "#R" and not line[2:3].isalpha():
        header.take_rule(rest)
    elif line.upper() == "#N":
        header.take_rule(str(CONWAY))
    elif not FIRST_LINE.match(line):
        header.take_hash_comment(line)
    return None


def write(state: State, note: Note) -> Iterator[bytes]:
    """Strict readers allow no `#` line but the first, so only a rule that matters gets one."""
    if state.population > MOST_CELLS:
        raise listing.too_large("Life 1.06", f"it has more than the limit of {MOST_CELLS:,} cells")
    listing.require_listable(state.cells, "Life 1.06")
    listing.note_if_past_golly(state, note)
    yield encoded("#Life 1.06")
    if state.rule != CONWAY or state.grid:
        yield encoded(f"#R {full_rule(state)}")
    left, top, _, _ = state.box or (0, 0, 0, 0)
    spell = str if max(abs(left), abs(top)) < 10**_SHORT else digits
    for xs, ys in listing.reading_order(state.cells):
        pairs = zip(xs.tolist(), ys.tolist(), strict=True)
        yield encoded(*(f"{spell(left + x)} {spell(top + y)}" for x, y in pairs))
