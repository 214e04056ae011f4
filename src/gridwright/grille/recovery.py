"""Finding the grille when both the message and the ciphertext are known."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.grille.conventions import Turn
from gridwright.grille.key import Grille
from gridwright.grille.paper import find_grille
from gridwright.progress import Deadline


class Recovery(NamedTuple):
    grille: Grille
    turn: Turn
    unique: bool | None


def recover(
    message: str, rows: Sequence[str], *, turn: Turn | None = None, timeout: float | None = None
) -> Recovery:
    """A grille that reads `message` from `rows`, in the `paper` convention."""
    if turn not in (None, "paper"):
        raise BadInput("only the paper convention can be recovered")
    return Recovery(find_grille(message, rows, Deadline(timeout)), "paper", None)
