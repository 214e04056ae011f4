"""Step counts, sizes and scales, as people type them. Each function is an option's `type`."""

import re
from typing import TYPE_CHECKING

import click

from gridwright.text import quote

if TYPE_CHECKING:
    from fractions import Fraction

MOST_STEP_DIGITS = 10_000

_TOO_MANY_STEPS = f"the count is past the limit of 10^{MOST_STEP_DIGITS} steps"
_PLAIN = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+(?:_[0-9]+)*"
_FACTOR = rf"({_PLAIN})(?:\^([0-9]+))?|([0-9]+)(?:\.([0-9]+))?e([0-9]+)"


def step_count(text: str) -> int:
    """A whole number, such as 1000, 1,000, 10^18, 2**30, 3*10^30, 2.5e30 or 2^30-1."""
    spelling = re.sub(r"\s*([-+*×·^])\s*", r"\1", text.strip().lower().replace("**", "^"))
    try:
        steps = sum(map(_term, re.split(r"\+|(?<=.)(?=-)", spelling.replace("e+", "e"))))
    except ValueError:
        steps = -1
    if steps < 0:
        raise click.BadParameter(
            f"found {quote(text)}, expected a whole number, 0 or more, "
            "such as 1000, 2^30, 10^18 or 3e30"
        )
    if steps > 10**MOST_STEP_DIGITS:
        raise click.BadParameter(_TOO_MANY_STEPS)
    return steps


def _term(text: str) -> int:
    product = -1 if text.startswith("-") else 1
    for factor in re.split("[*×·]", text.removeprefix("-")):
        if not (match := re.fullmatch(_FACTOR, factor)):
            raise ValueError(factor)
        base, exponent, whole, decimals, tens = match.groups("")
        if whole:
            product *= int(whole + decimals) * _power(10, int(tens) - len(decimals))
        else:
            product *= _power(int(base.replace(",", "")), int(exponent or 1))
    return product


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise ValueError(exponent)
    # A digit takes under four bits, so this refuses 9^999999999 before working it out.
    if (base.bit_length() - 1) * exponent > 4 * MOST_STEP_DIGITS:
        raise click.BadParameter(_TOO_MANY_STEPS)
    return int(base**exponent)


def pixels_per_cell(text: str) -> "Fraction":
    """A number such as 8, 0.25, 1/16 or 1/2^20."""
    from fractions import Fraction

    above, slash, below = text.partition("/")
    try:
        if re.fullmatch(r"\s*[0-9]{0,9}\.?[0-9]{1,30}\s*", above):
            return Fraction(above) / (step_count(below) if slash else 1)
    except (click.BadParameter, ZeroDivisionError):
        pass
    raise click.BadParameter(f"found {quote(text)}, expected pixels a cell, such as 8 or 1/16")


def width_and_height(text: str) -> tuple[int, int]:
    """WxH, or one number for a square."""
    side = r"\s*0*([1-9][0-9]{0,17})\s*"
    if not (match := re.fullmatch(rf"{side}(?:[xX×*,]{side})?", text)):
        raise click.BadParameter(
            f"found {quote(text)}, expected a width and a height, such as 40x30"
        )
    return int(match[1]), int(match[2] or match[1])


def displacement(text: str) -> tuple[int, int]:
    """DX,DY, perhaps in brackets."""
    number = r"\s*([-+]?[0-9]{1,18})\s*"
    if not (match := re.fullmatch(rf"\(?{number},{number}\)?", text.strip().replace("−", "-"))):
        raise click.BadParameter(f"found {quote(text)}, expected cells right and down, such as 0,1")
    return int(match[1]), int(match[2])
