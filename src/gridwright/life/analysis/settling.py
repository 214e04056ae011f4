"""Kernels that run small patterns until `separate` shows that they have settled.

They hold no GIL from a pattern's first step to its proof. One that outgrows the plane or a limit
here is handed back to the caller, for `fate`'s general search. Tested against that search.
"""

import threading
from typing import NamedTuple, Self

import numpy as np

from gridwright.jit import inline, kernel
from gridwright.life.analysis import separation
from gridwright.life.analysis.objects import Object, cycle_of, split_shapes, table_of
from gridwright.life.analysis.separation import (
    FIRST,
    ROW,
    SHIFT,
    SIZE,
    Table,
    Workspace,
    advance,
    separate,
)
from gridwright.life.cells.blocks import Blocks, Integers, Words
from gridwright.life.cells.quadtree import Tree
from gridwright.life.cells.snapshot import Snapshot, as_blocks
from gridwright.life.engines.soups.plane import (
    HALO,
    MOST_AWAKE,
    MOST_BLOCKS,
    MOST_CELLS,
    MOST_PASSES,
    WIDEST,
    Plane,
    clear,
    list_cells,
    run_pass,
    sow,
    stepper,
)
from gridwright.life.rule import Rule

HANDED_BACK = -1

_SOUP_WORK, _FATE_WORK = 1 << 20, 1 << 18
"""Tile steps before a pattern is handed back. A gun wastes them all, and is rare among soups."""
_MOST_LISTED_WORK = 1 << 20  # Cells × steps in the search for a lifespan.
_LONGEST_PERIOD = 240
_PASSES_BETWEEN_LOOKS = 4

_own = threading.local()


class Scratch(NamedTuple):
    """All that one thread needs."""

    plane: Plane
    space: Workspace
    marks: Integers
    """One for each cell."""
    shapes: Integers
    """The result of `run_soups`: the shapes of all objects, each followed by a separator."""

    @classmethod
    def of_this_thread(cls) -> Self:
        """The kernels always leave its plane blank."""
        if not hasattr(_own, "scratch"):
            space = Workspace.of_size(MOST_CELLS + 1, 2 * MOST_CELLS)
            marks, shapes = np.empty(MOST_CELLS, np.int64), np.empty(8 * MOST_CELLS, np.int64)
            _own.scratch = cls(Plane.blank(), space, marks, shapes)
        scratch: Self = _own.scratch
        return scratch


def settle(cells: Snapshot, rule: Rule) -> tuple[list[Object], int] | None:
    """The objects that `cells` leave, each at the origin, and the lifespan; None if handed back."""
    blocks = _small_blocks(cells)
    if blocks is None or 0 in rule.birth:
        return None
    scratch, step = Scratch.of_this_thread(), stepper(rule)
    length, lifespan = _run_one(scratch, step.address, table_of(rule), *blocks[:3])
    if lifespan == HANDED_BACK:
        return None
    shapes = split_shapes(scratch.space.shapes[:length])
    objects = {shape: Object(cycle_of(shape, rule), 0) for shape in set(shapes)}
    return [objects[shape] for shape in shapes], lifespan


def _small_blocks(cells: Snapshot) -> Blocks | None:
    """The cells as `sow` takes them, if they are few and close enough."""
    if isinstance(cells, Tree) and 1 << cells.level > 8 * WIDEST:
        cells = cells.trimmed()
        if 1 << cells.level > 16 * WIDEST:
            return None
    columns, rows, bits, _, _ = as_blocks(cells)
    if not 0 < len(bits) <= MOST_BLOCKS:
        return None
    columns, rows = columns - columns.min(), rows - rows.min()
    return Blocks(columns, rows, bits.copy()) if (columns | rows).max() < WIDEST else None


@kernel
def run_soups(
    scratch: Scratch,
    step: int,
    table: Table,
    columns: Integers,
    rows: Integers,
    soups: Words,
    objects: Integers,
) -> tuple[int, int]:
    """Run `soups` until `shapes` may be full. Gives the number run, and the length of `shapes`.

    A soup is a row of blocks. Its number of objects, or HANDED_BACK, goes to `objects`.
    """
    plane, space, _, shapes = scratch
    done = length = 0
    while done < len(soups) and length + 2 * MOST_CELLS <= len(shapes):
        tiles = sow(plane, columns, rows, soups[done])
        count = _run_to_proof(plane, space, step, table, tiles, _SOUP_WORK)[0]
        size = _length_of_shapes(space, count)
        for index in range(size):
            shapes[length + index] = space.shapes[index]
        objects[done] = count
        done, length = done + 1, length + size
    return done, length


@kernel
def _run_one(
    scratch: Scratch, step: int, table: Table, columns: Integers, rows: Integers, blocks: Words
) -> tuple[int, int]:
    """Gives the length of the workspace's `shapes`, and the lifespan or HANDED_BACK.

    The populations show a late pass at which the pattern had not settled. It is run again to that
    pass, and from there step by step, until its cells are the objects run backwards.
    """
    plane, space, marks, _ = scratch
    tiles = sow(plane, columns, rows, blocks)
    count, passes, period = _run_to_proof(plane, space, step, table, tiles, _FATE_WORK)
    if count == HANDED_BACK:
        return 0, HANDED_BACK
    unsettled = max(0, passes - period // HALO)
    while unsettled and plane.history[unsettled] == plane.history[unsettled + period // HALO]:
        unsettled -= 1

    awake = used = sow(plane, columns, rows, blocks)
    for age in range(1, unsettled + 1):
        awake, used = run_pass(plane, step, age, awake, used)
    population = list_cells(plane, unsettled & 1, used, ROW)
    clear(plane, used)

    work = 0
    for age in range(HALO * unsettled, HALO * passes + 1):
        work += population * period
        if not 0 <= population <= MOST_CELLS or work > _MOST_LISTED_WORK:
            break
        cells = plane.cells[:population]
        if _are_the_objects(cells, space, table, count, period, HALO * passes - age, marks):
            return _length_of_shapes(space, count), age
        population = advance(space, table, cells, 1)
        for index in range(min(population, MOST_CELLS)):
            plane.cells[index] = space.cells[1, index]
    return 0, HANDED_BACK


@inline
def _run_to_proof(
    plane: Plane, space: Workspace, step: int, table: Table, tiles: int, most_work: int
) -> tuple[int, int, int]:
    """Run what was sown, and clear the plane.

    Gives the number of objects or HANDED_BACK, the passes made, and the period of the proof.
    """
    awake = used = tiles
    work, attempts, next_look = 0, 1, _PASSES_BETWEEN_LOOKS
    for age in range(1, MOST_PASSES):
        work += awake
        awake, used = run_pass(plane, step, age, awake, used)
        if awake > MOST_AWAKE or work > most_work or plane.history[age] > MOST_CELLS:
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
            clear(plane, used)
            return count, age, period
        if verdict == separation.RESTLESS:
            attempts += 1
        next_look += max(verdict, period) // HALO
    clear(plane, used)
    return HANDED_BACK, 0, 0


@inline
def _length_of_shapes(space: Workspace, count: int) -> int:
    length = 0
    for index in range(count):
        length += space.objects[index, SIZE] + 1
    return length


@inline
def _are_the_objects(
    cells: Integers,
    space: Workspace,
    table: Table,
    count: int,
    period: int,
    steps: int,
    marks: Integers,
) -> bool:
    """Whether `cells` are just the workspace's objects, each run alone `steps` steps backwards."""
    periods, phase = -(-steps // period), -steps % period
    for index in range(len(cells)):
        marks[index] = 0
    start = matched = 0
    for one in range(count):
        size = space.objects[one, SIZE]
        origin = space.objects[one, FIRST] - periods * space.objects[one, SHIFT]
        for index in range(advance(space, table, space.shapes[start : start + size], phase)):
            cell = origin + space.cells[phase & 1, index]
            place = np.searchsorted(cells, cell)
            if place == len(cells) or cells[place] != cell or marks[place]:
                return False
            marks[place] = 1
            matched += 1
        start += size + 1
    return matched == len(cells)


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
