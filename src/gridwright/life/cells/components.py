"""Splitting a tree into its connected components: cells that touch, corners included.

Each distinct node is split once. Its *pieces* are those of its four quarters, joined wherever they
touch across a seam. A piece that reaches none of the node's sides is complete. The cost follows the
distinct nodes, the runs of live cells along their sides, and the number of components.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from gridwright.errors import BadInput
from gridwright.life.cells.algebra import union
from gridwright.life.cells.blocks import rectangle
from gridwright.life.cells.quadtree import BLOCK_LEVEL, Tree
from gridwright.life.topology import Box

MOST = 1_000_000
"""The limit on components, and on runs of live cells along the sides of one node."""

_NOT_WEST, _NOT_EAST = int(rectangle(1, 0, 8, 8)), int(rectangle(0, 0, 7, 8))
# In a block's 64 binary digits, lowest first: its north, south, west and east sides.
_BLOCK_SIDES = slice(0, 8), slice(56, 64), slice(0, 64, 8), slice(7, 64, 8)
_NORTH, _SOUTH, _WEST, _EAST = range(4)
_QUARTERS_ALONG = (0, 1), (2, 3), (0, 2), (1, 3)

Member = TypeVar("Member", bound=Hashable)


@dataclass(eq=False, slots=True)
class _Piece:
    """Connected cells of one node: the bits of a block, or else pieces of the node's quarters."""

    bits: int = 0
    parts: Sequence[tuple[int, "_Piece"]] = ()


class _Split(NamedTuple):
    """The pieces of one node."""

    sides: list[list[tuple[int, int, _Piece]]]
    """Along each side, where each run of live cells starts and stops, and its piece."""
    complete: list[_Piece]
    """Those that are complete here, but not in a quarter."""
    total: int
    """How many are complete here or further down."""


def components(tree: Tree, torus: Box | None = None) -> list[Tree]:
    """Sorted by the top, and then the left, of their boxes. Raises `BadInput` past `MOST`."""
    splits = [[_split_block(bits) for bits in tree.blocks.tolist()]]
    for level, nodes in enumerate(tree.levels, BLOCK_LEVEL):
        below = splits[-1]
        splits.append([_split([below[n] for n in node], 1 << level) for node in nodes.tolist()])
    root = splits[-1][tree.root]
    outer = dict.fromkeys(piece for side in root.sides for _, _, piece in side)
    _require_few(root.total + len(outer))
    places = [(piece, tree.level, tree.x, tree.y) for piece in outer]
    shapes: dict[_Piece, Tree] = {}
    found = []
    for piece, level, x, y in [*places, *_complete_pieces(tree, splits)]:
        if piece not in shapes:
            shapes[piece] = _tree_of(piece, level)
        found.append(shapes[piece].moved(x, y))
    if torus:
        found = _joined_round(torus, found)
    return sorted(found, key=lambda part: (part.box.y, part.box.x) if part.box else ())


def _split_block(bits: int) -> _Split:
    sides: list[list[tuple[int, int, _Piece]]] = [[], [], [], []]
    complete = []
    while bits:
        piece = _Piece(_flooded(bits & -bits, bits))
        bits ^= piece.bits
        edges = [f"{piece.bits:064b}"[::-1][side] for side in _BLOCK_SIDES]
        for side, edge in zip(sides, edges, strict=True):
            side += [(*run.span(), piece) for run in re.finditer("1+", edge)]
        if "1" not in "".join(edges):
            complete.append(piece)
    return _Split([sorted(side) for side in sides], complete, len(complete))


def _flooded(cells: int, within: int) -> int:
    while True:
        wider = cells | cells << 1 & _NOT_WEST | cells >> 1 & _NOT_EAST
        wider = (wider | wider << 8 | wider >> 8) & within
        if wider == cells:
            return cells
        cells = wider


def _split(quarters: Sequence[_Split], half: int) -> _Split:
    def along(side: int, beside: int) -> list[tuple[int, int, tuple[int, _Piece]]]:
        """The runs on that side of the two quarters which lie `beside` a side of the node."""
        return [
            (offset + start, offset + stop, (quarter, piece))
            for offset, quarter in zip((0, half), _QUARTERS_ALONG[beside], strict=True)
            for start, stop, piece in quarters[quarter].sides[side]
        ]

    outer = [along(side, side) for side in range(4)]
    seams = [along(_SOUTH, _NORTH), along(_NORTH, _SOUTH), along(_EAST, _WEST), along(_WEST, _EAST)]
    parts = (part for runs in outer + seams for _, _, part in runs)
    links = [*_touching(*seams[:2]), *_touching(*seams[2:])]
    pieces = [_Piece(parts=group) for group in _groups(parts, links)]
    piece_of = {part: piece for piece in pieces for part in piece.parts}
    sides = [_merged((start, stop, piece_of[part]) for start, stop, part in runs) for runs in outer]
    reaching = {piece for side in sides for _, _, piece in side}
    complete = [piece for piece in pieces if piece not in reaching]
    total = len(complete) + sum(quarter.total for quarter in quarters)
    _require_few(max(total, sum(map(len, sides))))
    return _Split(sides, complete, total)


def _touching(
    ours: Sequence[tuple[int, int, Member]], theirs: Sequence[tuple[int, int, Member]]
) -> Iterator[tuple[Member, Member]]:
    """The owners of the runs that meet across a seam."""
    first = 0
    for start, stop, owner in ours:
        while first < len(theirs) and theirs[first][1] < start:
            first += 1
        other = first
        while other < len(theirs) and theirs[other][0] <= stop:
            yield owner, theirs[other][2]
            other += 1


def _merged(runs: Iterable[tuple[int, int, _Piece]]) -> list[tuple[int, int, _Piece]]:
    merged: list[tuple[int, int, _Piece]] = []
    for start, stop, piece in runs:
        if merged and merged[-1][1] == start:
            start = merged.pop()[0]
        merged.append((start, stop, piece))
    return merged


def _groups(
    members: Iterable[Member], links: Iterable[tuple[Member, Member]]
) -> list[list[Member]]:
    """The connected components of a graph, by union by size."""
    group_of = {member: [member] for member in members}
    for one, other in links:
        small, large = sorted((group_of[one], group_of[other]), key=len)
        if small is not large:
            large += small
            group_of.update(dict.fromkeys(small, large))
    return [group for member, group in group_of.items() if group[0] == member]


def _require_few(count: int) -> None:
    if count > MOST:
        raise BadInput(f"the pattern has more than {MOST:,} separate parts, too many to list")


def _complete_pieces(
    tree: Tree, splits: Sequence[Sequence[_Split]]
) -> Iterator[tuple[_Piece, int, int, int]]:
    """Every complete piece, with the level and the top left cell of its node."""
    squares = [(tree.root, tree.level, tree.x, tree.y)]
    while squares:
        node, level, x, y = squares.pop()
        split = splits[level - BLOCK_LEVEL][node]
        yield from ((piece, level, x, y) for piece in split.complete)
        if split.total > len(split.complete):
            half = 1 << level - 1
            quarters = tree.levels[level - BLOCK_LEVEL - 1][node].tolist()
            for quarter, (down, right) in zip(quarters, product((0, half), repeat=2), strict=True):
                squares.append((quarter, level - 1, x + right, y + down))


def _tree_of(piece: _Piece, level: int) -> Tree:
    """The piece's cells. Each node of the result is the set of its parts within one square."""
    nodes: dict[frozenset[_Piece], int] = {frozenset(): 0, frozenset([piece]): 1}
    levels = []
    for _ in range(BLOCK_LEVEL, level):
        below: dict[frozenset[_Piece], int] = {frozenset(): 0}
        names = [below.setdefault(part, len(below)) for node in nodes for part in _quartered(node)]
        levels.append(np.array(names, np.int32).reshape(-1, 4))
        nodes = below
    blocks = np.array([sum(part.bits for part in node) for node in nodes], np.uint64)
    return Tree.from_levels(blocks, levels[::-1], 1)


def _quartered(pieces: Iterable[_Piece]) -> Iterator[frozenset[_Piece]]:
    quarters = defaultdict(list)
    for piece in pieces:
        for quarter, part in piece.parts:
            quarters[quarter].append(part)
    return (frozenset(quarters[quarter]) for quarter in range(4))


def _joined_round(torus: Box, parts: Sequence[Tree]) -> list[Tree]:
    """The parts, with those that touch across the torus's edges made one."""
    x, y, width, height = torus
    rim = [torus._replace(y=row, height=1) for row in (y, y + height - 1)]
    rim += [torus._replace(x=column, width=1) for column in (x, x + width - 1)]
    owners: dict[tuple[int, int], int] = {}
    for number, part in enumerate(parts):
        if part.box and not torus.widened(-1).holds(part.box):
            for line in rim:
                cells = part.clipped(line)
                _require_few(len(owners) + cells.population)
                owners.update(dict.fromkeys(cells.coordinates(), number))
    links = []
    for ((column, row), number), right, down in product(owners.items(), (-1, 0, 1), (-1, 0, 1)):
        beside = x + (column + right - x) % width, y + (row + down - y) % height
        links.append((number, owners.get(beside, number)))
    groups = _groups(range(len(parts)), links)
    return [reduce(union, (parts[number] for number in group)) for group in groups]
