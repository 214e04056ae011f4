"""A bounded dish cut into tiles."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.life.cells.blocks import bits_set
from gridwright.life.cells.rows import Rows
from gridwright.life.cells.snapshot import Snapshot, as_bytes, as_rows
from gridwright.life.engines.protocol import Engine, Job
from gridwright.life.engines.tiles import layout, passes
from gridwright.life.engines.tiles.layout import DIRECTIONS, HEIGHT, NOWHERE, REACH, WIDTH
from gridwright.life.engines.tiles.store import TILE_BYTES, Store, require_memory
from gridwright.life.rule import Rule
from gridwright.life.topology import Grid, dish_box

Packed = NDArray[np.uint8]
"""Rows of cells, eight to a byte, with the leftmost in the lowest bit."""


class TiledDish(Engine):
    """Tiles at opposite edges of a torus are neighbours. Tested against the plain oracle."""

    FIRST_MARK = 256 * REACH  # Shorter runs do not repay a third copy of the dish.

    @staticmethod
    def runs(rule: Rule, grid: Grid | None) -> bool:
        return grid is not None

    def __init__(self, cells: Snapshot, job: Job) -> None:
        """The tiles and their marked copy must fit into the memory."""
        assert job.grid
        self._asked = grid = job.grid
        packed = as_bytes(as_rows(cells, dish_box(grid)))
        if grid.edge == "wrap" and min(grid.width, grid.height) < REACH:
            packed, grid = _repeated(packed, grid)
        self._grid = grid
        self._lefts, self._tops = _cuts(grid.width, WIDTH), _cuts(grid.height, HEIGHT)
        self._runs_across, self._runs_down = _runs(self._lefts), _runs(self._tops)
        self._tiles = 1 + (len(self._lefts) - 1) * (len(self._tops) - 1)
        require_memory(self.nbytes, job.memory)
        self._store = Store(self._tiles, job.rule, job.threads)
        self._stride = self._since_mark = 0
        self._link()
        self._store.wake(self._tiles)
        for in_rows, in_tiles in self._matching_views(packed):
            in_tiles[...] = in_rows

    def run(self, steps: int) -> int:
        store, stride = self._store, min(steps, REACH)
        if stride != self._stride:
            store.wake(self._tiles)
            self._stride = stride
        done, status = store.run(steps)
        self._since_mark += done
        if status in (passes.ASLEEP, passes.REPEATED) and not self.period:
            self.period = stride if status == passes.ASLEEP else self._since_mark
            store.sheet = store.sheet._replace(saved=store.cells[:0].copy())
        return done

    def snapshot(self) -> Rows:
        rows = np.empty((self._grid.height, math.ceil(self._grid.width / 8)), np.uint8)
        for in_rows, in_tiles in self._matching_views(rows):
            in_rows[...] = in_tiles
        if self._grid != self._asked:
            cells = np.unpackbits(rows, axis=1, count=self._asked.width, bitorder="little")
            rows = np.packbits(cells[: self._asked.height], axis=1, bitorder="little")
        return Rows(dish_box(self._asked), rows.reshape(-1).data)

    @property
    def population(self) -> int:
        if self._grid != self._asked:
            return super().population
        return bits_set(self._store.cells.reshape(-1))

    @property
    def nbytes(self) -> int:
        return self._tiles * (TILE_BYTES + 8 * HEIGHT)

    def mark(self) -> None:
        store, self._since_mark = self._store, 0
        if len(store.sheet.saved):
            store.sheet.saved[:] = store.cells
        else:
            store.sheet = store.sheet._replace(saved=store.cells.copy())

    def _matching_views(self, rows: Packed) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
        """Views of the same cells in `rows` and in the tiles. An element is one row of one tile."""
        tiles = self._store.cells[1:].view(np.uint8).reshape(len(self._tops) - 1, -1, HEIGHT, 8)
        for down, cell_rows, height in self._runs_down:
            for across, columns, width in self._runs_across:
                size = math.ceil(width / 8)
                in_tiles = tiles[down, across, :height, 1 : 1 + size].view(f"V{size}")[..., 0]
                in_rows = rows[cell_rows, columns.start // 8 : math.ceil(columns.stop / 8)]
                in_rows = in_rows.view(f"V{size}").reshape(len(in_tiles), height, -1)
                yield in_rows.swapaxes(1, 2), in_tiles

    def _link(self) -> None:
        widths, heights = np.diff(self._lefts), np.diff(self._tops)[:, np.newaxis]
        down, across = len(heights), len(widths)
        links = self._store.sheet.links[1:].reshape(down, across, -1)
        numbers = np.arange(1, 1 + down * across, dtype=np.int32).reshape(down, across)
        if self._grid.edge == "wrap":
            numbers = np.pad(numbers, 1, mode="wrap")
        else:
            numbers = np.pad(numbers, 1, constant_values=NOWHERE)
        walls = np.zeros((down, across), np.int32)
        for direction in range(DIRECTIONS):
            row, column = divmod(direction, 3)
            links[..., direction] = others = numbers[row : row + down, column : column + across]
            walls[others == NOWHERE] |= 1 << direction
        links[..., layout.WALLS] = walls
        links[..., layout.OWN_WIDTH] = widths
        links[..., layout.OWN_HEIGHT] = heights
        links[..., layout.WEST_WIDTH] = np.roll(widths, 1)
        links[..., layout.NORTH_HEIGHT] = np.roll(heights, 1)


def _cuts(length: int, tile: int) -> NDArray[np.int64]:
    """The tiles' boundaries, on whole bytes. No tile is thinner than its neighbour's halo."""
    cuts = np.append(np.arange(0, length, tile), length)
    if len(cuts) > 2 and cuts[-1] - cuts[-2] < REACH:
        cuts[-2] -= REACH
    return cuts


def _repeated(rows: Packed, grid: Grid) -> tuple[Packed, Grid]:
    """Copies of a torus that is thinner than a halo, joined into one that evolves alike."""
    cells = np.unpackbits(rows, axis=1, count=grid.width, bitorder="little")
    cells = np.tile(cells, (math.ceil(REACH / grid.height), math.ceil(REACH / grid.width)))
    height, width = cells.shape
    return np.packbits(cells, axis=1, bitorder="little"), Grid("wrap", width, height)


def _runs(cuts: NDArray[np.int64]) -> list[tuple[slice, slice, int]]:
    """Runs of tiles of one size, at most three: the tiles, the cells that they span, the size."""
    runs, first = [], 0
    for size, same in groupby(np.diff(cuts).tolist()):
        stop = first + len(list(same))
        runs.append((slice(first, stop), slice(int(cuts[first]), int(cuts[stop])), size))
        first = stop
    return runs
