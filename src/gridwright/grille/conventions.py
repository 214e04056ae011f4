"""The ways to use a grille, as data: four positions of the card, and an order of reading."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from gridwright.errors import BadInput
from gridwright.grille.geometry import (
    AS_GIVEN,
    FLIPPING,
    HALF_TURN,
    LEFT,
    LEFT_TO_RIGHT,
    RIGHT,
    TOP_TO_BOTTOM,
    TRANSPOSED,
    TURNING,
    Geometry,
    Item,
    Position,
    Shape,
    area_of,
    shape_name,
)
from gridwright.grille.key import AnyGrille, FlipGrille, hole_indices, punched

Turn = Literal["paper", "clockwise", "counterclockwise", "flip", "flip-sideways"]
TURNS: tuple[Turn, ...] = ("paper", "clockwise", "counterclockwise")
"""Those of a square that turns, in the order in which they are tried when none is named."""
FLIPS: tuple[Turn, ...] = ("flip", "flip-sideways")
ALL_TURNS = TURNS + FLIPS

_POSITIONS: dict[Turn, tuple[Position, ...]] = {
    "paper": TURNING,
    "clockwise": TURNING,
    "counterclockwise": (AS_GIVEN, LEFT, HALF_TURN, RIGHT),
    "flip": FLIPPING,
    "flip-sideways": (AS_GIVEN, HALF_TURN, LEFT_TO_RIGHT, TOP_TO_BOTTOM),
}

Centre = Literal["first", "last"]
"""The centre of an odd square as a hole of the first reading, or as the last character."""
CENTRES: tuple[Centre, ...] = get_args(Centre)


@dataclass(frozen=True)
class Convention:
    """A turn on a card of some shape. Raises `BadInput` if the two do not go together."""

    turn: Turn
    shape: Shape
    geometry: Geometry = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        flips = checked_turn(self.turn) in FLIPS
        object.__setattr__(self, "geometry", Geometry(self.shape, flips=flips))

    @property
    def positions(self) -> tuple[Position, ...]:
        """How the card lies in each reading."""
        return _POSITIONS[self.turn]

    @property
    def in_card_order(self) -> bool:
        """Whether the holes are read by the card's rows, and not by the paper's."""
        return self.turn == "paper"

    def placed(self, cells: Iterable[int]) -> list[list[int]]:
        """For each reading, the paper's cell under each of these cells of the card."""
        cells = list(cells)
        return [position.place(cells, self.shape) for position in self.positions]

    def orbits(self) -> list[tuple[int, ...]]:
        return self.geometry.orbits()

    def grille(self, indices: Iterable[int]) -> AnyGrille:
        return punched(indices, self.geometry)


def checked_turn(turn: str) -> Turn:
    """`turn`, if it names a convention."""
    for known in ALL_TURNS:
        if turn == known:
            return known
    raise BadInput(
        f"the turn is {turn!r}, expected clockwise, counterclockwise, paper, flip or flip-sideways"
    )


def convention_of(grille: AnyGrille, turn: Turn | None) -> Convention:
    """`turn` on this card, if that is of its kind. By default `clockwise`, or `flip`."""
    flips = isinstance(grille, FlipGrille)
    if turn is None:
        turn = "flip" if flips else "clockwise"
    if flips != (checked_turn(turn) in FLIPS):
        expected = "flip or flip-sideways" if flips else "clockwise, counterclockwise or paper"
        raise BadInput(f"the turn is {turn!r}, expected {expected} for a {type(grille).__name__}")
    return Convention(turn, grille.shape)


def checked_centre(centre: Centre | None, shape: Shape) -> Centre | None:
    """`centre`, if it is None or says when to read a centre that the card has."""
    if centre not in (None, *CENTRES):
        raise BadInput(f"the centre is {centre!r}, expected first or last")
    if centre and area_of(shape) % 2 == 0:
        card = f"{shape_name(shape)} {sheet_noun(shape)}"
        raise BadInput(f"the centre is to be read {centre}, but a {card} has none")
    return centre


def sheet_noun(shape: Shape) -> str:
    """What a message calls one filled paper."""
    return "square" if shape[0] == shape[1] else "rectangle"


def from_columns(cells: Sequence[Item], shape: Shape) -> list[Item]:
    """Sheets that were copied off by columns, each put back into rows."""
    area = area_of(shape)
    sheets = (cells[start : start + area] for start in range(0, len(cells), area))
    return [cell for sheet in sheets for cell in TRANSPOSED.view(sheet, shape)]


def message_cells(
    grille: AnyGrille,
    turn: Turn | None,
    *,
    read_through: bool = False,
    centre: Centre | None = None,
    columns: bool = False,
) -> list[int]:
    """For each character of a sheet's message, the index of its cell in the ciphertext.

    Cells that are not listed are nulls. With `columns` the sheet is copied off by columns, and
    `read_through` gives the inverse permutation of the same cells. Takes O(k log k) for k holes;
    tested against turning the rows of a card.
    """
    convention = convention_of(grille, turn)
    readings = convention.placed(hole_indices(grille))
    if not convention.in_card_order:
        readings = [sorted(reading) for reading in readings]
    middle = convention.geometry.area // 2
    if checked_centre(centre, grille.shape) == "first":
        readings[0] = sorted([*readings[0], middle])
    elif centre == "last":
        readings.append([middle])
    order = [index for reading in readings for index in reading]
    if columns:
        order = TRANSPOSED.place(order, grille.shape)
    if not read_through:
        return order
    return [index for _, index in sorted(zip(order, sorted(order), strict=True))]
