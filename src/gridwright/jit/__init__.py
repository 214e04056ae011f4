"""The one way to declare machine code. Numba is imported only to compile it.

    kernels        `kernel`, `inline` and `instruction`, and calling a kernel from Python
    instructions   what kernels need and Numba lacks
    cache          object files in the cache folder
    fingerprint    the key of such a file
    lowering       from a kernel and its parts to LLVM IR, with Numba
    frontend       from there to an object file, with an entry that Python can call
    backend        from LLVM IR to an object file, and from there into memory, with llvmlite
    objects        what passes between these

docs/methods/kernels.md explains the method.
"""

from gridwright.jit.instructions import leading_zeros, pointer, popcount, trailing_zeros
from gridwright.jit.kernels import inline, instruction, kernel

__all__ = [
    "inline",
    "instruction",
    "kernel",
    "leading_zeros",
    "pointer",
    "popcount",
    "trailing_zeros",
]
