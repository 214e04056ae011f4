"""Instructions that the kernels need and Numba lacks. They can be called only from a kernel."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from gridwright.life.tiles.stepper import SIGNATURE


def instruction(write: Callable[..., Any]) -> Callable[..., int]:
    """A function of integers for kernels; `write(builder, *arguments)` gives its LLVM code."""

    def typed(_context: Any, *arguments: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, packed: Any) -> Any:
            values = [
                context.cast(builder, builder.extract_value(packed[0], index), kind, types.int64)
                for index, kind in enumerate(signature.args[0])
            ]
            return write(builder, *values)

        return types.int64(types.StarArgTuple.from_types(arguments)), generate

    typed.__name__ = write.__name__
    return cast(Callable[..., int], intrinsic(typed))


@instruction
def call_stepper(builder: Any, address: Any, *arguments: Any) -> Any:
    """Call the step function at `address`."""
    return builder.call(builder.inttoptr(address, SIGNATURE.as_pointer()), arguments)


@instruction
def lowest_bit(builder: Any, word: Any) -> Any:
    """The place of the lowest set bit of a word that is not 0."""
    return builder.cttz(word, cgutils.true_bit)


@instruction
def atomic_add(builder: Any, address: Any, amount: Any) -> Any:
    """Add to the int64 at `address`, and give the value that it had."""
    return builder.atomic_rmw("add", _counter(builder, address), amount, "acq_rel")


@instruction
def atomic_swap(builder: Any, address: Any, value: Any) -> Any:
    """Replace the int64 at `address`. A thread that sees it also sees all our earlier writes."""
    return builder.atomic_rmw("xchg", _counter(builder, address), value, "acq_rel")


@instruction
def atomic_read(builder: Any, address: Any) -> Any:
    """The int64 at `address`, read afresh."""
    return builder.load_atomic(_counter(builder, address), "acquire", 8)


def _counter(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, address.type.as_pointer())
