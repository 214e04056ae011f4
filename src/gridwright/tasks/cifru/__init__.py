"""cifru: turn each ring of a lock so that its best side is on top."""

from gridwright.tasks.cifru.cases import KINDS, SUITE, group_of, smaller
from gridwright.tasks.cifru.format import read, solve, write
from gridwright.tasks.cifru.verdicts import check, validate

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

TITLE = "Cifru"
ORIGIN = "the Romanian National Olympiad in Informatics, 2007, class VI"
