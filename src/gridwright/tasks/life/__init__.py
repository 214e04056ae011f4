"""life: the Game of Life in a square dish with dead edges."""

from gridwright.tasks.life.format import read, solve, write

__all__ = ["ORIGIN", "TITLE", "read", "solve", "write"]

TITLE = "Life"
ORIGIN = "a Hungarian programming contest"
