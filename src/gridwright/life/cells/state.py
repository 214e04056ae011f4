"""What a pattern file describes: cells, with their rule, grid, generation and comments.

Readers, writers and engines work on a `State`. `Pattern` adds the methods that call them.
"""

from dataclasses import dataclass
from typing import Any, Literal

from gridwright.errors import BadInput
from gridwright.life.cells.blocks import Blocks
from gridwright.life.cells.quadtree import Tree
from gridwright.life.cells.rows import Rows
from gridwright.life.cells.snapshot import Snapshot, as_tree, population_of
from gridwright.life.rule import CONWAY, Rule
from gridwright.life.topology import Box, Grid, dish_box


@dataclass(frozen=True, eq=False)
class State:
    """Equal states have the same cells in the same places, rule, grid and generation."""

    snapshot: Snapshot
    """The cells as they came, until `cells` has made a tree of them."""
    rule: Rule = CONWAY
    grid: Grid | None = None
    generation: int = 0
    comments: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if isinstance(self.snapshot, (Rows, Blocks)):
            return  # An engine made these, so they lie in the dish.
        if not isinstance(self.snapshot, Tree):
            raise BadInput("make a pattern with life.load, Pattern.from_array or from_coordinates")
        if self.grid and self.box and not dish_box(self.grid).holds(self.box):
            x, y, width, height = dish_box(self.grid)
            raise BadInput(
                f"live cells lie outside the {width}×{height} dish, "
                f"whose top left cell is ({x}, {y})"
            )

    def __eq__(self, other: object) -> bool:
        return self._value == other._value if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cells, self.rule, self.grid, self.generation, self.comments)

    @property
    def _value(self) -> tuple[object, ...]:
        return self.rule, self.grid, self.generation, self.cells

    @property
    def cells(self) -> Tree:
        """The cells as a tree. Threads that race here build equal trees, so no lock is needed."""
        tree = as_tree(self.snapshot)
        object.__setattr__(self, "snapshot", tree)
        return tree

    @property
    def population(self) -> int:
        """The exact number of live cells."""
        return population_of(self.snapshot)

    @property
    def box(self) -> Box | None:
        """The bounding box (x, y, width, height) of the live cells; None if there are none."""
        return self.cells.box

    @property
    def edge(self) -> Literal["dead", "wrap", "none"]:
        """What lies past the dish; `none` is the open plane."""
        return self.grid.edge if self.grid else "none"

    @property
    def size(self) -> tuple[int, int] | None:
        """The width and height of the dish; None on the open plane."""
        return (self.grid.width, self.grid.height) if self.grid else None


def full_rule(state: State) -> str:
    """The rule with the grid's suffix: `B3/S23:T30,20`."""
    return f"{state.rule}{state.grid or ''}"
