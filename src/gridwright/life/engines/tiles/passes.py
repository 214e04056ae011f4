"""The kernels that run passes. A *pass* takes every tile that is awake up to REACH steps on.

Tiles are stored twice; a pass reads one copy and writes the other. A tile is woken when the last
pass changed a cell within its reach. Otherwise this pass would do to it what the last one did,
which was nothing, so it sleeps, and its two copies are equal. A pass therefore costs time only
where the period does not divide REACH.

Threads share a pass by work stealing. It is cut into *shares*, and each thread has tickets for a
stretch of them, so that its tiles stay in its own core's cache from pass to pass. When its tickets
are gone it takes another's, and whichever thread finishes the last share closes the pass and opens
the next. So a thread that is late or absent holds nobody up.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.jit import inline, kernel, trailing_zeros
from gridwright.jit.instructions import atomic_add, atomic_read, atomic_swap, call
from gridwright.life.engines.tiles.layout import (
    DIRECTIONS,
    FRONTIER,
    HEIGHT,
    NOWHERE,
    OWN_HEIGHT,
    SELF,
    SOUTH,
    STACK,
    WORDS,
)

Numbers = NDArray[np.int32]

GROUP = 64
"""Tiles are numbered in groups of this many, so that a sleeping group is passed over at once.
Numbers run down the columns where they can, since only a group's successive tiles make a stack."""
COLUMN_OF_KEYS = 1 << 32
"""On the plane, the tile in column x and row y has the key x * COLUMN_OF_KEYS + y."""

# The places in `Sheet.state`. Those that threads contend for have a cache line each.
UNFINISHED = 0  # Shares of this pass that are not done.
STEPPED = 1  # Tiles so far in this pass.
REQUESTS = 2  # Entries in `Sheet.requests`.
STATUS = 8
NOW = 16  # Which of the two copies this pass reads.
SHARES = 17
AGENDA = 18  # Entries in `Sheet.agenda`; 0 before the first pass of a run.
TILES = 19  # In use.
AWAKE = 20  # Tiles that the last pass stepped.
DIFFERING = 21  # The tile that last differed from `Sheet.saved`.
WORK = 22  # Tiles that all passes have stepped, and a little for each pass.
STEPPER = 23  # The address of the step function.
STEPS = 24  # In each pass.
PASSES = 25  # Still to run.
WORK_LIMIT = 26
THREADS = 27
TICKETS = 32  # Shares that nobody has taken: one count for each thread, a LINE apart.
LINE = 8

# The values of STATUS.
RUNNING = 0
PAUSED = 1  # The passes or the work allowed are used up.
ASLEEP = 2  # No tile is awake.
REPEATED = 3  # The cells equal `Sheet.saved`.
FULL = 4  # The cells are right, but there is no room for the tiles that the next pass needs.

_SHARES_PER_THREAD = 32
_LEAST_SHARE = 32  # Tiles. Fewer take less time than handing them to another core.
_MOST_SPINS = 50_000  # Polls for a ticket, some 0.2 ms, before a thread gives its core back.


class Sheet(NamedTuple):
    """All tiles, and what the threads share. The first index of a pair is `state[NOW]`."""

    state: NDArray[np.int64]
    cells: NDArray[np.uint64]
    """[2, tile, word]"""
    links: Numbers
    """[tile, link]"""
    awake: NDArray[np.uint8]
    """[2, tile]: 1 for each tile to be stepped. Bytes, so that threads can set them freely."""
    groups_awake: NDArray[np.uint8]
    """[2, group]"""
    awake_words: NDArray[np.int64]
    group_words: NDArray[np.int64]
    """The same two, eight flags to a word. A kernel that made these views would compile slowly."""
    agenda: Numbers
    """The groups that are awake in this pass."""
    saved: NDArray[np.uint64]
    """[tile, word]: an earlier state, to stop at if it comes again; or empty."""
    keys: NDArray[np.int64]
    """The place of each tile on the plane. This and the next two are empty for a dish."""
    table: Numbers
    """A hash table from key to tile, with linear probing; its size is a power of two."""
    requests: NDArray[np.int64]
    """Tiles whose changes reach their frontier, each shifted left past those directions."""


@kernel
def work(sheet: Sheet, thread: int, scratch: Numbers) -> None:
    """Take part in passes, until they stop or there has been no share to take for a while."""
    state = sheet.state
    idle = 0
    while idle < _MOST_SPINS and atomic_read(_address(state, STATUS)) == RUNNING:
        share = _take_share(state, thread, (thread + idle + 1) % state[THREADS])
        idle = idle + 1 if share < 0 else 0
        while share >= 0 and _do_share(sheet, share, scratch):
            shares = _next_pass(sheet)
            # A pass of one share is not offered to others: its tiles are in this core's cache.
            share = 0 if shares == 1 else -1
            if shares > 1:
                _offer(state, shares, thread)


@inline
def _take_share(state: NDArray[np.int64], thread: int, other: int) -> int:
    """The next share of this thread's, or else of the other's; -1 if neither has any."""
    own, theirs = _address(state, TICKETS + LINE * thread), _address(state, TICKETS + LINE * other)
    they_have_some = atomic_read(theirs) > 0
    if atomic_read(own) > 0:
        owner, ticket = thread, atomic_add(own, -1)
    elif they_have_some:
        owner, ticket = other, atomic_add(theirs, -1)
    else:
        return -1
    if ticket <= 0:
        return -1
    return max(0, (owner + 1) * int(state[SHARES] // state[THREADS]) - ticket)


@inline
def _offer(state: NDArray[np.int64], shares: int, thread: int) -> None:
    """Hand out the tickets, our own last, so that the others find theirs first."""
    threads = state[THREADS]
    for turn in range(1, threads + 1):
        owner = (thread + turn) % threads
        atomic_swap(_address(state, TICKETS + LINE * owner), shares // threads)


@inline
def _address(state: NDArray[np.int64], place: int) -> int:
    return np.int64(state.ctypes.data) + 8 * place  # type: ignore[return-value]


@inline
def _do_share(sheet: Sheet, share: int, scratch: Numbers) -> bool:
    """Step the tiles of one share, and say whether that finished the pass.

    `scratch` is this thread's room for a group's tiles, the directions that they reach, and the
    stepper. They are all stepped before any is woken, so that no step waits for the one before.
    """
    state, links, tiles, reached = sheet.state, sheet.links, scratch, scratch[GROUP:]
    listed, all_links = np.int64(scratch.ctypes.data), links.ctypes.data
    buffers = listed + 2 * 4 * GROUP
    now, stepper, steps = state[NOW], state[STEPPER], state[STEPS]
    source, target = sheet.cells[now].ctypes.data, sheet.cells[1 - now].ctypes.data
    flag_words = sheet.awake_words[now]
    awake_next, groups_next = sheet.awake[1 - now], sheet.groups_awake[1 - now]
    groups, shares = state[AGENDA], state[SHARES]
    stepped = 0
    for item in range(groups * share // shares, groups * (share + 1) // shares):
        count = _take_flagged(flag_words, sheet.agenda[item] * GROUP // 8, GROUP // 8, tiles)
        first = 1 if tiles[0] == NOWHERE else 0
        top = first
        for end in range(first + 1, count + 1):
            last = np.uint32(tiles[end - 1])
            has_room = end - top < STACK and links[last, OWN_HEIGHT] == HEIGHT
            if end == count or not has_room or tiles[end] != links[last, SOUTH]:
                stack, results = listed + 4 * top, listed + 4 * (GROUP + top)
                call(stepper, source, target, all_links, stack, results, end - top, buffers, steps)
                top = end
        for index in range(first, count):
            tile, directions = np.uint32(tiles[index]), reached[index]
            for west in range(0, DIRECTIONS, 3):
                if directions >> west & 7:
                    _wake(links, tile, west, directions, awake_next, groups_next)
            if directions & links[tile, FRONTIER]:
                place = atomic_add(_address(state, REQUESTS), 1)
                sheet.requests[place] = np.int64(tile) << DIRECTIONS | directions
        stepped += count - first
    atomic_add(_address(state, STEPPED), stepped)
    return atomic_add(_address(state, UNFINISHED), -1) == 1


@inline
def _wake(
    links: Numbers,
    tile: np.uint32,
    west: int,
    reached: int,
    awake: NDArray[np.uint8],
    groups_awake: NDArray[np.uint8],
) -> None:
    """Wake those of three tiles, from direction `west` on, that are `reached`. Every read comes
    before the first write, as some processors hold a read back until they know where all earlier
    writes go."""

    def at(direction: int) -> np.uint32:
        # Waking itself again costs less than a branch that is hard to predict.
        return np.uint32(links[tile, direction if reached >> direction & 1 else SELF])

    woken = at(west), at(west + 1), at(west + 2)
    known = 1
    for other in woken:
        known &= groups_awake[other // GROUP]
    for other in woken:
        awake[other] = 1
    if not known:  # All threads share these few cache lines, so they are written only if need be.
        for other in woken:
            groups_awake[other // GROUP] = 1


@inline
def _next_pass(sheet: Sheet) -> int:
    """Close a pass and open the next. Gives its shares, or 0 if the passes stop."""
    state = sheet.state
    if state[AGENDA]:
        state[NOW] ^= 1
        state[PASSES] -= 1
        state[AWAKE], state[STEPPED] = state[STEPPED], 0
        state[WORK] += state[AWAKE] + 1 + sheet.groups_awake.shape[1] // 256
        status = _outcome(sheet)
        if status != RUNNING:
            atomic_swap(_address(state, STATUS), status)
            return 0
    flag_words = sheet.group_words[state[NOW]]
    state[AGENDA] = groups = _take_flagged(flag_words, 0, len(flag_words), sheet.agenda)
    if not groups:
        atomic_swap(_address(state, STATUS), ASLEEP)
        return 0
    threads = state[THREADS]
    each = min(min(state[AWAKE] // _LEAST_SHARE, groups) // threads, _SHARES_PER_THREAD)
    state[SHARES] = state[UNFINISHED] = each * threads if each and threads > 1 else 1
    return state[SHARES]  # type: ignore[no-any-return]


@inline
def _outcome(sheet: Sheet) -> int:
    state = sheet.state
    if state[REQUESTS] and not _grow(sheet):
        return FULL
    if len(sheet.saved) and _repeats(sheet.cells[state[NOW]], sheet.saved, state):
        return REPEATED
    return RUNNING if state[PASSES] and state[WORK] < state[WORK_LIMIT] else PAUSED


@inline
def _take_flagged(flag_words: NDArray[np.int64], start: int, length: int, numbers: Numbers) -> int:
    """Clear a stretch of flags, eight to a word; list those that were set, and count them."""
    count = 0
    for word in range(start, start + length):
        flags = flag_words[word]
        if flags:
            flag_words[word] = 0
            while flags:
                numbers[count] = 8 * word + (trailing_zeros(flags) >> 3)
                count += 1
                flags &= flags - 1
    return count


@inline
def _repeats(
    cells: NDArray[np.uint64], saved: NDArray[np.uint64], state: NDArray[np.int64]
) -> bool:
    """Compare exactly. The tile that differed last time nearly always still does, so goes first."""
    tile = state[DIFFERING]
    for _ in range(len(saved)):
        difference = np.uint64(0)
        for word in range(WORDS):
            difference |= cells[tile, word] ^ saved[tile, word]
        if difference:
            state[DIFFERING] = tile
            return False
        tile = tile + 1 if tile + 1 < len(saved) else 0
    return True


@inline
def _grow(sheet: Sheet) -> bool:
    """Add and wake the tiles that the last pass reached. False if there is no room for them."""
    state = sheet.state
    for index in range(state[REQUESTS]):
        request = sheet.requests[index]
        tile = request >> DIRECTIONS
        for direction in range(DIRECTIONS):
            if request >> direction & 1 and sheet.links[tile, direction] == NOWHERE:
                new = state[TILES]
                if new == len(sheet.keys):
                    return False
                state[TILES] += 1
                sheet.keys[new] = _beside(sheet.keys[tile], direction)
                link_tiles(sheet.keys, sheet.table, sheet.links, new, new + 1)
                sheet.awake[state[NOW], new] = 1
                sheet.groups_awake[state[NOW], new // GROUP] = 1
    state[REQUESTS] = 0
    return True


@kernel
def link_tiles(
    keys: NDArray[np.int64],
    table: Numbers,
    links: Numbers,
    start: int,
    stop: int,
) -> None:
    """Enter the tiles from `start` to `stop` in the table, and link them with their neighbours."""
    for tile in range(start, stop):
        table[_slot(keys, table, keys[tile])] = tile
        links[tile, FRONTIER] = (1 << DIRECTIONS) - 1
        for direction in range(DIRECTIONS):
            other = table[_slot(keys, table, _beside(keys[tile], direction))]
            if other != NOWHERE:
                opposite = DIRECTIONS - 1 - direction
                links[tile, direction], links[other, opposite] = other, tile
                links[tile, FRONTIER] &= ~(1 << direction)
                links[other, FRONTIER] &= ~(1 << opposite)


@inline
def _beside(key: int, direction: int) -> int:
    return key + (direction % 3 - 1) * COLUMN_OF_KEYS + direction // 3 - 1


@inline
def _slot(keys: NDArray[np.int64], table: Numbers, key: int) -> int:
    """Where `key` is in the table, or else where it belongs."""
    mask = len(table) - 1
    mixed = key * 0x2545F4914F6CDD1D
    slot = (mixed ^ mixed >> 32) * 0x2545F4914F6CDD1D >> 32 & mask
    while table[slot] != NOWHERE and keys[table[slot]] != key:
        slot = slot + 1 & mask
    return slot
