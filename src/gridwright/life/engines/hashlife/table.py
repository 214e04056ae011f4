"""HashLife's squares, and the hash table that finds them by their content, many at a time.

A *square* is a number: 0 is empty at every level, n > 0 is a node, and -n is a leaf. Equal squares
have equal numbers, because each is looked up by its *key*, a node's quarters or a leaf's cells,
before it is added. Nodes fill one arena from the front and leaves from the back, so a node always
comes after its quarters:

    | node 0 | node 1 | node 2 | ->    free    <- | leaf -2 | leaf -1 | empty leaf |

The table is probed linearly. A slot holds a hash code above a square, or 0 if it is free.
Every kernel takes the address of the counters named below, and calls them `state`.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.jit import inline, kernel, pointer
from gridwright.jit.instructions import prefetch
from gridwright.life.engines.hashlife.leaves import LEAF_WORDS

# The counters. These are addresses: LEAVES is that of the empty leaf, and the last two are scratch.
NODES, LEAVES, TABLE, FRAMES, STACK, STEPPER, KEYS, CODES = range(8)
SLOTS, NODE_COUNT, LEAF_COUNT, BATCH, DEPTH, COUNTERS = range(8, 14)

# A node is six int32, and its key is the first two words.
NW, NE, SW, SE, RESULT, PACE, NODE = range(7)
NODE_BYTES, NODE_WORDS = 4 * NODE, 2
LEAF_BYTES = 8 * LEAF_WORDS

REHASHED_AT_ONCE = 64
_FACTORS = np.array([pow(3, 99 + 7 * at, 2**61 - 1) * 2 + 1 for at in range(LEAF_WORDS)])
_HALF = (1 << 32) - 1


@inline
def node_at(nodes: int, square: int) -> Any:
    return pointer(nodes + NODE_BYTES * square, np.int32)


@inline
def _hash(key: int, words: int) -> int:
    """The code of the key at this address; 0 for an empty one."""
    total = 0
    for at in range(words):
        word = pointer(key, np.int64)[at]
        # A product never carries a high bit downwards, so the upper half is folded in first.
        total += (word ^ word >> 29) * _FACTORS[at]
    return (total ^ total >> 32 & _HALF) * 0x5851F42D4C957F2D >> 32 & _HALF


@inline
def _differ(key: int, other: int, words: int) -> bool:
    difference = 0
    for at in range(words):
        difference |= pointer(key, np.int64)[at] ^ pointer(other, np.int64)[at]
    return difference != 0


@inline
def _copy(source: int, target: int, words: int) -> None:
    for at in range(words):
        pointer(target, np.int64)[at] = pointer(source, np.int64)[at]


@inline
def intern(state: Any, keys: int, words: int, count: int, found: int) -> None:
    """Write the squares of the `count` keys at address `keys` to address `found`, adding new ones.

    A key's `words` tell nodes from leaves. A lookup waits for memory twice: for its slot, and for
    the square that the slot names. Each is fetched in a loop with no branch, so the waits overlap.
    Only the keys that are not in their first slot are then taken one by one.
    """
    are_nodes = words == NODE_WORDS
    origin, stride = state[NODES if are_nodes else LEAVES], NODE_BYTES if are_nodes else LEAF_BYTES
    counter, sign = NODE_COUNT if are_nodes else LEAF_COUNT, 1 if are_nodes else -1
    table, slots = pointer(state[TABLE], np.int64), state[SLOTS]
    codes, squares = pointer(state[CODES], np.int64), pointer(found, np.int32)
    for at in range(count):
        codes[at] = _hash(keys + 8 * words * at, words)
        prefetch(state[TABLE] + 8 * (codes[at] * slots >> 32))
    for at in range(count):
        entry = table[codes[at] * slots >> 32]
        square = entry << 32 >> 32
        square *= (entry >> 32 & _HALF == codes[at]) & (sign * square > 0) & (codes[at] != 0)
        squares[at] = square
        prefetch(origin + stride * square)
        prefetch(origin + stride * (square + 1) - 1)  # It may end in the next cache line.
    missed = 0
    for at in range(count):
        codes[missed] = codes[at] << 32 | at
        missed += _differ(keys + 8 * words * at, origin + stride * squares[at], words)
    for miss in range(missed):
        code, at = codes[miss] >> 32 & _HALF, codes[miss] & _HALF
        key, slot = keys + 8 * words * at, code * slots >> 32
        while table[slot]:
            square = table[slot] << 32 >> 32
            likely = table[slot] >> 32 & _HALF == code and sign * square > 0
            if likely and not _differ(key, origin + stride * square, words):
                break
            slot = slot + 1 if slot + 1 < slots else 0
        else:
            state[counter] += 1
            square = sign * state[counter]
            table[slot] = code << 32 | square & _HALF
            _copy(key, origin + stride * square, words)
            if are_nodes:
                pointer(origin + stride * square, np.int64)[NODE_WORDS] = 0
        squares[at] = square


@kernel
def join(counters: int, quarters: int, count: int, found: int) -> None:
    """`intern` for `count` rows of four squares."""
    intern(pointer(counters, np.int64), quarters, NODE_WORDS, count, found)


@kernel
def rehash(counters: int, start: int, stop: int) -> None:
    """Put the squares from `start` up to `stop`, none of which it has yet, in the hash table."""
    state = pointer(counters, np.int64)
    table, codes = pointer(state[TABLE], np.int64), pointer(state[CODES], np.int64)
    slots = state[SLOTS]
    for first in range(start, stop, REHASHED_AT_ONCE):
        count = min(REHASHED_AT_ONCE, stop - first)
        for at in range(count):
            if first + at < 0:
                codes[at] = _hash(state[LEAVES] + LEAF_BYTES * (first + at), LEAF_WORDS)
            else:
                codes[at] = _hash(state[NODES] + NODE_BYTES * (first + at), NODE_WORDS)
            prefetch(state[TABLE] + 8 * (codes[at] * slots >> 32))
        for at in range(count):
            slot = codes[at] * slots >> 32
            while table[slot]:
                slot = slot + 1 if slot + 1 < slots else 0
            table[slot] = codes[at] << 32 | first + at & _HALF if first + at else 0


@kernel
def mark(counters: int, marks: NDArray[np.int32], start: int, stop: int, results: bool) -> None:
    """Going down from `stop`, mark the quarters of each marked node, and perhaps its result.

    `marks` is indexed by square, so the leaves' marks lie at its end.
    """
    nodes = pointer(counters, np.int64)[NODES]
    for square in range(stop - 1, start - 1, -1):
        if marks[square]:
            node = node_at(nodes, square)
            for field in range(RESULT + results):
                marks[node[field]] = 1


@kernel
def compact(counters: int, names: NDArray[np.int32], start: int, stop: int, step: int) -> None:
    """Move each square in the range to its new name; those named 0 are dropped."""
    state = pointer(counters, np.int64)
    for square in range(start, stop, step):
        name = int(names[square])
        if name < 0:
            leaves = state[LEAVES]
            _copy(leaves + LEAF_BYTES * square, leaves + LEAF_BYTES * name, LEAF_WORDS)
        elif name > 0:
            old, new = node_at(state[NODES], square), node_at(state[NODES], name)
            new[PACE] = old[PACE] if names[old[RESULT]] or not old[RESULT] else 0
            for field in range(PACE):
                new[field] = names[old[field]]
