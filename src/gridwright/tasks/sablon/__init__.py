"""sablon: recover a turning grille from a text and the message hidden in it."""

from gridwright.tasks.sablon.format import read, write
from gridwright.tasks.sablon.solving import solve

__all__ = ["ORIGIN", "TITLE", "read", "solve", "write"]

TITLE = "Sablon"
ORIGIN = "the Romanian National Olympiad in Informatics, 2004, class IX"
