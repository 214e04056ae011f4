"""How much work the bitboard may do before it is cheaper to turn to the kernels.

Work is counted in cells stepped, of which the bitboard does about 2·10⁹ a second. It is never
timed, so a busy machine takes the same path as an idle one.
"""

import os
from functools import cache
from typing import NamedTuple

from gridwright.files import kernel_folder
from gridwright.life.engines.protocol import Job

_LARGEST_BOARD = 1 << 23  # On the plane, where a large box is mostly empty.
_SETTLING_STEPS = 10_000  # A small dish has usually begun to repeat by then.


class Prices(NamedTuple):
    """What it is worth to turn to the kernels."""

    starting: int
    """Once this process has loaded them."""
    loading: int
    """From the cache."""
    patience: int
    """Small jobs load them all the same once they have together cost this much."""


IN_A_DISH = Prices(starting=10**6, loading=3 * 10**7, patience=3 * 10**7)
ON_THE_PLANE = IN_A_DISH._replace(starting=2 * 10**6)
# NumPy would have to be imported too, and a suite of contest tests is many small dishes.
WITHOUT_NUMPY = IN_A_DISH._replace(loading=3 * 10**8, patience=4 * 10**9)
_PUTTING_OFF_A_COMPILE = 10**9


class _Process:
    spent: int = 0
    has_kernels: bool = False


_process = _Process()


class Budget:
    """What one universe may still spend on the bitboard."""

    def __init__(self, job: Job, *, has_numpy: bool) -> None:
        self._in_a_dish = job.grid is not None
        usual = IN_A_DISH if self._in_a_dish else ON_THE_PLANE
        self._prices = usual if has_numpy else WITHOUT_NUMPY
        self._steps = self._spent = 0
        self._closed = False

    def covers(self, steps: int, step_work: int) -> bool:
        """Whether the steps, or those that a dish is likely to need of them, can be paid for."""
        if self._in_a_dish:
            steps = min(steps, max(1, _SETTLING_STEPS - self._steps))
        elif step_work > _LARGEST_BOARD:
            return False
        return not self._closed and _affordable(self._spent + steps * step_work, self._prices)

    def spend(self, steps: int, step_work: int) -> None:
        self._steps += steps
        self._spent += steps * step_work
        _process.spent += steps * step_work

    def close(self) -> None:
        """The universe has turned to the kernels, which are now loaded for all others too."""
        self._closed = _process.has_kernels = True


def _affordable(work: int, prices: Prices) -> bool:
    if work <= prices.starting or _process.has_kernels:
        return work <= prices.starting
    if work <= prices.loading and _process.spent <= prices.patience:
        return True
    more = _PUTTING_OFF_A_COMPILE
    return work <= prices.loading + more and _process.spent <= prices.patience + more and _cold()


@cache
def _cold() -> bool:
    """Whether no kernel has been compiled here yet, which takes some seconds."""
    return not os.path.isdir(kernel_folder())
