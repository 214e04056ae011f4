"""life: the Game of Life in a square dish with dead edges."""

from gridwright.tasks.life.cases import KINDS, SUITE, group_of, smaller
from gridwright.tasks.life.format import read, solve, write
from gridwright.tasks.life.verdicts import check, validate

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

TITLE = "Life"
ORIGIN = "a Hungarian programming contest"
