"""From a kernel to an object file that runs without Numba. Importing this module starts Numba."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils

from gridwright.jit import backend, lowering
from gridwright.jit.objects import ENTRY, ObjectFile

_WORD = ir.IntType(64)
# The fields of a NumPy array that follow Python's own, in words. They are part of NumPy's ABI.
_DATA, _SHAPE, _STRIDES = (object.__basicsize__ // 8 + place for place in (0, 2, 3))


def compile_kernel(function: Callable[..., Any], arguments: tuple[Any, ...]) -> ObjectFile:
    """The kernel for arguments like these, behind the entry that `kernels` describes."""
    compiled = lowering.lowered(function, tuple(map(_type_of, arguments)), False)
    with compiled.target_context.push_code_library(compiled.library):
        entry = _Entry(compiled)
    machine = backend.this_processor().machine()
    with backend.linked([str(entry.module), *lowering.assembly(compiled.library, set())]) as module:
        if any(value.name.startswith("numba.dynamic.globals") for value in module.global_variables):
            raise TypeError(f"{function.__qualname__} uses a large global array; pass it instead")
        backend.optimise(module, machine)
        symbols = backend.outside_symbols(module)
        return ObjectFile(machine.emit_object(module), symbols, entry.results)


# CPython keeps frames in chunks of 16 kB, and maps and unmaps one whenever a call crosses its end.
# Numba's recursion does so 40,000 times in a compile. A frame this large gets a chunk with room.
compile_kernel.__code__ = compile_kernel.__code__.replace(co_stacksize=1 << 16)


def _type_of(value: Any) -> Any:
    """Numba's type, but the same for every Python integer, whatever its size."""
    if isinstance(value, tuple):
        return types.BaseTuple.from_types([_type_of(item) for item in value], type(value))
    return types.int64 if type(value) is int else numba.typeof(value)


class _Entry:
    """Emits the function that unpacks a kernel's arguments, calls it, and stores its results."""

    def __init__(self, compiled: Any) -> None:
        self.context = context = compiled.target_context
        self.module = context.create_module(ENTRY)
        signature = ir.FunctionType(_WORD, [_WORD.as_pointer()] * 2)
        function = ir.Function(self.module, signature, ENTRY)
        self.code = code = ir.IRBuilder(function.append_basic_block())
        arguments, results = map(self.places, function.args)
        kinds, result_kind = compiled.signature.args, compiled.signature.return_type
        status, result = context.call_conv.call_function(
            code,
            context.declare_function(self.module, compiled.fndesc),
            result_kind,
            kinds,
            [self.load(kind, arguments) for kind in kinds],
        )
        with code.if_then(status.is_error, likely=False):
            code.ret(_WORD(1))
        self.results = self.store(result_kind, result, results)
        code.ret(_WORD(0))

    def places(self, words: Any) -> Iterator[Any]:
        return (self.code.gep(words, [_WORD(place)]) for place in count())

    def load(self, kind: Any, places: Iterator[Any]) -> Any:
        if isinstance(kind, types.BaseTuple):
            items = [self.load(item, places) for item in kind]
            return self.context.make_tuple(self.code, kind, items)
        word = self.code.load(next(places))
        if isinstance(kind, types.Array):
            return self.array(kind, word)
        if isinstance(kind, types.Float):
            number = self.code.bitcast(word, ir.DoubleType())
            return self.context.cast(self.code, number, types.float64, kind)
        return self.context.cast(self.code, word, types.int64, kind)

    def array(self, kind: Any, address: Any) -> Any:
        """A view of a NumPy array, without reference counting."""

        def word(start: Any, place: int) -> Any:
            words = self.code.inttoptr(start, _WORD.as_pointer())
            return self.code.load(self.code.gep(words, [_WORD(place)]))

        array = self.context.make_array(kind)(self.context, self.code)
        self.context.populate_array(
            array,
            data=self.code.inttoptr(word(address, _DATA), array.data.type),
            shape=[word(word(address, _SHAPE), axis) for axis in range(kind.ndim)],
            strides=[word(word(address, _STRIDES), axis) for axis in range(kind.ndim)],
            itemsize=self.context.get_abi_sizeof(array.data.type.pointee),
            meminfo=None,
        )
        return array._getvalue()

    def store(self, kind: Any, value: Any, places: Iterator[Any]) -> str:
        """Store a result, and say how `struct` reads it."""
        if kind == types.none:
            return ""
        if not isinstance(kind, types.BaseTuple):
            return self.store_number(kind, value, next(places))
        items = cgutils.unpack_tuple(self.code, value, len(kind))
        return f"({''.join(map(self.store_number, kind, items, places))})"

    def store_number(self, kind: Any, value: Any, place: Any) -> str:
        if isinstance(kind, types.Float):
            number = self.context.cast(self.code, value, kind, types.float64)
            self.code.store(self.code.bitcast(number, _WORD), place)
            return "d"
        if not isinstance(kind, types.Integer | types.Boolean):
            raise TypeError(
                f"a kernel returns {kind}, expected None, a number or a tuple of numbers"
            )
        self.code.store(self.context.cast(self.code, value, kind, types.int64), place)
        return "?" if isinstance(kind, types.Boolean) else "q" if kind.signed else "Q"
