"""The quadtree that holds a pattern's cells, with every repeated square stored once.

A node of level k is a square of side 2^k. Level 3 is an 8×8 block; a higher node is a row of
four ids, the indices of its quarters in the level below: north-west, north-east,
south-west, south-east. Node 0 of every level is the empty square.

Every operation here works a level at a time on whole arrays, so its cost follows the number of
distinct nodes, never the area or the population.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gridwright.errors import BadInput
from gridwright.life.cells import hashcons
from gridwright.life.cells.blocks import Blocks, Integers, Words, rectangle, straddling
from gridwright.life.cells.hashcons import Nodes
from gridwright.life.topology import Box

BLOCK_LEVEL = 3
MAX_BLOCKS = 1 << 24
"""The most blocks that a tree is expanded into: those of a full 32768×32768 dish."""
MAX_SPAN = 1 << 62
"""The greatest width or height of a tree that is expanded, so that offsets fit 64 bits."""


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """A finite set of cells. Trees are equal when they hold the same cells.

    The root is the last node of the top level, and its top left cell is (x, y). Every node but
    the empty ones is used, and each level is sorted, so one square has one representation.
    """

    blocks: Words
    levels: tuple[Nodes, ...] = ()
    x: int = 0
    y: int = 0

    def __post_init__(self) -> None:
        for array in self._arrays:
            array.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree, (self.blocks, self.levels, self.x, self.y)

    def __repr__(self) -> str:
        return f"<Tree of level {self.level} with {self.node_count} nodes>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree):
            return NotImplemented
        if (self.population, self.box) != (other.population, other.box):
            return False
        twin = other.window(self.x, self.y, self.level)
        pairs = zip(self._arrays, twin._arrays, strict=True)
        return all(np.array_equal(*pair) for pair in pairs)

    def __hash__(self) -> int:
        return hash((self.population, self.box))

    @classmethod
    def empty(cls) -> Self:
        return cls(np.zeros(1, np.uint64))

    @classmethod
    def from_levels(
        cls, blocks: Words, levels: Sequence[Nodes], root: int, x: int = 0, y: int = 0
    ) -> Self:
        """The tree under node `root` of the top level. Nodes may be unused, repeated or empty."""
        used: list[NDArray[np.intp]] = [np.array([root])]
        for depth in reversed(range(len(levels))):
            reached = np.zeros(len(levels[depth - 1] if depth else blocks), np.bool_)
            reached[levels[depth][used[-1]]] = True
            used.append(np.flatnonzero(reached))
        ids = np.zeros(len(blocks), np.int32)
        chosen = used.pop()
        distinct, ids[chosen] = hashcons.distinct(blocks[chosen])
        merged = []
        for nodes in levels:
            chosen = used.pop()
            rows, ids = ids[nodes[chosen]], np.zeros(len(nodes), np.int32)
            level, ids[chosen] = hashcons.distinct_rows(rows)
            merged.append(level)
        return cls(distinct, tuple(merged), x, y)

    @classmethod
    def from_blocks(cls, blocks: Blocks) -> Self:
        """The cells of `blocks`, which may be empty or share a place. O(n log n)."""
        occupied = np.flatnonzero(blocks.bits)
        if not len(occupied):
            return cls.empty()
        columns, rows = blocks.columns[occupied], blocks.rows[occupied]
        left, top = int(columns.min()), int(rows.min())
        bits, levels = hashcons.levels_of(columns - left, rows - top, blocks.bits[occupied])
        return cls(bits, tuple(levels), blocks.x + 8 * left, blocks.y + 8 * top)

    def to_blocks(self) -> Blocks:
        """Every occupied block, once. Raises `BadInput` past `MAX_BLOCKS` or `MAX_SPAN`."""
        # A small root rules out both, which spares a small pattern the counting and measuring.
        if 4 ** len(self.levels) > MAX_BLOCKS and self.block_count > MAX_BLOCKS:
            raise BadInput(
                f"the pattern fills more than {MAX_BLOCKS:,} blocks of 8×8 cells, "
                "too many to list cell by cell"
            )
        vast = 1 << self.level > MAX_SPAN
        if vast and self.box and max(self.box[2:]) > MAX_SPAN:
            raise BadInput("the pattern spans more than 2^62 cells, too far to list cell by cell")
        tree = self.trimmed() if vast else self
        columns, rows, ids = tree.squares(BLOCK_LEVEL)
        return Blocks(columns, rows, tree.blocks[ids], tree.x, tree.y)

    def coordinates(self) -> list[tuple[int, int]]:
        """The (x, y) of every cell, in reading order, within the limits of `to_blocks`."""
        return self.to_blocks().coordinates()

    def blocks_in(self, box: Box) -> Blocks:
        """The cells in `box`, as blocks counted from its corner. The caller bounds its area."""
        tree = self.clipped(box).window(box.x, box.y, level_for(max(box[2:])))
        columns, rows, ids = tree.squares(BLOCK_LEVEL)
        return Blocks(columns, rows, tree.blocks[ids], box.x, box.y)

    def squares(self, level: int) -> tuple[Integers, Integers, Nodes]:
        """The column, row and node of each occupied square of `level`, counted from the corner."""
        ids = np.array([self.root] if self.root else [], np.int32)
        columns = rows = np.zeros(len(ids), np.int64)
        for nodes in reversed(self.levels[level - BLOCK_LEVEL :]):
            quarters = nodes[ids].ravel()
            occupied = np.flatnonzero(quarters)
            parents = occupied >> 2
            columns = columns[parents] * 2 + (occupied & 1)
            rows = rows[parents] * 2 + (occupied >> 1 & 1)
            ids = quarters[occupied]
        return columns, rows, ids

    @property
    def _arrays(self) -> tuple[NDArray[Any], ...]:
        return self.blocks, *self.levels

    @property
    def level(self) -> int:
        return BLOCK_LEVEL + len(self.levels)

    @property
    def root(self) -> int:
        """1, or 0 if there is no cell."""
        return int(len(self.blocks) > 1)

    @property
    def node_count(self) -> int:
        return sum(len(nodes) - 1 for nodes in self._arrays)

    @cached_property
    def population(self) -> int:
        return int(self.populations(self.level)[self.root])

    @cached_property
    def block_count(self) -> int:
        """How many blocks `to_blocks` would list."""
        return int(self._totals(self.blocks != 0, self.level)[self.root])

    def populations(self, level: int) -> NDArray[Any]:
        """The exact number of live cells in each node of `level`."""
        return self._totals(np.bitwise_count(self.blocks), level)

    def _totals(self, of_blocks: NDArray[Any], level: int) -> NDArray[Any]:
        totals: NDArray[Any] = of_blocks.astype(np.int64)
        for nodes in self.levels[: level - BLOCK_LEVEL]:
            if totals.dtype != object and totals.max() >= 1 << 60:
                totals = totals.astype(object)
            nw, ne, sw, se = nodes.T
            totals = totals[nw] + totals[ne] + totals[sw] + totals[se]
        return totals

    @cached_property
    def box(self) -> Box | None:
        """The smallest box that holds every cell; None if there is no cell."""
        if not self.root:
            return None
        side = 1 << self.level
        left, columns = self._margin([0, 2], [1, 3])
        right, last_columns = self._margin([1, 3], [0, 2])
        top, rows = self._margin([0, 1], [2, 3])
        bottom, last_rows = self._margin([2, 3], [0, 1])
        left += next(at for at in range(8) if columns & rectangle(at, 0, at + 1, 8))
        right += next(at for at in range(8) if last_columns & rectangle(7 - at, 0, 8 - at, 8))
        top += next(at for at in range(8) if rows & rectangle(0, at, 8, at + 1))
        bottom += next(at for at in range(8) if last_rows & rectangle(0, 7 - at, 8, 8 - at))
        return Box(self.x + left, self.y + top, side - left - right, side - top - bottom)

    def _margin(self, near: list[int], far: list[int]) -> tuple[int, np.uint64]:
        """The distance from one side to the nearest occupied blocks, and the OR of those blocks."""
        margin, ids = 0, {self.root}
        for nodes in reversed(self.levels):
            rows = nodes[list(ids)]
            ids = set(rows[:, near].ravel().tolist()) - {0}
            margin = 2 * margin + (not ids)
            ids = ids or set(rows[:, far].ravel().tolist()) - {0}
        return 8 * margin, np.bitwise_or.reduce(self.blocks[list(ids)])

    def moved(self, right: int, down: int) -> Self:
        return replace(self, x=self.x + right, y=self.y + down)

    def centred(self) -> Self:
        """Moved so that the bounding box lies round the origin, as a dish does."""
        x, y, width, height = self.box or (0, 0, 0, 0)
        return self.moved(-(width // 2) - x, -(height // 2) - y)

    def cornered(self) -> "Tree":
        """The tree whose root starts at the box's corner. Its nodes depend only on the shape."""
        x, y, width, height = self.box or (0, 0, 1, 1)
        return self.window(x, y, level_for(max(width, height)))

    def trimmed(self) -> "Tree":
        """The same cells and squares, under a root less than four times as wide as they are."""
        if not self.box:
            return Tree.empty()
        half = level_for(max(self.box[2:]))
        if half + 1 >= self.level:
            return self
        left = self.box.x - (self.box.x - self.x) % (1 << half)
        top = self.box.y - (self.box.y - self.y) % (1 << half)
        return self.window(left, top, half + 1)

    def window(self, x: int, y: int, level: int) -> "Tree":
        """The cells in the square of `level` at (x, y), as a tree whose root is that square.

        A node of the result straddles a 2×2 group of this tree's nodes. The groups are followed
        down from the root, and those that repeat are merged on each level.
        """
        if (x, y, level) == (self.x, self.y, self.level):
            return self
        right, down = x - self.x, y - self.y
        top = max(level, self.level, abs(right).bit_length(), abs(down).bit_length())
        levels = [*self.levels, *[_nodes([self.root, 0, 0, 0])] * (top - self.level)]
        # The window starts in the square of the root, or in the one before it on either axis.
        groups, root = _nodes([0, 0, 0, 0]), 1
        groups[root, 2 * (down < 0) + (right < 0)] = self.root
        built = []
        for below in range(top - 1, BLOCK_LEVEL - 1, -1):
            parts = levels[below - BLOCK_LEVEL][groups].reshape(-1, 16)
            quarters = parts[:, _QUARTER_GROUPS[down >> below & 1][right >> below & 1]]
            # Where the offsets line up, nothing is straddled, and more groups can be merged.
            if not right & (1 << below) - 1:
                quarters[:, :, 1::2] = 0
            if not down & (1 << below) - 1:
                quarters[:, :, 2:] = 0
            if below >= level:
                groups = quarters[:, 0]
            else:
                groups, ids = hashcons.distinct_rows(quarters.reshape(-1, 4))
                built.append(ids.reshape(-1, 4))
        nw, ne, sw, se = self.blocks[groups.T]
        blocks = straddling(nw, ne, sw, se, right & 7, down & 7)
        return Tree.from_levels(blocks, built[::-1], root, x, y)

    def block_groups(self) -> tuple[Words, Callable[[Words], "Tree"]]:
        """The distinct 2×2 groups of blocks, as four arrays, and a way to map them to a tree.

        Given a block for each group, the function puts it wherever that group's north-west block
        is. The first group is the empty one, and its block must be empty.
        """
        # A group may start above or left of the root, so the new root is twice as wide.
        groups, built = _nodes([1, 0, 0, 0]), []
        for nodes in reversed([*self.levels, _nodes([0, 0, 0, self.root])]):
            quarters = nodes[groups].reshape(-1, 16)[:, _QUARTER_GROUPS[0][0]]
            groups, ids = hashcons.distinct_rows(quarters.reshape(-1, 4))
            built.append(ids.reshape(-1, 4))
        x, y = self.x - (1 << self.level), self.y - (1 << self.level)
        return self.blocks[groups.T], lambda new: Tree.from_levels(
            new, built[::-1], 1, x, y
        ).trimmed()

    def clipped(self, box: Box) -> "Tree":
        """The cells that lie in `box`."""
        if not self.box or box.holds(self.box):
            return self
        # The box is where two squares overlap: one at its top left, one at its bottom right.
        level = level_for(max(box[2:]))
        side = 1 << level
        inner = self.window(box.x, box.y, level)
        return inner.window(box.x + box.width - side, box.y + box.height - side, level).trimmed()


def level_for(side: int) -> int:
    """The lowest level whose squares are at least `side` wide."""
    return max(BLOCK_LEVEL, (side - 1).bit_length())


def _quarter_groups(right: int, down: int) -> list[list[int]]:
    """Of the 4×4 children of a 2×2 group, those that each quarter of a window straddles."""
    corners = [(0, 0), (0, 1), (1, 0), (1, 1)]

    def child(row: int, column: int) -> int:
        return 8 * (row // 2) + 4 * (column // 2) + 2 * (row % 2) + column % 2

    return [
        [child(down + top + row, right + left + column) for row, column in corners]
        for top, left in corners
    ]


_QUARTER_GROUPS = [[_quarter_groups(right, down) for right in (0, 1)] for down in (0, 1)]


def _nodes(only: list[int]) -> Nodes:
    """A level with one node beside the empty one."""
    return np.array([[0, 0, 0, 0], only], np.int32)
