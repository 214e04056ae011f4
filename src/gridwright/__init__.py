"""Turning grilles, the Game of Life and ring locks.

The public library is what `__all__` lists here and in `grille`, `life` and `rings`.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from gridwright.errors import BadInput, GridwrightError, NoSolution, Undecided

if TYPE_CHECKING:
    from gridwright import grille, life, rings

__all__ = ["BadInput", "GridwrightError", "NoSolution", "Undecided", "grille", "life", "rings"]
__version__ = "0.1.0"


def __getattr__(name: str) -> ModuleType:
    """Import a subject on first use, so that no command pays for the other two."""
    if name in __all__:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
