"""A card's four positions on the paper, and the orbits that they make.

A cell is a `(row, col)` pair or, where there are many, its index by rows.
"""

import operator
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from gridwright.errors import BadInput

Cell = tuple[int, int]
Shape = tuple[int, int]
"""Rows and columns."""
Size = int | Shape
"""A square's side, or a shape."""
Item = TypeVar("Item")

LARGEST_SIZE = 1000


class Position(NamedTuple):
    """How the card lies: mirrored in its diagonal, then top to bottom, then left to right."""

    transposed: bool = False
    top_to_bottom: bool = False
    left_to_right: bool = False

    def inverse(self) -> "Position":
        return Position(True, self.left_to_right, self.top_to_bottom) if self.transposed else self

    def strides(self, shape: Shape) -> tuple[int, int, int]:
        """The index under the card's first cell, and its steps down and across the card."""
        rows, columns = shape[::-1] if self.transposed else shape
        origin = self.top_to_bottom * (rows - 1) * columns + self.left_to_right * (columns - 1)
        down = -columns if self.top_to_bottom else columns
        across = -1 if self.left_to_right else 1
        return (origin, across, down) if self.transposed else (origin, down, across)

    def place(self, cells: Iterable[int], shape: Shape) -> list[int]:
        """The paper's cell under each of these cells of the card."""
        (origin, down, across), columns = self.strides(shape), shape[1]
        return [origin + cell // columns * down + cell % columns * across for cell in cells]

    def view(self, paper: Sequence[Item], shape: Shape) -> list[Item]:
        """What lies under each of the card's cells."""
        origin, down, across = self.strides(shape)
        seen: list[Item] = []
        for row in range(shape[0]):
            start = origin + row * down
            stop = start + shape[1] * across
            seen += paper[start : stop if stop >= 0 else None : across]
        return seen


AS_GIVEN = Position()
TRANSPOSED = Position(transposed=True)
RIGHT = Position(transposed=True, left_to_right=True)
LEFT = RIGHT.inverse()
HALF_TURN = Position(top_to_bottom=True, left_to_right=True)
TOP_TO_BOTTOM = Position(top_to_bottom=True)
LEFT_TO_RIGHT = Position(left_to_right=True)

TURNING = (AS_GIVEN, RIGHT, HALF_TURN, LEFT)
FLIPPING = (AS_GIVEN, HALF_TURN, TOP_TO_BOTTOM, LEFT_TO_RIGHT)


class Geometry:
    """The orbits of a card that turns or, if it `flips`, is turned over.

    An *orbit* is the four cells that one hole shows. Raises `BadInput` for a shape that has none.
    """

    def __init__(self, shape: Shape, *, flips: bool) -> None:
        rows, columns = shape
        if flips and (rows % 2 or columns % 2):
            raise BadInput(
                f"the card is {shape_name(shape)}, but one that is turned over needs even sides"
            )
        if not flips and rows != columns:
            raise BadInput(
                f"the card is {shape_name(shape)}, but only a square turns by quarters; "
                "a rectangle needs --turn flip or flip-sideways"
            )
        self.shape, self.flips, self.area = shape, flips, rows * columns
        self.crosswise = TOP_TO_BOTTOM if flips else RIGHT
        """The position that, with half turns, gives all four."""
        self._strides = self.crosswise.strides(shape)

    def mates(self, cell: int) -> tuple[int, int, int]:
        """The other three cells in a cell's orbit."""
        (origin, down, across), columns, last = self._strides, self.shape[1], self.area - 1
        mate = origin + cell // columns * down + cell % columns * across
        return mate, last - cell, last - mate

    def orbit_of(self, cell: int) -> int:
        """A name for a cell's orbit: its lowest index."""
        return min(cell, *self.mates(cell))

    def orbits(self) -> list[tuple[int, ...]]:
        """Every orbit, from its cell in the top left quarter, in `TURNING` or `FLIPPING` order."""
        rows, columns = self.shape
        half = range((columns + 1) // 2)
        quarter = [row * columns + col for row in range(rows // 2) for col in half]
        positions = FLIPPING if self.flips else TURNING
        return list(zip(*(each.place(quarter, self.shape) for each in positions), strict=True))


def shape_of(size: Size) -> Shape:
    return size if isinstance(size, tuple) else (size, size)


def area_of(shape: Shape) -> int:
    return shape[0] * shape[1]


def shape_name(shape: Shape) -> str:
    return f"{shape[0]}×{shape[1]}"


def orbit_count(size: Size) -> int:
    """How many holes a full grille has. The centre of an odd square is in no orbit."""
    return area_of(shape_of(size)) // 4


def checked_size(size: int, smallest: int = 2) -> int:
    """`size` as an `int`, if it is within the limits. A square of 1 has no room for a hole."""
    if not hasattr(size, "__index__") or not smallest <= size <= LARGEST_SIZE:
        raise BadInput(
            f"the size is {size!r}, expected a whole number from {smallest} to {LARGEST_SIZE}"
        )
    return operator.index(size)


def checked_shape(size: Size, smallest: int = 2) -> Shape:
    """A side or a pair of sides as a shape, if it is within the limits."""
    rows, columns = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    return checked_size(rows, smallest), checked_size(columns, smallest)
