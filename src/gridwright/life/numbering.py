"""Putting a quadtree's squares in order and numbering the distinct ones, a level at a time."""

import numpy as np
from numpy.typing import NDArray

from gridwright.life.blocks import Integers, Words

Nodes = NDArray[np.int32]
"""Node numbers; as a level of a tree, four to a row."""


def changes(columns: Integers, rows: Integers) -> NDArray[np.bool_]:
    """Where a place differs from the one before it."""
    return np.append(True, (columns[1:] != columns[:-1]) | (rows[1:] != rows[:-1]))


def z_order(columns: Integers, rows: Integers) -> NDArray[np.intp]:
    """The order in which a walk through a quadtree meets these places."""
    low = _spread(columns) | _spread(rows) << np.uint64(1)
    if max(columns.max(), rows.max()) < 1 << 32:
        return np.argsort(low)
    return np.lexsort((low, _spread(columns >> 32) | _spread(rows >> 32) << np.uint64(1)))


def _spread(numbers: Integers) -> Words:
    """The low 32 bits of each number, with a zero bit put after each."""
    bits = numbers.astype(np.uint64) & np.uint64(0xFFFFFFFF)
    for width in (16, 8, 4, 2, 1):
        every_other_field = np.uint64((2**64 - 1) // (2**width + 1))
        bits = (bits | bits << np.uint64(width)) & every_other_field
    return bits


def distinct(words: Words) -> tuple[Words, Nodes]:
    """The sorted distinct words, 0 always among them, and where each of `words` is found there."""
    order = np.argsort(words)
    ranked = np.append(np.uint64(0), words[order])
    first = np.append(True, ranked[1:] != ranked[:-1])
    names = np.empty(len(words), np.int32)
    names[order] = np.cumsum(first[1:], dtype=np.int32)
    return ranked[first], names


def distinct_rows(rows: Nodes) -> tuple[Nodes, Nodes]:
    """As `distinct`, for rows of four node numbers."""
    nw, ne, sw, se = rows.T.astype(np.uint64)
    width = np.uint64(int(rows.max()).bit_length())
    north, south = nw << width | ne, sw << width | se
    if width > 16:
        north, south = (distinct(half)[1].astype(np.uint64) for half in (north, south))
    keys, names = distinct(north << np.uint64(32) | south)
    merged = np.zeros((len(keys), 4), np.int32)
    merged[names] = rows
    return merged, names
