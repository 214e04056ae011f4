"""Reading text that lists cells row by row, as RLE and plaintext do, into a tree.

The text is taken in pieces that fit the processor's cache. Each goes through NumPy operations on
whole arrays, so that reading never waits for a kernel to compile:

    characters -> tokens (count, letter) -> runs of live cells -> strips -> blocks

A *strip* is 64 cells of one row, starting at a multiple of 64. The time is linear in the text and
the strips, but for one sort of the strips.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.errors import BadInput
from gridwright.life.cells.blocks import Blocks, Integers, Words
from gridwright.life.cells.hashcons import changes
from gridwright.life.cells.quadtree import MAX_SPAN, Tree
from gridwright.life.formats.source import fault
from gridwright.text import quote

FREE_CELLS, CELLS_PER_CHARACTER = 1 << 26, 8
"""Runs may hold this many live cells, or this many for each character if that is more."""

# What a character means. The digits of a count mean themselves.
DEAD, ALIVE, NEXT_ROW, BLANK, UNKNOWN = range(10, 15)

_PIECE = 1 << 17
_END_OF_TOKEN = re.compile(r"[^0-9\s]")
_MOST_DIGITS = len(str(MAX_SPAN))
_TOO_FAR = "the run reaches past the limit of 2^62 cells from the corner"
_ONE = np.uint64(1)

Codes = NDArray[np.uint8]
Blame = Callable[[int, str], BadInput]
"""Makes the error for a token, given its index in the piece and the reason."""


class _Runs(NamedTuple):
    """Runs of live cells in reading order: each is `lengths` long and ends before `ends`."""

    ends: Integers
    ys: Integers
    lengths: Integers


class _Strips(NamedTuple):
    """Bit b of `cells` is the cell (64·column + b, y). Strips in one place share no cell."""

    columns: Integers
    ys: Integers
    cells: Words


def alphabet(meanings: Mapping[str, int], *, counts: bool) -> bytes:
    """A table for `scan`, from the characters that share each meaning."""
    table = bytearray([UNKNOWN]) * 256
    if counts:
        table[ord("0") : ord("9") + 1] = range(10)
    for characters, meaning in meanings.items():
        for character in characters:
            table[ord(character)] = meaning
    return bytes(table)


def scan(text: str, start: int, end: int, table: bytes, expected: str) -> tuple[Tree, int]:
    """The cells that `text[start:end]` lists from (0, 0), and how many rows it reaches."""
    cursor = _Cursor(max(FREE_CELLS, CELLS_PER_CHARACTER * (end - start)))
    parts: list[tuple[Integers, Integers, Words]] = []
    while not parts or start < end:
        last = _END_OF_TOKEN.search(text, start + _PIECE, end)
        stop = last.end() if last else end
        codes, blame = _codes(text, start, stop, table, expected)
        parts.append(_blocks(_strips(cursor.follow(*_tokens(codes, blame), blame)))[:3])
        start = stop
    columns, rows, bits = map(np.concatenate, zip(*parts, strict=True))
    return Tree.from_blocks(Blocks(columns, rows, bits)), cursor.y + 1


def _codes(text: str, start: int, stop: int, table: bytes, expected: str) -> tuple[Codes, Blame]:
    """The codes of a piece's characters, without blanks, and a `Blame` for its tokens."""
    spaced = text[start:stop].encode("ascii", "replace").translate(table)
    if (stray := spaced.find(UNKNOWN)) >= 0:
        raise fault(text, start + stray, f"found {quote(text[start + stray])}, expected {expected}")
    filled = spaced.rstrip(bytes([BLANK]))
    if filled and filled[-1] < DEAD:
        reason = "the cells end in the middle of a run, after its count"
        raise fault(text, start + len(filled) - 1, reason)

    def blame(token: int, reason: str) -> BadInput:
        letters = np.flatnonzero(np.isin(np.frombuffer(spaced, np.uint8), (DEAD, ALIVE, NEXT_ROW)))
        return fault(text, start + int(letters[token]), reason)

    return np.frombuffer(filled.replace(bytes([BLANK]), b""), np.uint8), blame


def _tokens(codes: Codes, blame: Blame) -> tuple[Integers, Codes]:
    """The count and the letter of each token. Digits are gathered backwards from the letters."""
    places = np.flatnonzero(codes >= DEAD)
    # The last code is a letter, so looking back past the first one finds no digit.
    units = codes.take(places - 1)
    counted = units < DEAD
    counts = (units * counted + ~counted).astype(np.uint64)
    longer = np.flatnonzero(counted & (codes.take(places - 2, mode="wrap") < DEAD))
    for power in range(1, _MOST_DIGITS):
        if not len(longer):
            break
        counts[longer] += codes[places[longer] - power - 1] * np.uint64(10**power)
        longer = longer[codes[places[longer] - power - 2] < DEAD]
    counts[longer] = MAX_SPAN + 1
    _require_within(counts.view(np.int64), MAX_SPAN, blame, _TOO_FAR)
    if not counts.all():
        raise blame(int(counts.argmin()), "found a count of 0, expected 1 or more")
    return counts.view(np.int64), codes.take(places)


class _Cursor:
    """Where the next token starts, and how many live cells there have been."""

    def __init__(self, most_cells: int) -> None:
        self.x = self.y = self.population = 0
        self.most_cells = most_cells

    def follow(self, counts: Integers, letters: Codes, blame: Blame) -> _Runs:
        """Move over these tokens, and return the live ones. `counts` is overwritten."""
        breaks, alive = np.flatnonzero(letters == NEXT_ROW), np.flatnonzero(letters == ALIVE)
        ys = np.append(self.y, counts[breaks]).cumsum()
        _require_within(ys[1:], MAX_SPAN, lambda row, why: blame(breaks[row], why), _TOO_FAR)
        lengths = counts.take(alive)
        so_far = np.append(self.population, lengths).cumsum()
        too_many = f"the runs hold more than the limit of {self.most_cells:,} live cells"
        _require_within(so_far[1:], self.most_cells, lambda i, why: blame(alive[i], why), too_many)
        counts[breaks] = 0
        ends = counts.cumsum()
        ends -= np.append(-self.x, ends[breaks]).repeat(_gaps(breaks, len(ends)))
        _require_within(ends, MAX_SPAN, blame, _TOO_FAR)
        self.x = int(ends[-1]) if len(ends) else self.x
        self.y, self.population = int(ys[-1]), int(so_far[-1])
        runs_per_row = _gaps(alive.searchsorted(breaks), len(alive))
        return _Runs(ends.take(alive), ys.repeat(runs_per_row), lengths)


def _gaps(cuts: Integers, total: int) -> Integers:
    """The lengths of the parts into which `cuts` divide `range(total)`."""
    gaps: Integers = np.append(cuts, total) - np.append(0, cuts)
    return gaps


def _require_within(numbers: Integers, limit: int, blame: Blame, reason: str) -> None:
    """Compared as unsigned: a sum may overflow, but the first past the limit is at most 2^63."""
    if numbers.view(np.uint64).max(initial=0) > limit:
        raise blame(int(np.argmax(numbers.view(np.uint64) > limit)), reason)


def _strips(runs: _Runs) -> _Strips:
    """Cells a to b of a strip are 2^b - 2^a, and NumPy's shift by 64 or more gives the 0 needed."""
    starts = runs.ends - runs.lengths
    columns, offsets = starts >> 6, starts & 63
    reach = offsets + runs.lengths
    heads = (_ONE << reach.view(np.uint64)) - (_ONE << offsets.view(np.uint64))
    firsts = np.flatnonzero(changes(columns, runs.ys))
    # Most runs lie in one strip. Each of the others is repeated for every further strip.
    long = np.flatnonzero(reach > 64)
    further = (reach[long] - 1) >> 6
    nth = np.arange(1, further.sum() + 1) - (further.cumsum() - further).repeat(further)
    long = long.repeat(further)
    tails = (_ONE << (reach[long] - 64 * nth).view(np.uint64)) - _ONE
    return _Strips(
        np.append(columns[firsts], columns[long] + nth),
        np.append(runs.ys[firsts], runs.ys[long]),
        np.append(np.add.reduceat(heads, firsts), tails),
    )


def _blocks(strips: _Strips) -> Blocks:
    """Eight strips, one above the other, are a *stack*: eight blocks side by side."""
    order = np.lexsort((strips.columns, strips.ys >> 3))
    columns, ys = strips.columns[order], strips.ys[order]
    first = changes(columns, ys >> 3)
    stacks = np.zeros(8 * np.count_nonzero(first), np.uint64)
    np.add.at(stacks, 8 * (first.cumsum() - 1) + (ys & 7), strips.cells[order])
    # Byte b of each strip belongs to the stack's block b.
    lines = stacks.astype("<u8", copy=False).view(np.uint8).reshape(-1, 8, 8).transpose(0, 2, 1)
    bits = np.ascontiguousarray(lines).view("<u8").ravel()
    used = np.flatnonzero(bits)
    return Blocks(columns[first][used >> 3] * 8 + (used & 7), ys[first][used >> 3] >> 3, bits[used])
