"""Proving that a pattern is a gun, a puffer or a rake.

The proof needs the cells at two moments, P steps apart; in that time no influence travels more than
P cells. The earlier cells are split into an *engine* and the settled objects outside it. The later
ones must be the engine, moved by d; those objects, P steps older; and some new ones, the *output*.
The objects outside are a *train* of the last few periods' outputs, and older *debris*.

Suppose that the debris, and the train's next member, never come within 2P cells of the engine, nor
near the output of this or any later period. Then the engine has the same surroundings in every
period, and each output meets only what the train has already been seen to survive. So the same
happens for ever.
"""

from collections import defaultdict
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.life.analysis.objects import (
    Cells,
    Object,
    as_move,
    box_of,
    coordinates,
    find_objects,
    union,
)
from gridwright.life.rule import Rule
from gridwright.life.topology import Box, enclosing

Move = tuple[int, int]

_MOST_SHIFTS = 8


class Growth(NamedTuple):
    period: int
    shift: int
    output: list[Object]


class GrowthCandidate:
    """Cells whose population grows steadily. A cell is *active* if it belongs to no object.

    The objects' periods must divide `object_period`. The engine is taken to include every
    object within `margin` cells of its core.
    """

    def __init__(self, cells: Cells, rule: Rule, object_period: int, margin: int) -> None:
        self.cells, self._rule = cells, rule
        self._object_period, self._margin = object_period, margin
        self._objects = find_objects(cells, rule, object_period).objects
        self._active = np.setdiff1d(cells, union(self._objects))

    def growth(self, period: int, later: Cells) -> Growth | None:
        """What is proved by `later`, the cells `period` steps on."""
        for shift in self._shifts(period, later):
            if output := self._output(period, shift, later):
                return Growth(period, shift, output)
        return None

    def _shifts(self, period: int, later: Cells) -> list[int]:
        """The moves that take all active cells to live ones, shortest first."""
        if not len(self._active):
            return [0]
        shifts = later - self._active[0]
        shifts = shifts[np.maximum(*map(abs, coordinates(shifts))) <= period]
        for cell in self._active[::-1]:
            if len(shifts) <= _MOST_SHIFTS:
                break
            shifts = shifts[_among(shifts + cell, later)]
        shortest = sorted(shifts.tolist(), key=_length)[:_MOST_SHIFTS]
        return [shift for shift in shortest if _among(self._active + shift, later).all()]

    def _output(self, period: int, shift: int, later: Cells) -> list[Object] | None:
        """The objects that one period gives off, as seen from the engine's present place."""
        engine = self._engine(period, shift, later)
        if not len(engine) or not _among(engine + shift, later).all():
            return None
        outside = find_objects(np.setdiff1d(self.cells, engine), self._rule, self._object_period)
        if not outside.settled:
            return None
        carried = union(one.after(period) for one in outside.objects)
        known = np.concatenate([engine + shift, carried])
        new = np.setdiff1d(later, known)
        if len(known) + len(new) != len(later):
            return None
        output = find_objects(new - shift, self._rule, self._object_period)
        if not output.settled or not output.objects:
            return None
        zone = box_of(engine).widened(2 * period)
        debris = _debris(outside.objects, output.objects, period, shift)
        return output.objects if _stays_clear(debris, zone, output.objects, period, shift) else None

    def _engine(self, period: int, shift: int, later: Cells) -> Cells:
        """The core, which is active, moves with the engine or is consumed; and objects near it."""
        lasting = _all_among([one.after(period).cells() for one in self._objects], later)
        attached = (
            one
            for one, lasts in zip(self._objects, lasting, strict=True)
            if not lasts or _drift(one, period, shift) == (0, 0)
        )
        core = np.concatenate([self._active, union(attached)])
        if not len(core):
            return core
        room = box_of(core).widened(self._margin)
        inside = (one for one in self._objects if room.overlaps(_moving_box(one)))
        return np.union1d(self._active, union(inside))


def _debris(outside: list[Object], output: list[Object], period: int, shift: int) -> list[Object]:
    """The objects outside that are not in the train, and the train's next member."""
    left = {one.cells().tobytes(): one for one in outside}
    for age in count():
        member = [one.after(age * period, -age * shift) for one in output]
        keys = [one.cells().tobytes() for one in member]
        if not all(key in left for key in keys):
            break
        for key in keys:
            del left[key]
    return [*member, *left.values()]


def _stays_clear(
    debris: list[Object], zone: Box, output: list[Object], period: int, shift: int
) -> bool:
    """Whether the debris keeps out of the zone round the engine, and away from all later output."""
    streams = defaultdict(list)
    for one in output:
        streams[one.cycle.period, one.cycle.shift].append(_moving_box(one).widened(2))
    hulls = {speed: enclosing(boxes) for speed, boxes in streams.items()}
    for one in debris:
        box, drift = _moving_box(one), _drift(one, period, shift)
        if _may_meet(box, zone, [drift]):
            return False
        for speed, boxes in streams.items():
            # It drifts until an output is made, and from then on moves relative to that.
            meets = partial(_may_meet, box, moves=[drift, _drift(one, *speed)])
            if (hull := hulls[speed]) and meets(hull) and any(map(meets, boxes)):
                return False
    return True


def _drift(one: Object, period: int, shift: int) -> Move:
    """A multiple of its velocity relative to a frame that moves by `shift` in `period` steps."""
    (x, y), (frame_x, frame_y) = as_move(one.cycle.shift), as_move(shift)
    return x * period - frame_x * one.cycle.period, y * period - frame_y * one.cycle.period


def _moving_box(one: Object) -> Box:
    """A box that holds the object for ever, if it moves at the object's mean velocity."""
    x, y = as_move(one.origin + one.age // one.cycle.period * one.cycle.shift)
    return one.cycle.box.moved(x, y).widened(_length(one.cycle.shift))


def _may_meet(box: Box, other: Box, moves: list[Move]) -> bool:
    """Whether any forward moves in these directions bring `box` onto `other`.

    If not, a line parallel to a side or to a move separates them: the separating axis theorem.
    """
    xs = other.x - box.x - box.width + 1, other.x - box.x + other.width - 1
    ys = other.y - box.y - box.height + 1, other.y - box.y + other.height - 1
    return not any(
        all(a * x + b * y <= 0 for x, y in moves)
        and min(a * x for x in xs) + min(b * y for y in ys) > 0
        for dx, dy in [(1, 0), (0, 1), *moves]
        for a, b in ((-dy, dx), (dy, -dx))
    )


def _length(shift: int) -> int:
    return max(map(abs, as_move(shift)))


def _among(cells: Cells, others: Cells) -> NDArray[np.bool_]:
    """For each of `cells`, whether the sorted `others`, which are not empty, have it."""
    return np.asarray(others.take(np.searchsorted(others, cells), mode="clip") == cells)


def _all_among(parts: list[Cells], others: Cells) -> list[bool]:
    if not parts:
        return []
    starts = np.cumsum([0, *map(len, parts[:-1])])
    return list(np.logical_and.reduceat(_among(np.concatenate(parts), others), starts))
