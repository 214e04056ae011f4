"""Short runs of small patterns on the plane, which would spend most of their time on a universe.

Once a process has asked for many, they go to the kernel in `sparse`. Work is counted here in
occupied blocks stepped, of which that kernel does about 4·10⁷ a second.
"""

from collections.abc import Callable
from itertools import count

from gridwright.life.cells.patch import Patch, SteppedPatch
from gridwright.life.cells.state import State
from gridwright.life.engines import costs, keeping
from gridwright.life.rule import Rule

_STARTING_A_UNIVERSE, _CALLING_A_UNIVERSE = 1 << 14, 1 << 10
_MAKING_A_RECORD = 64  # Of a block that comes in another form.
_FEW_CALLS = 8  # These do not repay one more kernel, even where others are loaded.

_kernel: Callable[[Patch, Rule, int, int], tuple[Patch, int] | None] | None = None
_calls = count()


def advance(state: State, steps: int) -> tuple[Patch, int] | None:
    """The cells after some or all of the steps, and how many; None if a universe is better."""
    if not steps:
        return None
    if isinstance(state.snapshot, SteppedPatch):  # A chain would start a universe only once.
        work, blocks = _CALLING_A_UNIVERSE, _CALLING_A_UNIVERSE // steps
    else:  # Half of the work is left for the pattern to grow.
        work, blocks = _STARTING_A_UNIVERSE, _STARTING_A_UNIVERSE // (2 * steps + _MAKING_A_RECORD)
    if not blocks:
        return None
    if not _kernel and state.is_small(blocks):
        _count_call()
    if not _kernel or keeping.has(state):
        return None
    patch = state.as_patch(blocks)
    return _kernel(patch, state.rule, steps, work) if patch else None


def _count_call() -> None:
    """Turn to the kernel once that is worth it."""
    global _kernel
    enough = next(_calls) >= _FEW_CALLS
    if costs.wants_kernels_after_call() and enough:
        from gridwright.life.engines import sparse

        _kernel = sparse.advance
        keeping.drop_all()  # Or a chain of calls would stay on its universe.
