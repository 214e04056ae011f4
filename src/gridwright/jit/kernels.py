"""Declaring kernels, and calling them from Python.

A kernel's machine code has one entry, `entry(arguments, results)`. Both are rows of 64-bit words:
tuples are flattened, and an array is the address of its Python object. The entry returns whether
the kernel raised an exception.
"""

import ctypes
import gc
import os
import struct
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial, update_wrapper
from importlib import import_module
from typing import Any, Generic, ParamSpec, TypeVar, cast

from gridwright import progress
from gridwright.errors import BadInput
from gridwright.jit import cache
from gridwright.jit.objects import MachineCode, ObjectFile

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_char_p, ctypes.c_void_p)
_C_ORDER, _F_ORDER, _ACCESS = 0x1, 0x2, 0x500  # NumPy's flags; the last is aligned and writeable.
_WORD_FORMATS = {"b": "q", "i": "q", "u": "Q", "f": "d"}


class Part:
    """A function for kernels to call. `role` names the way in which `lowering` declares it."""

    def __init__(self, function: Callable[..., Any], role: str) -> None:
        update_wrapper(self, function)
        self.__wrapped__, self.role = function, role

    @cached_property
    def _numba_type_(self) -> Any:
        """Numba asks for this when it meets the part in a kernel."""
        from gridwright.jit import lowering

        return lowering.declare(self.__wrapped__, self.role)

    def __call__(self, *arguments: Any) -> Any:
        if self.role != "inline":
            raise TypeError(f"{self.__wrapped__.__name__} can be called only from a kernel")
        return self.__wrapped__(*arguments)


class Kernel(Part, Generic[Arguments, Result]):
    """A function that is compiled for each kind of arguments, and runs without the GIL."""

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        super().__init__(function, "kernel")
        self._entries: dict[Hashable, _Entry] = {}
        self._missing: set[Hashable] = set()

    def __call__(self, *arguments: Arguments.args, **_: Arguments.kwargs) -> Result:
        entry, words = self._prepare(arguments)
        return cast(Result, entry.call(words))

    def bind(self, *arguments: Arguments.args, **_: Arguments.kwargs) -> Callable[[], Result]:
        """This call, compiled now and quick to repeat."""
        entry, words = self._prepare(arguments)
        return partial(entry.call, words, arguments)

    def without_compiling(self, *arguments: Arguments.args, **_: Arguments.kwargs) -> Result:
        """For little work: the machine code if it is at hand, or else the function in Python."""
        kinds = _flatten(arguments, [])
        if kinds not in self._entries and (
            kinds in self._missing or not cache.has(self.__wrapped__, kinds)
        ):
            self._missing.add(kinds)
            return cast(Result, self.__wrapped__(*arguments))
        return self(*arguments, **_)

    def _prepare(self, arguments: tuple[Any, ...]) -> tuple["_Entry", bytes]:
        words: list[Any] = []
        kinds = _flatten(arguments, words)
        entry = self._entries.get(kinds)
        if entry is None:
            build = partial(self._compile, arguments)
            code = cache.machine_code(self.__wrapped__, kinds, build)
            entry = self._entries.setdefault(
                kinds, _Entry(self.__wrapped__.__name__, code, _format(arguments))
            )
        return entry, entry.pack(*words)

    def _compile(self, arguments: tuple[Any, ...]) -> ObjectFile:
        if os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0"):
            raise BadInput("NUMBA_DISABLE_JIT is set, but this work needs compiled code; unset it")
        cache.announce_once(
            "compiling kernels for this processor; later runs load them from a cache"
        )
        with progress.waiting("compiling kernels"), _no_collection():
            # An import of Numba that Ctrl-C cuts short cannot be repeated. Signals reach only the
            # main thread, so on another the import always ends.
            importing = threading.Thread(target=import_module, args=["gridwright.jit.frontend"])
            importing.start()
            importing.join()
            from gridwright.jit import frontend

            return frontend.compile_kernel(self.__wrapped__, arguments)


@contextmanager
def _no_collection() -> Iterator[None]:
    """Numba makes millions of objects, and collecting them as it goes takes 5% of its time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def kernel(function: Callable[Arguments, Result]) -> Kernel[Arguments, Result]:
    """Compile `function` on first use, and keep its machine code in the cache folder.

    It takes numbers, arrays and tuples of these, by position. It returns None, a number or a tuple
    of numbers. It cannot allocate, so scratch arrays are passed in.
    """
    return Kernel(function)


def inline(function: Function) -> Function:
    """A part of a kernel: compiled into its callers, and cached with them."""
    return cast(Function, Part(function, "inline"))


def instruction(write: Callable[..., Any]) -> Callable[..., int]:
    """A function of integers for kernels; `write(builder, *arguments)` emits its LLVM IR."""
    return Part(write, "instruction")


class _Entry:
    """A kernel's machine code for one kind of arguments."""

    def __init__(self, name: str, code: MachineCode, arguments: str) -> None:
        self._name = name
        self.pack = struct.Struct(arguments).pack
        self._code, self._function = code, _ENTRY(code.address)
        self._is_tuple = code.results.startswith("(")
        results = struct.Struct("=" + code.results.strip("()").replace("?", "?7x"))
        self._unpack, self._buffer = results.unpack, ctypes.c_char * results.size

    def call(self, words: bytes, _kept_alive: object = None) -> Any:
        buffer = self._buffer()
        if self._function(words, buffer):
            raise RuntimeError(f"the kernel {self._name} failed an assertion or a bounds check")
        results = self._unpack(buffer)
        return results if self._is_tuple else results[0] if results else None


def _flatten(values: tuple[Any, ...], words: list[Any]) -> tuple[Hashable, ...]:
    """Append the words of `values`, and return all that Numba's types for them depend on."""
    kinds: list[Any] = [getattr(values, "_fields", None)]
    for value in values:
        kind = type(value)
        if kind is int or kind is float or kind is bool:
            words.append(value)
            kinds.append(kind)
        elif isinstance(value, tuple):
            kinds.append(_flatten(value, words))
        elif value.ndim:
            words.append(id(value))
            flags = value.flags.num
            kinds.append(
                (value.dtype, value.ndim, flags & _ACCESS, flags & _C_ORDER or flags & _F_ORDER)
            )
        else:
            words.append(value.item())
            kinds.append(value.dtype)
    return tuple(kinds)


def _format(value: Any) -> str:
    """How `struct` packs the words of `value`."""
    if isinstance(value, tuple):
        return "".join(map(_format, value))
    if isinstance(value, int | float):
        return "d" if isinstance(value, float) else "q"
    return "Q" if value.ndim else _WORD_FORMATS[value.dtype.kind]
