"""Sentences that several kinds of diagnosis share."""

from gridwright.language import N_, _

DIVISION_BY_ZERO = N_("the program divides by zero")
PAST_THE_END = N_("an index is outside its array, list or string")
ENDLESS_RECURSION = N_("the recursion goes too deep; it may never stop")


def at_line(line: int | None, sentence: str) -> str:
    return sentence if line is None else _("line {line}: {what}", line=line, what=sentence)
