"""Cells as 8×8 blocks: the form in which they pass between files, trees and engines.

A block is one 64-bit word. Byte r is row r, counted from the top, and bit c of that byte is
column c, counted from the left.
"""

from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Words = NDArray[np.uint64]
Bits = TypeVar("Bits", int, Words)

FIRST_COLUMN = 0x0101010101010101

# Delta swaps, as (mask, distance): each exchanges the masked bits with those `distance` higher.
MIRROR = (0x5555555555555555, 1), (0x3333333333333333, 2), (0x0F0F0F0F0F0F0F0F, 4)
UPSIDE_DOWN = (0x00FF00FF00FF00FF, 8), (0x0000FFFF0000FFFF, 16), (0x00000000FFFFFFFF, 32)
TRANSPOSE = (0x00AA00AA00AA00AA, 7), (0x0000CCCC0000CCCC, 14), (0x00000000F0F0F0F0, 28)

_FEW_WORDS = 256  # Up to this, Python counts bits quicker than NumPy can be called.
_COUNTED_AT_ONCE = 1 << 20  # Bounds the temporary array.


class Blocks(NamedTuple):
    """Block `i` has its top left cell at (x + 8·columns[i], y + 8·rows[i])."""

    columns: Integers
    rows: Integers
    bits: Words
    x: int = 0
    y: int = 0

    @classmethod
    def from_packed(cls, packed: NDArray[np.uint8], x: int = 0, y: int = 0) -> Self:
        """The occupied blocks of rows that `np.packbits` made with `bitorder="little"`."""
        height, across = packed.shape
        words = np.zeros((-(-height // 8), across), "<u8")
        lines = words.view(np.uint8).reshape(*words.shape, 8)
        for row in range(8):
            lines[: len(packed[row::8]), :, row] = packed[row::8]
        rows, columns = np.nonzero(words)
        bits = words[rows, columns].astype(np.uint64, copy=False)
        return cls(columns.astype(np.int64), rows.astype(np.int64), bits, x, y)

    @classmethod
    def from_array(cls, cells: NDArray[np.bool_], x: int = 0, y: int = 0) -> Self:
        """The occupied blocks of an array whose top left cell is at (x, y)."""
        return cls.from_packed(np.packbits(cells, axis=1, bitorder="little"), x, y)

    @classmethod
    def from_cells(cls, xs: Integers, ys: Integers, x: int = 0, y: int = 0) -> Self:
        """One block for each cell (x + xs[i], y + ys[i]). A tree merges those that coincide."""
        bits = np.uint64(1) << ((ys & 7) * 8 + (xs & 7)).astype(np.uint64)
        return cls(xs >> 3, ys >> 3, bits, x, y)

    @property
    def population(self) -> int:
        """Right if no two blocks are in the same place."""
        return bits_set(self.bits)

    def cells(self) -> tuple[Integers, Integers]:
        """The live cells as offsets from (x, y), in reading order."""
        block, bit = np.divmod(np.flatnonzero(unpacked(self.bits)), 64)
        xs, ys = self.columns[block] * 8 + (bit & 7), self.rows[block] * 8 + (bit >> 3)
        order = np.lexsort((xs, ys))
        return xs[order], ys[order]

    def coordinates(self) -> list[tuple[int, int]]:
        """The (x, y) of every cell, in reading order."""
        xs, ys = (offsets.tolist() for offsets in self.cells())
        return [(self.x + x, self.y + y) for x, y in zip(xs, ys, strict=True)]

    def to_packed(self, width: int, height: int) -> NDArray[np.uint8]:
        """The packed rows of a box at (x, y). It must hold every block, and none may repeat."""
        down, across = -(-height // 8), -(-width // 8)
        words = np.zeros((down, across), "<u8")
        words[self.rows, self.columns] = self.bits
        lines = words.view(np.uint8).reshape(down, across, 8)
        return np.ascontiguousarray(lines.transpose(0, 2, 1).reshape(8 * down, across)[:height])

    def to_array(self, width: int, height: int) -> NDArray[np.bool_]:
        """The same box as `to_packed`, one cell an element."""
        packed = self.to_packed(width, height)
        return np.unpackbits(packed, axis=1, count=width, bitorder="little").view(np.bool_)


def bits_set(words: NDArray[np.unsignedinteger[Any]]) -> int:
    """The number of 1 bits in a one-dimensional array."""
    if len(words) <= _FEW_WORDS:
        return int.from_bytes(words.tobytes()).bit_count()
    starts = range(0, len(words), _COUNTED_AT_ONCE)
    return sum(int(np.bitwise_count(words[at : at + _COUNTED_AT_ONCE]).sum()) for at in starts)


def unpacked(bits: Words) -> NDArray[np.bool_]:
    """The cells of each block, indexed by block, row and column."""
    lines = np.ascontiguousarray(bits, "<u8").view(np.uint8)
    return np.unpackbits(lines, bitorder="little").view(np.bool_).reshape(-1, 8, 8)


def rectangle(left: int, top: int, right: int, bottom: int) -> np.uint64:
    """The block whose cells in columns [left, right) and rows [top, bottom) are alive."""
    row = (1 << right) - (1 << left)
    return np.uint64(sum(row << 8 * line for line in range(top, bottom)))


def swapped(bits: Bits, swaps: tuple[tuple[int, int], ...]) -> Bits:
    """A block, or each of an array, after these delta swaps."""
    for mask, distance in swaps:
        differing = (bits ^ bits >> distance) & mask
        bits = bits ^ (differing | differing << distance)  # type: ignore[assignment]
    return bits


def straddling(nw: Words, ne: Words, sw: Words, se: Words, right: int, down: int) -> Words:
    """The block that lies `right` columns and `down` rows, 0 to 7, into a square of four."""
    kept = rectangle(0, 0, 8 - right, 8)
    north, south = (
        (west >> np.uint64(right)) & kept | (east << np.uint64(8 - right)) & ~kept
        for west, east in ((nw, ne), (sw, se))
    )
    # NumPy gives 0 for a shift by all 64 bits.
    bits: Words = north >> np.uint64(8 * down) | south << np.uint64(64 - 8 * down)
    return bits
