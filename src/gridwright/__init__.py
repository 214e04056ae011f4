"""Turning grilles, the Game of Life and ring locks.

The public library is what `__all__` lists here and in `grille`, `life` and `rings`.
"""

from typing import TYPE_CHECKING

from gridwright import lazy
from gridwright.errors import BadInput, GridwrightError, NoSolution, Undecided

if TYPE_CHECKING:
    from gridwright import grille, life, rings

__all__ = ["BadInput", "GridwrightError", "NoSolution", "Undecided", "grille", "life", "rings"]
__version__ = "0.3.0"

__getattr__, __dir__ = lazy.exports(__name__, dict.fromkeys(["grille", "life", "rings"]))
