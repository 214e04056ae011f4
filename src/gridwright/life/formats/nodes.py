"""A tree as one numbered list of nodes, which is how a macrocell file holds it."""

from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gridwright.life.cells.blocks import Words
from gridwright.life.cells.quadtree import BLOCK_LEVEL, Tree

_CENTRE = (0, 1)  # Where the root's south-east quarter starts, as in Golly.


class NodeTable(NamedTuple):
    """The empty node, then children before their parents, and the root last.

    A row of level 3 or less is described by `bits`, and any higher one by `children`.
    """

    levels: NDArray[np.integer[Any]]
    children: NDArray[np.integer[Any]]
    bits: Words

    @classmethod
    def of(cls, cells: Tree) -> Self:
        """The table of `cells`. Its root is above level 3, unless there is no cell."""
        reach = 8
        if box := cells.box:
            left, top = _CENTRE[0] - box.x, _CENTRE[1] - box.y
            reach = max(reach, left, top, box.width - left, box.height - top)
        half = (reach - 1).bit_length()
        tree = cells.window(_CENTRE[0] - (1 << half), _CENTRE[1] - (1 << half), half + 1)
        counts = [len(tree.blocks) - 1, *(len(nodes) - 1 for nodes in tree.levels)]
        levels = np.append(0, np.repeat(np.arange(len(counts)) + BLOCK_LEVEL, counts))
        children = [np.zeros((len(tree.blocks), 4), np.int64)]
        for nodes, before in zip(tree.levels, np.cumsum([0, *counts]), strict=False):
            children.append(np.where(nodes[1:], nodes[1:] + before, 0))
        bits = np.zeros(len(levels), np.uint64)
        bits[: len(tree.blocks)] = tree.blocks
        return cls(levels, np.concatenate(children), bits)

    def tree(self) -> Tree:
        """The cells of a valid table."""
        count = len(self.levels)
        if count < 2:
            return Tree.empty()
        top = int(self.levels[-1])
        order = np.argsort(self.levels[1:], kind="stable") + 1
        ends = np.searchsorted(
            self.levels[order], np.arange(BLOCK_LEVEL, max(top, BLOCK_LEVEL) + 1), "right"
        )
        groups = [np.append(0, group) for group in np.split(order, ends)[:-1]]
        ids = np.zeros(count, np.int32)
        for group in groups:
            ids[group] = np.arange(len(group))
        levels = [ids[self.children[group]] for group in groups[1:]]
        x, y = (middle - (1 << top - 1) for middle in _CENTRE)
        return Tree.from_levels(self.bits[groups[0]], levels, int(ids[-1]), x, y).trimmed()
