"""Moving cells between plain rows or blocks and the strided words of tiles.

A plain row of a window is a left word and a right word. Six delta swaps between them, at distances
from 32 down to 1, leave the even columns in one and the odd in the other. Each undoes itself.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.jit import inline, kernel
from gridwright.life.cells.blocks import Integers, Words
from gridwright.life.engines.tiles.layout import HEIGHT, REACH, WIDTH, WORDS

OVERRUN = 16
"""The bytes that must follow a dish's rows, as they are read and written in whole words."""

_SWAPS = 6
_MASKS = tuple((1 << 64) // ((1 << (1 << swap)) + 1) for swap in range(_SWAPS))  # 0x55…, 0x33…
_HALF = WIDTH // 2  # A tile's own columns in a plain word.


@inline
def _swapped(first: Any, second: Any, swaps: range) -> tuple[Any, Any]:
    for swap in swaps:
        differing = (first >> (1 << swap) ^ second) & _MASKS[swap]
        first, second = first ^ differing << (1 << swap), second ^ differing
    return first, second


def tiles_of_blocks(count: int, places: tuple[Integers, Integers, Integers], bits: Words) -> Words:
    """So many tiles, holding these blocks. A place is a tile, and a row and column of blocks."""
    tile, down, across = places
    half, byte = np.divmod(across + REACH // 8, 8)
    tiles = np.zeros((count, 2, HEIGHT), np.uint64)
    lines = tiles.view(np.uint8).reshape(count, 2, HEIGHT // 8, 8, 8)
    lines[tile, half, down, :, byte] = np.ascontiguousarray(bits).view(np.uint8).reshape(-1, 8)
    tiles[:, 0], tiles[:, 1] = _swapped(tiles[:, 0], tiles[:, 1], range(_SWAPS)[::-1])
    return tiles.reshape(count, WORDS)


@inline
def block_at(words: Integers, top: int, shift: int) -> int:
    """The block of a tile that starts in row `top`, at bit `shift` of its words."""
    even = odd = 0
    for line in range(8):
        even |= (words[top + line] >> shift & 15) << 8 * line
        odd |= (words[HEIGHT + top + line] >> shift & 15) << 8 * line
    return _swapped(even, odd, range(3))[0]  # type: ignore[no-any-return]


def copy_dish(
    rows: NDArray[np.uint8], tiles: Words, lefts: Integers, tops: Integers, *, inward: bool
) -> None:
    """Copy a dish's cells from its rows, which lie end to end, into its tiles, or out again.

    `lefts` and `tops` are the tiles' boundaries. Tiles are numbered from 1, down the columns.
    """
    word_at_each_byte: Integers = np.ndarray(len(rows) - 7, np.int64, rows, strides=(1,))
    _copy(word_at_each_byte, tiles.view(np.int64), lefts, tops, inward)


@kernel
def _copy(rows: Integers, tiles: Integers, lefts: Integers, tops: Integers, inward: bool) -> None:
    """In reading order, so that what a word overruns is written again."""
    down, row_bytes = len(tops) - 1, (lefts[-1] + 7) // 8
    for y in range(down):
        for row in range(tops[y + 1] - tops[y]):
            for x in range(len(lefts) - 1):
                tile = np.uint64(1 + x * down + y)
                start = (tops[y] + row) * row_bytes + (lefts[x] >> 3)
                west, east = np.uint64(start), np.uint64(start + _HALF // 8)
                if inward:
                    width = lefts[x + 1] - lefts[x]
                    left = (rows[west] & (1 << min(width, _HALF)) - 1) << REACH
                    right = rows[east] & (1 << max(width - _HALF, 0)) - 1
                    even, odd = _swapped(left, right, range(_SWAPS - 1, -1, -1))
                    tiles[tile, row], tiles[tile, HEIGHT + row] = even, odd
                else:
                    even, odd = tiles[tile, row], tiles[tile, HEIGHT + row]
                    left, right = _swapped(even, odd, range(_SWAPS))
                    rows[west], rows[east] = left >> REACH, right
