"""life: the Game of Life in a square dish with dead edges."""

from gridwright.tasks.life.format import read, solve, write

__all__ = ["read", "solve", "write"]
