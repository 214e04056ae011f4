"""A small pattern as a dictionary of its 8×8 blocks, with the algebra in plain Python.

A tree costs some NumPy calls for each level, however few its cells; a patch costs about a
microsecond for each block. Tested against the tree.
"""

import operator
import struct
from array import array
from collections.abc import Callable
from functools import cached_property
from itertools import chain

import numpy as np

from gridwright.life.cells.blocks import (
    FIRST_COLUMN,
    MIRROR,
    TRANSPOSE,
    UPSIDE_DOWN,
    Blocks,
    swapped,
)
from gridwright.life.topology import Box

NEAR_LEVEL = 32
"""A patch is for cells within 2^NEAR_LEVEL blocks of the origin, so that places fit 64 bits."""
RECORD_BYTES = 24

_FULL = (1 << 64) - 1


class Patch:
    """Cells that nothing will change. Block (0, 0) starts at the origin, so none need lining up."""

    def __init__(self, blocks: dict[tuple[int, int], int]) -> None:
        self.blocks = blocks
        """The occupied ones, by column and row."""

    @staticmethod
    def from_blocks(blocks: Blocks) -> "Patch":
        """The cells of `blocks`, which may be empty or share a place."""
        merged: dict[tuple[int, int], int] = {}
        for x, y, bits in zip(*(part.tolist() for part in blocks[:3]), strict=True):
            if bits:
                merged[x, y] = merged.get((x, y), 0) | bits
        return Patch(merged).moved(blocks.x, blocks.y)

    def to_blocks(self) -> Blocks:
        columns, rows, bits = np.frombuffer(self.records(), np.int64).reshape(-1, 3).T
        return Blocks(columns, rows, bits.view(np.uint64))

    def records(self) -> bytes:
        """Each block's column, row and bits, as three 64-bit words."""
        words = [(x & _FULL, y & _FULL, bits) for (x, y), bits in self.blocks.items()]
        return array("Q", chain.from_iterable(words)).tobytes()

    @property
    def block_count(self) -> int:
        return len(self.blocks)

    @property
    def population(self) -> int:
        return sum(map(int.bit_count, self.blocks.values()))

    @property
    def is_near(self) -> bool:
        return max(map(abs, chain.from_iterable(self.blocks)), default=0) < 1 << NEAR_LEVEL

    @property
    def box(self) -> Box | None:
        """The smallest box that holds every cell; None if there is no cell."""
        if not self.blocks:
            return None
        xs: list[int] = []
        ys: list[int] = []
        for (x, y), bits in self.blocks.items():
            ys += 8 * y + _lowest(bits) // 8, 8 * y + (bits.bit_length() - 1) // 8
            for half in (32, 16, 8):  # Fold the rows into one.
                bits = bits >> half | bits & (1 << half) - 1
            xs += 8 * x + _lowest(bits), 8 * x + bits.bit_length() - 1
        left, top = min(xs), min(ys)
        return Box(left, top, max(xs) + 1 - left, max(ys) + 1 - top)

    def moved(self, right: int, down: int) -> "Patch":
        if not right and not down:
            return self
        (across, right), (below, down) = divmod(right, 8), divmod(down, 8)
        staying = (255 >> right) * FIRST_COLUMN
        moved: dict[tuple[int, int], int] = {}
        for (x, y), bits in self.blocks.items():
            x, y = x + across, y + below
            west = (bits & staying) << right + 8 * down
            east = (bits & ~staying) >> 8 - right << 8 * down
            for place, part in (
                ((x, y), west & _FULL),
                ((x + 1, y), east & _FULL),
                ((x, y + 1), west >> 64),
                ((x + 1, y + 1), east >> 64),
            ):
                if part:
                    moved[place] = moved.get(place, 0) | part
        return Patch(moved)

    def flipped_x(self) -> "Patch":
        """(x, y) → (−x, y). Mirroring whole blocks takes x to −1 − x, so a move remains."""
        blocks = {(~x, y): swapped(bits, MIRROR) for (x, y), bits in self.blocks.items()}
        return Patch(blocks).moved(1, 0)

    def flipped_y(self) -> "Patch":
        """(x, y) → (x, −y)."""
        blocks = {(x, ~y): swapped(bits, UPSIDE_DOWN) for (x, y), bits in self.blocks.items()}
        return Patch(blocks).moved(0, 1)

    def rotated(self) -> "Patch":
        """(x, y) → (−y, x)."""
        swaps = TRANSPOSE + MIRROR
        blocks = {(~y, x): swapped(bits, swaps) for (x, y), bits in self.blocks.items()}
        return Patch(blocks).moved(1, 0)

    def union(self, other: "Patch") -> "Patch":
        return self._updated(other, operator.or_)

    def symmetric_difference(self, other: "Patch") -> "Patch":
        return self._updated(other, operator.xor)

    def difference(self, other: "Patch") -> "Patch":
        return self.symmetric_difference(self.intersection(other))

    def intersection(self, other: "Patch") -> "Patch":
        ours, theirs = self.blocks, other.blocks
        shared = ours.keys() & theirs.keys()
        return Patch({place: bits for place in shared if (bits := ours[place] & theirs[place])})

    def _updated(self, other: "Patch", operation: Callable[[int, int], int]) -> "Patch":
        """A copy of the larger, with a symmetric `operation` at each block of the smaller."""
        smaller, larger = sorted((self.blocks, other.blocks), key=len)
        result = larger.copy()
        for place, bits in smaller.items():
            if bits := operation(bits, larger.get(place, 0)):
                result[place] = bits
            else:
                del result[place]
        return Patch(result)


class SteppedPatch(Patch):
    """A kernel's records. They are often only counted and stepped again, so are read on demand."""

    def __init__(self, records: bytes, population: int) -> None:
        self._records, self._population = records, population

    def records(self) -> bytes:
        return self._records

    @cached_property
    def blocks(self) -> dict[tuple[int, int], int]:  # type: ignore[override]
        return {(x, y): bits for x, y, bits in struct.iter_unpack("qqQ", self._records)}

    @property
    def block_count(self) -> int:
        return len(self._records) // RECORD_BYTES

    @property
    def population(self) -> int:
        return self._population


def _lowest(bits: int) -> int:
    return (bits & -bits).bit_length() - 1
