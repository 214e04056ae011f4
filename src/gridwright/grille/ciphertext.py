"""Ciphertexts as people paste them: one line, rows, spaced letters or groups of five."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from math import isqrt
from typing import Literal, NamedTuple

from gridwright.errors import BadInput
from gridwright.grille.key import LARGEST_SIZE, checked_size
from gridwright.grille.layout import heading, tables
from gridwright.progress import Note
from gridwright.text import clauses, counted, tidy

Spaces = Literal["keep", "drop"]
Characters = Sequence[str]
"""One character for each cell, with the marks that belong to it. Most often a plain `str`."""

LONGEST_TEXT = 4 * LARGEST_SIZE**2
"""Characters in a message or a ciphertext."""

LINE_BREAK = "\N{SYMBOL FOR NEWLINE}"
"""Stands in a cell for a line break of the message; a ciphertext's own line breaks are layout."""

_JOINERS = "\u200c\u200d"
_IN_GROUPS = re.compile(r"(\S{5} ){2,}\S{1,5}|(\S ){3,}\S")


class Ciphertext(NamedTuple):
    """One way to read a pasted text as whole squares."""

    cells: Characters
    """The squares one after another, each by rows."""
    sizes: tuple[int, ...]
    """The sizes that make whole squares: first the one that the rows suggest, then falling."""
    spaces: Spaces | None = None
    """What became of the spaces, if there were any."""
    remark: str = ""
    """What the user should be told of this reading."""
    by_rows: bool = False
    """Whether the lines are the rows of squares of the first size."""

    @property
    def likely_sizes(self) -> tuple[int, ...]:
        """The size that the rows show or, if they show none, all."""
        return self.sizes[:1] if self.by_rows else self.sizes


def read_ciphertext(
    text: str, *, size: int | None = None, spaces: Spaces | None = None, note: Note | None = None
) -> Ciphertext:
    """The likeliest reading of `text`. Raises `BadInput` if none makes whole squares."""
    best = readings(text, size=size, spaces=spaces)[0]
    if best.remark and note is not None:
        note(best.remark)
    return best


def readings(
    text: str, *, size: int | None = None, spaces: Spaces | None = None
) -> list[Ciphertext]:
    """The readings of `text` that make whole squares, likeliest first; at least one."""
    if spaces not in (None, "keep", "drop"):
        raise BadInput(f"spaces is {spaces!r}, expected keep or drop")
    if size is not None:
        size = checked_size(size)
    lines = normalised(text, "ciphertext").split("\n")
    if not "".join(lines):
        raise BadInput("the ciphertext is empty")
    versions = _without_stray_blanks(lines)
    every = [_readings_under_title(version, size, spaces) for version in versions]
    squared = [found for found in every if found and found[0].by_rows]
    if squared:  # A line of blanks that is no row would make the squares larger.
        exact = len({len(characters(line)) for line in lines if line}) == 1
        return squared[0] if exact else min(squared, key=lambda found: len(found[0].cells))
    lines = versions[-1]
    title = heading(lines)
    if _is_title(title.text, title.body, size):
        lines = title.body
    found = next(filter(None, every), None) or _with_lost_spaces(lines, size, spaces)
    if not found:
        raise _wrong_length(_out_of_table(lines, size), size, spaces)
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
    lines: list[str], size: int | None, spaces: Spaces | None
) -> list[Ciphertext]:
    """The readings of the lines, the first of which may be a title."""
    title = heading(lines)
    if _is_title(title.text, title.body, size):
        return _readings_of(title.body, size, spaces, title.skipped())
    found = _readings_of(lines, size, spaces)
    if _may_be_title(title.text, title.body):
        found += _readings_of(title.body, size, spaces, title.skipped())
    return found


def _with_lost_spaces(
    lines: list[str], size: int | None, spaces: Spaces | None
) -> list[Ciphertext]:
    """One line with spaces in it, less than a row short, and the spaces that it lost at its end."""
    line, *others = filter(None, lines)
    if size is None or others or spaces == "drop" or " " not in line.strip():
        return []
    lost = -len(characters(line)) % size**2
    if lost >= size or (not spaces and _IN_GROUPS.fullmatch(line.strip())):
        return []
    remark = f"added {counted(lost, 'space')} that the line seems to have lost at its end"
    return [Ciphertext(characters(line + " " * lost), (size,), "keep", remark)]


def lost_spaces_clause(text: str, spaces: Spaces | None) -> str:
    """A clause on the size at which `text` would get back trailing spaces, if there is one."""
    lines = normalised(text, "ciphertext").split("\n")
    length = len(characters("".join(lines)))
    size = isqrt(length) + 1
    if not _with_lost_spaces(lines, size, spaces):
        return ""
    lost = counted(size**2 - length, "space")
    return f"; if the line lost {lost} at its end, give its size, {size}"


def _readings_of(
    lines: list[str], size: int | None, spaces: Spaces | None, skipped: str = ""
) -> list[Ciphertext]:
    found: list[Ciphertext] = []
    for cells, width, kept, remark in _layouts(_out_of_table(lines, size), size, spaces):
        sizes = [fit for fit in sizes_that_fit(len(cells)) if size in (None, fit)]
        sizes.sort(key=lambda fit: fit != width)
        if sizes and all(cells != other.cells for other in found):
            remark = clauses(skipped, remark)
            found.append(Ciphertext(cells, tuple(sizes), kept, remark, sizes[0] == width))
    return found


def sizes_that_fit(length: int) -> list[int]:
    """The sizes, falling, at which `length` cells make one or more whole squares."""
    largest = min(isqrt(length), LARGEST_SIZE)
    return [size for size in range(largest, 1, -1) if length % (size * size) == 0]


def one_square(reading: Ciphertext, number: int | None, note: Note) -> Characters:
    """The square with that number, counted from 1. By default the first, with a note."""
    area = reading.sizes[0] ** 2
    count = len(reading.cells) // area
    if number is None and count > 1:
        note(f"the sheet holds the first of {count} squares; --square picks another")
    number = number or 1
    if number > count:
        raise BadInput(f"--square is {number}, but the ciphertext has {counted(count, 'square')}")
    return reading.cells[(number - 1) * area : number * area]


def in_rows(cells: Characters, size: int) -> str:
    """The squares in rows, with an empty line between one square and the next."""
    rows = ["".join(cells[start : start + size]) for start in range(0, len(cells), size)]
    return "\n\n".join("\n".join(rows[top : top + size]) for top in range(0, len(rows), size))


def normalised(text: str, name: str) -> str:
    """`text` tidied and with LF line ends. Joiners stay: emoji and some scripts need them."""
    if not isinstance(text, str):
        raise BadInput(f"the {name} is of type {type(text).__name__}, expected a string")
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"the {name} is longer than the limit of {LONGEST_TEXT} characters")
    parts = re.split(f"([{_JOINERS}])", re.sub("\r\n?", "\n", text))
    parts[::2] = map(tidy, parts[::2])
    return "".join(parts).lstrip(_JOINERS)


def characters(text: str) -> Characters:
    """`text` cut into cells. A mark stays with its character, so that it joins no other."""
    marks = "" if text.isascii() else "".join(filter(is_mark, set(text)))
    return re.findall(f"(?s).[{marks}]*", text) if marks else text


def is_mark(char: str) -> bool:
    """Whether `char` belongs to the character before it."""
    return (
        unicodedata.category(char).startswith("M")
        or char in _JOINERS
        or "\u1160" <= char <= "\u11ff"  # Hangul vowels and finals, which NFC joins to a syllable
    )


def without_spaces(cells: Characters) -> Characters:
    """The cells that are not blank."""
    return characters("".join(cell for cell in cells if not cell.isspace()))


class _Layout(NamedTuple):
    cells: Characters
    width: int | None
    spaces: Spaces | None
    remark: str = ""


def _layouts(lines: list[str], size: int | None, spaces: Spaces | None) -> Iterator[_Layout]:
    """Each way to take the lines, likeliest first."""
    letters = [without_spaces(characters(line)) for line in lines]
    bare = characters("".join(map("".join, letters)))
    width = max(map(len, letters))
    if spaces != "keep" and not any(map(str.isspace, set("".join(lines)))):
        yield _Layout(bare, width, None)
        return
    inner_spaces = any(len(line.split()) > 1 for line in lines)
    remark = "dropped the spaces in the ciphertext" if inner_spaces and not spaces else ""
    dropped = _Layout(bare, width, "drop", remark)
    if spaces == "drop":
        yield dropped
        return
    grouped = _evenly_grouped(lines)
    meant = spaces == "keep" or (inner_spaces and not grouped)
    yield from _as_rows(lines, size, may_pad=meant)
    doubt = "" if meant else "kept the spaces in the ciphertext"
    kept = [
        _Layout(characters("".join(pieces)), None, "keep", doubt)
        for pieces in (lines, map(str.rstrip, lines))
        if meant or (inner_spaces and sum(map(bool, lines)) == 1)
    ]
    if spaces:
        yield from kept
    elif size is not None or not meant:
        yield from (dropped, *kept)
    else:
        yield from (*kept, dropped)


def _as_rows(lines: list[str], size: int | None, *, may_pad: bool) -> Iterator[_Layout]:
    """The lines as rows of squares, whose ends may have lost spaces or gained some."""
    rows = [characters(line) for line in lines if line]
    widths = [max(map(len, rows))]
    if may_pad:
        widths.append(max(len(characters(line.rstrip(" "))) for line in lines))
    for width in filter(None, dict.fromkeys(widths)):
        short = sum(len(row) < width for row in rows)
        if size in (None, width) and len(rows) % width == 0 and (may_pad or not short):
            padded = "".join("".join(row[:width]) + " " * (width - len(row)) for row in rows)
            remark = f"padded {counted(short, 'short row')} with spaces" if short else ""
            yield _Layout(characters(padded), width, "keep", remark)


def _out_of_table(lines: list[str], size: int | None) -> list[str]:
    """The rows of squares that a spreadsheet saved, where an empty cell is a space; or `lines`."""
    if all(len(characters(line)) == size for line in lines if line):
        return lines
    for table in tables(lines):
        rows = list(map("".join, table.values()))
        width, *others = {*map(len, table.values()), *(len(characters(row)) for row in rows)}
        is_plain = all(len(characters(lines[index])) == width for index in table)
        if not others and len(rows) % width == 0 and not is_plain:
            return rows
    return lines


def _is_title(first: str, body: list[str], size: int | None) -> bool:
    """Whether a first line is no row, and rows of whole squares or one longer line follow it."""
    widths = [len(characters(line)) for line in body if line]
    if len(widths) == 1:
        return first.rstrip().endswith(":") and len(characters(first)) < widths[0]
    if len(set(widths)) != 1 or size not in (None, widths[0]):
        return False
    return len(characters(first)) != widths[0] > 1 and len(widths) % widths[0] == 0


def _may_be_title(first: str, body: list[str]) -> bool:
    """Whether a first line ends in a colon, or stands above rows or spaced letters unlike it."""
    if not any(map(str.strip, body)):
        return False
    if _is_title(first, body, None):
        return True
    return first.rstrip().endswith(":") or (_is_spaced_out(body) and not _is_spaced_out([first]))


def _is_spaced_out(lines: list[str]) -> bool:
    return all(len(characters(group)) == 1 for line in lines for group in line.split())


def _evenly_grouped(lines: list[str]) -> bool:
    """Whether the spaces look like layout: they cut the text into groups of one length."""
    lengths = [len(characters(group)) for line in lines for group in line.split()]
    return len(lengths) > 2 and len(set(lengths[:-1])) == 1 and lengths[-1] <= lengths[0]


def _wrong_length(lines: list[str], size: int | None, spaces: Spaces | None) -> BadInput:
    cells = characters("".join(lines))
    bare = without_spaces(cells)
    length = len(cells if spaces == "keep" else bare)
    has = f"the ciphertext has {counted(length, 'character')}"
    if len(bare) != len(cells) and not spaces:
        has += f" ({len(cells)} with its spaces)"
    odd = _odd_line(lines)
    if size is None:
        side = max(isqrt(length), 2)
        return BadInput(
            f"{has}, which make whole squares of no size: "
            f"{side}×{side} takes {side**2} and {side + 1}×{side + 1} takes {(side + 1) ** 2}{odd}"
            + lost_spaces_clause("\n".join(lines), spaces)
        )
    fits = sizes_that_fit(length) or ([] if spaces else sizes_that_fit(len(cells)))
    others = " or ".join(f"{fit}×{fit}" for fit in fits) or "no size"
    return BadInput(
        f"{has}, expected a multiple of {size * size} for a {size}×{size} grille; "
        f"that length fits {others}{odd}"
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
