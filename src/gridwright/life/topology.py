"""Where cells live: a dish with dead or wrapped edges, or the open plane, which is `None`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from gridwright.errors import BadInput
from gridwright.text import short

Edge = Literal["dead", "wrap"]

MAX_SIDE = 32768
"""The longest side of a dish that the engines hold in memory."""


class Box(NamedTuple):
    """A rectangle of cells whose top left cell is (x, y). y grows downwards."""

    x: int
    y: int
    width: int
    height: int

    def holds(self, other: "Box") -> bool:
        return (
            0 <= other.x - self.x <= self.width - other.width
            and 0 <= other.y - self.y <= self.height - other.height
        )

    def overlaps(self, other: "Box") -> bool:
        across = -other.width < other.x - self.x < self.width
        return across and -other.height < other.y - self.y < self.height

    def moved(self, right: int, down: int) -> "Box":
        return Box(self.x + right, self.y + down, self.width, self.height)

    def widened(self, margin: int) -> "Box":
        x, y, width, height = self
        return Box(x - margin, y - margin, width + 2 * margin, height + 2 * margin)


def enclosing(boxes: Sequence[Box]) -> Box | None:
    """The smallest box that holds all of these; None if there are none."""
    if not boxes:
        return None
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    right, bottom = max(b.x + b.width for b in boxes), max(b.y + b.height for b in boxes)
    return Box(x, y, right - x, bottom - y)


class Grid(NamedTuple):
    """A bounded grid. It prints as a rule's suffix: `:P30,20` or `:T30,20`."""

    edge: Edge
    width: int
    height: int

    def __str__(self) -> str:
        return f":{'T' if self.edge == 'wrap' else 'P'}{self.width},{self.height}"


def dish_box(grid: Grid) -> Box:
    """Where a bounded grid lies: round the origin, as in Golly."""
    return Box(-(grid.width // 2), -(grid.height // 2), grid.width, grid.height)


def described(grid: Grid | None) -> str:
    """Where a pattern is, in words."""
    if not grid:
        return "on the open plane"
    size = f"{short(grid.width)}×{short(grid.height)}"
    if grid.edge == "wrap":
        return f"on a torus of {size}"
    return f"in a dish of {size} with dead edges"


def require_edge(edge: Edge) -> None:
    if edge not in get_args(Edge):
        raise BadInput(f"the edge is {edge!r}, expected 'dead' or 'wrap'")


def require_runnable(grid: Grid) -> None:
    """Refuse a dish with unknown edges, or whose size is past the limits."""
    require_edge(grid.edge)
    if not (1 <= grid.width <= MAX_SIDE and 1 <= grid.height <= MAX_SIDE):
        raise BadInput(
            f"the dish is {grid.width}×{grid.height}, expected sides from 1 to {MAX_SIDE}"
        )
