"""Tiles in memory, and running passes over them on several threads."""

import math
import threading
import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.cores import usable_cores
from gridwright.jit.cache import generated
from gridwright.jit.objects import MachineCode
from gridwright.life.engines.protocol import NoRoom
from gridwright.life.engines.tiles import layout, passes
from gridwright.life.engines.tiles.layout import HEIGHT, LINKS, REACH, SCRATCH, WIDTH, WORDS
from gridwright.life.engines.tiles.passes import GROUP, Sheet
from gridwright.life.rule import Rule

TILE_BYTES = 2 * 8 * WORDS + 4 * LINKS + 2
"""The memory that one tile takes."""

_SLICE = 1 << 18  # Tiles that a thread steps between two returns to Python: about 0.1 s.
_TILES_PER_THREAD = 64
_LEAST_SHARED_WORK = 1000  # Tiles stepped. Starting a thread takes as long as a few hundred.
_IDLE_SLEEP = 0.0002  # Seconds that a thread without work leaves its core to others.
_CACHE_LINE = 64


class Store:
    """Room for `capacity` tiles, NOWHERE among them, all empty, of full size and unlinked."""

    def __init__(self, capacity: int, rule: Rule, threads: int | None) -> None:
        self._stepper = stepper(rule)
        self._threads = min(threads or usable_cores(), usable_cores())
        groups = 8 * math.ceil(capacity / GROUP / 8)
        awake_words = _aligned_zeros(2, groups * GROUP // 8).view(np.int64)
        group_words = np.zeros((2, groups // 8), np.int64)
        self.sheet = Sheet(
            state=_aligned_zeros(passes.TICKETS + passes.LINE * self._threads).view(np.int64),
            cells=_aligned_zeros(2, capacity, WORDS),
            links=_aligned_zeros(capacity, LINKS // 2).view(np.int32),
            awake=awake_words.view(np.uint8),
            groups_awake=group_words.view(np.uint8),
            awake_words=awake_words,
            group_words=group_words,
            agenda=np.zeros(groups, np.int32),
            saved=np.zeros((0, WORDS), np.uint64),
            keys=np.zeros(0, np.int64),
            table=np.zeros(0, np.int32),
            requests=np.zeros(0, np.int64),
        )
        self.sheet.links[:, [layout.OWN_WIDTH, layout.WEST_WIDTH]] = WIDTH
        self.sheet.links[:, [layout.OWN_HEIGHT, layout.NORTH_HEIGHT]] = HEIGHT
        self._state = self.sheet.state.data  # Far quicker to index than the array.
        self._state[passes.STEPPER] = self._stepper.address
        self._scratch = _aligned_zeros(self._threads, GROUP + SCRATCH).view(np.int32)
        self._bound: Sheet | None = None
        self._work: list[Callable[[], None]] = []

    @property
    def cells(self) -> NDArray[np.uint64]:
        """The tiles in use as they are now: [tile, word]."""
        state = self._state
        return self.sheet.cells[state[passes.NOW], : state[passes.TILES]]

    @property
    def awake(self) -> int:
        """About how many tiles the next pass will step."""
        return self._state[passes.AWAKE]

    @property
    def work(self) -> int:
        """How many times a tile has been stepped, with a little more for each pass."""
        return self._state[passes.WORK]

    def wake(self, tiles: int) -> None:
        """Use the first `tiles` tiles, and wake them all."""
        sheet = self.sheet
        sheet.state[[passes.TILES, passes.AWAKE]] = tiles
        sheet.awake[sheet.state[passes.NOW], :tiles] = 1
        sheet.groups_awake[sheet.state[passes.NOW], : math.ceil(tiles / GROUP)] = 1

    def run(self, steps: int) -> tuple[int, int]:
        """Take at most `steps` steps in a fraction of a second. Gives those taken, and the status.

        Fewer than REACH steps make a short pass. What sleeps has a period that divides the length
        of the last pass, so `wake` must come between two passes of unequal length.
        """
        state, stride = self._state, min(steps, REACH)
        state[passes.STEPS] = stride
        state[passes.PASSES] = wanted = min(steps // stride, _SLICE)
        threads = min(self._threads, state[passes.AWAKE] // _TILES_PER_THREAD) or 1
        if threads > 1 and state[passes.AWAKE] * wanted < _LEAST_SHARED_WORK:
            threads = 1
        state[passes.THREADS], state[passes.STATUS] = threads, passes.RUNNING
        state[passes.WORK_LIMIT] = state[passes.WORK] + _SLICE * threads
        # One empty share, so that the thread that takes it opens the first pass.
        state[passes.AGENDA] = 0
        state[passes.SHARES] = state[passes.UNFINISHED] = state[passes.TICKETS] = 1
        if self._bound is not self.sheet:
            self._work = [passes.work.bind(self.sheet, *own) for own in enumerate(self._scratch)]
            self._bound = self.sheet
        if threads == 1:
            self._work[0]()
        else:
            self._work_together(threads)
        if state[passes.STATUS] == passes.ASLEEP:
            state[passes.AWAKE] = 0
            return steps - steps % stride, passes.ASLEEP
        return stride * (wanted - state[passes.PASSES]), state[passes.STATUS]

    def _work_together(self, threads: int) -> None:
        """No thread outlives the call, so the process may fork afterwards."""
        helpers = [threading.Thread(target=self._take_part, args=[n]) for n in range(1, threads)]
        for helper in helpers:
            helper.start()
        try:
            self._take_part(0)
        finally:
            for helper in helpers:
                helper.join()

    def _take_part(self, thread: int) -> None:
        self._work[thread]()
        while self._state[passes.STATUS] == passes.RUNNING:
            time.sleep(_IDLE_SLEEP)
            self._work[thread]()


@lru_cache(maxsize=64)
def stepper(rule: Rule) -> MachineCode:
    """The function that steps tiles under `rule`, compiled for this processor."""
    return generated(_step_tile, rule.table)


def _step_tile(processor: Any, table: int) -> Any:
    from gridwright.life.engines.tiles.stepper import step_function

    return step_function(Rule.from_table(table), processor)


def require_memory(needed: int, allowed: int | None) -> None:
    if allowed is not None and needed > allowed:
        raise NoRoom(
            f"the cells need {math.ceil(needed / 2**20)} MB of memory, "
            f"and {allowed // 2**20} MB is allowed"
        )


def _aligned_zeros(*shape: int) -> NDArray[np.uint64]:
    """Words that start on a cache line, as a vector that lies across two loads slowly."""
    size = math.prod(shape)
    words = np.zeros(size + _CACHE_LINE // 8, np.uint64)
    start = -words.ctypes.data % _CACHE_LINE // 8
    return words[start : start + size].reshape(shape)
