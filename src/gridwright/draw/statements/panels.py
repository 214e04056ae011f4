"""The grids that a picture is made of, and how they are drawn in plain text."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Literal, NamedTuple

from gridwright.language import _

SPACE = "␣"
_LINE, _GAP, _NARROWEST = 90, 4, 16


class Square(NamedTuple):
    text: str = ""
    look: Literal["plain", "covered", "marked", "alive"] = "plain"


class Panel(NamedTuple):
    caption: str
    rows: Sequence[Sequence[Square]]
    frames: int = 1
    """How many squares are outlined, one inside another."""


def blank(caption: str, size: int, frames: int = 1) -> Panel:
    """A grid to fill in."""
    return Panel(caption, [[Square()] * size] * size, frames)


def key(panels: Sequence[Panel]) -> str:
    """What the signs in these panels mean, if any needs saying."""
    texts = {square.text for panel in panels for row in panel.rows for square in row}
    return _("{sign} stands for a space.", sign=SPACE) if SPACE in texts else ""


def as_text(panels: Sequence[Panel]) -> str:
    """The panels side by side, or in several bands if a line would be too long."""
    blocks = [_block(panel) for panel in panels]
    abreast = max(_LINE // max(len(block[0]) for block in blocks), 1)
    bands = (blocks[first : first + abreast] for first in range(0, len(blocks), abreast))
    return "\n".join("".join(_abreast(band)) for band in bands)


def _abreast(blocks: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [len(block[0]) for block in blocks]
    for pieces in zip_longest(*blocks, fillvalue=""):
        yield "".join(map(str.ljust, pieces, widths)).rstrip() + "\n"


def _block(panel: Panel) -> list[str]:
    """A panel's lines, all of one length, with the gap that follows it."""
    signs = [[_sign(square) for square in row] for row in panel.rows]
    room = max(len(sign) for row in signs for sign in row)
    between = " " if room == 1 else ""
    grid = [between.join(sign.center(room) for sign in row) for row in signs]
    width = max(len(grid[0]), _NARROWEST)
    lines = [*grid, "", *textwrap.wrap(panel.caption, width)]
    return [line.ljust(width + _GAP - 1) for line in lines]


def _sign(square: Square) -> str:
    if square.look == "marked":
        return f"[{square.text}]"
    if square.look == "alive":
        return "#"
    return "." if square.look == "covered" else square.text or "."
