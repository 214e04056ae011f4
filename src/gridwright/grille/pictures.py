"""Keys that show every cell in one of two symbols, in rows or as one string."""

import re
from collections import Counter
from math import isqrt

from gridwright.errors import BadInput
from gridwright.grille.geometry import Shape, area_of, shape_name
from gridwright.grille.key import HOLE
from gridwright.grille.layout import tables
from gridwright.text import counted, quote

LAYOUT = re.compile(r"""[\s,;|'"\[\](){}\ufe0f]""")  # The last follows some emoji.
"""What may stand between the cells or the numbers of a key."""

_Row = tuple[int, str]
"""A line's number, and the cells of one row in it."""


def read_picture(text: str, shape: Shape | None, *, flips: bool) -> tuple[list[int], Shape, str]:
    """The indices of the holes, the shape, and a remark on the symbols unless they are O and X.

    `shape` is needed only to cut one string into a rectangle.
    """
    rows = picture_rows(text, flips=flips)
    hole, remark = _hole_symbols(rows, text.splitlines())
    cells = "".join(row for _, row in rows)
    if len(rows) > 1:
        shape = _shape_of(rows, flips=flips)
    else:
        if shape is None or area_of(shape) != len(cells):
            shape = isqrt(len(cells)), isqrt(len(cells))
        if area_of(shape) != len(cells):
            has = counted(len(cells), "cell")
            expected = "as many as --size gives" if flips else "the cells of a square"
            raise BadInput(f"the key has {has} in one row, expected {expected}")
        if len(cells) > 1:
            remark = f"read the key as {shape_name(shape)} cells, with {quote(hole[0])} for a hole"
    holes = re.finditer(f"[{re.escape(hole)}]", cells)
    return [found.start() for found in holes], shape, remark


def picture_rows(text: str, *, flips: bool) -> list[_Row]:
    """A picture's rows, without the separators between their cells."""
    parts = [
        (number, part)
        for number, line in enumerate(text.splitlines(), 1)
        for part in line.split("/")
        if part
    ]
    width = len(parts[0][1]) if flips and len(parts) > 1 else len(parts)
    symbols = set("".join(part for _, part in parts))
    if len(symbols) == 2 and all(len(part) == width for _, part in parts):
        return parts  # Even a blank or a comma is then one of the two symbols.
    if table := _table_rows(parts, flips=flips):
        return table
    bare = ((number, LAYOUT.sub("", part)) for number, part in parts)
    return [(number, row) for number, row in bare if row]


def _table_rows(lines: list[_Row], *, flips: bool) -> list[_Row]:
    """The rows of a spreadsheet that marks the holes and leaves the other cells empty, or none."""
    for table in tables([line for _, line in lines]):
        size = min(map(len, table.values())) // 2 * 2 if flips else len(table)
        fields = [[LAYOUT.sub("", field) or " " for field in row] for row in table.values()]
        rows = ["".join(row[:size]) for row in fields]
        fits = all(len(row) >= size and set(row[size:]) <= {" "} for row in fields)
        symbols = set("".join(rows).upper())
        if fits and size > 1 and len(symbols) == 2 and " " in symbols:
            return [(lines[index][0], row) for index, row in zip(table, rows, strict=True)]
    return []


def _shape_of(rows: list[_Row], *, flips: bool) -> Shape:
    width = Counter(len(row) for _, row in rows).most_common(1)[0][0] if flips else len(rows)
    expected = f"{width} in each" if flips else "a square"
    for number, row in rows:
        if len(row) != width:
            raise BadInput(
                f"the key has {counted(len(rows), 'row')}, one of them with "
                f"{counted(len(row), 'cell')}; expected {expected}",
                number,
            )
    return len(rows), width


def _hole_symbols(rows: list[_Row], lines: list[str]) -> tuple[str, str]:
    """What stands for a hole, and a remark if that is not O among X or dots.

    At most one cell in four is a hole, so of two symbols it is the rarer.
    """
    counts = Counter("".join(row for _, row in rows))
    if len(counts) > 2:
        rows = [(number, row.upper()) for number, row in rows]
        counts = Counter("".join(row for _, row in rows))
    if set(counts) <= set("OoXx."):
        holes = counts[HOLE] + counts[HOLE.lower()]
        if 0 < 2 * holes <= counts.total() or (len(counts) == 1 and not holes):
            is_mixed = "." in counts and not counts.keys().isdisjoint("Xx")
            return HOLE + HOLE.lower(), "read both 'X' and '.' in the key as card" * is_mixed
    usual = [symbol for symbol, _ in counts.most_common(2)]
    if len(usual) < 2:
        raise BadInput("the key does not have two symbols, one for a hole and one for the card")
    for number, row in rows:
        if not set(row) <= set(usual):
            raise BadInput(
                f"found {quote(lines[number - 1].strip())} in the key, expected rows in two "
                "symbols, such as 'O' (hole) and 'X', or hole numbers alone",
                number,
            )
    card, hole = usual
    remark = f"read {quote(hole)} in the key as a hole, and {quote(card)} as card"
    return (hole if card == hole.swapcase() else hole + hole.lower()), remark
