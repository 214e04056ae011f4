"""sablon: recover a turning grille from a text and the message hidden in it."""

from gridwright.tasks.sablon.format import read, write
from gridwright.tasks.sablon.solving import solve

__all__ = ["read", "solve", "write"]
