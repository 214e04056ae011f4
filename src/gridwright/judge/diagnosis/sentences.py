"""Hints, and the sentences that several kinds of diagnosis share."""

from gridwright.judge.building.source import Line
from gridwright.language import N_, Message, _, english

DIVISION_BY_ZERO = N_("the program divides by zero")
PAST_THE_END = N_("an index is outside its array, list or string")
ENDLESS_RECURSION = N_("the recursion goes too deep; it may never stop")


class Hint(Message):
    """A sentence that remembers the source line it names, for a page to show."""

    line: Line | None = None
    names_option = False
    """Whether it is advice for whoever typed the command, and so not for a pupil's page."""

    @classmethod
    def of(cls, sentence: str) -> "Hint":
        hint = cls(sentence)
        hint.english = english(sentence)
        return hint


def at_line(line: Line | None, sentence: str) -> str:
    if line is None:
        return sentence
    if line.file:
        text = _("{file}, line {line}: {what}", file=line.file, line=line.number, what=sentence)
    else:
        text = _("line {line}: {what}", line=line.number, what=sentence)
    hint = Hint.of(text)
    hint.line = line
    return hint
