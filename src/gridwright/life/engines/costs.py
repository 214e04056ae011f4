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


class Costs(NamedTuple):
    """The costs of turning to the kernels, as work on the bitboard."""

    starting: int
    """Of starting an engine, once this process has loaded the kernels."""
    loading: int
    """Of loading them from the cache."""
    many_calls: int
    """Once cheaper calls add up to this, more are likely, and the kernels are loaded for them."""


_IN_A_DISH = Costs(starting=10**6, loading=15 * 10**7, many_calls=3 * 10**7)
_ON_THE_PLANE = _IN_A_DISH._replace(starting=2 * 10**6)
# NumPy would have to be imported too, and a suite of contest tests is many small dishes.
_WITHOUT_NUMPY = _IN_A_DISH._replace(loading=4 * 10**8, many_calls=4 * 10**9)
_PUTTING_OFF_A_COMPILE = 10**9
_SMALL_CALL = 2 * 10**5  # Calling a universe, and turning the cells into its form and back.
_EXHAUSTED = 10**18


class Budget:
    """What one universe may still spend on the bitboard."""

    spent_in_process = 0
    """By all universes; exhausted once the kernels are loaded."""

    def __init__(self, job: Job, *, has_numpy: bool) -> None:
        self._in_a_dish = job.grid is not None
        usual = _IN_A_DISH if self._in_a_dish else _ON_THE_PLANE
        self._costs = usual if has_numpy else _WITHOUT_NUMPY
        self._steps = self._spent = 0

    def covers(self, steps: int, step_work: int, *, new_call: bool) -> bool:
        """Whether the steps, or those that a dish is likely to need of them, can be paid for."""
        if self._in_a_dish:
            steps = min(steps, max(1, _SETTLING_STEPS - self._steps))
        elif step_work > _LARGEST_BOARD:
            return False
        work = self._spent + steps * step_work
        return _affordable(work, self._costs, Budget.spent_in_process if new_call else 0)

    def spend(self, steps: int, step_work: int) -> None:
        self._steps += steps
        self._spent += steps * step_work
        Budget.spent_in_process += steps * step_work

    def close(self) -> None:
        """The universe has turned to the kernels, which are now loaded for all others too."""
        self._spent = Budget.spent_in_process = _EXHAUSTED


def wants_kernels_after_call() -> bool:
    """Charge the process for a call on a small pattern, and say whether there have been enough."""
    Budget.spent_in_process += _SMALL_CALL
    return not _bearable(Budget.spent_in_process - _ON_THE_PLANE.many_calls)


def _affordable(work: int, costs: Costs, earlier_work: int) -> bool:
    excess = max(work - costs.loading, earlier_work - costs.many_calls)
    return work <= costs.starting or _bearable(excess)


def _bearable(excess: int) -> bool:
    return excess <= 0 or (excess <= _PUTTING_OFF_A_COMPILE and nothing_compiled())


@cache
def nothing_compiled() -> bool:
    """Whether no kernel has been compiled here yet, which takes some seconds."""
    return not os.path.isdir(kernel_folder())
