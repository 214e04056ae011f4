"""The shapes of sheet that a ciphertext may fill, and sheets that are printed side by side."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from gridwright.grille.cells import Characters, characters
from gridwright.grille.geometry import LARGEST_SIZE, Shape, area_of

_WIDEST_GAP = 12


class Sheets(NamedTuple):
    """What is known of the sheets before the text is read."""

    shape: Shape | None = None
    flipped: bool = False
    """Whether an unknown shape is any rectangle with even sides, and not any square."""
    columns: bool = False
    """Whether a line of the text is a column of the sheet."""

    def printed(self, shape: Shape) -> Shape:
        """A sheet's lines and their width, from its shape; or the other way round."""
        return (shape[1], shape[0]) if self.columns else shape

    @property
    def width(self) -> int | None:
        """Of a sheet's lines, if that is known."""
        return self.printed(self.shape)[1] if self.shape else None

    def fitting(self, length: int) -> list[Shape]:
        """The shapes in which `length` cells make whole sheets: largest, then squarest, first."""
        if self.shape:
            shapes = [self.shape]
        else:
            sides = [side for side in range(2, min(length, LARGEST_SIZE) + 1) if length % side == 0]
            even = [side for side in sides if side % 2 == 0]
            rectangles = ((rows, columns) for rows in even for columns in even)
            shapes = list(rectangles) if self.flipped else [(side, side) for side in sides]
        shapes = [shape for shape in shapes if length and length % area_of(shape) == 0]
        return sorted(shapes, key=lambda shape: (-area_of(shape), max(shape), shape))

    def in_lines(self, count: int, width: int) -> list[Shape]:
        """The shapes of which `count` lines of that width are whole sheets, one below another."""
        return [shape for shape in self.fitting(count * width) if self.printed(shape)[1] == width]


def in_rows(cells: Characters, lines: int, width: int) -> str:
    """The sheets in lines, with an empty one between a sheet and the next."""
    rows = ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]
    return "\n\n".join("\n".join(rows[top : top + lines]) for top in range(0, len(rows), lines))


def cut_apart(
    lines: list[str], sheets: Sheets, *, keep_spaces: bool
) -> tuple[Characters, Shape] | None:
    """The sheets one after another and their shape, if the lines hold several side by side.

    They stand in bands, one below another. With `keep_spaces`, only the gaps are left out.
    """
    rows = [line for line in lines if line.strip()]
    if not keep_spaces:
        rows = ["".join(word for word in row.split() if word != "|") for row in rows]
    for height, width in _printed_shapes(lines, sheets):
        if len(rows) % height or len(rows[0]) < 2 * width:
            continue
        bands = [_band(rows[top : top + height], width) for top in range(0, len(rows), height)]
        if all(bands) and len(bands[0]) > 1:
            cells = characters("".join(sheet for band in bands for sheet in band))
            return cells, sheets.printed((height, width))
    return None


def _printed_shapes(lines: list[str], sheets: Sheets) -> Iterator[Shape]:
    """The known shape, or those that the first group of letters and the first band suggest."""
    start = next((index for index, line in enumerate(lines) if line.strip()), None)
    if start is None:
        return
    if sheets.shape:
        yield sheets.printed(sheets.shape)
        return
    band = list(takewhile(str.strip, lines[start:]))
    height, groups = len(band), {len(characters(line.split()[0])) for line in band}
    shapes = [(height if sheets.flipped else width, width) for width in groups if len(groups) == 1]
    for shape in [*shapes, (height, height)]:
        if sheets.printed(shape) in sheets.fitting(area_of(shape)):
            yield shape


def _band(lines: list[str], width: int) -> list[str]:
    """The sheets of that width in these lines, between equal gaps; none if they are not so."""
    rows = [characters(line) for line in lines]
    longest = max(map(len, rows))
    has_spaces = any(" " in line for line in lines)
    if not has_spaces and min(map(len, rows)) < longest:
        return []
    rows = [[*row, *" " * (longest - len(row))] for row in rows]
    for gap in [*range(1, _WIDEST_GAP + 1), 0] if has_spaces else [0]:
        starts = range(0, longest, width + gap)
        gaps = (row[start + width : start + width + gap] for row in rows for start in starts)
        if starts[-1] + width == longest and not any("".join(cells).strip() for cells in gaps):
            return ["".join("".join(row[at : at + width]) for row in rows) for at in starts]
    return []
