"""The Game of Life, and every other two-state rule on the same neighbourhood."""

from typing import TYPE_CHECKING

from gridwright import lazy

if TYPE_CHECKING:
    from gridwright.life.analysis.behaviour import Behaviour, identify
    from gridwright.life.analysis.fate import Fate, fate
    from gridwright.life.analysis.parts import separate
    from gridwright.life.arrays import evolve
    from gridwright.life.loading import load, parse, soup
    from gridwright.life.pattern import Pattern
    from gridwright.life.searches.boxes import find
    from gridwright.life.searches.parents import parent
    from gridwright.life.searches.soups.search import Census, search

__all__ = [
    "Behaviour",
    "Census",
    "Fate",
    "Pattern",
    "evolve",
    "fate",
    "find",
    "identify",
    "load",
    "parent",
    "parse",
    "search",
    "separate",
    "soup",
]

_MODULES = {
    "Behaviour": "analysis.behaviour",
    "Census": "searches.soups.search",
    "Fate": "analysis.fate",
    "Pattern": "pattern",
    "evolve": "arrays",
    "fate": "analysis.fate",
    "find": "searches.boxes",
    "identify": "analysis.behaviour",
    "load": "loading",
    "parent": "searches.parents",
    "parse": "loading",
    "search": "searches.soups.search",
    "separate": "analysis.parts",
    "soup": "loading",
}
__getattr__, __dir__ = lazy.exports(__name__, _MODULES)
