"""Trees rotated, flipped and combined, a level at a time and without expanding them."""

from collections.abc import Callable

import numpy as np

from gridwright.life.cells import hashcons
from gridwright.life.cells.blocks import Words, rectangle
from gridwright.life.cells.quadtree import Tree, level_for
from gridwright.life.topology import Box, enclosing

# Delta swaps, as (mask, distance): each exchanges the masked bits with those `distance` higher.
_MIRROR = (0x5555555555555555, 1), (0x3333333333333333, 2), (int(rectangle(0, 0, 4, 8)), 4)
_TRANSPOSE = (0x00AA00AA00AA00AA, 7), (0x0000CCCC0000CCCC, 14), (int(rectangle(4, 0, 8, 4)), 28)


def flipped_x(tree: Tree) -> Tree:
    """(x, y) → (−x, y). O(n log n) in the nodes."""
    left = 1 - tree.x - (1 << tree.level)
    return _rearranged(tree, _swapped(tree.blocks, _MIRROR), [1, 0, 3, 2], left, tree.y)


def flipped_y(tree: Tree) -> Tree:
    """(x, y) → (x, −y). O(n log n) in the nodes."""
    top = 1 - tree.y - (1 << tree.level)
    return _rearranged(tree, tree.blocks.byteswap(), [2, 3, 0, 1], tree.x, top)


def rotated(tree: Tree) -> Tree:
    """(x, y) → (−y, x), which is clockwise on screen. O(n log n) in the nodes."""
    blocks = _swapped(tree.blocks, _TRANSPOSE + _MIRROR)
    return _rearranged(tree, blocks, [2, 0, 3, 1], 1 - tree.y - (1 << tree.level), tree.x)


def _swapped(blocks: Words, swaps: tuple[tuple[int, int], ...]) -> Words:
    for mask, distance in swaps:
        differing = (blocks ^ blocks >> np.uint64(distance)) & np.uint64(mask)
        blocks = np.bitwise_xor(blocks, differing | differing << np.uint64(distance))
    return blocks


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
