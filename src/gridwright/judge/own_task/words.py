"""Comparing an output with the answer word by word."""

import re
from collections.abc import Sequence
from itertools import islice

from gridwright.judge.assignment import encoded
from gridwright.judge.own_task.folder import as_text
from gridwright.language import _, ngettext
from gridwright.text import quote

# Of a long word, this much is shown ahead of the first character that differs.
_CONTEXT = 10


def first_difference(test: str, output: bytes, answer: str) -> str | None:
    """Where the output's words first differ from the answer's. Any white space separates words."""
    output = encoded(as_text(output))
    found, expected = output.split(), encoded(answer).split()
    if found == expected:
        return None
    if not found:
        return _("the output is empty")
    index = _shared_start(found, expected)
    if index == len(found):
        return ngettext(
            "the output ends after {n} word, expected {expected} next",
            "the output ends after {n} words, expected {expected} next",
            index,
            expected=quote(_text(expected[index])),
        )
    start = next(islice(re.finditer(rb"\S+", output), index, None)).start()
    before = output[:start].rpartition(b"\n")[2]
    line, number = output.count(b"\n", 0, start) + 1, len(before.split()) + 1
    place = _("line {line} of the output, word {word}", line=line, word=number)
    word, right = _text(found[index]), _("the end of the output")
    if index < len(expected):
        right = _text(expected[index])
        if (same := _shared_start(word, right)) > 2 * _CONTEXT:
            place = _("{place}, character {number}", place=place, number=same + 1)
            word, right = (f"...{text[same - _CONTEXT :]}" for text in (word, right))
        right = quote(right)
    values = {"place": place, "found": quote(word), "expected": right}
    return _("{place}: found {found}, expected {expected}", **values)


def _shared_start(first: Sequence[object], second: Sequence[object]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(first), len(second)))


def _text(word: bytes) -> str:
    return word.decode(errors="backslashreplace")
