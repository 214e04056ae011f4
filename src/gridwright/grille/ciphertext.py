"""Ciphertexts as people paste them: one line, rows, spaced letters or groups of five."""

import re
from collections import Counter
from collections.abc import Iterator
from math import isqrt
from typing import Literal, NamedTuple

from gridwright.errors import BadInput
from gridwright.grille.cells import Characters, characters, normalised, without_spaces
from gridwright.grille.conventions import sheet_noun
from gridwright.grille.geometry import Geometry, Shape, Size, area_of, checked_shape, shape_name
from gridwright.grille.layout import heading, tables
from gridwright.grille.sheets import Sheets, cut_apart
from gridwright.progress import Note
from gridwright.text import clauses, counted

Spaces = Literal["keep", "drop"]

_IN_GROUPS = re.compile(r"(\S{5} ){2,}\S{1,5}|(\S ){3,}\S")
_DROPPED = "dropped the spaces in the ciphertext"


class Ciphertext(NamedTuple):
    """One way to read a pasted text as whole sheets: squares or, for a flipped card, rectangles."""

    cells: Characters
    """The sheets one after another."""
    shapes: tuple[Shape, ...]
    """Those that make whole sheets: first the one that the lines suggest, then falling."""
    spaces: Spaces | None = None
    """What became of the spaces, if there were any."""
    remark: str = ""
    """What the user should be told of this reading."""
    by_rows: bool = False
    """Whether the lines are the rows of sheets of the first shape."""
    side_by_side: bool = False
    doubt: str = ""
    """The part of the remark that names another way to read the lines."""

    @property
    def sizes(self) -> tuple[int, ...]:
        """The sides of the shapes that are square."""
        return tuple(rows for rows, columns in self.shapes if rows == columns)

    @property
    def likely_shapes(self) -> tuple[Shape, ...]:
        """The square that the rows show, or else all: any wrapped text looks like a rectangle."""
        squares_only = len(self.sizes) == len(self.shapes)
        return self.shapes[:1] if self.by_rows and squares_only else self.shapes


def read_ciphertext(
    text: str,
    *,
    size: Size | None = None,
    spaces: Spaces | None = None,
    side_by_side: bool = False,
    columns: bool = False,
    note: Note | None = None,
) -> Ciphertext:
    """The likeliest reading of `text`. Raises `BadInput` if none makes whole sheets."""
    best = readings(text, size=size, spaces=spaces, side_by_side=side_by_side, columns=columns)[0]
    if best.remark and note is not None:
        note(best.remark)
    return best


def readings(
    text: str,
    *,
    size: Size | None = None,
    spaces: Spaces | None = None,
    side_by_side: bool = False,
    flipped: bool = False,
    columns: bool = False,
) -> list[Ciphertext]:
    """The readings of `text` that make whole sheets, likeliest first; at least one.

    With `flipped` a sheet is any rectangle with even sides, and with `columns` a line is a column.
    """
    if spaces not in (None, "keep", "drop"):
        raise BadInput(f"spaces is {spaces!r}, expected keep or drop")
    sheets = Sheets(None if size is None else checked_shape(size), flipped, columns)
    if flipped and sheets.shape:
        Geometry(sheets.shape, flips=True)
    lines = normalised(text, "ciphertext").split("\n")
    if not "".join(lines):
        raise BadInput("the ciphertext is empty")
    abreast = _side_by_side(lines, sheets, spaces)
    if side_by_side:
        if not abreast:
            raise _not_side_by_side(lines, sheets)
        return [abreast]
    doubt = ""
    if abreast and (sheets.shape or min(abreast.shapes[0]) > 2):
        kind = f"{shape_name(abreast.shapes[0])} {sheet_noun(abreast.shapes[0])}s"
        doubt = f"if the lines are {kind} side by side, add --side-by-side"
    try:
        found = _one_after_another(lines, sheets, spaces)
    except BadInput as fault:
        raise BadInput(clauses(fault.reason, doubt)) from None
    return [each._replace(remark=clauses(each.remark, doubt), doubt=doubt) for each in found]


def _side_by_side(lines: list[str], sheets: Sheets, spaces: Spaces | None) -> Ciphertext | None:
    title = heading(lines)
    ways: list[Spaces] = [spaces] if spaces else ["drop", "keep"]
    bodies = [(lines, "")]
    if len(title.text) not in map(len, title.body):
        bodies.append((title.body, title.skipped()))
    for body, remark in bodies:
        rows = next(_table_rows(body), body)
        for way in ways:
            if found := cut_apart(rows, sheets, keep_spaces=way == "keep"):
                cells, shape = found
                kept = way if " " in cells else None
                return Ciphertext(cells, (shape,), kept, remark, by_rows=True, side_by_side=True)
    return None


def _not_side_by_side(lines: list[str], sheets: Sheets) -> BadInput:
    found = counted(sum(map(bool, map(str.strip, lines))), "line")
    expected = "equally long lines that hold two or more sheets side by side; --size may help"
    if sheets.shape:
        height, width = sheets.printed(sheets.shape)
        expected = f"bands of {height} lines, each with two or more rows of {width} side by side"
    return BadInput(f"the ciphertext has {found}, expected {expected}{_odd_line(lines)}")


def _one_after_another(lines: list[str], sheets: Sheets, spaces: Spaces | None) -> list[Ciphertext]:
    versions = _without_stray_blanks(lines)
    every = [_readings_under_title(version, sheets, spaces) for version in versions]
    in_rows = [found for found in every if found and found[0].by_rows]
    if in_rows:  # A line of blanks that is no row would make the sheets larger.
        exact = len({len(characters(line)) for line in lines if line}) == 1
        return in_rows[0] if exact else min(in_rows, key=lambda found: len(found[0].cells))
    lines = versions[-1]
    title = heading(lines)
    if _is_title(title.text, title.body, sheets):
        lines = title.body
    found = next(filter(None, every), None) or _with_lost_spaces(lines, sheets, spaces)
    if not found:
        raise _wrong_length(_out_of_table(lines, sheets), sheets, spaces)
    return found


def _without_stray_blanks(lines: list[str]) -> list[list[str]]:
    """The lines as they are, then with more and more of those that hold only blanks emptied.

    Such a line may be a row of spaces, above all if it is as wide as the others.
    """
    filled = [index for index, line in enumerate(lines) if line.strip()]
    blank = {index for index, line in enumerate(lines) if line.isspace()}
    if not filled or not blank:
        return [lines]
    widths = {len(characters(lines[index])) for index in filled}
    narrow = {index for index in blank if len(lines[index]) not in widths}
    outer = {index for index in blank if not filled[0] < index < filled[-1]}
    return [
        ["" if index in stray else line for index, line in enumerate(lines)]
        for stray in dict.fromkeys(map(frozenset, ((), narrow, narrow | outer, blank)))
    ]


def _readings_under_title(
    lines: list[str], sheets: Sheets, spaces: Spaces | None
) -> list[Ciphertext]:
    """The readings of the lines, the first of which may be a title."""
    title = heading(lines)
    if _is_title(title.text, title.body, sheets):
        return _readings_of(title.body, sheets, spaces, title.skipped())
    found = _readings_of(lines, sheets, spaces)
    if _may_be_title(title.text, title.body, sheets):
        found += _readings_of(title.body, sheets, spaces, title.skipped())
    return found


def _with_lost_spaces(lines: list[str], sheets: Sheets, spaces: Spaces | None) -> list[Ciphertext]:
    """One line with spaces in it, less than a row short, and the spaces that it lost at its end."""
    line, *others = filter(None, lines)
    if not sheets.shape or others or spaces == "drop" or " " not in line.strip():
        return []
    lost = -len(characters(line)) % area_of(sheets.shape)
    if lost >= sheets.printed(sheets.shape)[1] or (
        not spaces and _IN_GROUPS.fullmatch(line.strip())
    ):
        return []
    remark = f"added {counted(lost, 'space')} that the line seems to have lost at its end"
    return [Ciphertext(characters(line + " " * lost), (sheets.shape,), "keep", remark)]


def lost_spaces_clause(text: str, spaces: Spaces | None) -> str:
    """A clause on the size at which `text` would get back trailing spaces, if there is one."""
    lines = normalised(text, "ciphertext").split("\n")
    length = len(characters("".join(lines)))
    size = isqrt(length) + 1
    if not _with_lost_spaces(lines, Sheets((size, size)), spaces):
        return ""
    lost = counted(size**2 - length, "space")
    return f"; if the line lost {lost} at its end, give its size, {size}"


def _readings_of(
    lines: list[str], sheets: Sheets, spaces: Spaces | None, skipped: str = ""
) -> list[Ciphertext]:
    found: list[Ciphertext] = []
    for cells, width, kept, remark in _layouts(_out_of_table(lines, sheets), sheets, spaces):
        shapes = sheets.fitting(len(cells))
        shapes.sort(key=lambda shape: sheets.printed(shape)[1] != width)
        if shapes and all(cells != other.cells for other in found):
            by_rows = sheets.printed(shapes[0])[1] == width
            found.append(Ciphertext(cells, tuple(shapes), kept, clauses(skipped, remark), by_rows))
    return found


def one_square(reading: Ciphertext, number: int | None, note: Note) -> Characters:
    """The sheet with that number, counted from 1. By default the first, with a note."""
    area, noun = area_of(reading.shapes[0]), sheet_noun(reading.shapes[0])
    count = len(reading.cells) // area
    if number is None and count > 1:
        note(f"the sheet holds the first of {count} {noun}s; --square picks another")
    number = number or 1
    if number > count:
        raise BadInput(f"--square is {number}, but the ciphertext has {counted(count, noun)}")
    return reading.cells[(number - 1) * area : number * area]


class _Layout(NamedTuple):
    cells: Characters
    width: int | None
    spaces: Spaces | None
    remark: str = ""


def _layouts(lines: list[str], sheets: Sheets, spaces: Spaces | None) -> Iterator[_Layout]:
    """Each way to take the lines, likeliest first."""
    letters = [without_spaces(characters(line)) for line in lines]
    bare = characters("".join(map("".join, letters)))
    width = max(map(len, letters))
    if spaces != "keep" and not any(map(str.isspace, set("".join(lines)))):
        yield _Layout(bare, width, None)
        return
    inner_spaces = any(len(line.split()) > 1 for line in lines)
    remark = _DROPPED if inner_spaces and not spaces else ""
    dropped = _Layout(bare, width, "drop", remark)
    if spaces == "drop":
        yield dropped
        return
    grouped = _evenly_grouped(lines)
    meant = spaces == "keep" or (inner_spaces and not grouped)
    yield from _as_rows(lines, sheets, may_pad=meant)
    doubt = "" if meant else "kept the spaces in the ciphertext"
    kept = [
        _Layout(characters("".join(pieces)), None, "keep", doubt)
        for pieces in (lines, map(str.rstrip, lines))
        if meant or (inner_spaces and sum(map(bool, lines)) == 1)
    ]
    if spaces:
        yield from kept
    elif sheets.shape or not meant:
        yield from (dropped, *kept)
    else:
        yield from (*kept, dropped)


def _as_rows(lines: list[str], sheets: Sheets, *, may_pad: bool) -> Iterator[_Layout]:
    """The lines as rows of sheets, whose ends may have lost spaces or gained some."""
    rows = [characters(line) for line in lines if line]
    widths = [max(map(len, rows))]
    if may_pad:
        widths.append(max(len(characters(line.rstrip(" "))) for line in lines))
    for width in filter(None, dict.fromkeys(widths)):
        short = sum(len(row) < width for row in rows)
        if sheets.in_lines(len(rows), width) and (may_pad or not short):
            padded = "".join("".join(row[:width]) + " " * (width - len(row)) for row in rows)
            remark = f"padded {counted(short, 'short row')} with spaces" if short else ""
            yield _Layout(characters(padded), width, "keep", remark)


def _table_rows(lines: list[str]) -> Iterator[list[str]]:
    """The ways to take the lines as a table with one character in each field."""
    for table in tables(lines):
        rows = list(map("".join, table.values()))
        pairs = zip(table.values(), rows, strict=True)
        if all(1 < len(fields) == len(characters(row)) for fields, row in pairs):
            yield rows


def _out_of_table(lines: list[str], sheets: Sheets) -> list[str]:
    """The rows of a table, where an empty cell is a space; or `lines` if they are no table."""
    widths = {len(characters(line)) for line in lines if line.strip(" ")}
    if widths == {sheets.width}:
        return lines
    found = list(_table_rows(lines))
    for rows in found:
        width, *others = {len(characters(row)) for row in rows}
        if not others and widths != {width} and sheets.in_lines(len(rows), width):
            return rows
    # Separators between all letters are no cells, even in a table that is ragged or not square.
    for rows in found:
        cells = characters("".join(rows))
        fits = len(rows) > 1 or sheets.fitting(len(cells))
        if fits and " " not in cells and "\t" not in "".join(lines):
            return rows
    return lines


def _is_title(first: str, body: list[str], sheets: Sheets) -> bool:
    """Whether a first line is no row, and rows of whole sheets or one longer line follow it."""
    rows = _out_of_table(body, sheets)
    if rows is not body and len(rows) > 1:
        width, *others = {len(characters(line)) for line in [first, *body] if line}
        is_row = not others and sheets.in_lines(1 + sum(map(bool, body)), width)
        return not is_row and not any(_table_rows([first, *body]))
    widths = [len(characters(line)) for line in body if line]
    if len(widths) == 1:
        return first.rstrip().endswith(":") and len(characters(first)) < widths[0]
    if len(set(widths)) != 1 or len(characters(first)) == widths[0]:
        return False
    return bool(sheets.in_lines(len(widths), widths[0]))


def _may_be_title(first: str, body: list[str], sheets: Sheets) -> bool:
    """Whether a first line ends in a colon, or stands above rows or spaced letters unlike it."""
    if not any(map(str.strip, body)):
        return False
    if _is_title(first, body, sheets._replace(shape=None)):
        return True
    return first.rstrip().endswith(":") or (_is_spaced_out(body) and not _is_spaced_out([first]))


def _is_spaced_out(lines: list[str]) -> bool:
    return all(len(characters(group)) == 1 for line in lines for group in line.split())


def _evenly_grouped(lines: list[str]) -> bool:
    """Whether the spaces look like layout: they cut the text into groups of one length."""
    lengths = [len(characters(group)) for line in lines for group in line.split()]
    return len(lengths) > 2 and len(set(lengths[:-1])) == 1 and lengths[-1] <= lengths[0]


def _wrong_length(lines: list[str], sheets: Sheets, spaces: Spaces | None) -> BadInput:
    cells = characters("".join(lines))
    bare = without_spaces(cells)
    length = len(cells if spaces == "keep" else bare)
    has = f"the ciphertext has {counted(length, 'character')}"
    if len(bare) != len(cells) and not spaces:
        has += f" ({len(cells)} with its spaces)"
    odd = _odd_line(lines)
    if sheets.shape:
        anyhow = Sheets(flipped=sheets.shape[0] != sheets.shape[1])
        fits = anyhow.fitting(length) or ([] if spaces else anyhow.fitting(len(cells)))
        others = " or ".join(map(shape_name, fits[: 4 if anyhow.flipped else None])) or "no size"
        return BadInput(
            f"{has}, expected a multiple of {area_of(sheets.shape)} for a "
            f"{shape_name(sheets.shape)} grille; that length fits {others}{odd}"
        )
    if sheets.flipped:
        return BadInput(f"{has}, expected a multiple of 4 for a card that is turned over{odd}")
    side = max(isqrt(length), 2)
    return BadInput(
        f"{has}, which make whole squares of no size: "
        f"{side}×{side} takes {side**2} and {side + 1}×{side + 1} takes {(side + 1) ** 2}{odd}"
        + lost_spaces_clause("\n".join(lines), spaces)
    )


def _odd_line(lines: list[str]) -> str:
    """A clause on the first line, other than the last, whose length stands out."""
    widths = {
        number: len(without_spaces(characters(line)))
        for number, line in enumerate(lines, 1)
        if line.strip()
    }
    for usual, count in Counter(widths.values()).most_common(1):
        for number, width in list(widths.items())[:-1]:
            if width != usual and 2 * count > len(widths):
                return f"; line {number} has {counted(width, 'character')} where most have {usual}"
    return ""
