"""Leaping ahead in a dish whose parts repeat, each with a period of its own.

The whole dish repeats only after the least common multiple of those periods, which may be vast.
But suppose that in a recorded history every cell is periodic, and that around every cell the nine
periods have a common multiple shorter than the history. Then the history shows the rule at work on
every phase of every neighbourhood, so by induction each cell keeps its period for ever.

Takes time linear in the history's size. Tested against running each oscillator by itself.
"""

import numpy as np
from numpy.typing import NDArray

from gridwright.life.topology import Grid

_AROUND = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]


def leap(history: NDArray[np.uint8], grid: Grid, steps: int) -> NDArray[np.uint8] | None:
    """The packed rows `steps` steps after `history[0]`, or None if the history does not prove them.

    `history` holds the packed rows of at least four steps in a row.
    """
    rows = history[steps % 2].copy()
    periods = np.zeros((grid.height, grid.width), np.uint16)  # 0 stands for 1 or 2.
    for row in range(grid.height):
        line = history[:, row]
        longer_period = np.bitwise_or.reduce(line[2:] ^ line[:-2])
        for column in np.flatnonzero(np.unpackbits(longer_period, bitorder="little")).tolist():
            byte, bit = divmod(column, 8)
            states = (line[:, byte] >> bit & 1).tobytes()
            period = _period(states)
            if period is None:
                return None
            periods[row, column] = period
            rows[row, byte] ^= (states[steps % 2] ^ states[steps % period]) << bit
    return rows if _neighbourhoods_repeat(periods, len(history) - 1) else None


def _period(states: bytes) -> int | None:
    """The least period, if it fits twice. The first half cannot come again any sooner."""
    period = states.find(states[: len(states) // 2], 1)
    return period if period > 0 and states[period:] == states[:-period] else None


def _neighbourhoods_repeat(periods: NDArray[np.uint16], within: int) -> bool:
    """Whether every neighbourhood does. Wrapping at a dead edge only makes this stricter."""
    height, width = periods.shape
    rows, columns = np.nonzero(periods)
    for centre_down, centre_across in _AROUND:
        common = np.full(len(rows), 2)
        for down, across in _AROUND:
            cells = (rows + centre_down + down) % height, (columns + centre_across + across) % width
            common = np.lcm(common, np.maximum(periods[cells], 1))
            if (common > within).any():
                return False
    return True
