"""Kernels that split cells into objects, and show that the objects will never meet.

A cell is one integer, y·ROW + x, so a move is an addition and sorted cells are in reading order.
Cells that touch start in one *group*. As they are stepped, a newborn cell joins its parents' group.
Groups are merged, by union-find, wherever they touch or together give a cell another state than
they would apart. So every group evolves alone as it does among the others. A group that has its
first shape again after the period is an *object*.

Each step takes time linear in the population, however far apart the cells are. The kernels
also run as plain Python, so that a small pattern does not wait for a compile.
"""

from typing import NamedTuple, Self

import numpy as np

from gridwright.jit import inline, kernel
from gridwright.life.cells.blocks import Integers

ROW = 1 << 32
FARTHEST = 1 << 30
"""No coordinate may be larger, either way."""
END = 1 << 62
"""Follows the last cell of a list."""
SEPARATOR = -1
"""Follows each shape. A shape lists cells as offsets from its first, so none is negative."""
SETTLED, RESTLESS = -1, -2

# The columns of `Workspace.groups` and `Workspace.objects`.
LEFT, TOP, RIGHT, BOTTOM, FIRST, SHIFT, SIZE, PLACE, MATCHED, COLUMNS = range(10)

_CENTRE, _WEST_AND_MIDDLE = 0b000_010_000, 0b011_011_011
_JOINED, _THREE_GROUPS = 1, 2

Table = Integers
"""For each 3×3 square, read as bits from the lowest up, its centre one step later."""


class Workspace(NamedTuple):
    """Scratch arrays. Steps go between rows 0 and 1 of `cells` and `labels`; 2 keeps the start."""

    cells: Integers
    labels: Integers
    parents: Integers
    """The union-find forest of the labels. A group is known by its root."""
    nearby: Integers
    """For one cell: the groups round it, and the neighbourhood that each of them makes."""
    groups: Integers
    objects: Integers
    """For each object, its box over the period, first cell, move in the period and population."""
    shapes: Integers

    @classmethod
    def of_size(cls, cells: int, room: int) -> Self:
        """For fewer than `cells` cells at the start, and fewer than `room` later."""
        lists, tables = (3, room), (cells, COLUMNS)
        shapes = lists, lists, cells, (2, 10), tables, tables, 2 * cells + room
        return cls(*(np.empty(shape, np.int64) for shape in shapes))


@kernel
def separate(space: Workspace, table: Table, cells: Integers, period: int) -> tuple[int, int]:
    """Fill `objects` and `shapes` with the objects whose periods divide the even `period`.

    `cells` is sorted. Gives the number of objects, and a verdict:
    SETTLED, RESTLESS if some cells are in no object, or the steps before two objects may meet.
    """
    count = len(cells)
    _start(space, cells)
    objects = 0
    # A detached spark joins its object's group only when it is born again, so run two periods.
    for lap in range(2):
        later = _run(space, table, count, period)
        if later < 0:
            return 0, RESTLESS
        _compare(space, len(cells), count, later)
        objects, covered = _list_objects(space, cells, lap)
        if covered == len(cells):
            periods = _first_meeting(space.objects, objects)
            return objects, SETTLED if periods == END else periods * period
        count = later
        _copy(space, 0, 2, count)
    return objects, RESTLESS


@kernel
def advance(space: Workspace, table: Table, cells: Integers, steps: int) -> int:
    """Put `cells`, `steps` steps on, in the workspace's row `steps % 2`.

    Gives their number, or -1 if there is no room.
    """
    count = len(cells)
    for index in range(count):
        space.cells[0, index], space.labels[0, index] = cells[index], 0
    space.cells[0, count], space.parents[0] = END, 0
    for step in range(steps):
        if count >= 0:
            count = _step(space, table, step & 1)[0]
    return count


@kernel
def label_components(space: Workspace, cells: Integers) -> None:
    """Give cells that touch the same label, in the workspace's row 0."""
    _start(space, cells)
    _copy(space, 2, 0, len(cells))


@kernel
def first_meeting(objects: Integers, count: int) -> int:
    """For objects that were found separately, given as rows of `Workspace.objects`."""
    return _first_meeting(objects, count)


@inline
def _y_of(cell: int) -> int:
    return (cell + ROW // 2) >> 32


@inline
def _x_of(cell: int) -> int:
    return cell - _y_of(cell) * ROW


@inline
def _first_meeting(objects: Integers, count: int) -> int:
    """The periods until two objects that move differently may share a neighbour, or END."""
    first = END
    for ship in range(count):
        if objects[ship, SHIFT]:
            for other in range(count):
                shift = objects[ship, SHIFT] - objects[other, SHIFT]
                if shift:
                    start, stop = _near(objects, ship, other, LEFT, _x_of(shift))
                    also_start, also_stop = _near(objects, ship, other, TOP, _y_of(shift))
                    start = max(0, start, also_start)
                    if start <= min(stop, also_stop):
                        first = min(first, start)
    return first


@inline
def _near(objects: Integers, one: int, other: int, side: int, speed: int) -> tuple[int, int]:
    """The first and last period in which the boxes are within 2 cells along one axis."""
    least = objects[other, side] - objects[one, side + 2] - 2
    most = objects[other, side + 2] - objects[one, side] + 2
    if speed == 0:
        return (0, END) if least <= 0 <= most else (END, 0)
    if speed < 0:
        least, most, speed = -most, -least, -speed
    return -(-least // speed), most // speed


@inline
def _root(parents: Integers, label: int) -> int:
    while parents[label] != label:
        parents[label] = parents[parents[label]]
        label = parents[label]
    return label


@inline
def _join(parents: Integers, one: int, other: int) -> None:
    one, other = _root(parents, one), _root(parents, other)
    parents[max(one, other)] = min(one, other)


@inline
def _start(space: Workspace, cells: Integers) -> None:
    """Keep `cells` as the start, with those that touch in one group."""
    above = 0
    for index in range(len(cells)):
        cell = space.cells[2, index] = cells[index]
        space.labels[2, index] = space.parents[index] = index
        if index and cells[index - 1] == cell - 1:
            _join(space.parents, index - 1, index)
        while cells[above] < cell - ROW - 1:
            above += 1
        other = above
        while cells[other] <= cell - ROW + 1:
            _join(space.parents, other, index)
            other += 1


@inline
def _copy(space: Workspace, source: int, target: int, count: int) -> None:
    for index in range(count):
        space.cells[target, index] = space.cells[source, index]
        space.labels[target, index] = _root(space.parents, space.labels[source, index])
    space.cells[target, count] = END


@inline
def _run(space: Workspace, table: Table, count: int, period: int) -> int:
    """Run one period into row 0, and find each group's box. Gives the population, or -1.

    Where three groups share a neighbourhood, joining two of them may change the verdict on a cell
    that was already passed. The run is then repeated.
    """
    events, later = _JOINED | _THREE_GROUPS, 0
    while events == _JOINED | _THREE_GROUPS:
        _copy(space, 2, 2, count)
        _copy(space, 2, 0, count)
        for index in range(count):
            label, groups = space.labels[0, index], space.groups
            groups[label, LEFT] = groups[label, TOP] = END
            groups[label, RIGHT] = groups[label, BOTTOM] = -END
        events, later = 0, count
        for step in range(period):
            for index in range(later):
                x, y = _x_of(space.cells[step & 1, index]), _y_of(space.cells[step & 1, index])
                _extend_box(space.groups, space.labels[step & 1, index], x, y)
            later, happened = _step(space, table, step & 1)
            if later < 0:
                return -1
            events |= happened
    for index in range(count):
        label = space.labels[2, index]
        root, groups = _root(space.parents, label), space.groups
        _extend_box(groups, root, groups[label, LEFT], groups[label, TOP])
        _extend_box(groups, root, groups[label, RIGHT], groups[label, BOTTOM])
    return later


@inline
def _extend_box(groups: Integers, label: int, x: int, y: int) -> None:
    groups[label, LEFT] = min(groups[label, LEFT], x)
    groups[label, TOP] = min(groups[label, TOP], y)
    groups[label, RIGHT] = max(groups[label, RIGHT], x)
    groups[label, BOTTOM] = max(groups[label, BOTTOM], y)


@inline
def _step(space: Workspace, table: Table, source: int) -> tuple[int, int]:
    """Step one row of the workspace into the other. Gives the population, or -1, and event flags.

    A 3×3 square slides along the rows, and jumps over blank stretches. `north`, `middle` and
    `south` index the next live cell in each of its three rows. The least and greatest label of each
    column show whether the square holds more than one group.
    """
    cells, labels = space.cells[source], space.labels[source]
    north = middle = south = square = centre = count = events = 0
    west_least = own_least = END
    west_most = own_most = 0
    while square or cells[north] != END:
        centre += 1
        if not square:
            centre = min(cells[north] + ROW, cells[middle], cells[south] - ROW) - 1
        east_least, east_most = END, 0
        if cells[north] == centre + 1 - ROW:
            east_least = east_most = labels[north]
            square, north = square | 1 << 2, north + 1
        if cells[middle] == centre + 1:
            east_least, east_most = min(east_least, labels[middle]), max(east_most, labels[middle])
            square, middle = square | 1 << 5, middle + 1
        if cells[south] == centre + 1 + ROW:
            east_least, east_most = min(east_least, labels[south]), max(east_most, labels[south])
            square, south = square | 1 << 8, south + 1
        label = min(west_least, own_least, east_least)
        if label != max(west_most, own_most, east_most):
            label, happened = _join_at(space, table, labels, square, (north, middle, south))
            events |= happened
        space.cells[1 - source, count], space.labels[1 - source, count] = centre, label
        count += table[square]
        if count == len(cells):
            return -1, events
        square = square >> 1 & _WEST_AND_MIDDLE
        west_least, own_least, west_most, own_most = own_least, east_least, own_most, east_most
    space.cells[1 - source, count] = END
    return count, events


@inline
def _join_at(
    space: Workspace, table: Table, labels: Integers, square: int, ends: tuple[int, int, int]
) -> tuple[int, int]:
    """Join the groups in one square, if they act on each other. Gives its label and the events.

    The live cells of each row of the square are the last ones before that row's index in `ends`.
    """
    nearby, groups = space.nearby, 0
    for row in range(3):
        index = ends[row]
        for bit in range(3 * row + 2, 3 * row - 1, -1):
            if square >> bit & 1:
                index -= 1
                root, group = _root(space.parents, labels[index]), 0
                nearby[0, groups], nearby[1, groups] = root, 0
                while nearby[0, group] != root:
                    group += 1
                nearby[1, group] |= 1 << bit
                groups = max(groups, group + 1)
    label, lives_alone = nearby[0, 0], 0
    for group in range(groups):
        if table[nearby[1, group]]:
            label, lives_alone = nearby[0, group], lives_alone + 1
    events = _THREE_GROUPS if groups > 2 else 0
    if groups > 1 and (square & _CENTRE or lives_alone != table[square]):
        for group in range(groups):
            _join(space.parents, label, nearby[0, group])
        events |= _JOINED
    return label, events


@inline
def _compare(space: Workspace, labels: int, count: int, later: int) -> None:
    """Sort the start by group into row 1, and count the cells of row 0 that repeat their group."""
    groups, parents = space.groups, space.parents
    for label in range(labels):
        groups[label, SIZE] = groups[label, MATCHED] = 0
    for index in range(count):
        groups[_root(parents, space.labels[2, index]), SIZE] += 1
    place = 0
    for label in range(labels):
        place += groups[label, SIZE]
        groups[label, PLACE] = place
    for index in range(count - 1, -1, -1):
        root = _root(parents, space.labels[2, index])
        groups[root, PLACE] -= 1
        space.cells[1, groups[root, PLACE]] = space.cells[2, index]
    for index in range(later):
        root = _root(parents, space.labels[0, index])
        matched = groups[root, MATCHED]
        if 0 <= matched < groups[root, SIZE]:
            shift = space.cells[0, index] - space.cells[1, groups[root, PLACE] + matched]
            if matched == 0 or shift == groups[root, SHIFT]:
                groups[root, SHIFT], groups[root, MATCHED] = shift, matched + 1
                continue
        groups[root, MATCHED] = -1


@inline
def _list_objects(space: Workspace, cells: Integers, lap: int) -> tuple[int, int]:
    """List the groups that repeat, as they were `lap` periods earlier, if they were in `cells`.

    Gives their number and their population.
    """
    groups, objects = space.groups, space.objects
    count = covered = 0
    for label in range(len(cells)):
        size, place = groups[label, SIZE], groups[label, PLACE]
        if not size or groups[label, MATCHED] != size:
            continue
        back, first, known = lap * groups[label, SHIFT], space.cells[1, place], True
        for index in range(size):
            cell = space.cells[1, place + index]
            space.shapes[covered + count + index] = cell - first
            known = known and (lap == 0 or _contains(cells, cell - back))
        if known and covered + size <= len(cells):
            space.shapes[covered + count + size] = SEPARATOR
            for side in range(4):
                objects[count, side] = groups[label, side] - (
                    _y_of(back) if side & 1 else _x_of(back)
                )
            objects[count, FIRST], objects[count, SHIFT] = first - back, groups[label, SHIFT]
            objects[count, SIZE] = size
            count, covered = count + 1, covered + size
    return count, covered


@inline
def _contains(cells: Integers, cell: int) -> bool:
    low, high = 0, len(cells) - 1
    while low < high:
        half = (low + high) >> 1
        if cells[half] < cell:
            low = half + 1
        else:
            high = half
    return bool(cells[low] == cell)
