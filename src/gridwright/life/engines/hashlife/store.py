"""The memory that HashLife works in: it grows up to a limit, and is then collected."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from gridwright.life.cells.blocks import Words
from gridwright.life.cells.hashcons import Nodes
from gridwright.life.engines.hashlife import table
from gridwright.life.engines.hashlife.leaves import LEAF_WORDS
from gridwright.life.engines.hashlife.recursion import (
    COUNT,
    DONE,
    END,
    FRAME,
    MOST_ADDED,
    MOST_KEY_BYTES,
    MOST_STACKED,
    NEXT,
    WANTED,
)
from gridwright.life.engines.hashlife.table import (
    DEPTH,
    LEAF_BYTES,
    LEAF_COUNT,
    NODE,
    NODE_BYTES,
    NODE_COUNT,
    RESULT,
)
from gridwright.life.engines.protocol import NoRoom

_ARENA_BYTES_PER_SLOT = 32
_FULLEST_TABLE = 0.7
_FIRST_ARENA = 1 << 21
_LARGEST_ARENA = 1 << 35  # Squares and slots must be counted in 31 bits.
_ARENA_SHARE = 0.6  # Of the limit. The table takes a quarter as much, and a collection the rest.
_SLICE = 1 << 20  # Squares that are marked, moved or rehashed between two pauses.
# A larger batch overlaps more waits, but crowds the nearest cache. Set on the six benchmarks.
_LARGEST_BATCH = 64
_BYTES_FOR_EACH_IN_A_BATCH = 1 << 20  # A collection must keep every batch, with all its parts.


class Store:
    """Squares, their hash table and the recursion's stack, within `memory` bytes.

    Growing and collecting take time linear in the size, and call `pause` as they go. A collection
    renames squares, and keeps only what the stack leads to.
    """

    def __init__(self, memory: int, pause: Callable[[], None]) -> None:
        self._memory, self._pause = memory, pause
        self._largest = min(int(memory * _ARENA_SHARE), _LARGEST_ARENA)
        self.counters = np.zeros(table.COUNTERS, np.int64)
        self.address: int = self.counters.ctypes.data
        self.collections = 0
        self._batch = min(_LARGEST_BATCH, 1 + memory // _BYTES_FOR_EACH_IN_A_BATCH)
        self._keys = np.zeros(MOST_KEY_BYTES * self._batch, np.uint8)
        self._codes = np.zeros(max(MOST_ADDED * self._batch, table.REHASHED_AT_ONCE), np.int64)
        self.counters[[table.KEYS, table.CODES]] = self._keys.ctypes.data, self._codes.ctypes.data
        self.counters[table.BATCH] = self._batch
        self._reserve(64)
        self._allocate(self._size_for(0))

    @property
    def nodes(self) -> Nodes:
        """The nodes in use, the empty one first."""
        count = 1 + self.counters[NODE_COUNT]
        return self._arena.view(np.int32)[: count * NODE].reshape(count, NODE)

    @property
    def leaves(self) -> Words:
        """The leaves in use, the empty one first: leaf -n is row n."""
        rows = self._arena.reshape(-1, LEAF_WORDS)[::-1]
        return rows[: 1 + self.counters[LEAF_COUNT]]

    @property
    def nbytes(self) -> int:
        return self._arena.nbytes + self._table.nbytes

    @property
    def root(self) -> int:
        """It lies at the foot of the stack, where a collection finds and renames it."""
        return int(self._stack[0])

    def start_from(self, root: int, level: int, pace: int) -> None:
        """Make `root` the only batch."""
        if level > len(self._frames):
            self._reserve(2 * level)
        self._stack[0], self.counters[DEPTH], self._frames[0] = root, 0, 0
        self._frames[0, COUNT] = self._frames[0, END] = 1
        self._frames[0, WANTED] = pace

    def _reserve(self, levels: int) -> None:
        self._frames = np.zeros((levels, FRAME), np.int64)
        self._stack = np.empty(levels * MOST_STACKED * self._batch, np.int32)
        self.counters[table.FRAMES] = self._frames.ctypes.data
        self.counters[table.STACK] = self._stack.ctypes.data

    def fill(self, leaves: Words, quarters: Nodes) -> None:
        """Start from these distinct leaves and nodes, the empty ones first."""
        self.counters[[LEAF_COUNT, NODE_COUNT]] = len(leaves) - 1, len(quarters) - 1
        self._allocate(self._size_for(2 * (leaves.nbytes + NODE_BYTES * len(quarters))))
        if self._fullness() > 0.9:
            raise self._out_of_memory()
        self.leaves[:], self.nodes[:, :4] = leaves, quarters
        self._rehash()

    def make_room(self) -> int:
        """Grow or collect if need be, and say how many squares `descend` may add."""
        if self._fullness() > 0.98 or not self._room():
            if self._arena.nbytes < self._size_for(self._largest):
                self._grow()
            else:
                self._collect()
        return self._room()

    def _free(self) -> tuple[int, int]:
        """The bytes of the arena, and the slots of the table, that may still be used."""
        nodes, leaves = int(self.counters[NODE_COUNT]), int(self.counters[LEAF_COUNT])
        used = (nodes + 1) * NODE_BYTES + (leaves + 1) * LEAF_BYTES
        return self._arena.nbytes - used, int(_FULLEST_TABLE * len(self._table)) - nodes - leaves

    def _room(self) -> int:
        space, slots = self._free()
        return max(0, min(space // LEAF_BYTES, slots) - MOST_ADDED * self._batch)

    def _fullness(self) -> float:
        space, slots = self._free()
        return 1 - min(space / self._arena.nbytes, slots / (_FULLEST_TABLE * len(self._table)))

    def _size_for(self, needed: int) -> int:
        """An arena size. Each is a quarter of the next, so old and new together fit the limit."""
        size = self._largest
        while size // 4 >= max(needed, _FIRST_ARENA):
            size //= 4
        return size - size % LEAF_BYTES

    def _allocate(self, size: int) -> None:
        words = np.zeros(size // 8 + LEAF_WORDS, np.uint64)
        self._table = np.zeros(size // _ARENA_BYTES_PER_SLOT, np.int64)
        start = -words.ctypes.data % LEAF_BYTES // 8
        self._arena = words[start : start + size // 8]
        self.counters[table.NODES] = first = self._arena.ctypes.data
        self.counters[table.LEAVES] = first + size - LEAF_BYTES
        self.counters[[table.TABLE, table.SLOTS]] = self._table.ctypes.data, len(self._table)

    def _grow(self) -> None:
        nodes, leaves = self.nodes, self.leaves
        self._allocate(self._size_for(2 * self._arena.nbytes))
        for old, new in ((nodes, self.nodes), (leaves, self.leaves)):
            for start, stop in self._slices(0, len(old)):
                new[start:stop] = old[start:stop]
        self._rehash()

    def _collect(self) -> None:
        """Keep the newest squares and their results if that leaves room, else only the stack's."""
        self.collections += 1
        marks = self._marks(generous=True)
        if np.count_nonzero(marks) > 0.6 * len(marks):
            marks = self._marks(generous=False)
        self._keep(marks)
        if self._fullness() > 0.9 or not self._room():
            raise self._out_of_memory()
        for start, stop in self._slices(0, len(self._table)):
            self._table[start:stop] = 0
        self._rehash()

    def _marks(self, *, generous: bool) -> NDArray[np.int32]:
        """1 for each square to keep, indexed by square. They borrow the table's memory."""
        nodes = len(self.nodes)
        marks = self._table.view(np.int32)[: nodes + len(self.leaves) - 1]
        marks[:] = 0
        marks[self._stacked] = 1
        for frame in self._frames[: self.counters[DEPTH] + 1]:
            marks[self.nodes[self._stack[frame[DONE] : frame[NEXT]], RESULT]] = 1
        if generous:
            marks[nodes - nodes // 8 : nodes] = 1
        # A result may come after its node, so it takes a further sweep to mark its quarters.
        for results in (True, True, False) if generous else (False,):
            for start, stop in self._slices(0, nodes):
                table.mark(self.address, marks, nodes - stop, nodes - start, results)
        marks[0] = 0
        return marks

    def _keep(self, marks: NDArray[np.int32]) -> None:
        """Compact the marked squares, in order. The marks become their forwarding addresses."""
        nodes, leaves = len(self.nodes), len(self.leaves) - 1
        for counter, sign, names in (
            (NODE_COUNT, 1, marks[:nodes]),
            (LEAF_COUNT, -1, marks[nodes:][::-1]),
        ):
            kept = 0
            for start, stop in self._slices(0, len(names)):
                ranks = np.cumsum(names[start:stop], dtype=np.int32)
                names[start:stop] *= sign * (ranks + kept)
                kept += int(ranks[-1])
            self.counters[counter] = kept
        for sign, count in ((1, nodes), (-1, leaves + 1)):
            for start, stop in self._slices(1, count):
                table.compact(self.address, marks, sign * start, sign * stop, sign)
        self._stacked[:] = marks[self._stacked]

    @property
    def _stacked(self) -> Nodes:
        return self._stack[: self._frames[self.counters[DEPTH], END]]

    def _rehash(self) -> None:
        for start, stop in self._slices(1 - len(self.leaves), len(self.nodes)):
            table.rehash(self.address, start, stop)

    def _slices(self, start: int, stop: int) -> Iterator[tuple[int, int]]:
        for first in range(start, stop, _SLICE):
            yield first, min(first + _SLICE, stop)
            self._pause()

    def _out_of_memory(self) -> NoRoom:
        return NoRoom(f"the pattern needs more than the {self._memory >> 20} MB of memory allowed")
