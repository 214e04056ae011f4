"""Trees rotated, flipped and combined, a level at a time and without expanding them."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.life.cells import hashcons
from gridwright.life.cells.blocks import MIRROR, TRANSPOSE, Blocks, Words, swapped
from gridwright.life.cells.quadtree import Tree, level_for
from gridwright.life.topology import Box, enclosing


def flipped_x(tree: Tree) -> Tree:
    """(x, y) → (−x, y). O(n log n) in the nodes."""
    left = 1 - tree.x - (1 << tree.level)
    return _rearranged(tree, swapped(tree.blocks, MIRROR), [1, 0, 3, 2], left, tree.y)


def flipped_y(tree: Tree) -> Tree:
    """(x, y) → (x, −y). O(n log n) in the nodes."""
    top = 1 - tree.y - (1 << tree.level)
    return _rearranged(tree, tree.blocks.byteswap(), [2, 3, 0, 1], tree.x, top)


def rotated(tree: Tree) -> Tree:
    """(x, y) → (−y, x), which is clockwise on screen. O(n log n) in the nodes."""
    blocks = swapped(tree.blocks, TRANSPOSE + MIRROR)
    return _rearranged(tree, blocks, [2, 0, 3, 1], 1 - tree.y - (1 << tree.level), tree.x)


def orientations(tree: Tree) -> list[Tree]:
    """All eight, in the order of `tables.orientations`."""
    sides = tree, flipped_x(rotated(tree))
    return [
        turned
        for side in sides
        for upright in (side, flipped_y(side))
        for turned in (upright, flipped_x(upright))
    ]


def canonical(trees: Iterable[Tree]) -> Tree:
    """One of these, chosen by shape alone and wide rather than tall, with its box at the origin."""

    def rank(tree: Tree) -> tuple[int, list[bytes]]:
        arrays: list[NDArray[Any]] = [tree.blocks, *tree.levels]
        return tree.box.height if tree.box else 0, [
            array.astype(">u8").tobytes() for array in arrays
        ]

    best = min((tree.cornered() for tree in trees), key=rank)
    return best.moved(-best.x, -best.y)


def _rearranged(tree: Tree, blocks: Words, quarters: list[int], x: int, y: int) -> Tree:
    return Tree.from_levels(blocks, [nodes[:, quarters] for nodes in tree.levels], tree.root, x, y)


def union(first: Tree, second: Tree) -> Tree:
    return _combined(first, second, np.bitwise_or, _around(first, second))


def symmetric_difference(first: Tree, second: Tree) -> Tree:
    return _combined(first, second, np.bitwise_xor, _around(first, second))


def intersection(first: Tree, second: Tree) -> Tree:
    smaller = min(first, second, key=lambda tree: max(tree.box[2:]) if tree.box else 0)
    return _combined(first, second, np.bitwise_and, smaller.box)


def difference(first: Tree, second: Tree) -> Tree:
    return _combined(first, second, lambda kept, taken: kept & ~taken, first.box)


def overlaid(layers: Sequence[Blocks]) -> Tree:
    """The union of many layers that lie near each other, with one sort for each alignment."""

    def alignment(layer: Blocks) -> tuple[int, int]:
        return layer.x % 8, layer.y % 8

    def merged(aligned: list[Blocks]) -> Tree:
        x, y = aligned[0].x, aligned[0].y
        columns = np.concatenate([layer.columns + (layer.x - x) // 8 for layer in aligned])
        rows = np.concatenate([layer.rows + (layer.y - y) // 8 for layer in aligned])
        bits = np.concatenate([layer.bits for layer in aligned])
        return Tree.from_blocks(Blocks(columns, rows, bits, x, y))

    occupied = sorted((layer for layer in layers if len(layer.bits)), key=alignment)
    groups = groupby(occupied, alignment)
    return reduce(union, (merged(list(group)) for _, group in groups), Tree.empty())


def _around(*trees: Tree) -> Box | None:
    return enclosing([tree.box for tree in trees if tree.box])


def _combined(
    first: Tree, second: Tree, operation: Callable[[Words, Words], Words], box: Box | None
) -> Tree:
    """`operation` on each pair of blocks in the same place, where `box` holds all the result.

    Pairs of nodes are followed down from the roots, and those that repeat are merged on each
    level, so the cost follows the number of distinct pairs.
    """
    if not box:
        return Tree.empty()
    # The larger tree keeps its squares whole: shifting them can make four times as many.
    larger = max(first, second, key=lambda tree: tree.node_count)
    side = 1 << level_for(max(box.width, box.height))
    x, y = box.x - (box.x - larger.x) % side, box.y - (box.y - larger.y) % side
    level = level_for(max(box.x + box.width - x, box.y + box.height - y))
    first, second = first.window(x, y, level), second.window(x, y, level)
    ours, theirs = np.array([0, first.root]), np.array([0, second.root])
    levels = []
    for our_nodes, their_nodes in zip(first.levels[::-1], second.levels[::-1], strict=True):
        quarters = our_nodes[ours].astype(np.uint64) << 32 | their_nodes[theirs].astype(np.uint64)
        pairs, ids = hashcons.distinct(quarters.ravel())
        levels.append(ids.reshape(-1, 4))
        ours, theirs = np.divmod(pairs.view(np.int64), 1 << 32)
    blocks = operation(first.blocks[ours], second.blocks[theirs])
    return Tree.from_levels(blocks, levels[::-1], 1, x, y).trimmed()


def rolled(tree: Tree, torus: Box, right: int, down: int) -> Tree:
    """The cells moved round a torus: what leaves on one side comes in on the other."""
    moved = tree.moved(right % torus.width, down % torus.height)
    result = Tree.empty()
    for back in 0, torus.width:
        for up in 0, torus.height:
            result = union(result, moved.moved(-back, -up).clipped(torus))
    return result
