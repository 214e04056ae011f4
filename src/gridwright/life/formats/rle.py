"""Run-length encoding, with Golly's `#CXRLE` line for position and generation."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from gridwright.errors import BadInput
from gridwright.life.cells.blocks import Integers
from gridwright.life.cells.quadtree import Tree
from gridwright.life.cells.state import State, full_rule
from gridwright.life.formats import listing, runs
from gridwright.life.formats.header import BOUNDARY_STATE, Header, encoded, hash_comments, on_line
from gridwright.life.formats.source import Line, digits, fault, filled_lines, number, unexpected
from gridwright.progress import Note
from gridwright.text import counted, quote

SIZE_LINE_START = re.compile(r"x\s*=", re.IGNORECASE)

_SIZE_LINE = re.compile(
    r"x\s*=\s*([0-9]+)[\s,;]*y\s*=\s*([0-9]+)[\s,;]*([a-z]\w*+\s*+=.*)?", re.IGNORECASE
)
_NEXT_FIELD = re.compile(r"(?<![\s,;=])[\s,;]++(?=[a-z]\w*+\s*+=)", re.IGNORECASE)
_SIZE_LINE_THEN_CELLS = re.compile(
    r"((?i:x\s*=\s*[0-9]+[\s,;]*y\s*=\s*[0-9]+(?:[\s,;]*rule\s*=\s*+\S+)?))\s[0-9bo$\s]*+!"
)
_OLD_RULE = re.compile(r"#r\s+([^\s0-9/]*+[0-9/]\S*+)", re.IGNORECASE)
_OLD_POSITION = re.compile(r"#[PR]\s+([-+]?[0-9]+)\s+([-+]?[0-9]+)")
_SETTINGS = {
    "pos": (r"([-+]?[0-9]+),\s*([-+]?[0-9]+)", "Pos=x,y"),
    "gen": (r"[0-9]+(?:,[0-9]{3})*", "Gen= and a number, 0 or more"),
}
_COMMENT_OR_END = re.compile(r"#.*|!")
_LAYOUT = {"$": runs.NEXT_ROW, " \t\n\f": runs.BLANK}
_ALPHABET = runs.alphabet({"b.": runs.DEAD, "oAxy": runs.ALIVE, **_LAYOUT}, counts=True)
_CAPITALS = runs.alphabet({"B": runs.DEAD, "O": runs.ALIVE, **_LAYOUT}, counts=True)
_STATES = ".ABCDEFGHIJKLMNOPQRSTUVWX"
"""From 0 to 24. State 25 is `pA`."""
_STATE_PAST_24 = re.compile("[xy]A")
_EXPECTED = "a count, 'b' (dead), 'o' (alive), '$' or '!'; multi-state cells are not read"
_OUTPUT_LINE = re.compile(rb".{0,69}[bo$!]")
_POWERS_OF_TEN = 10 ** np.arange(19, dtype=np.int64)


def read(text: str, header: Header, start: int = 0) -> Tree:
    """Text before the offset `start` is comment, even if it is not marked as such."""
    position, body = (0, 0), len(text)
    for line in filled_lines(text):
        with on_line(text, line):
            if line.text.startswith("#"):
                position = _take_hash_line(line.text, header) or position
            elif line.start < start:
                header.take_title(line.text)
            elif header.size is None and SIZE_LINE_START.match(line.text):
                size_line = _before_cells(line)
                _take_size_line(text, size_line, header)
                if size_line != line:
                    body = line.start + len(size_line.text)
                    break
            else:
                body = line.start
                break
    text, end = _without_comments(text, body, header)
    if header.last_state == len(_STATES):
        text = text[:body] + text[body:end].replace("pA", " A") + text[end:]  # Both are alive.
    cells, rows = runs.scan(text, body, end, *_alphabet_of(text, body, end, header))
    if end == len(text) and header.size:
        last_row_is_begun = body < end and not text.rstrip().endswith("$")
        _require_all_rows(text, rows if last_row_is_begun else rows - 1, header.size[1])
    for line in filled_lines(text, end + 1):
        with on_line(text, line):
            header.take_hash_comment(line.text)
    return cells.moved(*position)


def _take_hash_line(line: str, header: Header) -> tuple[int, int] | None:
    """Take in a `#` line, and return the position if it gives one."""
    position = None
    if line.upper().startswith("#CXRLE"):
        position = _setting("pos", line)
        if generation := _setting("gen", line):
            header.generation = number(generation[0].replace(",", ""))
    elif rule := _OLD_RULE.fullmatch(line):
        header.take_rule(rule[1])
    elif not (position := _OLD_POSITION.fullmatch(line)):
        header.take_hash_comment(line)
    if not position:
        return None
    header.placed = True
    return number(position[1]), number(position[2])


def _setting(name: str, line: str) -> re.Match[str] | None:
    if not (key := re.search(rf"\b{name}\s*=\s*", line, re.IGNORECASE)):
        return None
    form, expected = _SETTINGS[name]
    if value := re.match(rf"{form}(?!\S)", line[key.end() :]):
        return value
    raise BadInput(f"found {quote(line[key.start() :])}, expected {expected}")


def _before_cells(line: Line) -> Line:
    """The header alone, where the line breaks were lost in pasting and the cells follow it."""
    if "!" in line.text and (match := _SIZE_LINE_THEN_CELLS.match(line.text)):
        return line._replace(text=match[1])
    return line


def _take_size_line(text: str, line: Line, header: Header) -> None:
    if not (match := _SIZE_LINE.fullmatch(line.text)):
        raise unexpected(text, line, "a header such as 'x = 3, y = 3, rule = B3/S23'")
    header.size = number(match[1]), number(match[2])
    for field in _NEXT_FIELD.split(match[3].rstrip(",;")) if match[3] else []:
        name, _, value = field.partition("=")
        if name.strip().lower() == "rule":
            header.take_rule(value)
        else:
            header.note(f"the header's field {quote(field)} is taken as a comment")
            header.take_comment(field)


def _without_comments(text: str, body: int, header: Header) -> tuple[str, int]:
    """The text with the comments among its cells blanked, and where the cells end."""
    end = text.find("!", body) % (len(text) + 1)
    if text.find("#", body, end) < 0:
        return text, end
    pieces: list[str] = []
    done, end = 0, len(text)
    for match in _COMMENT_OR_END.finditer(text, body):
        if match[0] == "!":
            end = match.start()
            break
        if text[match.start() - 1].isspace():
            header.take_hash_comment(match[0].rstrip())
            pieces += text[done : match.start()], " " * len(match[0])
            done = match.end()
    return "".join([*pieces, text[done:]]), end


def _alphabet_of(text: str, start: int, end: int, header: Header) -> tuple[bytes, str]:
    """The table for `runs.scan`, and what an error says was expected.

    Capitals name further states, unless the whole pattern is written in them.
    """
    if header.family:
        if (boundary := text.find(_STATES[BOUNDARY_STATE], start, end)) >= 0:
            raise fault(text, boundary, header.boundary_fault)
        states = _STATES[: header.last_state + 1]
        meanings = {"b" + states[::2]: runs.DEAD, "o" + states[1::2]: runs.ALIVE, **_LAYOUT}
        expected = f"a count, one of {header.family}'s states 0 to {header.last_state}, '$' or '!'"
        return runs.alphabet(meanings, counts=True), expected
    if text.find("A", start, end) >= 0 and (state := _STATE_PAST_24.search(text, start, end)):
        raise fault(text, state.start(), f"found {quote(state[0])}, expected {_EXPECTED}")
    all_capitals = text.find("O", start, end) >= 0 and all(
        text.find(letter, start, end) < 0 for letter in "bo.A"
    )
    return _CAPITALS if all_capitals else _ALPHABET, _EXPECTED


def _require_all_rows(text: str, rows: int, declared: int) -> None:
    """A file may lack its `!`, or overstate its height, but both at once mean that it was cut."""
    if rows < declared:
        raise fault(
            text,
            len(text.rstrip()),
            f"the file ends after {counted(rows, 'row')} of {digits(declared)}, with no '!': "
            "it is truncated; if it is whole, add the '!'",
        )


def write(state: State, note: Note) -> Iterator[bytes]:
    listing.require_listable(state.cells, "RLE")
    listing.note_if_past_golly(state, note)
    x, y, width, height = state.box or (0, 0, 0, 0)
    if x or y or state.generation or state.grid:
        generation = f" Gen={digits(state.generation)}" if state.generation else ""
        yield encoded(f"#CXRLE Pos={digits(x)},{digits(y)}{generation}")
    yield encoded(*hash_comments(state), f"x = {width}, y = {height}, rule = {full_rule(state)}")
    unfinished, row = b"", 0
    for xs, ys in listing.reading_order(state.cells):
        *lines, unfinished = _OUTPUT_LINE.findall(unfinished + _spelled(*_runs(xs, ys, row)))
        yield b"\n".join([*lines, b""])
        row = int(ys[-1])
    yield b"\n".join([*_OUTPUT_LINE.findall(unfinished + b"!"), b""])


def _runs(xs: Integers, ys: Integers, row: int) -> tuple[Integers, NDArray[np.uint8]]:
    """The counts and letters of whole rows of cells, when `row` was the last one written."""
    starts = np.flatnonzero(np.append(True, (xs[1:] != xs[:-1] + 1) | (ys[1:] != ys[:-1])))
    alive = np.diff(starts, append=len(xs))
    xs, down = xs[starts], np.diff(ys[starts], prepend=row)
    dead = xs - np.where(down, 0, np.append(0, (xs + alive)[:-1]))
    counts = np.stack([down, dead, alive], axis=1).ravel()
    used = np.flatnonzero(counts != 0)
    return counts[used], np.tile(np.frombuffer(b"$bo", np.uint8), len(xs))[used]


def _spelled(counts: Integers, letters: NDArray[np.uint8]) -> bytes:
    """Each count in digits, unless it is 1, and then its letter."""
    shown = np.flatnonzero(counts > 1)
    counts = counts[shown]
    widths = np.ones(len(letters), np.int64)
    widths[shown] += np.searchsorted(_POWERS_OF_TEN, counts, "right")
    places = np.cumsum(widths) - 1
    spelling = np.empty(places[-1] + 1, np.uint8)
    spelling[places] = letters
    places = places[shown]
    while len(counts):
        places = places - 1
        spelling[places] = counts % 10 + ord("0")
        longer = counts >= 10
        counts, places = counts[longer] // 10, places[longer]
    return spelling.tobytes()
