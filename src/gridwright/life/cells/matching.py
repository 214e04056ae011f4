"""Finding every place at which a part lies in a tree, without expanding the tree.

The part and its halo are a *stencil* of cells that must be alive and cells that must be dead, which
is cut into 8×8 tiles. Wherever a tile is laid, it straddles a 2×2 group of the tree's blocks. So it
is tried once on each distinct group, at all 64 offsets together, which gives a tree of the places
where it fits. The part fits where all its tiles do. Tested against trying every offset.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import product

import numpy as np

from gridwright.errors import BadInput
from gridwright.life.cells.algebra import difference, intersection, rolled, union
from gridwright.life.cells.blocks import Words, straddling
from gridwright.life.cells.quadtree import MAX_SPAN, Tree
from gridwright.life.topology import Box

MOST_TILES = 1 << 20

_CELL = Tree(np.array([0, 1], np.uint64))


def matches(cells: Tree, part: Tree, halo: int, torus: Box | None = None) -> Tree:
    """Each (dx, dy) that moves `part` onto live cells with no other within `halo` of them."""
    if not (box := part.box):
        raise BadInput("the part has no live cell, so it would match everywhere")
    if not torus:
        return _fits(cells, part, difference(_dilated(part, halo, Tree.moved), part))
    x, y, width, height = torus
    if box.width > width or box.height > height:
        return Tree.empty()
    # With the stencil inside the torus, four copies of it hold every cell that a move can cover.
    part = part.moved(x - box.x, y - box.y)
    around = _dilated(part, min(halo, max(width, height)), lambda t, *by: rolled(t, torus, *by))
    copies = reduce(union, (cells.moved(*by) for by in product((0, width), (0, height))))
    moves = _fits(copies, part, difference(around, part)).clipped(Box(0, 0, width, height))
    return rolled(moves.moved(x, y), torus, -box.x, -box.y)


def _dilated(cells: Tree, halo: int, moved: Callable[[Tree, int, int], Tree]) -> Tree:
    """Every cell within `halo` rows and columns of one of these, in O(log halo) unions."""
    side = 1
    while step := min(side, 2 * halo + 1 - side):
        cells = union(cells, moved(cells, step, 0))
        cells = union(cells, moved(cells, 0, step))
        side += step
    return moved(cells, -halo, -halo)


def _fits(cells: Tree, alive: Tree, dead: Tree) -> Tree:
    tiles = _tiles(alive, dead)
    groups, tree_of = cells.block_groups()
    found = None
    for done, (x, y, ones, zeros) in enumerate(tiles):
        if found is not None and _are_few(found, len(tiles) - done):
            places = (at for at in found.coordinates() if _fits_at(cells, alive, dead, *at))
            return reduce(union, (_CELL.moved(*at) for at in places), Tree.empty())
        spoilt = reduce(np.bitwise_or, _straddles(groups, zeros), np.zeros_like(groups[0]))
        if found is not None and not ones:
            found = difference(found, tree_of(spoilt).moved(-x, -y))
        else:
            places_of_tile = reduce(np.bitwise_and, _straddles(groups, ones), ~spoilt)
            fits = tree_of(places_of_tile).moved(-x, -y)
            found = fits if found is None else intersection(found, fits)
    assert found is not None
    return found


def _tiles(alive: Tree, dead: Tree) -> list[tuple[int, int, int, int]]:
    """Each tile's top left cell and its live and dead cells. The most live ones come first."""
    stencil = union(alive, dead)
    assert stencil.box
    if stencil.block_count > MOST_TILES or max(stencil.box[2:]) > MAX_SPAN:
        raise BadInput(
            f"the part and its halo fill more than {MOST_TILES:,} blocks of 8×8 cells, "
            "or span more than 2^62 cells"
        )
    ones, zeros = (_by_place(cells, stencil.box) for cells in (alive, dead))
    tiles = [(*at, ones.get(at, 0), zeros.get(at, 0)) for at in ones | zeros]
    return sorted(tiles, key=lambda tile: -tile[2].bit_count())


def _by_place(cells: Tree, box: Box) -> dict[tuple[int, int], int]:
    columns, rows, bits = (array.tolist() for array in cells.blocks_in(box)[:3])
    places = zip(columns, rows, bits, strict=True)
    return {(box.x + 8 * column, box.y + 8 * row): block for column, row, block in places}


def _straddles(groups: Words, tile: int) -> Iterator[Words]:
    """For each cell of the tile, the cells that it covers as the tile takes its 64 offsets."""
    nw, ne, sw, se = groups
    return (straddling(nw, ne, sw, se, bit & 7, bit >> 3) for bit in range(64) if tile >> bit & 1)


def _are_few(places: Tree, tiles_left: int) -> bool:
    """Whether checking each place is less work than trying each tile on the whole tree."""
    return places.population < tiles_left and (not places.box or max(places.box[2:]) <= MAX_SPAN)


def _fits_at(cells: Tree, alive: Tree, dead: Tree, x: int, y: int) -> bool:
    missing, extra = difference(alive.moved(x, y), cells), intersection(dead.moved(x, y), cells)
    return not missing.root and not extra.root
