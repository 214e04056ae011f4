"""A patch stepped by one call of a kernel, which keeps nothing.

The blocks are laid on a blank square. A step visits each occupied block, and each neighbour whose
side one of its cells touches. The rule is an argument, so all B/S rules share the machine code.
Tested against the plain oracle.
"""

import threading
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gridwright.jit import inline, kernel, popcount, trailing_zeros
from gridwright.life.cells.blocks import FIRST_COLUMN, Integers
from gridwright.life.cells.patch import RECORD_BYTES, Patch, SteppedPatch
from gridwright.life.rule import Rule

MOST_BLOCKS = 1024

_SIDE = 509  # Blocks. A prime keeps the rows from competing for the same cache lines.
_WEST, _EAST, _NORTH, _SOUTH = FIRST_COLUMN, ~(127 * FIRST_COLUMN), 255, -1 << 56  # Signed words.

_own = threading.local()


def advance(patch: Patch, rule: Rule, steps: int, work: int) -> tuple[Patch, int] | None:
    """The cells after at most `steps` steps, and the steps taken; None if none can be.

    The run ends early once it has stepped `work` occupied blocks, has more than `MOST_BLOCKS` of
    them, or might outgrow the square.
    """
    totals, records = _totals(rule), patch.records()
    if not totals or not 0 < len(records) <= MOST_BLOCKS * RECORD_BYTES:
        return None
    if not hasattr(_own, "scratch"):
        _own.scratch = _scratch()
    arguments, room, run = _own.scratch
    room[: len(records)] = records
    arguments[0], arguments[1], arguments[2] = len(records) // RECORD_BYTES, steps, work
    arguments[3], arguments[4] = totals
    count, population, done = run()
    if not done:
        return None
    return SteppedPatch(room[: count * RECORD_BYTES].tobytes(), population), done


def _scratch() -> tuple[memoryview, memoryview, Callable[[], tuple[int, int, int]]]:
    """A bound call is far quicker than a new one, so its numbers are passed in an array."""
    most = 5 * MOST_BLOCKS + 1
    arguments, records = np.zeros(5, np.int64), np.empty((most, 3), np.int64)
    places, bits = np.empty(most, np.uint32), np.empty(most, np.int64)
    square, listed = np.zeros(_SIDE**2, np.int64), np.zeros(_SIDE**2, np.uint8)
    run = _run.bind(arguments, records, places, bits, square, listed)
    return arguments.data, records.data.cast("B"), run


@lru_cache(maxsize=64)
def _totals(rule: Rule) -> tuple[int, int] | None:
    """For a dead cell and a live one, bit n is set if it lives on when n of the nine cells live.

    None if the rule has letters, or B0 or B1, under which a cell is born in a block not visited.
    """
    if not rule.is_totalistic or rule.birth & {0, 1}:
        return None
    birth, survival = (sum(1 << int(count) for count in counts) for counts in rule)
    return birth, survival << 1


@kernel
def _run(
    arguments: Integers,
    records: Integers,
    places: NDArray[np.uint32],
    bits: Integers,
    square: Integers,
    listed: NDArray[np.uint8],
) -> tuple[int, int, int]:
    """Step the `records`. Gives their new number, the population and the steps taken.

    `square` and `listed` are left blank. The first `count` of `places` and `bits` are the occupied
    blocks; the loops have no branch that depends on cells, as it could not be predicted.
    """
    count, steps, work = arguments[0], arguments[1], arguments[2]
    birth, survival = arguments[3], arguments[4]
    left = right = records[0, 0]
    top = bottom = records[0, 1]
    for index in range(count):
        left, right = min(left, records[index, 0]), max(right, records[index, 0])
        top, bottom = min(top, records[index, 1]), max(bottom, records[index, 1])
    margin = (_SIDE - 1 - max(right - left, bottom - top)) // 2
    if margin < 2:
        return 0, 0, 0
    left, top = left - margin, top - margin
    for index in range(count):
        places[index] = (records[index, 1] - top) * _SIDE + records[index, 0] - left
        square[places[index]] = bits[index] = records[index, 2]
        listed[places[index]] = 1

    done = 0
    while done < min(steps, 8 * (margin - 1)) and work > 0 and 0 < count <= MOST_BLOCKS:
        visited = count
        for index in range(count):
            place, own = places[index], bits[index]
            for offset, side in (-_SIDE, _NORTH), (-1, _WEST), (1, _EAST), (_SIDE, _SOUTH):
                other = places[np.uint32(visited)] = np.uint32(place + offset)
                new = (own & side != 0) & (listed[other] == 0)
                listed[other] |= new
                visited += new
        for index in range(visited):
            bits[index] = _stepped(square, places[index], birth, survival)
        work, done, count = work - count, done + 1, 0
        for index in range(visited):
            place, own = places[index], bits[index]
            square[place], listed[place] = own, own != 0
            places[np.uint32(count)], bits[np.uint32(count)] = place, own
            count += own != 0

    population = 0
    for index in range(count):
        place = places[index]
        square[place] = listed[place] = 0
        row = np.int64(place // np.uint32(_SIDE))
        records[index, 0], records[index, 1] = left + place - row * _SIDE, top + row
        records[index, 2] = bits[index]
        population += popcount(bits[index])
    return count, population, done if count else steps


@inline
def _stepped(square: Integers, place: int, birth: int, survival: int) -> int:
    """The block at `place`, a step later. The nine cells are added up in binary, 64 at once."""
    west_ones, west_twos = _column_sums(square, place - 1)
    ones, twos = _column_sums(square, place)
    east_ones, east_twos = _column_sums(square, place + 1)
    ones, carry = _row_sums(west_ones, ones, east_ones)
    twos, fours = _row_sums(west_twos, twos, east_twos)
    twos, carry = twos ^ carry, twos & carry
    fours, eights = fours ^ carry, fours & carry
    alive, later, totals = _at(square, place), 0, birth | survival
    while totals:
        total, totals = trailing_zeros(totals), totals & totals - 1
        other = ones ^ _spread(total, 0) | twos ^ _spread(total, 1) | fours ^ _spread(total, 2)
        other |= eights ^ _spread(total, 3)
        later |= ~other & (alive & _spread(survival, total) | ~alive & _spread(birth, total))
    return later


@inline
def _column_sums(square: Integers, place: int) -> tuple[int, int]:
    north, own, south = _at(square, place - _SIDE), _at(square, place), _at(square, place + _SIDE)
    return _full_add(own << 8 | north >> 56 & _NORTH, own, own >> 8 & ~_SOUTH | south << 56)


@inline
def _row_sums(west: int, own: int, east: int) -> tuple[int, int]:
    left, right = own << 1 & ~_WEST | west >> 7 & _WEST, own >> 1 & ~_EAST | east << 7 & _EAST
    return _full_add(left, own, right)


@inline
def _full_add(a: int, b: int, c: int) -> tuple[int, int]:
    return a ^ b ^ c, a & b | (a ^ b) & c


@inline
def _at(square: Integers, place: int) -> int:
    """An unsigned index needs no test for counting from the end."""
    return square[np.uint32(place)]  # type: ignore[no-any-return]


@inline
def _spread(number: int, bit: int) -> int:
    """That bit of the number, in every place of a word."""
    return -(number >> bit & 1)
