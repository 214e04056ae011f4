"""The rule and the dish that a pattern runs in: the user's choices first, then its file's."""

from dataclasses import dataclass
from operator import index
from typing import Literal

from gridwright.errors import BadInput
from gridwright.life.cells.quadtree import Tree
from gridwright.life.cells.state import State
from gridwright.life.formats.header import Header
from gridwright.life.rule import Rule, as_rule, parse_rule, require_bounded
from gridwright.life.topology import Grid, dish_box
from gridwright.progress import Dropped, Note
from gridwright.text import counted

AnyEdge = Literal["dead", "wrap", "none"]
Size = tuple[int, int]


@dataclass(frozen=True)
class Overrides:
    """The user's rule, edge and size. None leaves that choice to the file."""

    rule: Rule | None
    edge: AnyEdge | None
    size: Size | None

    @classmethod
    def of(cls, rule: Rule | str | None, edge: AnyEdge | None, size: Size | None) -> "Overrides":
        """Check a caller's arguments. `edge` and `size` beat a suffix of `rule`."""
        if edge not in (None, "dead", "wrap", "none"):
            raise BadInput(f"the edge is {edge!r}, expected 'dead', 'wrap' or 'none'")
        if size is not None:
            size = checked_size(size)
            if edge == "none":
                raise BadInput("the open plane has no size: give the edge 'dead' or 'wrap'")
        if isinstance(rule, str) and rule.partition(":")[2].strip():
            rule, grid = parse_rule(rule)
            if grid:
                edge, size = edge or grid.edge, size or (grid.width, grid.height)
            elif not size:
                edge = edge or "none"
        return cls(None if rule is None else as_rule(rule), edge, size)

    def blank_header(self, note: Note) -> Header:
        whole_grid = self.edge == "none" or bool(self.edge and self.size)
        return Header(note, ignore_rule=self.rule is not None, ignore_grid=whole_grid)

    def applied(self, cells: Tree, header: Header) -> State:
        """The state that a file's cells and header describe, under these choices."""
        rule, grid = self.rule or header.rule, self._grid(header)
        require_bounded(rule, grid)
        if grid:
            cells = _clipped(_placed(cells, header, grid), grid, header.note)
        return State(cells, rule, grid, header.generation, tuple(header.comments))

    def _grid(self, header: Header) -> Grid | None:
        own = header.grid
        if self.edge == "none" or not (self.edge or self.size or own):
            return None
        size = self.size or ((own.width, own.height) if own else header.size)
        if not size or not all(size):
            raise BadInput("the pattern gives no size for its dish: add one, such as --size 40x30")
        return Grid(self.edge or (own.edge if own else "dead"), *size)


def checked_size(size: Size) -> Size:
    try:
        width, height = map(index, size)
    except (TypeError, ValueError):
        width = height = 0
    if min(width, height) < 1:
        raise BadInput(f"the size is {size!r}, expected a width and a height, each 1 or more")
    return width, height


def _placed(cells: Tree, header: Header, grid: Grid) -> Tree:
    """Where Golly puts the cells. In a dish that their file did not name, they are moved to fit."""
    dish = dish_box(grid)
    if not (box := cells.box):
        return cells
    if not header.placed:
        width, height = header.size or (box.x + box.width, box.y + box.height)
        fits = 0 < width <= dish.width and 0 < height <= dish.height
        cells = cells.moved(-(width // 2), -(height // 2)) if fits else cells.moved(dish.x, dish.y)
    if grid == header.grid or dish.holds(box := cells.box or box):
        return cells
    if header.placed:
        header.note("the pattern's position is outside the dish, so it is moved to the middle")
    return cells.centred()


def _clipped(cells: Tree, grid: Grid, note: Note) -> Tree:
    inside = cells.clipped(dish_box(grid))
    if lost := cells.population - inside.population:
        dish = f"{grid.width}×{grid.height} dish"
        note(Dropped(f"clipped {counted(lost, 'live cell')} outside the {dish}"))
    return inside
