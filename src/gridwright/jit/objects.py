"""Machine code in a file and in memory."""

from typing import NamedTuple

ENTRY = "entry"
"""The name of the one function that an object file offers."""


class ObjectFile(NamedTuple):
    code: bytes
    symbols: tuple[str, ...]
    """The functions that it calls but does not hold, such as `exp`."""
    results: str
    """For a kernel, the `struct` letters of its results; in brackets if that is a tuple."""


class MachineCode(NamedTuple):
    """A function, whose `address` may be called for as long as its `owner` lives."""

    address: int
    owner: object
    results: str
