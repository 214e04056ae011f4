"""A grille to print and cut out, and the sheet that goes under it, as SVG.

Lengths are millimetres. The card and the sheet are of one size: the cells in a frame. One
corner of the card is cut off, and uncovers the number of the reading in a corner of the sheet.
"""

import math
import textwrap
import unicodedata
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from gridwright.errors import BadInput
from gridwright.grille.cells import Characters
from gridwright.grille.conventions import FLIPS, Centre, Convention, Turn, convention_of
from gridwright.grille.geometry import Shape, shape_name
from gridwright.grille.key import AnyGrille
from gridwright.language import N_, _, spoken

Part = Literal["card", "sheet"]

WIDTH, HEIGHT = 188, 256
"""The drawing fits within margins of 10 mm on both A4 and Letter."""
SMALLEST_CELL, USUAL_CELL = 3.0, 15.0

_EDGE = 1  # Room for the width of a line.
_FRAME = 10
_CUT_CORNER = 15
_GAP = 8
_HOLE_SHARE = 0.8  # The rest is the bridge between two neighbouring holes.
_RULER = 50
_TEXT_SIZE, _LINE_HEIGHT = 3.3, 4.6
_LETTER_WIDTH = 0.56 * _TEXT_SIZE

_CUT = {"stroke": "black", "stroke_width": 0.3, "stroke_dasharray": "1.2 0.6"}
_FAINT = {"stroke": "#999", "stroke_width": 0.15, "fill": "none"}
_CENTRED = {"text_anchor": "middle", "dominant_baseline": "central"}
# In the page's own font, I and l look alike.
_CELL_FONT = "Verdana, 'DejaVu Serif', serif"

_MOTTOS = {
    "paper": N_("the sheet turns counterclockwise"),
    "clockwise": N_("clockwise"),
    "counterclockwise": N_("counterclockwise"),
    "flip": N_("half turns and a flip"),
    "flip-sideways": N_("half turns and a flip"),
}
_MOVES = {
    "paper": N_(
        "Keep the card still, and turn the sheet a quarter counterclockwise, to uncover the 2."
        " Do the same there, then at 3 and at 4."
    ),
    "clockwise": N_(
        "Keep the sheet still, and turn the card a quarter clockwise, to uncover the 2."
        " Do the same there, then at 3 and at 4."
    ),
    "counterclockwise": N_(
        "Keep the sheet still, and turn the card a quarter counterclockwise, to uncover the 2."
        " Do the same there, then at 3 and at 4."
    ),
    "flip": N_(
        "Turn the card half round, to uncover the 2, and do the same. Turn it over from right to"
        " left for the 3, then half round for the 4."
    ),
    "flip-sideways": N_(
        "Turn the card half round, to uncover the 2, and do the same. Turn it over from bottom to"
        " top for the 3, then half round for the 4."
    ),
}
_WHEN_THE_CENTRE_COUNTS = {
    "first": N_("The hole in the centre counts only at 1."),
    "last": N_("The hole in the centre counts only once, after all the others."),
}


class _Piece(NamedTuple):
    """The measures that the card and the sheet share."""

    shape: Shape
    cell: float

    @property
    def width(self) -> float:
        return self.shape[1] * self.cell + 2 * _FRAME

    @property
    def height(self) -> float:
        return self.shape[0] * self.cell + 2 * _FRAME


def stencil(
    grille: AnyGrille,
    turn: Turn,
    square: Characters = "",
    *,
    cell: float | None = None,
    only: Part | None = None,
    centre: Centre | None = None,
    instructions: bool = True,
) -> str:
    """The SVG of the card and of the sheet, which holds `square`. One part alone can be larger.

    Without `instructions`, no word or mark says what the pieces are for or how they turn.
    """
    convention = convention_of(grille, turn)
    piece = _Piece(grille.shape, _cell_side(grille.shape, cell, alone=only is not None))
    svg = Element(
        "svg",
        {"xmlns": "http://www.w3.org/2000/svg", "font-family": "Helvetica, Arial, sans-serif"},
        lang=spoken(),
        width=f"{WIDTH}mm",
        height=f"{HEIGHT}mm",
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
    )
    size = shape_name(grille.shape)
    title = (
        _("A {size} turning grille", size=size) if instructions else _("A {size} puzzle", size=size)
    )
    _add(svg, "title", title)
    _add(svg, "style", "@page { margin: 10mm }")
    _add(svg, "rect", width=WIDTH, height=HEIGHT, fill="white")
    parts: tuple[Part, ...] = ("card", "sheet") if only is None else (only,)
    for index, part in enumerate(parts):
        top = _EDGE + index * (_largest_side(alone=False) + _GAP)
        group = _add(svg, "g", id=part, transform=f"translate({_EDGE} {top:g})")
        if part == "card":
            _draw_card(group, grille, centre, piece)
        else:
            _draw_sheet(group, square, piece)
        if not instructions:
            continue
        (_mark_card if part == "card" else _mark_sheet)(group, convention, piece)
        left, below = (piece.width + _GAP, 0.0) if only is None else (0.0, piece.height + _GAP)
        _draw_caption(group, _caption(part, turn, centre, piece), left, below)
    indent(svg)
    return tostring(svg, encoding="unicode")


def _largest_side(*, alone: bool) -> float:
    return WIDTH - 2 * _EDGE if alone else (HEIGHT - 2 * _EDGE - _GAP) / 2


def _largest_cell(size: int, *, alone: bool) -> float:
    return math.floor(10 * (_largest_side(alone=alone) - 2 * _FRAME) / size) / 10


def _cell_side(shape: Shape, wanted: float | None, *, alone: bool) -> float:
    size = max(shape)
    largest = _largest_cell(size, alone=alone)
    cell = max(min(largest, USUAL_CELL), SMALLEST_CELL) if wanted is None else wanted
    if not cell >= SMALLEST_CELL:
        raise BadInput(f"the cells are {cell:g} mm wide, expected {SMALLEST_CELL:g} mm or more")
    if cell <= largest:
        return cell
    reason = f"{shape_name(shape)} cells of {cell:g} mm do not fit on the page"
    if cell <= _largest_cell(size, alone=True):
        raise BadInput(f"{reason} twice: print the card and the sheet apart, with --only")
    room = _largest_side(alone=True) - 2 * _FRAME
    raise BadInput(f"{reason}, which has room for {room:g} mm of cells")


def _draw_card(group: Element, grille: AnyGrille, centre: Centre | None, piece: _Piece) -> None:
    (rows, columns), cell, width, height = *piece, piece.width, piece.height
    corners = [(_CUT_CORNER, 0), (width, 0), (width, height), (0, height), (0, _CUT_CORNER)]
    _add(group, "polygon", points=_points(corners), fill="#e2e2e2", **_CUT)
    _draw_grid(group, piece)
    holes = _add(group, "g", id="holes", fill="white", **_CUT)
    opening = _HOLE_SHARE * cell
    inset = _FRAME + (cell - opening) / 2
    middle = [(rows // 2, columns // 2)] if centre else []
    for row, col in [*grille.holes, *middle]:
        x, y = inset + col * cell, inset + row * cell
        _add(holes, "rect", x=x, y=y, width=opening, height=opening)


def _mark_card(group: Element, convention: Convention, piece: _Piece) -> None:
    turn, width = convention.turn, piece.width
    if turn not in ("paper", *FLIPS):
        _draw_arrow(group, width, clockwise=turn == "clockwise")
    words = _(_MOTTOS[turn])
    text_size = _TEXT_SIZE * min(1, (width - 4) / (len(words) * _LETTER_WIDTH))
    y = piece.height - _FRAME / 2
    _add(group, "text", words, x=width / 2, y=y, font_size=text_size, **_CENTRED)


def _draw_sheet(group: Element, square: Characters, piece: _Piece) -> None:
    cell = piece.cell
    _add(group, "rect", width=piece.width, height=piece.height, fill="none", **_CUT)
    _draw_grid(group, piece)
    font = {"font_family": _CELL_FONT, "font_size": 0.55 * cell, "text_anchor": "middle"}
    letters = _add(group, "g", id="letters", **font)
    for index, char in enumerate(square):
        row, col = divmod(index, piece.shape[1])
        x, y = _FRAME + (col + 0.5) * cell, _FRAME + (row + 0.7) * cell
        _add(letters, "text", _printable(char), x=x, y=y)
        if char == "0":  # A dot, drawn so that no font can lose it. A slash would make it an Ø.
            _add(letters, "circle", cx=x, cy=y - 0.2 * cell, r=0.045 * cell)


def _mark_sheet(group: Element, convention: Convention, piece: _Piece) -> None:
    near = _CUT_CORNER / 3.5
    corners = [(x, y) for y in (near, piece.height - near) for x in (near, piece.width - near)]
    numbers = _add(group, "g", id="readings", font_size=5, font_weight="bold")
    for reading, position in enumerate(convention.positions):
        # The clipped corner moves as the first cell of a 2×2 card does.
        x, y = corners[position.place([0], (2, 2))[0]]
        # A number is upright when its reading is due.
        tilt = f"rotate({90 * reading if convention.turn == 'paper' else 0} {x:g} {y:g})"
        _add(numbers, "text", str(reading + 1), x=x, y=y, transform=tilt, **_CENTRED)
    if convention.turn == "paper":
        _draw_arrow(group, piece.width, clockwise=False)


def _draw_grid(group: Element, piece: _Piece) -> None:
    (rows, columns), cell = piece
    across = [f"M{_FRAME} {_FRAME + row * cell:g}h{columns * cell:g}" for row in range(rows + 1)]
    down = [f"M{_FRAME + col * cell:g} {_FRAME}v{rows * cell:g}" for col in range(columns + 1)]
    _add(group, "path", d="".join(across + down), **_FAINT)


def _draw_arrow(group: Element, side: float, *, clockwise: bool) -> None:
    """An arrow in the top of the frame, which bends the way that edge moves."""
    ahead = 1 if clockwise else -1
    middle, reach = side / 2, ahead * min(14, side / 5)
    arrow = _add(group, "g", id="arrow")
    shaft = f"M{middle - reach:g} 7Q{middle:g} 1.5 {middle + reach - 2 * ahead:g} 6"
    _add(arrow, "path", d=shaft, fill="none", stroke="black", stroke_width=0.7)
    tip = middle + reach + ahead
    head = [(tip, 7.3), (tip - 3 * ahead, 3.9), (tip - 4.4 * ahead, 7.3)]
    _add(arrow, "polygon", points=_points(head))


def _caption(part: Part, turn: Turn, centre: Centre | None, piece: _Piece) -> list[str]:
    """A heading and its paragraphs."""
    size, cell = shape_name(piece.shape), f"{piece.cell:g}"
    if part == "card":
        return [
            _("Card, {size}", size=size),
            _("Cut along the dashed lines: the edge with its clipped corner, and the white holes."),
            _("Print at 100%, not scaled to fit. A cell is then {width} mm wide.", width=cell),
        ]
    return [
        _("Sheet, {size}", size=size),
        _("Lay the card on it, face up, so that the clipped corner uncovers the 1."),
        _("Read or write through the holes: row by row, from left to right."),
        _(_MOVES[turn]),
        *([_(_WHEN_THE_CENTRE_COUNTS[centre])] if centre else []),
    ]


def _draw_caption(group: Element, caption: list[str], left: float, top: float) -> None:
    heading, *paragraphs = caption
    text = _add(group, "g", font_size=_TEXT_SIZE, transform=f"translate({left:g} {top:g})")
    y = 4.0
    _add(text, "text", heading, y=y, font_size=5, font_weight="bold")
    for paragraph in paragraphs:
        y += _LINE_HEIGHT / 2
        for line in textwrap.wrap(paragraph, int((WIDTH - 2 * _EDGE - left) / _LETTER_WIDTH)):
            y += _LINE_HEIGHT
            _add(text, "text", line, y=y)
    y += 2 * _LINE_HEIGHT
    ticks = "".join(f"M{at} {y:g}v-2" for at in range(0, _RULER + 1, 10))
    _add(text, "path", d=f"M0 {y:g}h{_RULER}{ticks}", stroke="black", stroke_width=0.25)
    _add(text, "text", f"{_RULER} mm", y=y + _LINE_HEIGHT)


def _printable(char: str) -> str:
    """XML cannot hold control characters or non-characters, even escaped."""
    if char.isspace():
        return " "
    return "\ufffd" if unicodedata.category(char[0]) in ("Cc", "Cs", "Cn") else char


def _points(points: list[tuple[float, float]]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def _add(parent: Element, tag: str, text: str | None = None, /, **attributes: object) -> Element:
    written = {
        name.replace("_", "-"): f"{value:g}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    element = SubElement(parent, tag, written)
    element.text = text
    return element
