"""Cells in whichever form an engine finds cheapest to give, and turning one form into another.

NumPy is imported only for the other forms, so contest-sized work on rows does without it.
"""

from typing import TYPE_CHECKING, TypeAlias

from gridwright.life.cells.rows import Rows
from gridwright.life.topology import Box

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from gridwright.life.cells.blocks import Blocks
    from gridwright.life.cells.patch import Patch
    from gridwright.life.cells.quadtree import Tree

Snapshot: TypeAlias = "Rows | Blocks | Patch | Tree"
"""Cells that nothing will change. No two of its blocks are in the same place."""


def as_tree(cells: Snapshot) -> "Tree":
    from gridwright.life.cells.quadtree import Tree

    return cells if isinstance(cells, Tree) else Tree.from_blocks(as_blocks(cells))


def as_blocks(cells: Snapshot) -> "Blocks":
    """A tree is expanded, within the limits of `Tree.to_blocks`."""
    from gridwright.life.cells.blocks import Blocks

    if isinstance(cells, Rows):
        return Blocks.from_packed(as_bytes(cells), cells.box.x, cells.box.y)
    return cells if isinstance(cells, Blocks) else cells.to_blocks()


def as_rows(cells: Snapshot, box: Box) -> Rows:
    """The rows of `box`, which must hold every live cell."""
    if isinstance(cells, Rows):
        return cells.within(box)
    from gridwright.life.cells.patch import Patch

    if isinstance(cells, Patch):
        blocks = cells.moved(-box.x, -box.y).to_blocks()
    else:
        blocks = as_tree(cells).blocks_in(box)
    return Rows(box, blocks.to_packed(box.width, box.height).reshape(-1).data)


def as_bytes(rows: Rows) -> "NDArray[np.uint8]":
    """A view of the rows, indexed by row and byte."""
    import numpy as np

    return np.frombuffer(rows.data, np.uint8).reshape(rows.box.height, -1)


def population_of(cells: Snapshot) -> int:
    if not isinstance(cells, Rows):
        return cells.population
    from gridwright.life.cells.blocks import bits_set

    data = as_bytes(cells).reshape(-1)
    odd = len(data) % 8
    return bits_set(data[: len(data) - odd].view("u8")) + bits_set(data[len(data) - odd :])


def box_of(cells: Snapshot) -> Box | None:
    """The smallest box that holds every live cell; None if there is none."""
    if isinstance(cells, Rows):
        return cells.live_box()
    from gridwright.life.cells.patch import Patch

    return cells.box if isinstance(cells, Patch) else as_tree(cells).box
