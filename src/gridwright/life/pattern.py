"""`Pattern`, the value that the library hands to its users."""

import io
import operator
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from itertools import compress
from typing import TYPE_CHECKING, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridwright.errors import BadInput
from gridwright.files import StrPath
from gridwright.life.arguments import integer, whole_number, wrong_type
from gridwright.life.arrays import as_cells
from gridwright.life.cells import algebra
from gridwright.life.cells.blocks import Blocks
from gridwright.life.cells.patch import Patch
from gridwright.life.cells.quadtree import MAX_SPAN, Tree
from gridwright.life.cells.snapshot import Snapshot, as_blocks, as_tree, population_of
from gridwright.life.cells.state import FEW_BLOCKS, State, full_rule
from gridwright.life.engines import keeping, short_runs
from gridwright.life.engines.universe import Universe, step_reporter
from gridwright.life.rule import Rule, as_rule, require_bounded, tables
from gridwright.life.topology import (
    MAX_SIDE,
    Box,
    Edge,
    Grid,
    described,
    dish_box,
    require_edge,
    require_runnable,
)
from gridwright.progress import Note, Progress
from gridwright.text import short

if TYPE_CHECKING:
    from fractions import Fraction

    from gridwright.draw.viewer.widget import Viewer

MAX_ARRAY_CELLS = MAX_SIDE**2
MAX_COORDINATES = 20_000_000

_MOST_LAYERS, _MOST_LAYERED_BLOCKS = 1 << 12, 1 << 20
"""An envelope takes in so many phases, or blocks, at once."""
_MOST_BLOCKS_CONVERTED, _MOST_BLOCKS_COPIED = 512, 4096
"""Up to so many, patches are combined quicker than trees: if one must be made, and if not."""


@dataclass(frozen=True, eq=False, repr=False)
class Pattern(State):
    """Live cells on the open plane or in a dish, with their rule and generation.

    A pattern is immutable, hashable and can be pickled. x grows to the right and y downwards.
    Populations, coordinates and generations are exact, however large. Like a set, a pattern with
    no live cell is false.
    """

    @classmethod
    def of(cls, state: State) -> Self:
        return cls(*(getattr(state, field.name) for field in fields(state)))

    @classmethod
    def from_array(
        cls, cells: ArrayLike, *, rule: Rule | str = "B3/S23", edge: Edge | str = "none"
    ) -> Self:
        """The pattern whose live cells are the true elements of a 2-D array, rows first.

        On the open plane, element [0, 0] is the cell (0, 0). With `edge` "dead" or "wrap", the
        array is the whole dish, which lies round the origin.
        """
        alive, rule = as_cells(cells), as_rule(rule)
        if edge not in ("none", "dead", "wrap"):
            raise BadInput(f"the edge is {edge!r}, expected 'none', 'dead' or 'wrap'")
        grid, corner = None, (0, 0)
        if edge != "none":
            grid = Grid("wrap" if edge == "wrap" else "dead", alive.shape[1], alive.shape[0])
            require_runnable(grid)
            corner = dish_box(grid)[:2]
        require_bounded(rule, grid)
        blocks = Blocks.from_array(alive, *corner)
        return cls(Tree.from_blocks(blocks) if grid else _cheapest(blocks), rule, grid)

    @classmethod
    def from_coordinates(
        cls, cells: Iterable[Iterable[int]], *, rule: Rule | str = "B3/S23"
    ) -> Self:
        """The pattern on the open plane with these (x, y) cells, at most 2^62 apart."""
        rule = as_rule(rule)
        require_bounded(rule, None)
        pairs = _as_pairs(cells)
        if not len(pairs):
            return cls.from_array([[0]], rule=rule)
        corner, last = pairs.min(axis=0), pairs.max(axis=0)
        if any(int(high) - int(low) >= MAX_SPAN for low, high in zip(corner, last, strict=True)):
            raise BadInput("the cells span more than 2^62 rows or columns")
        xs, ys = (pairs - corner).astype(np.int64).T
        return cls(_cheapest(Blocks.from_cells(xs, ys, *map(int, corner))), rule)

    def to_array(self, box: tuple[int, int, int, int] | None = None) -> NDArray[np.bool_]:
        """The cells in `box`, which is (x, y, width, height), as a new array of rows.

        The default is the whole dish or, on the open plane, the bounding box. More than 2^30
        elements are refused; a small box of a vast pattern is quick.
        """
        if box is None:
            area = dish_box(self.grid) if self.grid else self.box or Box(0, 0, 0, 0)
        else:
            area = _as_box(box)
        if max(area.width, 1) * max(area.height, 1) > MAX_ARRAY_CELLS:
            raise BadInput(
                f"the array would have more than {MAX_ARRAY_CELLS:,} cells; "
                "pass a smaller box, or use to_coordinates"
            )
        return self.cells.blocks_in(area).to_array(area.width, area.height)

    def to_coordinates(self) -> list[tuple[int, int]]:
        """The (x, y) of every live cell, in reading order. More than 20 million are refused."""
        if self.population > MAX_COORDINATES:
            raise BadInput(
                f"the pattern has more than {MAX_COORDINATES:,} cells, too many to list; "
                "to_array takes a box"
            )
        return as_blocks(self.snapshot).coordinates()

    def to_rle(self) -> str:
        """The text of an RLE file, with the position, the generation and the comments."""
        from gridwright.life import formats

        return b"".join(formats.rle.write(self, formats.drop_note)).decode()

    def shift(self, dx: int, dy: int) -> Self:
        """Moved right and down. On a torus the cells wrap round; past a dead edge is an error."""
        dx, dy = integer(dx, "dx"), integer(dy, "dy")
        if self.grid and self.grid.edge == "wrap":
            return self._with(algebra.rolled(self.cells, dish_box(self.grid), dx, dy))
        if (patch := self.as_patch(FEW_BLOCKS)) and (moved := patch.moved(dx, dy)).is_near:
            return self._with(moved)
        return self._with(self.cells.moved(dx, dy))

    def rotate(self, quarter_turns: int = 1) -> Self:
        """Turned clockwise about the origin, by (x, y) → (−y, x) each time. A dish turns too."""
        pattern = self
        for _ in range(integer(quarter_turns, "the number of quarter turns") % 4):
            if patch := pattern.as_patch(FEW_BLOCKS):
                pattern = self._with(patch.rotated())
                continue
            cells, grid = algebra.rotated(pattern.cells), pattern.grid
            if grid:  # An even side has one more cell before the origin than after it.
                cells = cells.moved(grid.height % 2 - 1, 0)
                grid = Grid(grid.edge, grid.height, grid.width)
            pattern = replace(pattern, snapshot=cells, grid=grid)
        return pattern

    def flip(self, axis: Literal["x", "y"]) -> Self:
        """With that coordinate negated: "x" swaps left and right. A dish flips too."""
        if axis not in ("x", "y"):
            raise BadInput(f"the axis is {axis!r}, expected 'x' or 'y'")
        if patch := self.as_patch(FEW_BLOCKS):
            return self._with(patch.flipped_x() if axis == "x" else patch.flipped_y())
        width, height = self.size or (1, 1)
        if axis == "x":
            return self._with(algebra.flipped_x(self.cells).moved(width % 2 - 1, 0))
        return self._with(algebra.flipped_y(self.cells).moved(0, height % 2 - 1))

    def in_dish(self, width: int, height: int, edge: Edge = "dead") -> Self:
        """The same cells in a dish round the origin, moved to its middle if they lie outside."""
        width = whole_number(width, "the width", least=1)
        height = whole_number(height, "the height", least=1)
        require_edge(edge)
        cells, grid = self.cells, Grid(edge, width, height)
        if (box := cells.box) and not dish_box(grid).holds(box):
            if box.width > width or box.height > height:
                raise BadInput(
                    f"the pattern is {short(box.width)}×{short(box.height)}, "
                    f"too large for a dish of {short(width)}×{short(height)}"
                )
            cells = cells.centred()
        return replace(self, snapshot=cells, grid=grid)

    def components(self) -> list[Self]:
        """The groups of cells that touch, corners included; at most a million.

        They are sorted by the top, and then by the left, of their bounding boxes.
        """
        from gridwright.life.cells.components import components

        torus = dish_box(self.grid) if self.grid and self.grid.edge == "wrap" else None
        return [self._with(part) for part in components(self.cells, torus)]

    def match(self, part: "Pattern", *, halo: int = 1) -> Self:
        """A cell at each (dx, dy) for which `part.shift(dx, dy)` lies in this pattern.

        No other live cell may be within `halo` rows and columns of one of the part's. On a torus
        the part wraps round, and the result lies on that torus; otherwise, on the open plane.
        """
        from gridwright.life.cells.matching import matches

        if not isinstance(part, Pattern):
            raise wrong_type(part, "a Pattern")
        halo = whole_number(halo, "the halo", least=0)
        torus = self.grid if self.edge == "wrap" else None
        places = matches(self.cells, part.cells, halo, torus and dish_box(torus))
        return replace(self, snapshot=places, grid=torus)

    def canonical(self) -> Self:
        """The same for every place and orientation of these cells.

        It lies on the open plane with its box at the origin, at generation 0 and with no comments.
        Only the orientations that leave the rule the same are taken.
        """
        sides = compress(algebra.orientations(self.cells), tables.symmetries(self.rule.table))
        return type(self)(algebra.canonical(sides), self.rule)

    def __bool__(self) -> bool:
        return self.population > 0

    def __or__(self, other: "Pattern") -> Self:
        return self._combined(other, Patch.union, algebra.union)

    def __and__(self, other: "Pattern") -> Self:
        return self._combined(other, Patch.intersection, algebra.intersection)

    def __xor__(self, other: "Pattern") -> Self:
        return self._combined(other, Patch.symmetric_difference, algebra.symmetric_difference)

    def __sub__(self, other: "Pattern") -> Self:
        return self._combined(other, Patch.difference, algebra.difference)

    def _combined(
        self,
        other: object,
        of_patches: Callable[[Patch, Patch], Patch],
        of_trees: Callable[[Tree, Tree], Tree],
    ) -> Self:
        if not isinstance(other, Pattern):
            return NotImplemented  # type: ignore[no-any-return]
        if self.rule != other.rule:
            raise BadInput(f"the patterns have different rules, {self.rule} and {other.rule}")
        if self.grid != other.grid:
            raise BadInput(
                f"one pattern is {described(self.grid)} and the other {described(other.grid)}; "
                "put both in the same dish with in_dish"
            )
        if (ours := self._operand()) and (theirs := other._operand()):
            return self._with(of_patches(ours, theirs))
        return self._with(of_trees(self.cells, other.cells))

    def _operand(self) -> Patch | None:
        at_hand = isinstance(self.snapshot, Patch)
        return self.as_patch(_MOST_BLOCKS_COPIED if at_hand else _MOST_BLOCKS_CONVERTED)

    def _with(self, cells: Snapshot) -> Self:
        return self._later(cells, 0)

    def advance(
        self,
        steps: int = 1,
        *,
        threads: int | None = None,
        memory: int | None = None,
        timeout: float | None = None,
        progress: Progress | None = None,
    ) -> Self:
        """The pattern `steps` generations later. The engine is chosen as the run goes.

        `threads` defaults to every core. `memory`, in MB, limits what the engines hold; on the open
        plane it defaults to half of the machine's.
        `progress(done, steps)` is called several times a second. Raises `Undecided` if the
        memory or the `timeout`, in seconds, runs out.
        """
        steps = whole_number(steps, "the number of steps", least=0)
        report = None
        if timeout is not None or progress:
            report = step_reporter(steps, timeout, progress)
        elif memory is None and threads in (None, 1) and (run := short_runs.advance(self, steps)):
            later, left = self._later(*run), steps - run[1]
            return later.advance(left, threads=threads) if left else later
        universe = keeping.take(self)
        if not universe or universe.limits != (threads, memory):
            universe = self.universe(threads=threads, memory=memory)
        universe.advance(steps, report)
        if progress:  # Not through `report`, which would time out a finished run.
            progress(steps, steps)
        later = self._later(universe.snapshot(), steps)
        keeping.keep(later, universe)
        return later

    def evolution(
        self, every: int = 1, *, threads: int | None = None, memory: int | None = None
    ) -> Iterator[Self]:
        """This pattern, and then endlessly the one `every` steps later, all on one engine."""
        every = whole_number(every, "the number of steps", least=1)
        return self._evolving(self.universe(threads=threads, memory=memory), every)

    def envelope(
        self, steps: int, *, timeout: float | None = None, progress: Progress | None = None
    ) -> Self:
        """Every cell that lives at some step from 0 to `steps`.

        Each step is run, unless the pattern is found to repeat in place.
        """
        steps = whole_number(steps, "the number of steps", least=0)
        universe, report = self.universe(), step_reporter(steps, timeout, progress)
        envelope = mark = self.cells
        layers: list[Blocks] = []
        blocks = 0
        for age in universe.visit(range(1, steps + 1), report):
            phase = universe.snapshot()
            # Brent's cycle detection: compare with the phase at the last power of two.
            if population_of(phase) == mark.population and as_tree(phase) == mark:
                break
            if age.bit_count() == 1:
                mark = as_tree(phase)
            if isinstance(phase, Tree):
                envelope = algebra.union(envelope, phase)
                continue
            layers.append(as_blocks(phase))
            blocks += len(layers[-1].bits)
            if len(layers) > _MOST_LAYERS or blocks > _MOST_LAYERED_BLOCKS:
                envelope, layers, blocks = algebra.union(envelope, algebra.overlaid(layers)), [], 0
        return self._with(algebra.union(envelope, algebra.overlaid(layers)))

    def universe(self, *, threads: int | None = None, memory: int | None = None) -> Universe:
        """A new universe that starts from these cells."""
        return Universe(self.snapshot, self.rule, self.grid, threads=threads, memory=memory)

    def _evolving(self, universe: Universe, every: int) -> Iterator[Self]:
        yield self
        while True:
            universe.advance(every)
            yield self._later(universe.snapshot(), universe.age)

    def _later(self, cells: Snapshot, steps: int) -> Self:
        return type(self)(cells, self.rule, self.grid, self.generation + steps, self.comments)

    def save(
        self,
        path: StrPath,
        *,
        steps: int = 0,
        scale: "Fraction | float | None" = None,
        frames: int | None = None,
        note: Note | None = None,
    ) -> None:
        """Write the pattern, as it is `steps` steps later, in the format that the extension names.

        That is .rle, .cells, .lif or .mc, each of which may be followed by .gz; or a picture of
        `scale` pixels a cell: .png, .svg, or a .gif of the whole run in `frames` frames. `note`
        is told what the file cannot keep. An existing file is replaced only by a complete one.
        """
        if not isinstance(path, str | os.PathLike):
            raise wrong_type(path, "a path")
        from gridwright.life import formats

        extension, note = os.path.splitext(path)[1].lower(), note or formats.drop_note
        if frames is not None and extension != ".gif":
            raise BadInput("frames are for an animation: name a .gif")
        if extension in formats.PICTURES:
            from gridwright.life.drawing import draw

            draw(self, steps, path, scale=scale, frames=frames, note=note)
        elif scale is not None:
            raise BadInput("a scale is for a picture: name a .png, an .svg or a .gif")
        else:
            formats.writer_of(path)
            formats.save(self if steps == 0 else self.advance(steps), path, note)

    def view(self) -> "Viewer":
        """A notebook widget in which to watch and change it. Its `pattern` is what is on show."""
        from gridwright.draw.viewer.widget import Viewer

        return Viewer(self)

    def _repr_png_(self) -> bytes:
        """The picture that a notebook shows."""
        from gridwright.life.formats import pictures

        stream = io.BytesIO()
        pictures.write(stream, ".png", [self])
        return stream.getvalue()

    def __repr__(self) -> str:
        cells = f"{short(self.population)} cell{'' if self.population == 1 else 's'}"
        generation = short(self.generation)
        return f"<Pattern: {cells}, {full_rule(self)}, generation {generation}>"


def _cheapest(blocks: Blocks) -> Patch | Tree:
    """The form in which to hold these blocks on the plane. Several may share a place."""
    if len(blocks.bits) <= 4 * FEW_BLOCKS and (patch := Patch.from_blocks(blocks)).is_near:
        return patch
    return Tree.from_blocks(blocks)


def _as_pairs(cells: Iterable[Iterable[int]]) -> NDArray[np.int64 | np.object_]:
    """A caller's coordinates as an n×2 array, of Python integers if they may be large."""
    if isinstance(cells, np.ndarray) and cells.dtype.kind == "i" and cells.shape[1:] == (2,):
        return cells.astype(np.int64)
    try:
        pairs = [(operator.index(x), operator.index(y)) for x, y in cells]
    except (TypeError, ValueError):
        raise BadInput("expected the cells as (x, y) pairs of integers") from None
    return np.array(pairs, object)


def _as_box(box: Iterable[int]) -> Box:
    try:
        area = Box(*map(operator.index, box))
    except TypeError:
        raise BadInput(f"the box is {box!r}, expected integers (x, y, width, height)") from None
    if min(area.width, area.height) < 0:
        raise BadInput(f"the box is {area.width}×{area.height}, expected sides of 0 or more")
    return area
