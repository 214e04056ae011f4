"""Proving part by part that cells have settled, where their common period is too long to run.

The *envelope* is every cell that lives within some steps from now. Pieces of it that lie three or
more cells apart share no neighbour, so for those steps the cells in each piece, a *part*, evolve as
they would alone. A part that repeats in place within that time never leaves its piece. Parts that
move are proved together, with their own common period, and then against the boxes of the others.
"""

from collections.abc import Callable
from functools import cache
from math import lcm

import numpy as np

from gridwright.life.analysis import separation
from gridwright.life.analysis.objects import (
    LARGEST_PROOF,
    Cells,
    Object,
    Separation,
    Shape,
    advanced,
    as_move,
    cells_of,
    distinct,
    find_objects,
    union,
)
from gridwright.life.analysis.separation import COLUMNS, END, RESTLESS, ROW, SETTLED, Workspace
from gridwright.life.pattern import Pattern
from gridwright.life.rule import Rule
from gridwright.life.topology import enclosing

_UNPROVED = Separation([], RESTLESS)


def find_objects_by_parts(pattern: Pattern, steps: int, tick: Callable[[], None]) -> Separation:
    """The objects of a pattern on the plane, if each part repeats within `steps` steps."""

    @cache
    def objects_of(shape: Shape) -> list[Object]:
        cells = np.frombuffer(shape, np.int64).copy()
        period = _period(cells, pattern.rule, steps, tick)
        found = find_objects(cells, pattern.rule, lcm(2, period)) if period else _UNPROVED
        return found.objects if found.settled else []

    envelope = pattern.envelope(steps, progress=lambda *_: tick())
    objects: list[Object] = []
    parts = _parts(cells_of(pattern.snapshot), cells_of(envelope.snapshot))
    for part in sorted(parts, key=len, reverse=True):  # The largest is likeliest to be active.
        if not (found := objects_of((part - part[0]).tobytes())):
            return _UNPROVED
        objects += (one.after(0, int(part[0])) for one in found)
    return _with_verdict(objects, pattern.rule)


def _parts(cells: Cells, envelope: Cells) -> list[Cells]:
    # Two cells are within two of each other just if their 2×2 squares touch.
    squares = distinct([envelope + move for move in (0, 1, ROW, ROW + 1)])
    space = Workspace.of_size(len(squares) + 1, len(squares) + 1)
    separation.label_components(space, squares)
    labels = space.labels[0, np.searchsorted(squares, cells)]
    order = np.argsort(labels, kind="stable")
    return np.split(cells[order], np.flatnonzero(np.diff(labels[order])) + 1) if len(cells) else []


def _period(cells: Cells, rule: Rule, most: int, tick: Callable[[], None]) -> int | None:
    """The steps after which cells that start at 0 have the same shape again, if `most` suffice."""
    later = cells
    for step in range(1, most + 1):
        tick()
        if (stepped := advanced(later, rule, 1)) is None or not len(later := stepped):
            return None
        if len(later) == len(cells) and np.array_equal(later - later[0], cells):
            return step
    return None


def _with_verdict(objects: list[Object], rule: Rule) -> Separation:
    """Whether the ships among these objects stay clear of each other and of the rest."""
    ships = [one for one in objects if one.cycle.shift]
    if not ships:
        return Separation(objects, SETTLED)
    period, fleet = lcm(2, *(one.cycle.period for one in ships)), union(ships)
    if period * len(fleet) > LARGEST_PROOF:
        return _UNPROVED
    found = find_objects(fleet, rule, period)
    if found.verdict == RESTLESS:
        return _UNPROVED
    objects = [one for one in objects if not one.cycle.shift] + found.objects
    table = np.zeros((len(objects), COLUMNS), np.int64)
    for row, one in zip(table, objects, strict=True):
        laps, box = period // one.cycle.period, one.cycle.box.moved(*as_move(one.origin))
        x, y, width, height = (
            enclosing([box, box.moved(*as_move((laps - 1) * one.cycle.shift))]) or box
        )
        row[: separation.FIRST] = x, y, x + width - 1, y + height - 1
        row[separation.SHIFT] = laps * one.cycle.shift
    periods = separation.first_meeting(table, len(table))
    return Separation(objects, SETTLED if periods == END else periods * period)
