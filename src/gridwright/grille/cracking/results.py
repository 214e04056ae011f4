"""What `crack` returns. The command's help imports this, so it needs no NumPy."""

from dataclasses import dataclass

from gridwright.grille.ciphertext import Spaces
from gridwright.grille.conventions import Centre, Turn
from gridwright.grille.key import AnyGrille

DEFAULT_TIMEOUT = 60.0
CLOSE = 8.0
"""A candidate whose score is less than this behind the best one may well be the right one."""


@dataclass(frozen=True)
class Candidate:
    """One way to read a ciphertext."""

    plaintext: str
    """What `decrypt` gives with `grille` and the fields named as its keywords."""
    spaced: str
    """The text for people: in words, and turned round if it is `reversed`."""
    reversed: bool
    """Whether the message was written backwards."""
    grille: AnyGrille
    turn: Turn
    language: str
    score: float
    """Bits of evidence that this is language and not luck: at least 7 if it is convincing."""
    spaces: Spaces | None
    """What became of the ciphertext's spaces, if it has any."""
    centre: Centre | None = None
    """When the centre of an odd square is read, if it is used. `plaintext` is without it."""
    columns: bool = False
    """Whether the filled paper was copied off by columns."""
    side_by_side: bool = False
    """Whether the lines are the rows of several sheets side by side."""


@dataclass(frozen=True)
class Cracking:
    """The best candidates, best first, and whether the first one is beyond doubt language."""

    convincing: bool
    candidates: tuple[Candidate, ...]
    confirmed: bool = False
    """Whether it is also the whole message: the search has settled, and it reads throughout."""
