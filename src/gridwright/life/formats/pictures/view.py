"""Which cells a picture shows, how large, and in what shades.

A *dot* is the square that gets one shade: a cell or, in a picture that is smaller than its
pattern, a square of 2^k × 2^k cells. Counts come from the tree, so the cost follows
the pixels and the distinct nodes, never the cells.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.errors import BadInput
from gridwright.life.cells.blocks import rectangle, unpacked
from gridwright.life.cells.quadtree import BLOCK_LEVEL, Tree, level_for
from gridwright.life.cells.state import State
from gridwright.life.topology import Box, dish_box, enclosing

Shades = NDArray[np.uint8]
"""A row for each row of dots: 0 where there is no live cell, up to FULL."""

FULL = 32
MAX_SIDE = 32768
MAX_PIXELS = 1 << 26

_DEFAULT_SIDE = 800  # Pixels that small patterns are enlarged towards,
_LARGEST_DEFAULT_SIDE = 1024  # and that large ones are reduced to.
_LARGEST_DEFAULT_ZOOM = 24
_SPARSE = 0.01  # Live cells a pixel.
_MARGIN = 12  # Pixels.
_LEAST_ZOOM_FOR_LINES = 6


class View(NamedTuple):
    """columns × rows dots from the cell (x, y). A dot is 2^level cells and `zoom` pixels wide."""

    x: int
    y: int
    columns: int
    rows: int
    level: int
    zoom: int

    @property
    def has_lines(self) -> bool:
        """Whether a line, one pixel wide, runs along every side of every dot."""
        return self.zoom >= _LEAST_ZOOM_FOR_LINES

    @property
    def size(self) -> tuple[int, int]:
        return self.columns * self.zoom + self.has_lines, self.rows * self.zoom + self.has_lines


def checked_scale(number: object) -> Fraction:
    if not (isinstance(number, Rational) or (isinstance(number, Real) and math.isfinite(number))):
        raise BadInput(f"the scale is {number!r}, expected a number of pixels for a cell")
    scale = Fraction(number) if isinstance(number, Rational) else Fraction(float(number))
    whole = scale.denominator == 1 and scale > 0
    if not whole and (scale.numerator != 1 or scale.denominator.bit_count() != 1):
        raise BadInput(
            f"the scale is {number}, expected whole pixels for a cell, such as 8, "
            "or one over a power of two, such as 1/16"
        )
    return scale


def view_of(states: Sequence[State], scale: Fraction | None) -> View:
    """The view of the whole dish, or of every cell of every state with a margin."""
    last = states[-1]
    boxes = [dish_box(last.grid)] if last.grid else [state.box for state in states if state.box]
    box = enclosing(boxes) or Box(-4, -4, 8, 8)
    if scale is None:
        level, zoom = _default_dot(box, max(state.population for state in states))
    else:
        level, zoom = scale.denominator.bit_length() - 1, scale.numerator
    x, y = box.x, box.y
    if not last.grid:
        # Dots that are whole nodes of the tree need no cell to be shifted.
        x, y = x - (x - last.cells.x) % (1 << level), y - (y - last.cells.y) % (1 << level)
    columns, rows = -(x - box.x - box.width >> level), -(y - box.y - box.height >> level)
    margin = 0 if last.grid else math.ceil(_MARGIN / zoom)
    x, y = x - (margin << level), y - (margin << level)
    view = View(x, y, columns + 2 * margin, rows + 2 * margin, level, zoom)
    if max(view.size) > MAX_SIDE or math.prod(view.size) > MAX_PIXELS:
        raise BadInput(
            f"at this scale the picture would pass the limit of {MAX_SIDE} pixels a side or "
            f"{MAX_PIXELS:,} in all; give a smaller scale, or none"
        )
    return view


def _default_dot(box: Box, population: int) -> tuple[int, int]:
    """The level and the zoom that fit the screen."""
    side = max(box.width, box.height)
    if side <= _LARGEST_DEFAULT_SIDE:
        return 0, max(1, min(_LARGEST_DEFAULT_ZOOM, _DEFAULT_SIDE // side))
    level = ((side - 1) // _LARGEST_DEFAULT_SIDE).bit_length()
    # A few lone pixels would pass for a blank page, so their dots are four times as wide.
    sparse = population < _SPARSE * (box.width >> level) * (box.height >> level)
    return (level + 2, 4) if sparse else (level, 1)


class DotCounts:
    """The live cells in each dot of a view that holds all of `cells`."""

    def __init__(self, cells: Tree, view: View) -> None:
        self._view = view
        top = view.level + level_for(max(view.columns, view.rows))
        self._tree = cells.window(view.x, view.y, top)
        self.most = int(self._counts().max())
        """The live cells in the fullest dot."""

    def shades(self, most: int) -> Shades:
        """FULL stands for `most` cells. Shades follow the square root, so that faint parts show."""
        view, counts = self._view, self._counts()
        if view.level:
            shares = (counts / max(most, 1)).astype(np.float32)
            counts = np.where(counts > 0, np.ceil(FULL * np.sqrt(shares)).clip(1), 0)
        else:
            counts = counts * np.uint8(FULL)
        side = counts.shape[1]
        columns, rows, ids = self._tree.squares(max(BLOCK_LEVEL, view.level))
        down, across = -(-view.rows // side), -(-view.columns // side)
        shades = np.zeros((down, side, across, side), np.uint8)
        shades[rows, :, columns, :] = counts.astype(np.uint8)[ids]
        return shades.reshape(down * side, across * side)[: view.rows, : view.columns]

    def _counts(self) -> NDArray[Any]:
        """For each distinct block, or each node as wide as a dot, its square of counts."""
        level, blocks = self._view.level, self._tree.blocks
        if level >= BLOCK_LEVEL:
            return self._tree.populations(level).reshape(-1, 1, 1)
        if not level:
            return unpacked(blocks)
        width = 1 << level
        starts = range(0, 8, width)
        dots = [rectangle(x, y, x + width, y + width) for y in starts for x in starts]
        counts = np.stack([np.bitwise_count(blocks & dot) for dot in dots], axis=1)
        return counts.reshape(-1, len(starts), len(starts))
