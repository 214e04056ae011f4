"""HashLife's recursion, on a batch of nodes at a time, as a kernel that works in short slices.

A node's *result* is the square at its centre, half as wide, some steps later. The node remembers
it, with a *pace* that encodes how many steps those were. It is found from the node's *parts*: nine
overlapping squares, whose results are joined to four, whose results are joined to one.

Nodes of one level do not depend on each other, so a *batch* of them goes through these stages
together, and their lookups wait for memory together. Those of their parts that have no result yet
make up the batches of the level below.

The recursion keeps its own stack, so it can stop at any moment for a progress report or a
collection. Tested against the plain oracle, the tile engine and Golly, with and without those.
"""

from typing import Any

import numpy as np

from gridwright.jit import inline, kernel, pointer
from gridwright.jit.instructions import call, prefetch
from gridwright.life.engines.hashlife.leaves import LEAF_LEVEL, LEAF_STEPS, LEAF_WORDS
from gridwright.life.engines.hashlife.table import (
    BATCH,
    DEPTH,
    FRAMES,
    KEYS,
    LEAF_BYTES,
    LEAF_COUNT,
    LEAVES,
    NODE_BYTES,
    NODE_COUNT,
    NODES,
    PACE,
    RESULT,
    STACK,
    STEPPER,
    intern,
    join,
    node_at,
)

# A frame describes a batch. On the stack, its COUNT nodes lie from START on, and then PARTS parts
# for each, up to END. The parts before DONE have given way to their results, and those up to NEXT
# have asked for theirs. WANTED is the pace of the batch's own results.
START, COUNT, PARTS, DONE, NEXT, END, WANTED, FRAME = range(8)
MOST_STACKED, MOST_ADDED, MOST_KEY_BYTES = 1 + 9, 9 + 4, 9 * 16
"""For each node of a batch: its squares on the stack, and one stage's new squares and keys."""

BASE_LEVEL = LEAF_LEVEL + 1
"""The level of nodes whose quarters are leaves, and whose results come from the stepper."""

# Of nine parts, 0 to 3 are the node's quarters, and 4 to 8 its north, west, centre, east and south.
# These five are made of grandchildren, here numbered 4 * quarter + quarter.
_BETWEEN = np.ravel([[1, 4, 3, 6], [2, 3, 8, 9], [3, 6, 9, 12], [6, 7, 12, 13], [9, 12, 11, 14]])
_GROUPS = np.ravel([[0, 4, 5, 6], [4, 1, 6, 7], [5, 6, 2, 8], [6, 7, 8, 3]])


@inline
def _split(state: Any, batch: Any, count: int, quarters: Any) -> None:
    """Write the quarters of all the nodes, and the keys of their other five parts."""
    nodes, keys = state[NODES], pointer(state[KEYS], np.int32)
    for at in range(4 * count):
        quarters[at] = node_at(nodes, batch[at >> 2])[at & 3]
        prefetch(nodes + NODE_BYTES * quarters[at])
    for at in range(count):
        for field in range(20):
            quarter = quarters[4 * at + (_BETWEEN[field] >> 2)]
            keys[20 * at + field] = node_at(nodes, quarter)[_BETWEEN[field] & 3]


@inline
def _centre_keys(state: Any, parts: Any, count: int) -> None:
    """The keys of the squares at the centres of nodes above the base level."""
    nodes, keys = state[NODES], pointer(state[KEYS], np.int32)
    for at in range(4 * count):
        keys[at] = node_at(nodes, node_at(nodes, parts[at >> 2])[at & 3])[~at & 3]


@inline
def _group_keys(state: Any, parts: Any, count: int) -> None:
    """The keys of the four 2×2 groups among each node's nine parts."""
    keys = pointer(state[KEYS], np.int32)
    for at in range(count):
        for field in range(16):
            part = _GROUPS[field]
            keys[16 * at + field] = parts[part + (4 * at if part < 4 else 4 * count + 5 * at - 4)]


@inline
def _stepped_keys(state: Any, batch: Any, count: int, steps: int) -> None:
    """The keys of the leaves that the centres of base nodes become."""
    leaves = state[LEAVES]
    for at in range(4 * count):
        leaf = leaves + LEAF_BYTES * node_at(state[NODES], batch[at >> 2])[at & 3]
        prefetch(prefetch(leaf) + LEAF_BYTES // 2)
    for at in range(count):
        node = node_at(state[NODES], batch[at])
        nw, ne = leaves + LEAF_BYTES * node[0], leaves + LEAF_BYTES * node[1]
        sw, se = leaves + LEAF_BYTES * node[2], leaves + LEAF_BYTES * node[3]
        call(state[STEPPER], nw, ne, sw, se, state[KEYS] + LEAF_BYTES * at, steps)


@inline
def _gather(state: Any, frame: Any, pace: int) -> bool:
    """Take the results that were asked for, and stack the next batch of parts, if any is left.

    A part takes its pace as it joins the batch, which keeps it from joining twice.
    """
    stack, nodes, limit = pointer(state[STACK], np.int32), state[NODES], state[BATCH]
    at, end, count = frame[NEXT], frame[END], 0
    while at < end and count < limit:
        square = stack[end + count] = stack[at]
        node = node_at(nodes, square)
        count += (square != 0) & (node[PACE] != pace)
        node[PACE] = pace
        at += 1
    for part in range(frame[DONE], frame[NEXT] if count else end):
        stack[part] = node_at(nodes, stack[part])[RESULT]
    frame[DONE], frame[NEXT] = frame[NEXT], at
    frame[FRAME + START], frame[FRAME + COUNT], frame[FRAME + END] = end, count, end + count
    frame[FRAME + PARTS] = frame[FRAME + DONE] = frame[FRAME + NEXT] = 0
    frame[FRAME + WANTED] = pace
    return count > 0


@kernel
def descend(counters: int, top: int, pace: int, work: int, room: int) -> bool:
    """Work towards the result of the stack's first node, at level `top`, and say if it has one.

    The result lies 2^pace steps on, where pace is at least 4, or for a negative pace, LEAF_STEPS +
    pace. Where a level is too high for its full stride, the nine parts give their centres in place
    of their results. Stops once it has taken `work` nodes through a stage, or added `room` squares.
    """
    state = pointer(counters, np.int64)
    keys, full = state[KEYS], state[NODE_COUNT] + state[LEAF_COUNT] + room
    while work > 0 and state[NODE_COUNT] + state[LEAF_COUNT] < full:
        frame = pointer(state[FRAMES] + 8 * FRAME * state[DEPTH], np.int64)
        level, start, count = top - state[DEPTH], frame[START], frame[COUNT]
        address = state[STACK] + 4 * (start + count)
        batch, parts = pointer(address - 4 * count, np.int32), pointer(address, np.int32)
        past_four = address + 4 * 4 * count  # Where the other five parts go, and later the results.
        work -= count
        centres_only = frame[PARTS] == 9 and level - 2 > pace
        if level == BASE_LEVEL:
            _stepped_keys(state, batch, count, LEAF_STEPS + min(0, frame[WANTED]))
            intern(state, keys, LEAF_WORDS, count, past_four)
            stage = 1
        elif not frame[PARTS]:
            _split(state, batch, count, parts)
            join(counters, keys, 5 * count, past_four)
            stage = 9
        else:
            if centres_only and level > BASE_LEVEL + 1:
                _centre_keys(state, parts, 9 * count)
                join(counters, keys, 9 * count, address)
            elif _gather(state, frame, -LEAF_STEPS if centres_only else min(level - 3, pace)):
                state[DEPTH] += 1
                continue
            if frame[PARTS] == 9:
                _group_keys(state, parts, count)
                join(counters, keys, 4 * count, address)
                stage = 4
            else:
                join(counters, address, count, past_four)
                stage = 1
        frame[PARTS], frame[END] = stage, start + count + stage * count
        frame[DONE] = frame[NEXT] = start + count
        if stage == 1:
            for at in range(count):
                node = node_at(state[NODES], batch[at])
                node[RESULT], node[PACE] = parts[4 * count + at], frame[WANTED]
            if not state[DEPTH]:
                return True
            state[DEPTH] -= 1
    return False
