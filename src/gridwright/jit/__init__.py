"""The one way to declare machine code. Numba is imported only to compile it.

    kernels        `kernel`, `inline` and `instruction`, and calling a kernel from Python
    instructions   what kernels need and Numba lacks
    cache          object files in the cache folder
    fingerprint    the key of such a file
    frontend       from a kernel to LLVM IR, with Numba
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
