"""Checking the arguments that callers pass to the library."""

import operator

from gridwright.errors import BadInput
from gridwright.text import short


def integer(value: int, name: str) -> int:
    """A caller's argument as a Python int. A float is refused, as a large one is not exact."""
    try:
        return operator.index(value)
    except TypeError:
        raise BadInput(f"{name} is {value!r}, expected an integer") from None


def whole_number(value: int, name: str, *, least: int) -> int:
    number = integer(value, name)
    if number < least:
        raise BadInput(f"{name} is {short(number)}, expected {least} or more")
    return number


def wrong_type(value: object, expected: str) -> BadInput:
    return BadInput(f"found a value of type {type(value).__name__}, expected {expected}")
