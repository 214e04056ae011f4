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
    coordinates,
    find_objects,
    tally,
    tree_of,
    union,
)
from gridwright.life.analysis.separation import ROW
from gridwright.life.pattern import Pattern
from gridwright.life.topology import MAX_SIDE, Box, dish_box

_REMAINDER = Tally(None, None, 1)
_BORDER = 64
"""Cells of a torus that are copied past each seam, to complete the objects that lie across it."""


def objects_in_dish(ash: Pattern, period: int) -> tuple[Tally, ...]:
    """The objects that would also repeat on the open plane. All else counts as one, unnamed."""
    assert ash.grid
    if 0 in ash.rule.birth or ash.population > MOST_CELLS:
        return (_REMAINDER,)
    try:
        cells = cells_of(ash.snapshot)
    except OutOfRange:
        return (_REMAINDER,)
    dish = dish_box(ash.grid)
    wraps = ash.edge == "wrap" and max(dish.width, dish.height) <= MAX_SIDE
    # Ships on a torus make the dish's period long, while each object's own is short.
    steps = lcm(2, period) if period * len(cells) <= LARGEST_PROOF >> 5 else gcd(2 * period, 60)
    found = find_objects(_with_border(cells, dish) if wraps else cells, ash.rule, steps).objects
    objects = [one for one in found if _belongs(one, dish, wraps)]
    xs, ys = coordinates(union(objects))
    if wraps:
        xs, ys = (xs - dish.x) % dish.width + dish.x, (ys - dish.y) % dish.height + dish.y
    rest = np.setdiff1d(cells, ys * ROW + xs)
    if len(rest) + len(xs) != len(cells) or not _repeats_alone(rest, ash, period):
        return (_REMAINDER,)
    return tally(objects, ash.rule) + (_REMAINDER,) * bool(len(rest))


def _with_border(cells: Cells, dish: Box) -> Cells:
    moves = product((-dish.width, 0, dish.width), (-dish.height, 0, dish.height))
    copies = np.sort(np.concatenate([cells + (down * ROW + right) for right, down in moves]))
    xs, ys = coordinates(copies)
    x, y, width, height = dish.widened(_BORDER)
    return copies[(x <= xs) & (xs < x + width) & (y <= ys) & (ys < y + height)]


def _belongs(one: Object, dish: Box, wraps: bool) -> bool:
    """On a torus, whether it is not one of the copies. With dead edges, whether it stays inside."""
    x, y = as_move(one.origin)
    if wraps:
        return dish.holds(Box(x, y, 1, 1))
    return not one.cycle.shift and dish.holds(one.cycle.box.moved(x, y))


def _repeats_alone(cells: Cells, ash: Pattern, period: int) -> bool:
    if not len(cells):
        return True
    alone = replace(ash, snapshot=tree_of(cells))
    return alone.advance(period).cells == alone.cells
