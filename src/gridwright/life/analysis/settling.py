"""The kernel that runs soups, one after another, until `separate` shows that they have settled.

A soup that outgrows the plane or a limit here is handed back to the caller.
"""

from typing import NamedTuple, Self

import numpy as np

from gridwright.jit import inline, kernel
from gridwright.life.analysis import separation
from gridwright.life.analysis.separation import ROW, Table, Workspace, separate
from gridwright.life.cells.blocks import Integers, Words
from gridwright.life.engines.soups.plane import (
    HALO,
    MOST_AWAKE,
    MOST_CELLS,
    MOST_PASSES,
    Plane,
    clear,
    list_cells,
    run_pass,
    sow,
)

HANDED_BACK = -1

_MOST_TILE_STEPS = 1 << 20
_LONGEST_PERIOD = 240
_PASSES_BETWEEN_LOOKS = 4


class Scratch(NamedTuple):
    """All that one thread needs."""

    plane: Plane
    space: Workspace
    shapes: Integers
    """The result: the shapes of all objects, each followed by a separator."""

    @classmethod
    def blank(cls) -> Self:
        space = Workspace.of_size(MOST_CELLS + 1, 2 * MOST_CELLS)
        return cls(Plane.blank(), space, np.empty(8 * MOST_CELLS, np.int64))


@kernel
def run_soups(
    scratch: Scratch, stepper: int, table: Table, soups: Words, objects: Integers
) -> tuple[int, int]:
    """Run `soups` until `shapes` may be full. Gives the number run, and the length of `shapes`.

    Each soup's number of objects, or HANDED_BACK, goes to `objects`.
    """
    plane, space, shapes = scratch
    done = length = 0
    while done < len(soups) and length + 2 * MOST_CELLS <= len(shapes):
        count, used = _settle(plane, space, stepper, table, soups[done])
        clear(plane, used)
        size = 0
        for index in range(count):
            size += space.objects[index, separation.SIZE] + 1
        for index in range(size):
            shapes[length + index] = space.shapes[index]
        objects[done] = count
        done, length = done + 1, length + size
    return done, length


@inline
def _settle(
    plane: Plane, space: Workspace, stepper: int, table: Table, soup: Words
) -> tuple[int, int]:
    """Run one soup. Gives its number of objects, or HANDED_BACK, and the number of tiles used."""
    sow(plane, soup)
    awake = used = attempts = 1
    work, next_look = 0, _PASSES_BETWEEN_LOOKS
    for age in range(1, MOST_PASSES):
        work += awake
        awake, used = run_pass(plane, stepper, age, awake, used)
        if awake > MOST_AWAKE or work > _MOST_TILE_STEPS or plane.history[age] > MOST_CELLS:
            break
        if age < next_look:
            continue
        next_look = age + _PASSES_BETWEEN_LOOKS
        # The population only hints at the period, so each failure tries the next multiple.
        period = HALO * attempts * _lag(plane.history, age)
        if period > _LONGEST_PERIOD:
            break
        if not period:
            attempts = 1
            continue
        cells = plane.cells[: list_cells(plane, age & 1, used, ROW)]
        count, verdict = separate(space, table, cells, period)
        if verdict == separation.SETTLED:
            return count, used
        if verdict == separation.RESTLESS:
            attempts += 1
        next_look += max(verdict, period) // HALO
    return HANDED_BACK, used


@inline
def _lag(history: Integers, age: int) -> int:
    """The fewest passes after which the population has lately been repeating, or 0."""
    for lag in range(1, min(age // 3, _LONGEST_PERIOD // HALO + 1)):
        same = 0
        while same < lag + 3 and history[age - same] == history[age - same - lag]:
            same += 1
        if same == lag + 3:
            return lag
    return 0
