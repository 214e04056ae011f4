"""sablon: recover a turning grille from a text and the message hidden in it."""

from gridwright.tasks.sablon.cases import KINDS, SUITE, group_of, smaller
from gridwright.tasks.sablon.format import read, write
from gridwright.tasks.sablon.solving import solve
from gridwright.tasks.sablon.verdicts import check, validate

__all__ = [
    "KINDS",
    "ORIGIN",
    "SUITE",
    "TITLE",
    "check",
    "group_of",
    "read",
    "smaller",
    "solve",
    "validate",
    "write",
]

TITLE = "Sablon"
ORIGIN = "the Romanian National Olympiad in Informatics, 2004, class IX"
