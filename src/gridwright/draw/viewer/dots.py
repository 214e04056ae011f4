"""The pixels of a window on a tree. The cost follows the window's area, never the pattern's."""

from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from gridwright.life.cells.blocks import rectangle, unpacked
from gridwright.life.cells.quadtree import BLOCK_LEVEL, Tree
from gridwright.life.topology import Box

Shades = NDArray[np.uint8]
Element = TypeVar("Element", bound=np.generic)

EMPTY, TRAIL, FAINTEST, FULL = 0, 1, 2, 255
"""A dot's byte in a frame. Those from FAINTEST to FULL have ever more live cells."""


class Dots:
    """A tree seen as squares of 2^level cells, which lie at multiples of their side.

    They do not follow the tree's own corner: that moves from one generation to the next, and still
    lifes would shimmer.
    """

    def __init__(self, cells: Tree, level: int) -> None:
        self.cells, self.level = cells, level
        side = 1 << level
        if cells.x % side or cells.y % side or cells.level < level:
            top = max(cells.level, level) + 1
            cells = cells.window(cells.x - cells.x % side, cells.y - cells.y % side, top)
        self._tree = cells
        self._squares = _shaded_nodes(cells, level)

    def shades(self, window: Box) -> Shades:
        """A row for each row of the window, which is counted in dots."""
        tree = self._tree
        shades = np.zeros((window.height, window.width), np.uint8)
        x, y = (tree.x >> self.level) - window.x, (tree.y >> self.level) - window.y
        span = 1 << tree.level - self.level
        # Going down the tree, `names` holds the nodes of `span` dots that meet the window.
        # The first of them lies at (x, y) from its corner.
        names = np.array([[tree.root]], np.int32)
        if not (-span < x < window.width and -span < y < window.height):
            return shades
        for nodes in reversed(tree.levels[max(self.level - BLOCK_LEVEL, 0) :]):
            names, span = _tiled(nodes.reshape(-1, 2, 2), names), span // 2
            left, top = max(-x // span, 0), max(-y // span, 0)
            right, bottom = -((x - window.width) // span), -((y - window.height) // span)
            names = names[top:bottom, left:right]
            x, y = x + left * span, y + top * span
        seen = _tiled(self._squares, names)[max(-y, 0) :, max(-x, 0) :]
        place = shades[max(y, 0) :, max(x, 0) :][: len(seen), : seen.shape[1]]
        place[:] = seen[: len(place), : place.shape[1]]
        return shades


def _tiled(squares: NDArray[Element], names: NDArray[np.int32]) -> NDArray[Element]:
    """The named squares side by side, as one array."""
    (rows, columns), side = names.shape, squares.shape[1]
    # Moving a square's row as one element is several times as fast as moving its elements.
    lines = np.ascontiguousarray(squares).view(f"V{side * squares.itemsize}")[:, :, 0]
    tiles = np.ascontiguousarray(lines.take(names, axis=0).transpose(0, 2, 1))
    return tiles.view(squares.dtype).reshape(rows * side, columns * side)


def _shaded_nodes(tree: Tree, level: int) -> Shades:
    """The square of shades of each distinct block, or of each node that is one dot wide.

    Shades follow the square root of a dot's share of the fullest one, so that faint parts show.
    """
    if not level:
        return unpacked(tree.blocks) * np.uint8(FULL)
    if level < BLOCK_LEVEL:
        counts = np.bitwise_count(tree.blocks[:, None, None] & _dots_of_a_block(level))
        return np.asarray(_shaded(np.arange(counts.max() + 1)).take(counts))
    return _shaded(tree.populations(level)).reshape(-1, 1, 1)


def _shaded(counts: NDArray[np.int64]) -> Shades:
    shares = (counts / max(counts.max(), 1)).astype(np.float32)
    return np.where(counts > 0, FAINTEST + (FULL - FAINTEST) * np.sqrt(shares), 0).astype(np.uint8)


@cache
def _dots_of_a_block(level: int) -> NDArray[np.uint64]:
    side = 1 << level
    starts = range(0, 8, side)
    return np.array([[rectangle(x, y, x + side, y + side) for x in starts] for y in starts])
