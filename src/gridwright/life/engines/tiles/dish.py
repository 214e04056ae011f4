"""A bounded dish cut into tiles."""

import math

import numpy as np
from numpy.typing import NDArray

from gridwright.life.cells.blocks import bits_set
from gridwright.life.cells.rows import Rows
from gridwright.life.cells.snapshot import Snapshot, as_bytes, as_rows
from gridwright.life.engines.protocol import Engine, Job
from gridwright.life.engines.tiles import layout, passes
from gridwright.life.engines.tiles.layout import DIRECTIONS, HEIGHT, NOWHERE, REACH, WIDTH, WORDS
from gridwright.life.engines.tiles.store import TILE_BYTES, Store, require_memory
from gridwright.life.engines.tiles.striding import OVERRUN, copy_dish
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
        self._tiles = 1 + (len(self._lefts) - 1) * (len(self._tops) - 1)
        require_memory(self.nbytes, job.memory)
        self._store = Store(self._tiles, job.rule, job.threads)
        self._stride = self._since_mark = 0
        self._link()
        self._store.wake(self._tiles)
        rows = np.concatenate([packed.reshape(-1), np.zeros(OVERRUN, np.uint8)])
        copy_dish(rows, self._store.cells, self._lefts, self._tops, inward=True)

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
        height = self._grid.height
        data = np.empty(height * math.ceil(self._grid.width / 8) + OVERRUN, np.uint8)
        copy_dish(data, self._store.cells, self._lefts, self._tops, inward=False)
        rows = data[:-OVERRUN].reshape(height, -1)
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
        return self._tiles * (TILE_BYTES + 8 * WORDS)

    def mark(self) -> None:
        store, self._since_mark = self._store, 0
        if len(store.sheet.saved):
            store.sheet.saved[:] = store.cells
        else:
            store.sheet = store.sheet._replace(saved=store.cells.copy())

    def _link(self) -> None:
        widths, heights = np.diff(self._lefts), np.diff(self._tops)[:, np.newaxis]
        down, across = len(heights), len(widths)
        links = self._store.sheet.links[1:].reshape(across, down, -1).swapaxes(0, 1)
        numbers = np.arange(1, 1 + down * across, dtype=np.int32).reshape(across, down).T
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
