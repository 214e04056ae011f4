"""Which cells a window shows. Positions are exact, however far out or vast the pattern is."""

import math
from dataclasses import dataclass, replace
from typing import Self

from gridwright.life.topology import Box

LARGEST_CELL = 64
"""In pixels."""

_FRACTION_BITS = 16
_LARGEST_FITTED_CELL = 16
_FITTED_SHARE = 0.86
"""Of the window's width or height. The rest is a margin for the tools that lie over it."""
_FOLLOWED_SHARE = 0.94
_FOLLOWING_LAG = 12
"""Frames. A bounding box jumps as a pattern changes phase, and the camera should not."""
_FAR = 1 << 16
"""Dots from the centre: beyond any window's edge."""


@dataclass(frozen=True)
class Camera:
    """A window of width × height pixels, which are counted from its centre.

    A *dot* is the square that gets one shade: 2^level cells, drawn `dot` pixels wide. That is at
    least 1, and under 2 unless the dot is one cell. (x, y) is the centre, in 2^-16 of a cell.
    """

    width: float
    height: float
    x: int = 0
    y: int = 0
    level: int = 0
    dot: float = _LARGEST_FITTED_CELL

    def cell_at(self, right: float, down: float) -> tuple[int, int]:
        x, y = self.x + self._length(right), self.y + self._length(down)
        return x >> _FRACTION_BITS, y >> _FRACTION_BITS

    def rectangle(self, box: Box) -> list[float]:
        """The left, top, right and bottom of a box of cells, cut off far outside the window."""
        x, y = (box.x << _FRACTION_BITS) - self.x, (box.y << _FRACTION_BITS) - self.y
        edges = x, y, x + (box.width << _FRACTION_BITS), y + (box.height << _FRACTION_BITS)
        unit = 1 << self.level + _FRACTION_BITS
        far = _FAR * unit
        return [round(max(-far, min(edge, far)) / unit * self.dot, 2) for edge in edges]

    @property
    def window(self) -> Box:
        """The dots that are in view. Dot (0, 0) has the cell (0, 0) at its top left."""
        first = self.cell_at(-self.width / 2, -self.height / 2)
        last = self.cell_at(self.width / 2, self.height / 2)
        left, top, right, bottom = (at >> self.level for at in (*first, *last))
        return Box(left, top, right + 1 - left, bottom + 1 - top)

    def sees(self, box: Box) -> bool:
        left, top, right, bottom = self.rectangle(box)
        return max(left, -right) < self.width / 2 and max(top, -bottom) < self.height / 2

    def moved(self, scale: float, right: float, down: float) -> Self:
        """With the picture enlarged about the centre, and then shifted by so many pixels."""
        camera = self._zoomed(math.log2(self.dot * scale) - self.level)
        return replace(camera, x=self.x - camera._length(right), y=self.y - camera._length(down))

    def fitted(self, box: Box) -> Self:
        """With the box in the middle, as large as it fits."""
        camera = self._zoomed(self._zoom_to_hold(box, _FITTED_SHARE))
        # Cells of a few pixels look even only if those are whole.
        dot = min(int(camera.dot), _LARGEST_FITTED_CELL) if camera.dot >= 2 else camera.dot
        x, y = _middle(box)
        return replace(camera, x=x, y=y, dot=dot)

    def following(self, box: Box) -> Self:
        """Eased towards the box, and as much further, or further out, as keeps it all in view."""
        zoom = self._zoom_to_hold(box, _FITTED_SHARE)
        camera = self._zoomed(zoom) if zoom < math.log2(self.dot) - self.level else self

        def eased(centre: int, middle: int, pixels: float, cells: int) -> int:
            slack = camera._length(_FOLLOWED_SHARE * pixels) - (cells << _FRACTION_BITS) >> 1
            centre += (middle - centre) // _FOLLOWING_LAG
            return max(middle - slack, min(centre, middle + slack))

        x, y = _middle(box)
        x, y = eased(self.x, x, self.width, box.width), eased(self.y, y, self.height, box.height)
        return replace(camera, x=x, y=y)

    def _zoom_to_hold(self, box: Box, share: float) -> float:
        across = math.log2(share * self.width) - math.log2(box.width)
        return min(across, math.log2(share * self.height) - math.log2(box.height))

    def _zoomed(self, zoom: float) -> Self:
        """With 2^zoom pixels to a cell."""
        level = max(0, math.ceil(-zoom - 1e-9))
        return replace(self, level=level, dot=min(round(2 ** (zoom + level), 9), LARGEST_CELL))

    def _length(self, pixels: float) -> int:
        return round(pixels / self.dot * (1 << _FRACTION_BITS)) << self.level


def _middle(box: Box) -> tuple[int, int]:
    half = _FRACTION_BITS - 1
    return 2 * box.x + box.width << half, 2 * box.y + box.height << half
