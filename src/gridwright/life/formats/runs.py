"""Text that lists cells row by row, as RLE and plaintext do, into a tree.

The scanner packs live cells into *strips*: 32 cells of one row, starting at a multiple of 32.
Eight strips, one above the other, make four blocks. The scanner is a plain function: short
text runs through it as it is, and only long text pays for importing Numba and compiling it.
Both ways take time linear in the text and the strips, and are tested against a plain decoder.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.life.blocks import Blocks, Integers
from gridwright.life.formats.source import fault
from gridwright.life.tree import MAX_SPAN, Tree
from gridwright.text import quote

FREE_CELLS, CELLS_PER_CHARACTER = 1 << 26, 8
"""Runs may hold this many live cells, or this many for each character if that is more."""
COMPILE_ABOVE = 1 << 20
"""Characters. Shorter text is scanned sooner than Numba is imported."""

# What a character means. The digits of a count mean themselves.
DEAD, ALIVE, NEXT_ROW, BLANK, UNKNOWN = range(10, 15)
_SOUND, _UNEXPECTED, _ZERO_COUNT, _TOO_FAR, _TOO_MANY = range(5)
_NO_COUNT = -1
_CHUNK = 1 << 20

Cursor = tuple[int, int, int, int]
"""x, y, the count being read, and how many more live cells are allowed."""


def alphabet(meanings: Mapping[str, int], *, counts: bool) -> bytes:
    """A table for `scan`, from the characters that share each meaning."""
    table = bytearray([UNKNOWN]) * 256
    if counts:
        table[ord("0") : ord("9") + 1] = range(10)
    for characters, meaning in meanings.items():
        for character in characters:
            table[ord(character)] = meaning
    return bytes(table)


def scan(text: str, start: int, end: int, table: bytes, expected: str) -> tuple[Tree, int]:
    """The cells that `text[start:end]` lists from (0, 0), and how many rows it reaches."""
    scanner = _compiled() if end - start > COMPILE_ABOVE else _scan
    limit = max(FREE_CELLS, CELLS_PER_CHARACTER * (end - start))
    cursor: Cursor = (0, 0, _NO_COUNT, limit)
    # Room for the worst case. Pages that are never written cost nothing.
    strips = np.empty((min(_CHUNK, end - start) + limit // 32 + 2, 3), np.int64)
    parts = [_blocks(strips[:0])]
    for offset in range(start, end, _CHUNK):
        codes = text[offset : min(end, offset + _CHUNK)].encode("ascii", "replace").translate(table)
        outcome, stop, filled, cursor = scanner(codes, cursor, strips)
        if outcome != _SOUND:
            reason = {
                _UNEXPECTED: f"found {quote(text[offset + stop])}, expected {expected}",
                _ZERO_COUNT: "found a count of 0, expected 1 or more",
                _TOO_FAR: "the run reaches past the limit of 2^62 cells from the corner",
                _TOO_MANY: f"the runs hold more than the limit of {limit:,} live cells",
            }[outcome]
            raise fault(text, offset + stop, reason)
        parts.append(_blocks(strips[:filled]))
    _, y, count, _ = cursor
    if count != _NO_COUNT:
        last = len(text[:end].rstrip()) - 1
        raise fault(text, last, f"the cells end in the middle of a run, after its count {count}")
    columns, rows, bits = map(np.concatenate, zip(*(part[:3] for part in parts), strict=True))
    return Tree.from_blocks(Blocks(columns, rows, bits)), y + 1


def _scan(codes: bytes, cursor: Cursor, strips: Integers) -> tuple[int, int, int, Cursor]:
    """Fill `strips` with rows of (x // 32, y, cells), in reading order, each place once.

    Returns the outcome, where in `codes` it came about, the strips filled and the new cursor.
    """
    x, y, count, allowed = cursor
    filled, strip_x, strip_y, cells = 0, -1, -1, 0
    for at, code in enumerate(codes):
        if code < DEAD:
            if count > MAX_SPAN // 10:
                return _TOO_FAR, at, filled, cursor
            count = max(count, 0) * 10 + code
            continue
        if code == BLANK:
            continue
        if code == UNKNOWN or count == 0:
            return _UNEXPECTED if code == UNKNOWN else _ZERO_COUNT, at, filled, cursor
        length, count = max(count, 1), _NO_COUNT
        if length > MAX_SPAN - (y if code == NEXT_ROW else x):
            return _TOO_FAR, at, filled, cursor
        if code == DEAD:
            x += length
        elif code == NEXT_ROW:
            x, y = 0, y + length
        else:
            allowed -= length
            if allowed < 0:
                return _TOO_MANY, at, filled, cursor
            while length:
                if x >> 5 != strip_x or y != strip_y:
                    strip_x, strip_y, cells = x >> 5, y, 0
                    strips[filled, 0], strips[filled, 1] = strip_x, strip_y
                    filled += 1
                taken = min(length, 32 - (x & 31))
                cells |= (1 << taken) - 1 << (x & 31)
                strips[filled - 1, 2] = cells
                x, length = x + taken, length - taken
    return _SOUND, len(codes), filled, (x, y, count, allowed)


@cache
def _compiled() -> Callable[[bytes, Cursor, Integers], tuple[int, int, int, Cursor]]:
    from gridwright.jit import kernel

    return kernel(_scan)


def _blocks(strips: Integers) -> Blocks:
    """The occupied blocks of strips that `_scan` made."""
    order = np.lexsort((strips[:, 0], strips[:, 1] >> 3))
    xs, ys, cells = strips[order].T
    first: NDArray[Any] = np.ones(len(order), np.bool_)
    first[1:] = (xs[1:] != xs[:-1]) | (ys[1:] >> 3 != ys[:-1] >> 3)
    stacks = np.zeros((np.count_nonzero(first), 8), "<u4")
    stacks[np.cumsum(first) - 1, ys & 7] = cells
    # Byte b of each of a stack's eight strips belongs to its block b.
    lines = stacks.view(np.uint8).reshape(-1, 8, 4).transpose(0, 2, 1)
    bits = np.ascontiguousarray(lines).view("<u8").ravel()
    used = np.flatnonzero(bits)
    return Blocks(xs[first][used >> 2] * 4 + (used & 3), ys[first][used >> 2] >> 3, bits[used])
