"""cifru: turn each ring of a lock so that its best side is on top."""

from gridwright.tasks.cifru.format import read, solve, write

__all__ = ["read", "solve", "write"]
