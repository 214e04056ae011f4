"""The open plane as tiles, which are added as the pattern reaches them."""

import numpy as np
from numpy.typing import NDArray

from gridwright.jit import kernel
from gridwright.life.cells.blocks import Blocks, Integers
from gridwright.life.cells.quadtree import MAX_BLOCKS, Tree
from gridwright.life.cells.snapshot import Snapshot, as_tree
from gridwright.life.engines.protocol import Engine, Job, NoRoom
from gridwright.life.engines.tiles import passes
from gridwright.life.engines.tiles.layout import HEIGHT, MARGIN, NOWHERE, REACH, RIM, WIDTH, WORDS
from gridwright.life.engines.tiles.passes import COLUMN_OF_KEYS
from gridwright.life.engines.tiles.store import TILE_BYTES, Store, require_memory
from gridwright.life.engines.tiles.striding import block_at, tiles_of_blocks
from gridwright.life.rule import Rule
from gridwright.life.topology import Grid

MAX_BLOCK = 1 << 30
"""The columns and rows of the blocks that a plane starts from must be nearer to 0 than this."""

_ACROSS, _DOWN = WIDTH // 8, HEIGHT // 8
_FARTHEST_TILE = COLUMN_OF_KEYS // 4
# Beside the engine's share: the key, the hash table, and the cells while they are laid out anew.
_PLANE_TILE_BYTES = TILE_BYTES + 40 + 8 * WORDS
_BYTES_TO_LAY_A_BLOCK = 100
_SPARE_TILES, _FEW_TILES = 1024, 32
_FIRST_SLICE = 8 * REACH
_SHORT_LIST = 1 << 16  # Blocks. The room for a longer list is given away, not copied.


class TiledPlane(Engine):
    """Tested against the plain oracle."""

    @staticmethod
    def runs(rule: Rule, grid: Grid | None) -> bool:
        return grid is None

    def __init__(self, cells: Snapshot, job: Job) -> None:
        self._rule, self._threads, self._memory = job.rule, job.threads, job.memory
        blocks = cells if isinstance(cells, Blocks) else _expanded(as_tree(cells), job.memory)
        self._latest = self._stride = 0  # The steps of the latest slice, and of its passes.
        self._origin = blocks.x, blocks.y
        self._stale = False  # Whether the tiles must be laid out anew before the next pass.
        xs, ys = blocks.columns // _ACROSS, blocks.rows // _DOWN
        key_of_block = xs * COLUMN_OF_KEYS + ys
        keys = _distinct(key_of_block)
        require_memory(len(keys) * _PLANE_TILE_BYTES, job.memory)
        tiles = np.searchsorted(keys, key_of_block)
        places = tiles, blocks.rows - ys * _DOWN, blocks.columns - xs * _ACROSS
        self._lay_out(keys, tiles_of_blocks(len(keys), places, blocks.bits))

    @property
    def awake(self) -> int:
        """About how many tiles the next pass will step. If 0, `run` takes any steps at once."""
        return self._store.awake

    @property
    def tiles(self) -> int:
        """How many tiles there are, awake or asleep."""
        return len(self._store.cells) - 1

    @property
    def nbytes(self) -> int:
        """The memory that is held for tiles."""
        return len(self._store.sheet.keys) * _PLANE_TILE_BYTES

    def run(self, steps: int) -> int:
        if self._stale:
            self._lay_out(*self._occupied())
        store, stride = self._store, min(steps, REACH)
        if stride != self._stride:
            store.wake(len(store.cells))
            self._stride = stride
        if steps > _FIRST_SLICE and store.awake:  # Short at first, so a trial learns the speed.
            steps = min(steps, max(_FIRST_SLICE, REACH * self._latest))
        self._latest, status = store.run(steps)
        self._stale = status == passes.FULL
        return self._latest

    def snapshot(self) -> Blocks:
        count, occupied = self._list_blocks()
        if count > len(self._listed):
            self._make_list(count + count // 4)
            count, occupied = self._list_blocks()
        # Spaceships leave empty tiles behind, which every snapshot would have to read.
        self._stale |= self._store.sheet.state.item(passes.TILES) > 4 * occupied + _FEW_TILES
        listed = self._listed[:count]
        if count > _SHORT_LIST:
            self._make_list(0)
        else:
            listed = listed.copy()
        return Blocks(listed[:, 0], listed[:, 1], listed[:, 2].view(np.uint64), *self._origin)

    def _make_list(self, length: int) -> None:
        sheet = self._store.sheet
        self._listed = listed = np.empty((length, 3), np.int64)
        cells = sheet.cells.view(np.int64)
        self._list_blocks = _list_blocks.bind(sheet.state, cells, sheet.keys, listed)

    def _occupied(self) -> tuple[NDArray[np.int64], NDArray[np.uint64]]:
        tiles = np.flatnonzero(self._store.cells.any(axis=1))
        return self._store.sheet.keys[tiles], self._store.cells[tiles]

    def _lay_out(self, keys: NDArray[np.int64], cells: NDArray[np.uint64]) -> None:
        """Start afresh with the tiles that live cells can reach, and room for as many again.

        This also frees the empty tiles that spaceships leave behind, and puts the rest in order
        down the columns, so that they make stacks and neighbours are near in memory.
        """
        needed = _within_reach(keys, cells)
        if len(needed) and np.abs(_places(needed)).max() > _FARTHEST_TILE:
            raise NoRoom("the pattern has spread too far to be run step by step")
        tiles = 1 + len(needed)
        capacity = 2 * tiles + _SPARE_TILES
        if self._memory is not None:
            require_memory((tiles + tiles // 8) * _PLANE_TILE_BYTES, self._memory)
            capacity = min(capacity, self._memory // _PLANE_TILE_BYTES)
        self._store = store = Store(capacity, self._rule, self._threads)
        store.sheet = sheet = store.sheet._replace(
            keys=np.zeros(capacity, np.int64),
            table=np.full(2 << capacity.bit_length(), NOWHERE, np.int32),
            requests=np.zeros(capacity, np.int64),
        )
        sheet.keys[1:tiles] = needed
        passes.link_tiles(sheet.keys, sheet.table, sheet.links, 1, tiles)
        store.wake(tiles)
        store.cells[1 + np.searchsorted(needed, keys)] = cells
        self._stale, self._stride = False, 0
        self._make_list(0)


def _expanded(tree: Tree, memory: int | None) -> Blocks:
    compact = not tree.box or max(tree.box[2:]) < 2 * MAX_BLOCK
    most = min(MAX_BLOCKS, memory // _BYTES_TO_LAY_A_BLOCK) if memory else MAX_BLOCKS
    if not compact or tree.block_count > most:
        raise NoRoom("the pattern is too large to run step by step in the memory allowed")
    return tree.trimmed().to_blocks()


@kernel
def _list_blocks(
    state: Integers, cells: Integers, keys: Integers, listed: Integers
) -> tuple[int, int]:
    """List each occupied block's column, row and bits while there is room.

    Gives the numbers of occupied blocks and tiles.
    """
    count = occupied = 0
    for tile in range(1, state[passes.TILES]):
        words, before = cells[state[passes.NOW], tile], count
        x = (keys[tile] + COLUMN_OF_KEYS // 2) // COLUMN_OF_KEYS
        y = keys[tile] - x * COLUMN_OF_KEYS
        for down in range(_DOWN):
            band = 0
            for line in range(8):
                band |= words[8 * down + line] | words[HEIGHT + 8 * down + line]
            for across in range(_ACROSS if band else 0):
                shift = MARGIN + 4 * across
                if not band >> shift & 15:
                    continue
                if count < len(listed):
                    listed[count, 0], listed[count, 1] = x * _ACROSS + across, y * _DOWN + down
                    listed[count, 2] = block_at(words, 8 * down, shift)
                count += 1
        occupied += count > before
    return count, occupied


def _distinct(keys: Integers) -> Integers:
    """In order. `np.unique` would import NumPy's masked arrays, which outlasts a small run."""
    keys = np.sort(keys)
    return np.concatenate([keys[:1], keys[1:][keys[1:] != keys[:-1]]])


def _places(keys: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The column and the row of each tile."""
    xs = (keys + COLUMN_OF_KEYS // 2) // COLUMN_OF_KEYS
    return xs, keys - xs * COLUMN_OF_KEYS


def _within_reach(keys: NDArray[np.int64], cells: NDArray[np.uint64]) -> NDArray[np.int64]:
    """The sorted keys of every tile that has one of these live cells within its reach."""
    rows = cells[:, :HEIGHT] | cells[:, HEIGHT:]
    bands = {-1: rows[:, :REACH], 0: rows, 1: rows[:, -REACH:]}
    sides = {-1: RIM << MARGIN, 0: (1 << 64) - 1, 1: RIM << WIDTH // 2}
    reached = []
    for down, band in bands.items():
        columns = np.bitwise_or.reduce(band, axis=1)
        for across, side in sides.items():
            reached.append(keys[columns & np.uint64(side) != 0] + across * COLUMN_OF_KEYS + down)
    return _distinct(np.concatenate(reached))
