"""Macrocell (`.mc`): the quadtree itself, a node on each line. Nothing here expands it."""

import re
from array import array
from collections.abc import Iterator

import numpy as np

from gridwright.errors import BadInput
from gridwright.life.cells.blocks import Words
from gridwright.life.cells.quadtree import BLOCK_LEVEL, Tree
from gridwright.life.cells.state import State, full_rule
from gridwright.life.formats.header import BOUNDARY_STATE, Header, encoded, hash_comments, on_line
from gridwright.life.formats.nodes import NodeTable
from gridwright.life.formats.source import (
    Line,
    digits,
    fault,
    filled_lines,
    number,
    pieces,
    unexpected,
)
from gridwright.progress import Dropped, Note
from gridwright.text import quote

HIGHEST_LEVEL = 1 << 16

_NODE = re.compile(r"\s+".join([r"([0-9]{1,18})"] * 5))
_PLAIN_LINES = re.compile(r"(?:(?:[.*]{0,8}+\$){1,8}+\n|[0-9]{1,9}+(?: [0-9]{1,9}+){4}+\n)++")
_LEAF_ROWS = [
    "".join(".*"[bits >> column & 1] for column in range(bits.bit_length())) for bits in range(256)
]
_ROW_BITS = {
    row + "." * spare: bits for bits, row in enumerate(_LEAF_ROWS) for spare in range(9 - len(row))
}
_FRAMES = re.compile(r"#FRAME(?:S\s+([0-9]{1,9}))?\s.*")
_LINES_AT_ONCE = 1 << 14


class _Nodes:
    """The columns of a `NodeTable`, as they grow."""

    def __init__(self) -> None:
        self.levels, self.children, self.bits = (
            array("i", [0]),
            array("i", [0] * 4),
            array("Q", [0]),
        )

    def add_line(self, text: str, line: Line, header: Header) -> None:
        if line.text[0] in ".*$":
            level, quarters, leaf = BLOCK_LEVEL, [0] * 4, _leaf(text, line)
        else:
            (level, *quarters), leaf = _node(text, line, self.levels, header), 0
            if level == 1:
                quarters, leaf = [0] * 4, _joined([state & 1 for state in quarters], 1)
            elif level <= BLOCK_LEVEL:
                leaf = _joined([self.bits[quarter] for quarter in quarters], 1 << level - 1)
        self.levels.append(level)
        self.children.extend(quarters)
        self.bits.append(leaf)

    def add_plain_lines(self, lines: bytes) -> bool:
        """Add all of these `_PLAIN_LINES` at once. If `add_line` would refuse one, add none."""
        part, known = _table_of(lines), len(self.levels)
        self.levels.frombytes(part.levels.tobytes())
        if not _is_valid(part, known, self.levels):
            del self.levels[known:]
            return False
        self.children.frombytes(part.children.tobytes())
        self.bits.frombytes(part.bits.tobytes())
        return True

    def table(self) -> NodeTable:
        children = np.asarray(self.children).reshape(-1, 4)
        return NodeTable(np.asarray(self.levels), children, np.asarray(self.bits))


def read(text: str, header: Header, start: int = 0) -> Tree:
    """`start` is where the `[M2]` line is. Linear in the text.

    Lines in the exact form that programs write are parsed in bulk, and any others one by one.
    """
    header.placed = True
    nodes, last = _Nodes(), start
    frames: list[re.Match[str]] = []
    for first, end in pieces(text):
        plain = first > start and _PLAIN_LINES.fullmatch(text, first, end)
        if plain and nodes.add_plain_lines(plain[0].encode()):
            last = text.rfind("\n", 0, end - 1) + 1
            continue
        for line in filled_lines(text, first, end):
            if frame := _FRAMES.fullmatch(line.text):
                frames.append(frame)
            elif line.start <= start or line.text[0] == "#":
                with on_line(text, line):
                    _take_header_line(line, header, start)
            else:
                nodes.add_line(text, line, header)
                last = line.start
    table = nodes.table()
    if frames:
        if len(frames) <= int(frames[0][1] or 0):
            raise fault(
                text, last, "some frames of the timeline are missing: the file is truncated"
            )
        header.note(Dropped("of the file's timeline only the last pattern is read"))
        return table.tree()
    if np.any(table.levels[:-1] >= table.levels[-1]):
        reason = "the last node is not the one largest, so it is no root: the file is truncated"
        raise fault(text, last, reason)
    used = np.zeros(len(table.levels), np.bool_)
    used[table.children] = True
    if not used[1:-1].all():
        header.note(Dropped("some nodes are not part of the pattern: the file may be truncated"))
    return table.tree()


def _table_of(lines: bytes) -> NodeTable:
    """The table of some `_PLAIN_LINES`. A numbered node below level 4 gets the invalid level 0."""
    codes = np.frombuffer(lines, np.uint8)
    is_leaf = codes[np.flatnonzero(codes == ord("\n")) - 1] == ord("$")
    numbers, bits = np.zeros((len(is_leaf), 5), np.intc), np.zeros(len(is_leaf), np.uint64)
    if not is_leaf.all():
        found = np.fromstring(lines.translate(None, b".*$"), np.intc, sep=" ")
        numbers[~is_leaf] = found.reshape(-1, 5)
    if is_leaf.any():
        bits[is_leaf] = _leaves(lines.translate(None, b"0123456789 "))
    levels = np.where(is_leaf, BLOCK_LEVEL, numbers[:, 0] * (numbers[:, 0] > BLOCK_LEVEL))
    return NodeTable(levels, numbers[:, 1:], bits)


def _leaves(lines: bytes) -> Words:
    """The block on each leaf's line. The text is packed, a bit a character, and cut into rows."""
    codes = np.frombuffer(lines.replace(b"$\n", b"!").replace(b"\n", b""), np.uint8)
    stars = np.append(np.packbits(codes == ord("*"), bitorder="little"), 0)
    ends = np.flatnonzero((codes == ord("$")) | (codes == ord("!")))
    starts = np.append(0, ends[:-1] + 1)
    rows = (stars[:-1] | stars[1:] << 8)[starts >> 3] >> (starts & 7) & (1 << ends - starts) - 1
    firsts = np.append(0, np.flatnonzero(codes[ends] == ord("!")) + 1)
    places = np.arange(len(rows)) - firsts[:-1].repeat(np.diff(firsts))
    return np.add.reduceat(rows.astype(np.uint64) << (8 * places).astype(np.uint64), firsts[:-1])


def _is_valid(part: NodeTable, first: int, levels: "array[int]") -> bool:
    """Whether the rows, numbered from `first`, pass the checks of `_node`."""
    if part.levels.min() < BLOCK_LEVEL or part.levels.max() > HIGHEST_LEVEL:
        return False
    if (part.children >= np.arange(first, len(levels))[:, np.newaxis]).any():
        return False
    one_lower = np.asarray(levels)[part.children] == part.levels[:, np.newaxis] - 1
    return bool((one_lower | (part.children == 0)).all())


def _take_header_line(line: Line, header: Header, start: int) -> None:
    if setting := re.fullmatch(r"#([RG])(?![a-z]{2})\s*(.*)", line.text, re.IGNORECASE):
        if setting[1] in "Rr":
            header.take_rule(setting[2])
        elif re.fullmatch(r"[0-9]+", setting[2]):
            header.generation = number(setting[2])
        else:
            raise BadInput(f"found {quote(line.text)}, expected '#G' and a number, 0 or more")
    elif line.text.startswith("#"):
        header.take_hash_comment(line.text)
    elif line.start < start:
        header.take_title(line.text)


def _leaf(text: str, line: Line) -> int:
    rows = line.text.rstrip("$").split("$", 8)
    try:
        if len(rows) <= 8:
            return int.from_bytes(bytes(map(_ROW_BITS.__getitem__, rows)), "little")
    except KeyError:
        pass
    raise unexpected(text, line, "a leaf: up to 8 rows of up to 8 '.' and '*', each ending in '$'")


def _joined(quarters: list[int], side: int) -> int:
    """Four squares of that side, each in the top left of a block, as one square there."""
    north_west, north_east, south_west, south_east = quarters
    return north_west | north_east << side | (south_west | south_east << side) << 8 * side


def _node(text: str, line: Line, levels: "array[int]", header: Header) -> list[int]:
    """The level and the four quarters of a node, checked against the `levels` of those before.

    LifeHistory and LifeSuper have no leaves, but nodes down to level 1, whose quarters are states.
    """
    if not (match := _NODE.fullmatch(line.text)):
        raise unexpected(text, line, "a node: its level and the numbers of its four quarters")
    level, *quarters = node = list(map(int, match.groups()))
    if header.family and level == 1:
        if BOUNDARY_STATE in quarters:
            raise fault(text, line.start, header.boundary_fault)
        if (state := max(quarters)) > header.last_state:
            expected = f"one of {header.family}'s, 0 to {header.last_state}"
            raise fault(text, line.start, f"found the state {state}, expected {expected}")
        return node
    if level <= BLOCK_LEVEL and not (header.family and level):
        reason = (
            f"found a node of level {level}, expected 4 or more: multi-state files are not read"
        )
        raise fault(text, line.start, reason)
    if level > HIGHEST_LEVEL:
        raise fault(text, line.start, f"the level {level} is past the limit of {HIGHEST_LEVEL}")
    for place, quarter in enumerate(quarters, 2):
        if quarter >= len(levels):
            reason = f"node {quarter} is not defined yet: this line is node {len(levels)}"
            raise fault(text, line.start + match.start(place), reason)
        if quarter and levels[quarter] != level - 1:
            reason = f"node {quarter} has level {levels[quarter]}, expected {level - 1}"
            raise fault(text, line.start + match.start(place), reason)
    return node


def write(state: State, note: Note) -> Iterator[bytes]:
    table = NodeTable.of(state.cells)
    yield encoded("[M2] (gridwright)", f"#R {full_rule(state)}")
    if state.generation:
        yield encoded(f"#G {digits(state.generation)}")
    yield encoded(*hash_comments(state))
    for start in range(1, len(table.levels), _LINES_AT_ONCE):
        part = (column[start : start + _LINES_AT_ONCE].tolist() for column in table)
        yield encoded(*map(_line, *part))


def _line(level: int, quarters: list[int], bits: int) -> str:
    if level > BLOCK_LEVEL:
        return "{} {} {} {} {}".format(level, *quarters)
    rows = bits.to_bytes(8, "little").rstrip(b"\0")
    return "$".join(map(_LEAF_ROWS.__getitem__, rows)) + "$"
