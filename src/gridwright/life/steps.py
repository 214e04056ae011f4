"""A count of steps, as people type it on the command line or in the viewer."""

import re

from gridwright.errors import BadInput
from gridwright.text import quote

MOST_STEP_DIGITS = 10_000

_TOO_MANY_STEPS = f"the count is past the limit of 10^{MOST_STEP_DIGITS} steps"
_PLAIN = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+(?:_[0-9]+)*"
_FACTOR = rf"({_PLAIN})(?:\^([0-9]+))?|([0-9]+)(?:\.([0-9]+))?e([0-9]+)"


def parse(text: str) -> int:
    """A whole number, such as 1000, 1,000, 10^18, 2**30, 3*10^30, 2.5e30 or 2^30-1."""
    spelling = re.sub(r"\s*([-+*×·^])\s*", r"\1", text.strip().lower().replace("**", "^"))
    try:
        steps = sum(map(_term, re.split(r"\+|(?<=.)(?=-)", spelling.replace("e+", "e"))))
    except BadInput:
        raise
    except ValueError:
        steps = -1
    if steps < 0:
        raise BadInput(
            f"found {quote(text)}, expected a whole number, 0 or more, "
            "such as 1000, 2^30, 10^18 or 3e30"
        )
    if steps > 10**MOST_STEP_DIGITS:
        raise BadInput(_TOO_MANY_STEPS)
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
        raise BadInput(_TOO_MANY_STEPS)
    return int(base**exponent)
