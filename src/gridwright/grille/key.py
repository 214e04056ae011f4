"""A grille, and the geometry of the square that it turns on.

A cell is a `(row, col)` pair or, where there are many, its index `row * size + col`.
"""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gridwright.errors import BadInput

Cell = tuple[int, int]
Orbit = tuple[Cell, Cell, Cell, Cell]

LARGEST_SIZE = 1000
HOLE, COVERED = "O", "X"


def orbit(cell: Cell, size: int) -> Orbit:
    """The four cells that a hole at `cell` shows as the grille turns clockwise."""
    row, col = cell
    last = size - 1
    return (row, col), (col, last - row), (last - row, last - col), (last - col, row)


def orbit_count(size: int) -> int:
    """How many holes a full grille has. The centre of an odd square is in no orbit."""
    return size * size // 4


def orbits(size: int) -> list[Orbit]:
    """Every orbit of the square, each from its cell in the top left quarter."""
    return [orbit((row, col), size) for row in range(size // 2) for col in range((size + 1) // 2)]


def turned(indices: Iterable[int], size: int) -> list[int]:
    """Where the cells with these indices lie after a clockwise quarter turn."""
    last = size - 1
    return [index % size * size + last - index // size for index in indices]


def place(cell: Cell, first: int = 1) -> str:
    """A cell as a message names it, counting from `first`."""
    return f"row {cell[0] + first}, column {cell[1] + first}"


@dataclass(frozen=True, init=False)
class Grille:
    """A `size`×`size` card with at most one hole in each orbit; `str` draws it in O and X.

    `holes` are sorted `(row, col)` pairs, counted from 0. Raises `BadInput` for holes that would
    show some cell twice.
    """

    size: int
    holes: tuple[Cell, ...]

    def __init__(self, size: int, holes: Iterable[Cell]) -> None:
        try:
            cells = sorted([(operator.index(row), operator.index(col)) for row, col in holes])
        except (TypeError, ValueError):
            raise BadInput("expected the holes as (row, col) pairs of whole numbers") from None
        object.__setattr__(self, "size", checked_size(size, smallest=1))
        object.__setattr__(self, "holes", tuple(cells))
        check_holes(self.holes, self.size)

    @property
    def numbers(self) -> tuple[int, ...]:
        """The holes as keys are usually written: counted by rows, from 1."""
        return tuple(index + 1 for index in hole_indices(self))

    @property
    def rows(self) -> tuple[str, ...]:
        """The grille in rows of `O` (a hole) and `X`."""
        card = [[COVERED] * self.size for _ in range(self.size)]
        for row, col in self.holes:
            card[row][col] = HOLE
        return tuple(map("".join, card))

    def __str__(self) -> str:
        return "\n".join(self.rows)


def hole_indices(grille: Grille) -> list[int]:
    """The indices of a grille's holes, rising."""
    return [row * grille.size + col for row, col in grille.holes]


def from_indices(indices: Iterable[int], size: int) -> Grille:
    """The grille with holes at these indices."""
    return Grille(size, [divmod(index, size) for index in indices])


def new(size: int, *, holes: int | None = None, seed: int | None = None) -> Grille:
    """A random grille, from the system's random source unless `seed` is given.

    It is full, or has so many `holes`.
    """
    import random

    size = checked_size(size)
    source = random.SystemRandom() if seed is None else random.Random(seed)
    # Of a generator's methods, `random` alone is promised to repeat in every Python version.
    cells = [cells[int(source.random() * 4)] for cells in orbits(size)]
    if holes is not None:
        cells = sorted(cells, key=lambda _: source.random())[: checked_holes(holes, size)]
    return Grille(size, cells)


def checked_holes(holes: int, size: int) -> int:
    """`holes` as an `int`, if a grille of this size has room for so many."""
    if not hasattr(holes, "__index__") or not 1 <= holes <= orbit_count(size):
        raise BadInput(
            f"the number of holes is {holes!r}, expected 1 to {orbit_count(size)} "
            f"for a {size}×{size} grille"
        )
    return operator.index(holes)


def checked_size(size: int, smallest: int = 2) -> int:
    """`size` as an `int`, if it is within the limits. A square of 1 has no room for a hole."""
    if not hasattr(size, "__index__") or not smallest <= size <= LARGEST_SIZE:
        raise BadInput(
            f"the size is {size!r}, expected a whole number from {smallest} to {LARGEST_SIZE}"
        )
    return operator.index(size)


def check_holes(holes: Sequence[Cell], size: int, first: int = 1) -> None:
    """Raise `BadInput`, counting from `first`, if the holes would show some cell twice."""
    last = size - 1
    shown = bytearray(size * size)
    for hole in holes:
        row, col = hole
        if not (0 <= row <= last and 0 <= col <= last):
            raise BadInput(f"the hole at {place(hole)} lies outside the {size}×{size} square")
        if shown[row * size + col] or 2 * row == last == 2 * col:
            raise BadInput(collision(hole, holes, size, first))
        shown[row * size + col] = shown[col * size + last - row] = True
        shown[~(row * size + col)] = shown[~(col * size + last - row)] = True


def collision(hole: Cell, holes: Sequence[Cell], size: int, first: int) -> str:
    """Why `hole` shows a cell twice, among these holes, counting from `first`."""

    def named(cell: Cell) -> str:
        return f"{cell[0] * size + cell[1] + first} ({place(cell, first)})"

    cells = set(orbit(hole, size))
    if len(cells) == 1:
        return f"hole {named(hole)} is the centre, which would show one cell four times"
    rivals = sorted(cells.intersection(holes))
    if len(rivals) == 1:
        return f"hole {named(hole)} is given twice"
    return (
        f"holes {', '.join(map(named, rivals[:-1]))} and {named(rivals[-1])} collide: "
        "as the grille turns they show the same cells"
    )
