"""The parts of a page that each have a density of holes.

The densities decide roughly where along the page each hole is sought. Learning only finds the
nearest ones that seem to fit, so every run starts from another random guess.
"""

import math
import random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.recovery.belief import LANES
from gridwright.grille.recovery.belief.lanes import Rows, rows

# A zone's share in what its neighbour learns.
_NEARNESS = 0.4
# How alike the guesses for two neighbours are, and how far a guess strays from an even spread.
_CORRELATION, _UNEVENNESS = 0.7, 1.9


class Zones(NamedTuple):
    """How many zones the page is cut into each way. They are numbered by rows."""

    down: int
    across: int

    def of(self, cells: NDArray[np.int64], shape: tuple[int, int]) -> NDArray[np.uint32]:
        places = zip(divmod(cells, shape[1]), shape, self, strict=True)
        row, col = ((2 * line + 1) * zones // (2 * side) for line, side, zones in places)
        return (row * self.across + col).astype(np.uint32)

    def nearness(self) -> NDArray[np.float64]:
        """For each pair of zones."""
        row, col = divmod(np.arange(self.down * self.across), self.across)
        fading = np.cumprod([1, *[_NEARNESS] * (self.down + self.across)], dtype=np.float64)
        return fading[abs(row[:, None] - row) + abs(col[:, None] - col)]

    def guess(self, source: random.Random) -> Rows:
        """For each lane, random densities that vary smoothly over the page."""
        densities = rows(self.down * self.across)
        densities.ravel()[:] = [_UNEVENNESS * (2 * source.random() - 1) for _ in densities.flat]
        levels = densities.reshape(self.down, self.across, LANES)
        own_share = math.sqrt(1 - _CORRELATION * _CORRELATION)
        for lines in (levels, levels.swapaxes(0, 1)):
            for line in range(1, len(lines)):
                lines[line] = _CORRELATION * lines[line - 1] + own_share * lines[line]
        # Near to exp(level), but rounded alike on every platform.
        levels += np.sqrt(1 + levels * levels)
        return densities
