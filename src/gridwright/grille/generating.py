"""Making a random key."""

import random
from typing import Literal, overload

from gridwright.grille.conventions import Convention, Turn
from gridwright.grille.geometry import Size, checked_shape
from gridwright.grille.key import AnyGrille, Grille, checked_holes


@overload
def new(
    size: Size,
    *,
    holes: int | None = None,
    seed: int | None = None,
    turn: Literal["paper", "clockwise", "counterclockwise"] = "clockwise",
) -> Grille: ...
@overload
def new(
    size: Size, *, holes: int | None = None, seed: int | None = None, turn: Turn
) -> AnyGrille: ...
def new(
    size: Size, *, holes: int | None = None, seed: int | None = None, turn: Turn = "clockwise"
) -> AnyGrille:
    """A random grille, from the system's random source unless `seed` is given.

    It is full, or has so many `holes`. For a `turn` that flips, it is a `FlipGrille`, and `size`
    may be (rows, columns).
    """
    convention = Convention(turn, checked_shape(size))
    source = random.SystemRandom() if seed is None else random.Random(seed)
    # Of a generator's methods, `random` alone is promised to repeat in every Python version.
    cells = [orbit[int(source.random() * 4)] for orbit in convention.orbits()]
    if holes is not None:
        count = checked_holes(holes, convention.shape)
        cells = sorted(cells, key=lambda _: source.random())[:count]
    return convention.grille(cells)
