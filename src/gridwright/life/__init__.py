"""The Game of Life, and every other two-state rule on the same neighbourhood."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridwright.life.arrays import evolve
    from gridwright.life.behaviour import Behaviour, identify
    from gridwright.life.loading import load, soup
    from gridwright.life.pattern import Pattern

__all__ = ["Behaviour", "Pattern", "evolve", "identify", "load", "soup"]

_MODULES = {
    "Behaviour": "behaviour",
    "Pattern": "pattern",
    "evolve": "arrays",
    "identify": "behaviour",
    "load": "loading",
    "soup": "loading",
}


def __getattr__(name: str) -> object:
    """Import a name on first use, so that a small dish never waits for NumPy."""
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
