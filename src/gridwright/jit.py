"""The one way to declare a Numba kernel. Importing this module imports Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from gridwright.progress import announce

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` on first use, to run without the GIL, and cache the result on disk.

    Numba caches beside the source or, if that is read-only, in the user's cache folder.
    """
    try:
        return cast(Function, numba.njit(function, nogil=True, cache=True, error_model="numpy"))
    except RuntimeError:  # No folder can be written, so every process compiles.
        return cast(Function, numba.njit(function, nogil=True, error_model="numpy"))


def inline(function: Function) -> Function:
    """A part of a kernel: compiled into its callers, and cached with them."""
    return cast(
        Function,
        numba.njit(
            function,
            forceinline=True,
            no_cpython_wrapper=True,
            no_cfunc_wrapper=True,
            error_model="numpy",
        ),
    )


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Announces the first of our kernels that this process does not find in the cache."""

    said = False

    def on_start(self, compilation: Any) -> None:
        module = compilation.data["dispatcher"].py_func.__module__ or ""
        if not self.said and module.startswith("gridwright."):
            self.said = True
            announce("compiling kernels for this processor; later runs load them from a cache")

    def on_end(self, compilation: Any) -> None:
        """Numba requires this method."""


event.register("numba:compile", _CompileNotice())
