"""The plane for soups and other small patterns, and the kernels' helpers that step it.

A soup burns in a few small patches, on which the general engines' tiles would be mostly blank.
Here a tile is 24×24 cells, and a *pass* takes it 4 steps on. The plane is a fixed square, stored
twice, for now and later. It is cut into vertical strips in which each row is a 32-bit word, so
a tile's neighbours lie at fixed distances. A tile that has not changed in a pass sleeps.
"""

import mmap
from functools import lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gridwright.jit import inline, pointer, popcount, trailing_zeros
from gridwright.jit.cache import generated
from gridwright.jit.instructions import call
from gridwright.jit.objects import MachineCode
from gridwright.life.cells.blocks import Integers, Words
from gridwright.life.rule import Rule

TILE, HALO = 24, 4
SIDE = 509
"""Tiles along the plane. A prime keeps the strips from competing for the same cache lines."""
STRIP = SIDE * TILE
MOST_PASSES, MOST_CELLS, MOST_AWAKE = 8192, 1 << 14, 1 << 10
MOST_BLOCKS, WIDEST = MOST_AWAKE // 4, 128

_START = SIDE // 2 * TILE + HALO  # A soup of 16×16 here cannot leave its tile in the first pass.


class Plane(NamedTuple):
    """Tile t has rows [t·TILE, (t + 1)·TILE) of each copy."""

    rows: NDArray[np.uint32]
    clock: Integers
    """The passes made, in all soups."""
    woken: Integers
    """For each tile, the clock when it was last woken."""
    populations: NDArray[np.int16]
    """One more than each tile's population, or 0 if this soup has not used it."""
    awake: NDArray[np.int32]
    """The tiles to step in even passes, and in odd ones."""
    used: NDArray[np.int32]
    occupied: Integers
    history: Integers
    """The population after each pass."""
    cells: Integers

    @classmethod
    def blank(cls) -> Self:
        # NumPy would ask for huge pages, and so make real all that is never touched.
        memory = mmap.mmap(-1, 2 * SIDE * STRIP * 4, access=mmap.ACCESS_COPY)
        rows = np.frombuffer(memory, np.uint32).reshape(2, -1)
        return cls(
            rows=rows,
            clock=np.zeros(1, np.int64),
            woken=np.zeros(SIDE**2, np.int64),
            populations=np.zeros(SIDE**2, np.int16),
            awake=np.empty((2, 9 * MOST_AWAKE + 1), np.int32),
            used=np.empty(SIDE**2 + 1, np.int32),
            occupied=np.empty(MOST_CELLS, np.int64),
            history=np.empty(MOST_PASSES + 1, np.int64),
            cells=np.empty(MOST_CELLS, np.int64),
        )


@lru_cache(maxsize=64)
def stepper(rule: Rule) -> MachineCode:
    return generated(_step_soup_tile, rule.table)


def _step_soup_tile(processor: Any, table: int) -> Any:
    from gridwright.life.engines.soups.stepper import step_function

    return step_function(Rule.from_table(table), processor)


@inline
def sow(plane: Plane, columns: Integers, rows: Integers, blocks: Words) -> int:
    """Lay blocks on the blank plane. Gives the number of tiles that are then awake and used.

    There may be MOST_BLOCKS, in columns and rows from 0 up to WIDEST.
    """
    count = plane.history[0] = 0
    for block in range(len(blocks)):
        bits = np.int64(blocks[block])
        left, top = _START + 8 * columns[block], _START + 8 * rows[block]
        for strip in range((left - HALO) // TILE, (left + 7 + HALO) // TILE + 1):
            for band in range((top - HALO) // TILE, (top + 7 + HALO) // TILE + 1):
                tile = strip * SIDE + band
                if not plane.populations[tile]:
                    plane.awake[1, count] = plane.used[count] = tile
                    plane.populations[tile] = 1
                    count += 1
        for y in range(top, top + 8):
            line = (bits >> 8 * (y - top) & 255) << left % TILE
            for strip in range(left // TILE, left // TILE + 2):
                row, line = line & (1 << TILE) - 1, line >> TILE
                plane.rows[0, strip * STRIP + y] |= row << HALO
                plane.populations[strip * SIDE + y // TILE] += popcount(row)
        plane.history[0] += popcount(bits)
    return count


@inline
def run_pass(plane: Plane, stepper: int, age: int, awake: int, used: int) -> tuple[int, int]:
    """Take the plane to `age` passes. Gives the numbers of tiles then awake and used.

    At the plane's edge, more are said to be awake than may be.
    """
    now, later = plane.rows[1 - (age & 1)], plane.rows[age & 1]
    tiles, next_tiles = plane.awake[age & 1], plane.awake[1 - (age & 1)]
    population, count = plane.history[age - 1], 0
    clock = plane.clock[0] = plane.clock[0] + 1
    for index in range(awake):
        tile = tiles[index]
        if not plane.populations[np.uint32(tile)]:
            if not (0 < tile % SIDE < SIDE - 1 and 0 < tile // SIDE < SIDE - 1):
                return MOST_AWAKE + 1, used
            plane.used[used], plane.populations[tile] = tile, 1
            used += 1
        target = later.ctypes.data + np.uint64(4 * TILE * tile)
        directions = call(stepper, now.ctypes.data + np.uint64(4 * TILE * tile), target)
        alive, words = 1, pointer(np.int64(target), np.int64)
        for word in range(TILE // 2):
            alive += popcount(words[word])
        population += alive - plane.populations[np.uint32(tile)]
        plane.populations[np.uint32(tile)] = alive
        for direction in range(9):  # Without branches, which would be unpredictable.
            other = np.uint32(tile + (direction % 3 - 1) * SIDE + direction // 3 - 1)
            wakes = directions >> direction & (plane.woken[other] != clock)
            next_tiles[np.uint32(count)] = other
            count += wakes
            plane.woken[other] = max(plane.woken[other], wakes * clock)
    plane.history[age] = population
    return count, used


@inline
def list_cells(plane: Plane, copy: int, used: int, pitch: int) -> int:
    """Fill `cells` with y·`pitch` + x for each, in reading order, and give their number."""
    occupied, tiles = plane.occupied, 0
    for index in range(used):
        tile = plane.used[index]
        if plane.populations[tile] > 1:
            place, key = tiles, tile % SIDE * SIDE + tile // SIDE
            while place and occupied[place - 1] > key:
                occupied[place] = occupied[place - 1]
                place -= 1
            occupied[place] = key
            tiles += 1
    count = start = 0
    while start < tiles:
        band, stop = occupied[start] // SIDE, start
        while stop < tiles and occupied[stop] // SIDE == band:
            stop += 1
        for y in range(band * TILE, (band + 1) * TILE):
            for index in range(start, stop):
                strip = occupied[index] - band * SIDE
                row = np.int64(plane.rows[copy, strip * STRIP + y])
                while row:
                    plane.cells[count] = y * pitch + strip * TILE + trailing_zeros(row)
                    count, row = count + 1, row & row - 1
        start = stop
    return count


@inline
def clear(plane: Plane, used: int) -> None:
    for index in range(used):
        tile = plane.used[index]
        plane.populations[tile] = 0
        for copy in range(2):
            plane.rows[copy, tile * TILE : (tile + 1) * TILE] = 0
