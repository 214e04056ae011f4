"""Turning grilles: make one, write and read with it, and find the one behind a ciphertext."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gridwright.grille.cipher import decrypt, encrypt
    from gridwright.grille.cracking.cracker import crack
    from gridwright.grille.cracking.results import Candidate, Cracking
    from gridwright.grille.key import Grille, new
    from gridwright.grille.notation import parse_key
    from gridwright.grille.recovery import Recovery, recover

__all__ = [
    "Candidate",
    "Cracking",
    "Grille",
    "Recovery",
    "crack",
    "decrypt",
    "encrypt",
    "new",
    "parse_key",
    "recover",
]

# No module here may have the name of an export: importing it would hide the export.
_MODULES = {
    "Candidate": "cracking.results",
    "Cracking": "cracking.results",
    "Grille": "key",
    "Recovery": "recovery",
    "crack": "cracking.cracker",
    "decrypt": "cipher",
    "encrypt": "cipher",
    "new": "key",
    "parse_key": "notation",
    "recover": "recovery",
}


def __getattr__(name: str) -> Any:
    """Import an export on first use, so that solving sablon loads only what it runs."""
    if name in _MODULES:
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
