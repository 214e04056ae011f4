"""HashLife's recursion and its garbage collector, as kernels that work in short slices.

A *square* is a number: 0 is empty at every level, n > 0 is a node, and -n is a leaf. Equal squares
have equal numbers, because each is looked up in a hash table before it is added. Nodes fill one
arena from the front and leaves from the back, so a node always comes after its quarters:

    | node 0 | node 1 | node 2 | ->    free    <- | leaf -2 | leaf -1 | empty leaf | scratch |

A node's *result* is the square at its centre, half as wide, some steps later. The node remembers
it, with a *pace* that encodes how many steps those were. The recursion keeps its own stack, with
one frame for each level, so it can stop at any moment for a progress report or a collection.

Every kernel takes `state`, the address of the counters named below. Tested against the plain
oracle, the tile engine and Golly, with and without collections.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.jit import inline, kernel, pointer
from gridwright.jit.instructions import call, prefetch
from gridwright.life.engines.hashlife.leaves import LEAF_LEVEL, LEAF_STEPS, LEAF_WORDS

# The counters. The first five are addresses; LEAVES is that of the empty leaf.
NODES, LEAVES, TABLE, FRAMES, STEPPER, SLOTS, NODE_COUNT, LEAF_COUNT, LEVEL, COUNTERS = range(10)

# A node is six int32.
NW, NE, SW, SE, RESULT, PACE, NODE = range(7)
LEAF_BYTES = 8 * LEAF_WORDS
SCRATCH_LEAVES = 9

# A frame holds a node, the number of its subsquares in hand (0 at first, then 9, then 4), the index
# of the next whose result is wanted, and from WORK on those squares, each replaced by its result.
OWNER, PARTS, NEXT, WORK = range(4)
FRAME = WORK + 9

BASE_LEVEL = LEAF_LEVEL + 1
"""The level of nodes whose quarters are leaves, and whose results come from the stepper."""
MOST_PER_TURN = 36
"""The most squares that one turn of `descend` adds."""

_KEYS = np.array([pow(3, 99 + 7 * at, 2**61 - 1) * 2 + 1 for at in range(LEAF_WORDS)])
_HALF = (1 << 32) - 1


@inline
def _node(state: Any, square: int) -> Any:
    return pointer(state[NODES] + 4 * NODE * square, np.int32)


@inline
def _leaf_address(state: Any, square: int) -> int:
    address: int = state[LEAVES] + LEAF_BYTES * square
    return address


@inline
def _finished_hash(total: int) -> int:
    return (total ^ total >> 32 & _HALF) * 0x5851F42D4C957F2D >> 32 & _HALF


@inline
def _node_hash(nw: int, ne: int, sw: int, se: int) -> int:
    return _finished_hash(nw * _KEYS[0] + ne * _KEYS[1] + sw * _KEYS[2] + se * _KEYS[3])


@inline
def _leaf_hash(state: Any, leaf: int) -> int:
    rows = pointer(_leaf_address(state, leaf), np.int64)
    total = 0
    for at in range(LEAF_WORDS):
        # A product never carries a high bit downwards, so the upper row is folded in first.
        total += (rows[at] ^ rows[at] >> 29) * _KEYS[at]
    return _finished_hash(total)


@inline
def _first_slot(state: Any, code: int) -> int:
    """A slot holds a hash code above a square, or 0 if it is free."""
    slot: int = code * state[SLOTS] >> 32
    return slot


@inline
def _square_in(slot: Any) -> int:
    return int(slot << 32 >> 32)


@inline
def _after(state: Any, slot: int) -> int:
    return 0 if slot + 1 == state[SLOTS] else slot + 1


@inline
def _prefetch_slot(state: Any, code: int) -> int:
    """Start to fetch the slot for `code`, so that several lookups wait for memory together."""
    prefetch(state[TABLE] + 8 * _first_slot(state, code))
    return code


@inline
def _join(state: Any, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these quarters."""
    if not nw | ne | sw | se:
        return 0
    table, code = pointer(state[TABLE], np.int64), _node_hash(nw, ne, sw, se)
    slot = _first_slot(state, code)
    while table[slot]:
        square = _square_in(table[slot])
        if table[slot] >> 32 & _HALF == code and square > 0:
            node = _node(state, square)
            if not (node[NW] ^ nw) | (node[NE] ^ ne) | (node[SW] ^ sw) | (node[SE] ^ se):
                return square
        slot = _after(state, slot)
    state[NODE_COUNT] += 1
    square = int(state[NODE_COUNT])
    node = _node(state, square)
    node[NW], node[NE], node[SW], node[SE], node[RESULT], node[PACE] = nw, ne, sw, se, 0, 0
    table[slot] = code << 32 | square
    return square


@inline
def _copy_leaf(state: Any, source: int, target: int) -> None:
    old = pointer(_leaf_address(state, source), np.int64)
    new = pointer(_leaf_address(state, target), np.int64)
    for at in range(LEAF_WORDS):
        new[at] = old[at]


@inline
def _intern_leaf(state: Any, scratch: int, code: int) -> int:
    """The leaf with the cells of a scratch leaf, whose hash code is `code`."""
    table, slot = pointer(state[TABLE], np.int64), _first_slot(state, code)
    rows = pointer(_leaf_address(state, scratch), np.int64)
    while table[slot]:
        square = _square_in(table[slot])
        if table[slot] >> 32 & _HALF == code and square < 0:
            known, difference = pointer(_leaf_address(state, square), np.int64), 0
            for at in range(LEAF_WORDS):
                difference |= known[at] ^ rows[at]
            if not difference:
                return square
        slot = _after(state, slot)
    state[LEAF_COUNT] += 1
    square = -int(state[LEAF_COUNT])
    _copy_leaf(state, scratch, square)
    table[slot] = code << 32 | square & _HALF
    return square


@inline
def _step_leaves(state: Any, square: int, scratch: int, steps: int) -> int:
    """Write a base node's centre, `steps` later, to a scratch leaf. Its hash code; -1 if empty."""
    node = _node(state, square)
    occupied = call(
        state[STEPPER],
        _leaf_address(state, node[NW]),
        _leaf_address(state, node[NE]),
        _leaf_address(state, node[SW]),
        _leaf_address(state, node[SE]),
        _leaf_address(state, scratch),
        steps,
    )
    return _prefetch_slot(state, _leaf_hash(state, scratch)) if occupied else -1


@inline
def _step_bases(state: Any, work: Any, parts: int, steps: int, codes: Any) -> None:
    """Put its centre, `steps` later, in place of each base node.

    All are stepped before any is looked up, which hides the wait for the table.
    """
    pace = steps - LEAF_STEPS if steps < LEAF_STEPS else BASE_LEVEL - 2
    for part in range(parts):
        node = _node(state, work[part])
        if work[part] and node[PACE] != pace:
            codes[part] = _step_leaves(state, work[part], part + 1, steps)
        else:
            work[part], codes[part] = node[RESULT], -2
    for part in range(parts):
        if codes[part] != -2:
            node = _node(state, work[part])
            work[part] = _intern_leaf(state, part + 1, codes[part]) if codes[part] >= 0 else 0
            node[RESULT], node[PACE] = work[part], pace


@inline
def _join_overlapping(state: Any, grid: Any, side: int, joined: Any) -> None:
    """Join each 2×2 group of a grid of side×side squares. `joined` may be `grid` itself."""
    for row in range(side - 1):
        for at in range(row * side, row * side + side - 1):
            _prefetch_slot(
                state, _node_hash(grid[at], grid[at + 1], grid[at + side], grid[at + side + 1])
            )
    for row in range(side - 1):
        for at in range(row * side, row * side + side - 1):
            joined[at - row] = _join(
                state, grid[at], grid[at + 1], grid[at + side], grid[at + side + 1]
            )


@inline
def _split(state: Any, square: int, grid: Any, work: Any) -> None:
    """The nine overlapping squares, half as wide, that tile a node's 4×4 grandchildren."""
    node = _node(state, square)
    for quarter in range(4):
        child, at = _node(state, node[quarter]), 8 * (quarter >> 1) + 2 * (quarter & 1)
        grid[at], grid[at + 1], grid[at + 4], grid[at + 5] = (
            child[NW],
            child[NE],
            child[SW],
            child[SE],
        )
    for at in (1, 4, 5, 6, 9):
        _prefetch_slot(state, _node_hash(grid[at], grid[at + 1], grid[at + 4], grid[at + 5]))
    work[0], work[2], work[6], work[8] = node[NW], node[NE], node[SW], node[SE]
    for at in (1, 4, 5, 6, 9):
        work[at - (at >> 2)] = _join(state, grid[at], grid[at + 1], grid[at + 4], grid[at + 5])


@inline
def _centre(state: Any, square: int) -> int:
    """The square at the centre of a node above the base level, with no step taken."""
    node = _node(state, square)
    nw, ne = _node(state, node[NW])[SE], _node(state, node[NE])[SW]
    sw, se = _node(state, node[SW])[NE], _node(state, node[SE])[NW]
    return _join(state, nw, ne, sw, se)


@inline
def _pace(level: int, power: int, leaf_steps: int) -> int:
    """A result at `level` lies 2^pace steps on or, for a negative pace, LEAF_STEPS + pace."""
    return min(level - 2, power) if leaf_steps == LEAF_STEPS else leaf_steps - LEAF_STEPS


@kernel
def descend(counters: int, top: int, power: int, leaf_steps: int, turns: int, room: int) -> bool:
    """Work towards the result of the node in frame `top`, and say whether it has one now.

    The result lies 2^power steps on, where power is at least 4; or, if `leaf_steps` is less than
    LEAF_STEPS, that many. Where a level is too high for its full stride, the nine squares give
    their centres in place of their results. Stops after `turns` iterations, or once it has added
    `room` squares.
    """
    state = pointer(counters, np.int64)
    spare = pointer(state[FRAMES], np.int64)  # The frames below the base level are not used.
    level = state[LEVEL]
    full = state[NODE_COUNT] + state[LEAF_COUNT] + room
    for _ in range(turns):
        if state[NODE_COUNT] + state[LEAF_COUNT] >= full:
            break
        frame = pointer(state[FRAMES] + 8 * FRAME * level, np.int64)
        work = pointer(state[FRAMES] + 8 * (FRAME * level + WORK), np.int64)
        if not frame[PARTS]:
            _split(state, frame[OWNER], spare, work)
            frame[PARTS], frame[NEXT] = 9, 0
        centres_only = frame[PARTS] == 9 and level - 2 > power
        if level == BASE_LEVEL + 1:
            _step_bases(state, work, frame[PARTS], 0 if centres_only else leaf_steps, spare)
        elif centres_only:
            for part in range(9):
                work[part] = _centre(state, work[part])
        else:
            pace, part = _pace(level - 1, power, leaf_steps), frame[NEXT]
            while part < frame[PARTS] and (
                not work[part] or _node(state, work[part])[PACE] == pace
            ):
                work[part] = _node(state, work[part])[RESULT]
                part += 1
            frame[NEXT] = part
            if part < frame[PARTS]:
                level -= 1
                frame[OWNER - FRAME], frame[PARTS - FRAME] = work[part], 0
                continue
        _join_overlapping(state, work, 3 if frame[PARTS] == 9 else 2, work)
        if frame[PARTS] == 9:
            frame[PARTS], frame[NEXT] = 4, 0
            continue
        owner = _node(state, frame[OWNER])
        owner[RESULT], owner[PACE] = work[0], _pace(level, power, leaf_steps)
        if level == top:
            return True
        level += 1
    state[LEVEL] = level
    return False


@kernel
def join(counters: int, nw: int, ne: int, sw: int, se: int) -> int:
    """The node with these quarters."""
    return _join(pointer(counters, np.int64), nw, ne, sw, se)


@kernel
def rehash(counters: int, start: int, stop: int) -> None:
    """Put the squares from `start` up to `stop`, none of which it has yet, in the hash table."""
    state = pointer(counters, np.int64)
    table, codes = pointer(state[TABLE], np.int64), pointer(state[FRAMES], np.int64)
    for first in range(start, stop, 32):
        for square in range(first, min(first + 32, stop)):
            if square < 0:
                code = _leaf_hash(state, square)
            else:
                node = _node(state, square)
                code = _node_hash(node[NW], node[NE], node[SW], node[SE])
            codes[square - first] = _prefetch_slot(state, code)
        for square in range(first, min(first + 32, stop)):
            slot = _first_slot(state, codes[square - first])
            while table[slot]:
                slot = _after(state, slot)
            table[slot] = codes[square - first] << 32 | square & _HALF if square else 0


@kernel
def mark(counters: int, marks: NDArray[np.int32], start: int, stop: int, results: bool) -> None:
    """Going down from `stop`, mark the quarters of each marked node, and perhaps its result.

    `marks` is indexed by square, so the leaves' marks lie at its end.
    """
    state = pointer(counters, np.int64)
    for square in range(stop - 1, start - 1, -1):
        if marks[square]:
            node = _node(state, square)
            for field in range(RESULT + results):
                marks[node[field]] = 1


@kernel
def compact(counters: int, names: NDArray[np.int32], start: int, stop: int, step: int) -> None:
    """Move each square in the range to its new name; those named 0 are dropped."""
    state = pointer(counters, np.int64)
    for square in range(start, stop, step):
        name = int(names[square])
        if name < 0:
            _copy_leaf(state, square, name)
        elif name > 0:
            old, new = _node(state, square), _node(state, name)
            new[PACE] = old[PACE] if names[old[RESULT]] or not old[RESULT] else 0
            for field in range(PACE):
                new[field] = names[old[field]]
