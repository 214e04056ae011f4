"""Step counts, sizes and scales, as people type them. Each function is an option's `type`."""

import re
from typing import TYPE_CHECKING

import click

from gridwright.errors import BadInput
from gridwright.life import steps
from gridwright.text import quote

if TYPE_CHECKING:
    from fractions import Fraction


def step_count(text: str) -> int:
    try:
        return steps.parse(text)
    except BadInput as error:
        raise click.BadParameter(str(error)) from None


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
