"""cifru: turn each ring of a lock so that its best side is on top."""

from gridwright.tasks.cifru.format import read, solve, write

__all__ = ["ORIGIN", "TITLE", "read", "solve", "write"]

TITLE = "Cifru"
ORIGIN = "the Romanian National Olympiad in Informatics, 2007, class VI"
