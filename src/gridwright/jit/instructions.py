"""Instructions that kernels need and Numba lacks. Only a kernel can call them."""

from typing import Any

from gridwright.jit.kernels import Part, instruction


@instruction
def trailing_zeros(builder: Any, word: Any) -> Any:
    """The place of the lowest set bit; 64 for 0."""
    from llvmlite import ir

    return builder.cttz(word, ir.IntType(1)(0))


@instruction
def leading_zeros(builder: Any, word: Any) -> Any:
    """The number of places above the highest set bit; 64 for 0."""
    from llvmlite import ir

    return builder.ctlz(word, ir.IntType(1)(0))


@instruction
def popcount(builder: Any, word: Any) -> Any:
    """The number of set bits."""
    return builder.ctpop(word)


@instruction
def call(builder: Any, address: Any, *arguments: Any) -> Any:
    """Call the machine code at `address`, which takes and returns 64-bit integers."""
    from llvmlite import ir

    signature = ir.FunctionType(address.type, [address.type] * len(arguments))
    return builder.call(builder.inttoptr(address, signature.as_pointer()), arguments)


@instruction
def prefetch(builder: Any, address: Any) -> Any:
    """Prefetch a cache line for writing. An invalid address does no harm."""
    from llvmlite import ir

    to_write, nearest_cache, data = map(ir.IntType(32), (1, 3, 1))
    arguments = _word_at(builder, address), to_write, nearest_cache, data
    signature = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=signature), arguments)
    return address


@instruction
def atomic_add(builder: Any, address: Any, amount: Any) -> Any:
    """Add to the int64 at `address`, and return the value that it had."""
    return builder.atomic_rmw("add", _word_at(builder, address), amount, "acq_rel")


@instruction
def atomic_swap(builder: Any, address: Any, value: Any) -> Any:
    """Replace the int64 at `address`. A thread that sees it also sees all our earlier writes."""
    return builder.atomic_rmw("xchg", _word_at(builder, address), value, "acq_rel")


@instruction
def atomic_read(builder: Any, address: Any) -> Any:
    """The int64 at `address`, read afresh."""
    return builder.load_atomic(_word_at(builder, address), "acquire", 8)


def _word_at(builder: Any, address: Any) -> Any:
    return builder.inttoptr(address, address.type.as_pointer())


def _pointer(_context: Any, address: Any, element: Any) -> Any:
    """`pointer(address, np.int32)` is indexed like an array, but also backwards from `address`."""
    from numba import types

    kind = types.CPointer(element.instance_type)

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], context.get_value_type(kind))

    return kind(types.int64, element), generate


pointer = Part(_pointer, "intrinsic")
