"""A pattern's objects as patterns of their own, each in its place."""

from dataclasses import replace
from functools import cache
from math import gcd
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.life.analysis.behaviour import behaviour_of
from gridwright.life.analysis.dish_objects import free_objects, split_dish
from gridwright.life.analysis.fate import Limits, prove, ticker
from gridwright.life.analysis.objects import (
    LARGEST_PROOF,
    MOST_CELLS,
    Cycle,
    Object,
    OutOfRange,
    as_move,
    box_of,
    name_of,
    near_origin,
    tree_of,
    union,
    wrapped,
)
from gridwright.life.arguments import wrong_type
from gridwright.life.cells.blocks import Blocks
from gridwright.life.cells.snapshot import Snapshot
from gridwright.life.pattern import Pattern
from gridwright.life.topology import dish_box
from gridwright.progress import Deadline, Progress

_COMMON_PERIODS = 120
"""A multiple of the periods of all but rare objects."""
_BRIEFLY = Limits(age=1 << 14)


class Part(NamedTuple):
    pattern: Pattern
    apgcode: str | None
    name: str | None


def separate(
    pattern: Pattern, *, timeout: float | None = None, progress: Progress | None = None
) -> list[Pattern]:
    """The objects of a settled pattern, as `fate` counts them, in the order of their first cells.

    In a dish, all that needs the edge is one more pattern, the last. Raises `BadInput` unless the
    pattern is shown to have settled already.
    """
    if not isinstance(pattern, Pattern):
        raise wrong_type(pattern, "a Pattern")
    deadline = Deadline(timeout)
    if not pattern.grid:
        found, objects, _ = prove(pattern, Limits(), ticker(Limits().steps, deadline, progress))
        if found.lifespan != 0:
            raise _unsettled(found.lifespan, found.reason or f"it is a {found.kind}")
        return [part.pattern for part in _placed(objects, pattern)]
    behaviour = behaviour_of(pattern, None, deadline, progress)
    if behaviour.settles_at != 0:
        raise _unsettled(behaviour.settles_at, f"the dish is {behaviour}")
    objects, remainder = split_dish(pattern, behaviour.period or 1)
    parts = [part.pattern for part in _placed(objects, pattern)]
    return [*parts, replace(pattern, snapshot=remainder)] if remainder.root else parts


def objects_now(
    pattern: Pattern, *, timeout: float | None = None, progress: Progress | None = None
) -> list[Part]:
    """All the objects of a settled pattern; of any other, those that stand free for a while."""
    if not 0 < pattern.population <= MOST_CELLS or 0 in pattern.rule.birth:
        return []
    period = _COMMON_PERIODS
    if period * pattern.population > LARGEST_PROOF >> 3:
        period = gcd(period, 12)
    try:
        objects = free_objects(near_origin(pattern), period)
    except OutOfRange:
        return []
    if not pattern.grid and len(union(objects)) < pattern.population:
        found, proved, _ = prove(
            pattern, _BRIEFLY, ticker(_BRIEFLY.age, Deadline(timeout), progress)
        )
        objects = proved if found.lifespan == 0 else objects
    return _placed(objects, pattern)


def _unsettled(lifespan: int | None, why: str) -> BadInput:
    if lifespan is None:
        return BadInput(f"the pattern is not shown to have settled: {why}")
    return BadInput(f"the pattern settles only at step {lifespan}: advance it that far first")


def _placed(objects: list[Object], pattern: Pattern) -> list[Part]:
    """The parts of `pattern`, from the objects of `near_origin(pattern)`."""
    box, moved = pattern.box, near_origin(pattern).box
    right, down = (box.x - moved.x, box.y - moved.y) if box and moved else (0, 0)

    @cache
    def blocks_of(cycle: Cycle, phase: int) -> Blocks:
        return tree_of(cycle.phases[phase]).to_blocks()

    def cells_of(one: Object) -> Snapshot:
        if pattern.grid and not dish_box(pattern.grid).holds(box_of(one.cells())):
            return tree_of(wrapped(one.cells(), dish_box(pattern.grid)))
        laps, phase = divmod(one.age, one.cycle.period)
        blocks, (x, y) = blocks_of(one.cycle, phase), as_move(one.origin + laps * one.cycle.shift)
        return blocks._replace(x=blocks.x + x + right, y=blocks.y + y + down)

    return [
        Part(replace(pattern, snapshot=cells_of(one)), code, name_of(code, pattern.rule))
        for one in sorted(objects, key=lambda one: one.cells()[0])
        for code in [one.cycle.apgcode]
    ]
