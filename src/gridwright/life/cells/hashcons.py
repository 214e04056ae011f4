"""Hash consing for a quadtree, by sorting: each level's distinct squares get consecutive ids.

Long sorts are split into buckets, which is faster and lets Ctrl-C in between NumPy's calls.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.life.cells.blocks import Integers, Words

Nodes = NDArray[np.int32]
"""Node numbers; as a level of a tree, four to a row."""

_FEW = 48  # Up to this, a set in Python beats the overhead of NumPy's calls.
_SORTED_AT_ONCE = 1 << 20
_BUCKETS, _SAMPLES_A_BUCKET = 32, 64
_PLACES_FOR_EACH_BLOCK = 3  # Up to this, a grid of all the places is cheaper than a sort.


def levels_of(columns: Integers, rows: Integers, bits: Words) -> tuple[Words, list[Nodes]]:
    """The distinct blocks and the levels above them, under a root that starts at place (0, 0).

    There must be a block, and none may be empty. Those that share a place are merged.
    """
    across, down = int(columns.max()) + 1, int(rows.max()) + 1
    if across * down > _PLACES_FOR_EACH_BLOCK * len(bits):
        return _levels_of_scattered(columns, rows, bits)
    grid = np.zeros(down * across, np.uint64)
    np.bitwise_or.at(grid, rows * across + columns, bits)
    return _levels_of_grid(grid.reshape(down, across))


def _levels_of_grid(grid: Words) -> tuple[Words, list[Nodes]]:
    occupied = grid != 0
    ids: Nodes = np.zeros(grid.shape, np.int32)
    blocks, ids[occupied] = distinct(grid[occupied])
    levels = []
    while ids.size > 1:
        down, across = ((side + 1) // 2 for side in ids.shape)
        even = np.zeros((2 * down, 2 * across), np.int32)
        even[: ids.shape[0], : ids.shape[1]] = ids
        level, ids = distinct_rows(even.reshape(down, 2, across, 2).swapaxes(1, 2).reshape(-1, 4))
        ids = ids.reshape(down, across)
        levels.append(level)
    return blocks, levels


def _levels_of_scattered(
    columns: Integers, rows: Integers, bits: Words
) -> tuple[Words, list[Nodes]]:
    order = _z_order(columns, rows)
    columns, rows = columns[order], rows[order]
    starts = np.flatnonzero(changes(columns, rows))
    blocks, ids = distinct(np.bitwise_or.reduceat(bits[order], starts))
    columns, rows = columns[starts], rows[starts]
    levels = []
    while len(ids) > 1 or columns[0] or rows[0]:
        quarters = (rows & 1) * 2 + (columns & 1)
        columns, rows = columns >> 1, rows >> 1
        first = changes(columns, rows)
        columns, rows = columns[first], rows[first]
        parents = np.zeros((len(rows), 4), np.int32)
        parents[np.cumsum(first) - 1, quarters] = ids
        level, ids = distinct_rows(parents)
        levels.append(level)
    return blocks, levels


def changes(columns: Integers, rows: Integers) -> NDArray[np.bool_]:
    """Where a place differs from the one before it."""
    changed = np.ones(len(columns), np.bool_)
    changed[1:] = (columns[1:] != columns[:-1]) | (rows[1:] != rows[:-1])
    return changed


def _z_order(columns: Integers, rows: Integers) -> NDArray[np.intp]:
    """The Morton order of these places, in which a depth-first walk of a quadtree meets them."""
    low = _spread(columns) | _spread(rows) << np.uint64(1)
    if max(columns.max(), rows.max()) < 1 << 32:
        return _sorted(low)[1]
    return np.lexsort((low, _spread(columns >> 32) | _spread(rows >> 32) << np.uint64(1)))


def _spread(numbers: Integers) -> Words:
    """The low 32 bits of each number, with a zero bit put after each."""
    bits = numbers.astype(np.uint64) & np.uint64(0xFFFFFFFF)
    for width in (16, 8, 4, 2, 1):
        bits |= bits << np.uint64(width)
        bits &= np.uint64((2**64 - 1) // (2**width + 1))  # Every other field of that width.
    return bits


def _sorted(words: Words) -> tuple[Words, NDArray[np.intp]]:
    """The sorted words, and the index that each had. A long array gets a sample sort."""
    if len(words) <= _SORTED_AT_ONCE:
        order = np.argsort(words)
        return words[order], order
    sample = np.random.default_rng(0).choice(words, _BUCKETS * _SAMPLES_A_BUCKET)
    bounds = np.sort(sample)[_SAMPLES_A_BUCKET::_SAMPLES_A_BUCKET]
    buckets = np.zeros(len(words), np.uint8)
    for start in range(0, len(words), 1 << 15):  # A part stays in the cache for all the bounds.
        part, counts = words[start : start + (1 << 15)], buckets[start : start + (1 << 15)]
        for bound in bounds:
            counts += part >= bound
    order = np.argsort(buckets, kind="stable")
    ranked, start = np.empty_like(words), 0
    for count in np.bincount(buckets).tolist():
        bucket = slice(start, start := start + count)
        part = words[order[bucket]]
        within = np.argsort(part)
        ranked[bucket], order[bucket] = part[within], order[bucket][within]
    return ranked, order


def distinct(words: Words) -> tuple[Words, Nodes]:
    """The sorted distinct words, 0 always among them, and the index there of each of `words`."""
    if len(words) <= _FEW:
        found, ids = _distinct_of_few(words.tolist(), 0)
        return np.array(found, np.uint64), ids
    ranked, order = _sorted(words)
    ranked = np.append(np.uint64(0), ranked)
    first = np.append(True, ranked[1:] != ranked[:-1])
    ids = np.empty(len(words), np.int32)
    ids[order] = np.cumsum(first[1:], dtype=np.int32)
    return ranked[first], ids


def distinct_rows(rows: Nodes) -> tuple[Nodes, Nodes]:
    """As `distinct`, for rows of four node numbers."""
    if len(rows) <= _FEW:
        found, ids = _distinct_of_few(list(map(tuple, rows.tolist())), (0, 0, 0, 0))
        return np.array(found, np.int32), ids
    nw, ne, sw, se = rows.T.astype(np.uint64)
    width = np.uint64(int(rows.max()).bit_length())
    north, south = nw << width | ne, sw << width | se
    if width > 16:
        halves, ranks = distinct(north)
        if len(halves) > len(rows):  # As in any soup: the north halves alone tell the rows apart.
            return _merged(rows, ranks, len(halves))
        north, south = ranks.astype(np.uint64), distinct(south)[1].astype(np.uint64)
    keys, ids = distinct(north << np.uint64(32) | south)
    return _merged(rows, ids, len(keys))


def _distinct_of_few(items: list[Any], empty: Any) -> tuple[list[Any], Nodes]:
    found = sorted({empty, *items})
    place = {item: number for number, item in enumerate(found)}
    return found, np.array([place[item] for item in items], np.int32)


def _merged(rows: Nodes, ids: Nodes, count: int) -> tuple[Nodes, Nodes]:
    merged = np.zeros((count, 4), np.int32)
    merged[ids] = rows
    return merged, ids
