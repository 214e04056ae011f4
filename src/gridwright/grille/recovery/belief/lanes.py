"""Four floats that a kernel treats as one, so that four searches take little longer than one.

Lanes have `+`, `-`, `*`, `/`, `min` and `max`, with each other and with numbers. These are rounded
alike on every processor. In memory they are the rows of an array from `rows`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.recovery.belief import LANES
from gridwright.jit.kernels import Part

Lanes = Any
Rows = NDArray[np.float64]


def rows(count: int, value: float = 0.0) -> Rows:
    """An array of lanes, none of which straddles two cache lines."""
    room = np.full((count + 1) * LANES, value, np.float64)
    start = -room.ctypes.data // room.itemsize % LANES
    return room[start : start + count * LANES].reshape(count, LANES)


def _load(_context: Any, array: Any, row: Any) -> Any:
    from gridwright.grille.recovery.belief.lanes_numba import loading

    return loading(array)


def _store(_context: Any, array: Any, row: Any, value: Any) -> Any:
    from gridwright.grille.recovery.belief.lanes_numba import storing

    return storing(array)


def _spread(_context: Any, number: Any) -> Any:
    from gridwright.grille.recovery.belief.lanes_numba import spreading

    return spreading()


load: Callable[[Rows, Any], Lanes] = Part(_load, "intrinsic")
store: Callable[[Rows, Any, Lanes], None] = Part(_store, "intrinsic")
spread: Callable[[float], Lanes] = Part(_spread, "intrinsic")
"""The number in every lane."""
