"""Turning grilles: make one, write and read with it, and find the one behind a ciphertext."""

from typing import TYPE_CHECKING

from gridwright import lazy

if TYPE_CHECKING:
    from gridwright.grille.cipher import decrypt, encrypt
    from gridwright.grille.cracking.cracker import crack
    from gridwright.grille.cracking.results import Candidate, Cracking
    from gridwright.grille.generating import new
    from gridwright.grille.key import FlipGrille, Grille
    from gridwright.grille.notation import parse_key
    from gridwright.grille.recovery.solver import Recovery, recover

__all__ = [
    "Candidate",
    "Cracking",
    "FlipGrille",
    "Grille",
    "Recovery",
    "crack",
    "decrypt",
    "encrypt",
    "new",
    "parse_key",
    "recover",
]

_MODULES = {
    "Candidate": "cracking.results",
    "Cracking": "cracking.results",
    "FlipGrille": "key",
    "Grille": "key",
    "Recovery": "recovery.solver",
    "crack": "cracking.cracker",
    "decrypt": "cipher",
    "encrypt": "cipher",
    "new": "generating",
    "parse_key": "notation",
    "recover": "recovery.solver",
}
__getattr__, __dir__ = lazy.exports(__name__, _MODULES)
