"""Macrocell (`.mc`): the quadtree itself, a node on each line. Nothing here expands it."""

import re
from array import array
from collections.abc import Iterator

import numpy as np

from gridwright.errors import BadInput
from gridwright.life.formats.header import Header, encoded, full_rule, hash_comments, on_line
from gridwright.life.formats.source import Line, digits, fault, filled_lines, number, unexpected
from gridwright.life.state import State
from gridwright.life.tree import BLOCK_LEVEL, NodeTable, Tree
from gridwright.progress import Note
from gridwright.text import quote

HIGHEST_LEVEL = 1 << 16

_NODE = re.compile(r"\s+".join([r"([0-9]{1,18})"] * 5))
_LEAF_ROWS = [
    "".join(".*"[bits >> column & 1] for column in range(bits.bit_length())) for bits in range(256)
]
_ROW_BITS = {
    row + "." * spare: bits for bits, row in enumerate(_LEAF_ROWS) for spare in range(9 - len(row))
}
_LINES_AT_ONCE = 1 << 14


def read(text: str, header: Header, start: int = 0) -> Tree:
    """`start` is where the `[M2]` line is. Linear in the text."""
    header.placed = True
    levels, children, bits = array("q", [0]), array("q", [0] * 4), array("Q", [0])
    last = Line("", start)
    for line in filled_lines(text):
        if line.start <= start or line.text[0] == "#":
            with on_line(text, line):
                _take_header_line(line, header, start)
            continue
        last = line
        if line.text[0] in ".*$":
            level, quarters, leaf = BLOCK_LEVEL, [0] * 4, _leaf(text, line)
        else:
            (level, *quarters), leaf = _node(text, line, levels), 0
        levels.append(level)
        children.extend(quarters)
        bits.append(leaf)
    table = NodeTable(np.array(levels), np.array(children).reshape(-1, 4), np.array(bits))
    if np.any(table.levels[:-1] >= table.levels[-1]):
        reason = "the last node is not the one largest, so it is no root: the file is truncated"
        raise fault(text, last.start, reason)
    if len(np.setdiff1d(np.arange(1, len(levels) - 1), table.children)):
        header.note("some nodes are not part of the pattern: the file may be truncated")
    return Tree.from_nodes(table)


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


def _node(text: str, line: Line, levels: "array[int]") -> list[int]:
    """The level and the four quarters of a node, checked against the `levels` of those before."""
    if not (match := _NODE.fullmatch(line.text)):
        raise unexpected(text, line, "a node: its level and the numbers of its four quarters")
    level, *quarters = node = list(map(int, match.groups()))
    if level <= BLOCK_LEVEL:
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
    table = state.cells.to_nodes()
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
