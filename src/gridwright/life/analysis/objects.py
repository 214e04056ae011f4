"""Still lifes, oscillators and ships: finding them among cells, following them, naming them.

A set of cells is a sorted array of the integers y·ROW + x; see `separation`.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridwright.jit.kernels import Kernel
from gridwright.life.analysis import separation
from gridwright.life.analysis.separation import FARTHEST, ROW, Table, Workspace
from gridwright.life.cells.blocks import Blocks, Integers
from gridwright.life.cells.quadtree import Tree
from gridwright.life.cells.snapshot import Snapshot, as_blocks
from gridwright.life.formats import apgcode
from gridwright.life.names import OBJECT_NAMES
from gridwright.life.pattern import Pattern
from gridwright.life.rule import CONWAY, Rule
from gridwright.life.topology import Box

Result = TypeVar("Result")
Cells = Integers
Shape = bytes
"""An object's cells as offsets from its first, so that equal shapes have equal bytes."""

MOST_CELLS = 1 << 19
"""The largest population that is split into objects."""
LARGEST_PROOF = 1 << 25
"""The limit on period × population: a few seconds in a kernel, which Ctrl-C cannot reach."""

_MOST_CELLS_UNCOMPILED = 4000
"""A process steps this many in plain Python, in about 0.2 s, before it compiles the kernels."""
_cells_stepped = 0

_FARTHEST_START = 1 << 20
_SEPARATOR = np.int64(separation.SEPARATOR).tobytes()


class OutOfRange(Exception):
    """Cells lie too far apart to be listed."""


@dataclass(frozen=True)
class Tally:
    """How many there are of one object. A rare one has no name, and a vast one no code."""

    apgcode: str | None
    name: str | None
    count: int


@dataclass(frozen=True, eq=False)
class Cycle:
    """One period of an object, whose first cell starts at 0."""

    phases: list[Cells]
    shift: int
    """Its move in a period."""
    rule: Rule

    @property
    def period(self) -> int:
        return len(self.phases)

    @cached_property
    def apgcode(self) -> str | None:
        # The least phase is the cache key, so that all phases of an object share one entry.
        return _apgcode(min((phase - phase[0]).tobytes() for phase in self.phases), self.rule)

    @cached_property
    def box(self) -> Box:
        """The bounding box of all its phases."""
        return box_of(np.concatenate(self.phases))


class Object(NamedTuple):
    """A cycle whose first phase began at `origin`, `age` steps ago. The age may be negative."""

    cycle: Cycle
    origin: int
    age: int = 0

    def after(self, steps: int, move: int = 0) -> "Object":
        return Object(self.cycle, self.origin + move, self.age + steps)

    def cells(self) -> Cells:
        laps, phase = divmod(self.age, self.cycle.period)
        return self.cycle.phases[phase] + (self.origin + laps * self.cycle.shift)


class Separation(NamedTuple):
    objects: list[Object]
    verdict: int
    """SETTLED, RESTLESS if some cells are in no object, or the steps before two may meet."""

    @property
    def settled(self) -> bool:
        return self.verdict == separation.SETTLED


def find_objects(cells: Cells, rule: Rule, period: int) -> Separation:
    """The objects among `cells` whose periods divide the even `period`."""
    space = _workspace(cells)
    count, verdict = _call(separation.separate, space, rule, cells, period)
    found = space.objects[:count]
    shapes = split_shapes(space.shapes[: found[:, separation.SIZE].sum() + count])
    places = zip(shapes, found[:, separation.FIRST].tolist(), strict=True)
    objects = [Object(cycle_of(shape, rule), first) for shape, first in places]
    return Separation(objects, int(verdict))


def advanced(cells: Cells, rule: Rule, steps: int) -> Cells | None:
    """The cells `steps` steps later, or None if they grow more than ninefold. For small work."""
    space = _workspace(cells)
    count = _call(separation.advance, space, rule, cells, steps)
    return space.cells[steps % 2, :count].copy() if count >= 0 else None


def split_shapes(shapes: Integers) -> list[Shape]:
    return shapes.tobytes().split(_SEPARATOR)[:-1]


@lru_cache(maxsize=1 << 12)
def cycle_of(shape: Shape, rule: Rule) -> Cycle:
    """The cycle of a shape that is known to be periodic."""
    phases = [np.frombuffer(shape, np.int64).copy()]
    while True:
        later = advanced(phases[-1], rule, 1)
        assert later is not None
        if (later - later[0]).tobytes() == shape:
            return Cycle(phases, int(later[0]), rule)
        phases.append(later)


@lru_cache(maxsize=1 << 12)
def _apgcode(shape: Shape, rule: Rule) -> str | None:
    cycle = cycle_of(shape, rule)
    volume = cycle.box.width * cycle.box.height * cycle.period
    if cycle.period > apgcode.LONGEST_PERIOD or volume > apgcode.LARGEST_VOLUME:
        return None
    return apgcode.encode(map(_as_array, cycle.phases), moves=bool(cycle.shift), rule=rule)


def tally(objects: Iterable[Object], rule: Rule) -> tuple[Tally, ...]:
    return tallies(Counter(one.cycle.apgcode for one in objects), rule)


def tallies(counts: Counter[str | None], rule: Rule) -> tuple[Tally, ...]:
    """The commonest first, and then by code."""
    codes = sorted(counts, key=lambda code: (-counts[code], code or ""))
    return tuple(Tally(code, name_of(code, rule), counts[code]) for code in codes)


def name_of(code: str | None, rule: Rule) -> str | None:
    return OBJECT_NAMES.get(code) if code and rule == CONWAY else None


@lru_cache(maxsize=64)
def table_of(rule: Rule) -> Table:
    table = rule.table
    return np.array([table >> square & 1 for square in range(512)], np.int64)


def near_origin(pattern: Pattern) -> Pattern:
    """Moved to the origin if it lies far out on the plane, since a cell's x and y have 32 bits."""
    box = pattern.box
    if box and not pattern.grid and max(abs(box.x), abs(box.y)) > _FARTHEST_START:
        return pattern.shift(-box.x, -box.y)
    return pattern


def cells_of(snapshot: Snapshot) -> Cells:
    """Raises `OutOfRange` for a cell that is more than FARTHEST from the origin."""
    if isinstance(snapshot, Tree) and snapshot.box and max(map(abs, snapshot.box)) > FARTHEST:
        raise OutOfRange
    blocks = as_blocks(snapshot)
    xs, ys = blocks.cells()
    if not len(xs):
        return xs
    left, top = blocks.x + int(xs.min()), blocks.y + int(ys[0])
    xs, ys = xs - xs.min(), ys - ys[0]
    if max(abs(left) + int(xs.max()), abs(top) + int(ys[-1])) > FARTHEST:
        raise OutOfRange
    cells: Cells = (ys + top) * ROW + (xs + left)
    return cells


def tree_of(cells: Cells) -> Tree:
    return Tree.from_blocks(Blocks.from_cells(*coordinates(cells)))


def union(objects: Iterable[Object]) -> Cells:
    return np.sort(np.concatenate([np.empty(0, np.int64), *(one.cells() for one in objects)]))


def distinct(sets: list[Cells]) -> Cells:
    """The union of sorted sets. A merging sort is several times quicker here than `np.unique`."""
    cells = np.sort(np.concatenate(sets), kind="stable")
    return cells.take(np.flatnonzero(np.diff(cells, prepend=-separation.END)))


def within(cells: Cells, box: Box) -> NDArray[np.bool_]:
    xs, ys = coordinates(cells)
    return (box.x <= xs) & (xs < box.x + box.width) & (box.y <= ys) & (ys < box.y + box.height)


def wrapped(cells: Cells, torus: Box) -> Cells:
    """Each cell brought back into the torus. The result is not sorted."""
    (xs, ys), (x, y, width, height) = coordinates(cells), torus
    inside: Cells = ((ys - y) % height + y) * ROW + (xs - x) % width + x
    return inside


def coordinates(cells: Cells) -> tuple[Integers, Integers]:
    ys = (cells + ROW // 2) // ROW
    return cells - ys * ROW, ys


def as_move(shift: int) -> tuple[int, int]:
    """The (dx, dy) of a difference of two cells."""
    down = (shift + ROW // 2) // ROW
    return shift - down * ROW, down


def box_of(cells: Cells) -> Box:
    xs, ys = coordinates(cells)
    return Box(int(xs.min()), int(ys.min()), int(np.ptp(xs)) + 1, int(np.ptp(ys)) + 1)


def _as_array(cells: Cells) -> NDArray[np.bool_]:
    xs, ys = coordinates(cells)
    xs, ys = xs - xs.min(), ys - ys[0]
    array = np.zeros((ys[-1] + 1, xs.max() + 1), np.bool_)
    array[ys, xs] = True
    return array


def _workspace(cells: Cells) -> Workspace:
    """One step makes at most 9 cells of each."""
    return Workspace.of_size(len(cells) + 1, 9 * len(cells) + 1024)


def _call(
    kernel: Kernel[..., Result], space: Workspace, rule: Rule, cells: Cells, steps: int
) -> Result:
    global _cells_stepped
    _cells_stepped += len(cells) * steps
    run = kernel if _cells_stepped > _MOST_CELLS_UNCOMPILED else kernel.without_compiling
    return run(space, table_of(rule), cells, steps)
