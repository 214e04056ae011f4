"""What a pattern file describes: cells, with their rule, grid, generation and comments.

Readers, writers and engines work on a `State`. `Pattern` adds the methods that call them.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from gridwright.errors import BadInput
from gridwright.life.cells.blocks import Blocks
from gridwright.life.cells.patch import NEAR_LEVEL, Patch
from gridwright.life.cells.quadtree import Tree
from gridwright.life.cells.rows import Rows
from gridwright.life.cells.snapshot import Snapshot, as_blocks, as_tree, population_of
from gridwright.life.rule import CONWAY, Rule
from gridwright.life.topology import Box, Grid, dish_box

FEW_BLOCKS = 32
"""Up to this, a patch is quicker than a tree even where it visits every block in Python."""

_LARGEST_COUNTED_ROWS = 1 << 16  # Bytes.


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
        if not isinstance(self.snapshot, (Patch, Tree)):
            raise BadInput("make a pattern with life.load, Pattern.from_array or from_coordinates")
        if self.grid and self.box and not dish_box(self.grid).holds(self.box):
            x, y, width, height = dish_box(self.grid)
            raise BadInput(
                f"live cells lie outside the {width}×{height} dish, "
                f"whose top left cell is ({x}, {y})"
            )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        if self._summary != other._summary:
            return False
        ours, theirs = self.as_patch(FEW_BLOCKS), other.as_patch(FEW_BLOCKS)
        return ours.blocks == theirs.blocks if ours and theirs else self.cells == other.cells

    def __hash__(self) -> int:
        return hash((self._summary, self.box))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.cells, self.rule, self.grid, self.generation, self.comments)

    @property
    def _summary(self) -> tuple[object, ...]:
        return self.rule, self.grid, self.generation, self.population

    @property
    def cells(self) -> Tree:
        """The cells as a tree. Threads that race here build equal trees, so no lock is needed."""
        tree = as_tree(self.snapshot)
        object.__setattr__(self, "snapshot", tree)
        return tree

    def is_small(self, blocks: int) -> bool:
        """Whether the cells are on the plane, and quickly seen to fill at most so many blocks."""
        cells = self.snapshot
        if self.grid:
            return False
        if isinstance(cells, Patch):
            return cells.block_count <= blocks
        if isinstance(cells, Blocks):
            return len(cells.bits) <= blocks
        if isinstance(cells, Rows):
            return len(cells.data) <= _LARGEST_COUNTED_ROWS and self.population <= blocks
        may_be = cells.level <= NEAR_LEVEL and len(cells.blocks) <= blocks + 1  # Quicker to see.
        return may_be and cells.block_count <= blocks

    def as_patch(self, blocks: int) -> Patch | None:
        """The cells as a patch, if they are that small and near enough to the origin."""
        if not self.is_small(blocks):
            return None
        cells = self.snapshot
        return cells if isinstance(cells, Patch) else self._patch

    @cached_property
    def _patch(self) -> Patch | None:
        patch = Patch.from_blocks(as_blocks(self.snapshot))
        return patch if patch.is_near else None

    @property
    def population(self) -> int:
        """The exact number of live cells."""
        return population_of(self.snapshot)

    @property
    def box(self) -> Box | None:
        """The bounding box (x, y, width, height) of the live cells; None if there are none."""
        patch = None if isinstance(self.snapshot, Tree) else self.as_patch(FEW_BLOCKS)
        return (patch or self.cells).box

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
