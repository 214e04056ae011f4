"""apgcodes, the names that Catagolue gives to still lifes, oscillators and spaceships.

After the prefix come strips of five rows, separated by `z`. Each column of a strip is one of
`0-9a-v`, top cell lowest; `w`, `x` and `y0` to `yz` are 2, 3 and 4 to 39 blank columns.
"""

import re
from collections.abc import Iterable
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from gridwright.errors import BadInput
from gridwright.life.cells.blocks import Blocks
from gridwright.life.cells.quadtree import Tree
from gridwright.life.formats.header import Header, on_line
from gridwright.life.formats.source import filled_lines, unexpected
from gridwright.life.rule import CONWAY, Rule, tables
from gridwright.text import counted, quote

PREFIX = re.compile(r"x[spq][0-9]+_|yl[0-9]+_|ov_[spq][0-9]|zz_[a-z]", re.IGNORECASE)
"""The last three kinds of code say how a pattern grows or that it is large, not what it is."""
LONGEST_CODE = 1 << 20
LONGEST_PERIOD, LARGEST_VOLUME = 1024, 1 << 22
"""A code is worked out up to this period, and this product of period and area."""

_SYMBOLS = "0123456789abcdefghijklmnopqrstuvwxyz"
_SYMBOL_BYTES = np.frombuffer(_SYMBOLS.encode(), np.uint8)
_CODE = re.compile(r"x([spq])([0-9]+)_((?:y[0-9a-z]|[0-9a-xz])++)")
_STRIP = 5
_FLIPS = (1, 1), (1, -1), (-1, 1), (-1, -1)


def read(text: str, header: Header) -> Tree:
    """A file that holds one code."""
    cells = None
    for line in filled_lines(text):
        with on_line(text, line):
            if line.text.startswith("#"):
                header.take_hash_comment(line.text)
            elif cells is None:
                cells = decode(line.text)
            else:
                raise unexpected(text, line, "nothing after the apgcode")
    return cells or decode(text)


def decode(code: str) -> Tree:
    """The cells that `code` spells, with the top left of its first strip at (0, 0)."""
    if len(code) > LONGEST_CODE:
        raise BadInput(f"the apgcode is longer than the limit of {LONGEST_CODE:,} characters")
    if not (match := _CODE.fullmatch(code.lower())):
        raise BadInput(
            f"found {quote(code)}, expected an apgcode that spells its cells, such as xs4_33, "
            "xp2_7 or xq4_153"
        )
    xs, ys = [], []
    x = top = 0
    for symbol in re.findall(r"y.|.", match[3]):
        value = _SYMBOLS.index(symbol[-1])
        if symbol == "z":
            x, top = 0, top + _STRIP
        elif symbol[0] in "wxy":
            x += {"w": 2, "x": 3}.get(symbol, 4 + value)
        else:
            ys += (rows := [top + row for row in range(_STRIP) if value >> row & 1])
            xs += [x] * len(rows)
            x += 1
    if match[1] == "s" and match[2] != str(len(xs)):
        raise BadInput(
            f"the apgcode {quote(code)} spells {counted(len(xs), 'cell')}, not as many as its "
            "prefix says: it is mistyped or truncated"
        )
    return Tree.from_blocks(Blocks.from_cells(np.array(xs, np.int64), np.array(ys, np.int64)))


def encode(phases: Iterable[NDArray[np.bool_]], *, moves: bool, rule: Rule = CONWAY) -> str:
    """The code of a cycle, given each of its phases once, cropped to its bounding box.

    Of all phases, in each orientation that leaves the rule the same, the shortest spelling wins,
    and then the first in ASCII order.
    """
    best = []
    for phase in phases:
        sides = compress(_orientations(phase), tables.symmetries(rule.table))
        best.append(min(map(_spelling, sides), key=_rank))
    if moves or len(best) > 1:
        return f"x{'q' if moves else 'p'}{len(best)}_{min(best, key=_rank)}"
    return f"xs{np.count_nonzero(phase)}_{best[0]}"


def _orientations(cells: NDArray[np.bool_]) -> list[NDArray[np.bool_]]:
    return [side[::down, ::right] for side in (cells, cells.T) for down, right in _FLIPS]


def _rank(spelling: str) -> tuple[int, str]:
    return len(spelling), spelling


def _spelling(cells: NDArray[np.bool_]) -> str:
    columns = np.zeros((-(-len(cells) // _STRIP), cells.shape[1]), np.uint8)
    for row in range(_STRIP):
        lines = cells[row::_STRIP].view(np.uint8)
        columns[: len(lines)] |= lines << row
    strips = (strip.tobytes().decode().rstrip("0") for strip in _SYMBOL_BYTES[columns])
    return re.sub("00{1,38}", _blank_columns, "z".join(strips))


def _blank_columns(zeros: re.Match[str]) -> str:
    count = len(zeros[0])
    return "wx"[count - 2] if count < 4 else f"y{_SYMBOLS[count - 4]}"
