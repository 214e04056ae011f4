"""The objects in a dish that has settled."""

from dataclasses import replace
from itertools import product
from math import gcd, lcm

import numpy as np

from gridwright.life.analysis.objects import (
    LARGEST_PROOF,
    MOST_CELLS,
    Cells,
    Object,
    OutOfRange,
    Tally,
    as_move,
    cells_of,
    find_objects,
    tally,
    tree_of,
    union,
    within,
    wrapped,
)
from gridwright.life.analysis.separation import ROW
from gridwright.life.cells.quadtree import Tree
from gridwright.life.pattern import Pattern
from gridwright.life.topology import MAX_SIDE, Box, dish_box

_REMAINDER = Tally(None, None, 1)
_BORDER = 64
"""Cells of a torus that are copied past each seam, to complete the objects that lie across it."""


def objects_in_dish(ash: Pattern, period: int) -> tuple[Tally, ...]:
    """The objects that would also repeat on the open plane. All else counts as one, unnamed."""
    objects, remainder = split_dish(ash, period)
    return tally(objects, ash.rule) + (_REMAINDER,) * (bool(remainder.root) or not objects)


def split_dish(ash: Pattern, period: int) -> tuple[list[Object], Tree]:
    """The objects of a dish that repeats, and the cells that need its edge or its B0 rule."""
    assert ash.grid
    if 0 in ash.rule.birth or ash.population > MOST_CELLS:
        return [], ash.cells
    # Ships on a torus make the dish's period long, while each object's own is short.
    short = period * ash.population <= LARGEST_PROOF >> 5
    try:
        objects = free_objects(ash, lcm(2, period) if short else gcd(2 * period, 60))
    except OutOfRange:
        return [], ash.cells
    taken = wrapped(union(objects), dish_box(ash.grid)) if _wraps(ash) else union(objects)
    rest = np.setdiff1d(cells_of(ash.snapshot), taken)
    remainder = replace(ash, snapshot=tree_of(rest))
    if len(rest) + len(taken) != ash.population or (
        remainder and remainder.advance(period).cells != remainder.cells
    ):
        return [], ash.cells
    return objects, remainder.cells


def free_objects(pattern: Pattern, period: int) -> list[Object]:
    """Those whose periods divide the even `period`, and that need no edge. Raises `OutOfRange`."""
    cells = cells_of(pattern.snapshot)
    if not pattern.grid:
        return find_objects(cells, pattern.rule, period).objects
    dish, wraps = dish_box(pattern.grid), _wraps(pattern)
    found = find_objects(_with_border(cells, dish) if wraps else cells, pattern.rule, period)
    return [one for one in found.objects if _belongs(one, dish, wraps)]


def _wraps(pattern: Pattern) -> bool:
    """A torus past MAX_SIDE runs only while its seams are out of reach."""
    return pattern.edge == "wrap" and max(pattern.size or ()) <= MAX_SIDE


def _with_border(cells: Cells, dish: Box) -> Cells:
    moves = product((-dish.width, 0, dish.width), (-dish.height, 0, dish.height))
    copies = np.sort(np.concatenate([cells + (down * ROW + right) for right, down in moves]))
    return copies[within(copies, dish.widened(_BORDER))]


def _belongs(one: Object, dish: Box, wraps: bool) -> bool:
    """On a torus, whether it is not one of the copies. With dead edges, whether it stays inside."""
    x, y = as_move(one.origin)
    if wraps:
        return dish.holds(Box(x, y, 1, 1))
    return not one.cycle.shift and dish.holds(one.cycle.box.moved(x, y))
