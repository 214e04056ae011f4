"""Telling the formats apart by content. A file's name plays no part."""

import re
from collections.abc import Callable
from functools import partial
from itertools import islice

from gridwright.errors import BadInput
from gridwright.life.cells.quadtree import Tree
from gridwright.life.formats import (
    apgcode,
    contest,
    dblife,
    macrocell,
    mcell,
    pclife,
    plaintext,
    rle,
)
from gridwright.life.formats.header import MOST_COMMENTS, TOO_MANY_COMMENTS, Header
from gridwright.life.formats.source import Line, fault, filled_lines, unexpected

Reader = Callable[[str, Header], Tree]

_LINES_SEARCHED = 20
_DRAWN_ROW = re.compile(r"[.*Oo][^$!0-9bB]*+|\.*+\*.*")
_RUNS = re.compile(r"[0-9\s]*+[bo.A$BO]")


def reader_of(text: str) -> Reader:
    """The reader of the format that `text` is in. Looks only at the comments and first lines."""
    comments, lines = _opening(text)
    if len(comments) > MOST_COMMENTS:
        raise fault(text, comments[MOST_COMMENTS].start, TOO_MANY_COMMENTS)
    if comments and mcell.FIRST_LINE.match(comments[0].text):
        return partial(mcell.read, start=comments[0].start)
    for line in lines:
        if line.text.upper().startswith("[M2]"):
            return partial(macrocell.read, start=line.start)
        if rle.SIZE_LINE_START.match(line.text):
            return partial(rle.read, start=line.start)
    for line in comments:
        if pclife.FIRST_LINE.match(line.text):
            return partial(pclife.read, start=line.start)
    for line in lines:
        if start := contest.START.match(text, line.start):
            return partial(contest.read, start=start)
    if any(line.text.startswith("!") for line in comments[:1]):
        return dblife.read if dblife.SIGNATURE.search(text) else plaintext.read
    if not lines:
        raise BadInput(f"the file {'has only comments' if comments else 'is empty'}: no pattern", 1)
    return _reader_without_header(text, comments, lines)


def _opening(text: str) -> tuple[list[Line], list[Line]]:
    """The comments at the top of the text, and the first few other lines."""
    comments: list[Line] = []
    lines: list[Line] = []
    for line in islice(filled_lines(text), MOST_COMMENTS + _LINES_SEARCHED):
        if line.text[0] == "#" or (line.text[0] == "!" and not lines):
            comments.append(line)
            continue
        lines.append(line)
        # What follows the end of an RLE is comment, even if it looks like a header.
        if len(lines) == _LINES_SEARCHED or re.match(r"[0-9bo$\s]*+!", line.text):
            break
    return comments, lines


def _reader_without_header(text: str, comments: list[Line], lines: list[Line]) -> Reader:
    first = lines[0].text
    if apgcode.PREFIX.match(first):
        return apgcode.read
    if pclife.PAIR.fullmatch(first):
        return pclife.read
    has_runs = any(re.search(r"[$!0-9]", line.text) for line in lines if line.text[0] != "!")
    if _DRAWN_ROW.fullmatch(first) and not (has_runs and set(first) <= set("o.")):
        has_blocks = any(re.match(r"#P(\s|$)", line.text) for line in comments)
        return pclife.read if has_blocks else plaintext.read
    if _RUNS.match(first):
        return rle.read
    raise unexpected(
        text,
        lines[0],
        "a pattern: RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell or an apgcode",
    )
