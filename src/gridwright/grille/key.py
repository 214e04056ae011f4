"""A grille: a card with holes, which turns or is turned over."""

import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gridwright.errors import BadInput
from gridwright.grille.geometry import (
    Cell,
    Geometry,
    Shape,
    Size,
    checked_shape,
    checked_size,
    orbit_count,
    shape_name,
    shape_of,
)

HOLE, COVERED = "O", "X"


class _Card:
    holes: tuple[Cell, ...]

    if TYPE_CHECKING:

        @property
        def shape(self) -> Shape: ...

    def _punch(self, geometry: Geometry, holes: Iterable[Cell]) -> None:
        try:
            cells = sorted([(operator.index(row), operator.index(col)) for row, col in holes])
        except (TypeError, ValueError):
            raise BadInput("expected the holes as (row, col) pairs of whole numbers") from None
        check_holes(cells, geometry)
        object.__setattr__(self, "holes", tuple(cells))

    @property
    def numbers(self) -> tuple[int, ...]:
        """The holes as keys are usually written: counted by rows, from 1."""
        return tuple(index + 1 for index in hole_indices(self))

    @property
    def rows(self) -> tuple[str, ...]:
        """The grille in rows of `O` (a hole) and `X`."""
        card = [[COVERED] * self.shape[1] for _ in range(self.shape[0])]
        for row, col in self.holes:
            card[row][col] = HOLE
        return tuple(map("".join, card))

    def __str__(self) -> str:
        return "\n".join(self.rows)


@dataclass(frozen=True, init=False)
class Grille(_Card):
    """A `size`×`size` card with at most one hole in each orbit; `str` draws it in O and X.

    `holes` are sorted `(row, col)` pairs, counted from 0. Raises `BadInput` for holes that would
    show some cell twice.
    """

    size: int
    holes: tuple[Cell, ...]

    def __init__(self, size: int, holes: Iterable[Cell]) -> None:
        object.__setattr__(self, "size", checked_size(size, smallest=1))
        self._punch(Geometry(self.shape, flips=False), holes)

    @property
    def shape(self) -> Shape:
        return self.size, self.size


@dataclass(frozen=True, init=False)
class FlipGrille(_Card):
    """A card that is turned by half and turned over. `shape` is its rows and columns, both even.

    In all else it is like a `Grille`.
    """

    shape: Shape
    holes: tuple[Cell, ...]

    def __init__(self, shape: Size, holes: Iterable[Cell]) -> None:
        object.__setattr__(self, "shape", checked_shape(shape))
        self._punch(Geometry(self.shape, flips=True), holes)


AnyGrille = Grille | FlipGrille


def hole_indices(grille: _Card) -> list[int]:
    """The indices of a grille's holes, rising."""
    columns = grille.shape[1]
    return [row * columns + col for row, col in grille.holes]


def punched(indices: Iterable[int], geometry: Geometry) -> AnyGrille:
    """The grille with holes at these indices."""
    rows, columns = geometry.shape
    cells = [divmod(index, columns) for index in indices]
    return FlipGrille(geometry.shape, cells) if geometry.flips else Grille(rows, cells)


def checked_holes(holes: int, size: Size) -> int:
    """`holes` as an `int`, if a grille of this size has room for so many."""
    if not hasattr(holes, "__index__") or not 1 <= holes <= orbit_count(size):
        raise BadInput(
            f"the number of holes is {holes!r}, expected 1 to {orbit_count(size)} "
            f"for a {shape_name(shape_of(size))} grille"
        )
    return operator.index(holes)


def place(cell: Cell, first: int = 1) -> str:
    """A cell as a message names it, counting from `first`."""
    return f"row {cell[0] + first}, column {cell[1] + first}"


def check_holes(holes: Sequence[Cell], geometry: Geometry, first: int = 1) -> None:
    """Raise `BadInput`, counting from `first`, if the holes would show some cell twice."""
    rows, columns = geometry.shape
    shown = bytearray(geometry.area)
    for row, col in holes:
        if not (0 <= row < rows and 0 <= col < columns):
            card = f"{shape_name(geometry.shape)} {'card' if geometry.flips else 'square'}"
            raise BadInput(f"the hole at {place((row, col))} lies outside the {card}")
        hole = row * columns + col
        one, opposite, other = geometry.mates(hole)
        if shown[hole] or hole == opposite:
            raise BadInput(collision(hole, holes, geometry, first))
        shown[hole] = shown[one] = shown[opposite] = shown[other] = True


def collision(hole: int, holes: Sequence[Cell], geometry: Geometry, first: int) -> str:
    """Why `hole` shows a cell twice, among these holes, counting from `first`."""
    columns = geometry.shape[1]

    def named(index: int) -> str:
        return f"{index + first} ({place(divmod(index, columns), first)})"

    orbit = {hole, *geometry.mates(hole)}
    if len(orbit) == 1:
        return f"hole {named(hole)} is the centre, which would show one cell four times"
    rivals = sorted(index for index in orbit if divmod(index, columns) in holes)
    if len(rivals) == 1:
        return f"hole {named(hole)} is given twice"
    return (
        f"holes {', '.join(map(named, rivals[:-1]))} and {named(rivals[-1])} collide: "
        f"as the grille {'is turned over' if geometry.flips else 'turns'} they show the same cells"
    )
