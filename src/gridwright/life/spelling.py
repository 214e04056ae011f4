"""Numbers in messages. Steps and populations may have more digits than `str` will write."""

_MOST_DIGITS = 40


def short(number: int) -> str:
    """The number in full or, past 40 digits, rounded and with an exponent."""
    if abs(number) < 10**_MOST_DIGITS:
        return str(number)
    from decimal import Decimal

    return f"{Decimal(number):.{_MOST_DIGITS}g}"
