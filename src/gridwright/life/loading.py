"""Where patterns come from: a file, an apgcode, a name, or a random soup."""

import io
import os
import re
from collections.abc import Callable
from functools import partial
from numbers import Real

import numpy as np

from gridwright.errors import BadInput, in_file
from gridwright.files import StrPath, remember_input
from gridwright.life import formats
from gridwright.life.arguments import whole_number, wrong_type
from gridwright.life.cells.blocks import Blocks, Words, rectangle
from gridwright.life.cells.quadtree import Tree
from gridwright.life.formats import apgcode
from gridwright.life.formats.header import Header
from gridwright.life.formats.placement import AnyEdge, Overrides, Size, checked_size
from gridwright.life.formats.source import Stream
from gridwright.life.names import spelling_of
from gridwright.life.pattern import Pattern
from gridwright.life.rule import Rule
from gridwright.life.soups import SOUP_SIDE, hashsoup, named_soup
from gridwright.life.topology import MAX_SIDE
from gridwright.progress import Note

_DENSITY_BITS = 32
_TYPED_PATTERN = re.compile(r"\s*x\s*=|.*!\s*$|[0-9bo\s]*\$[0-9bo$\s]*$|.*\S\s*\n\s*\S")
"""What no missing file is likely to be called: a header, a final `!`, runs with `$`, or lines."""
_ADDRESS = re.compile(
    r"(?:(?:https?://)?catagolue\.[a-z.]+/|/)?"
    r"(?:(?:object/)?(?P<code>(?:x[spq][0-9]+|yl[0-9]+|ov|zz)_\w+)"
    r"|hashsoup/(?P<symmetry>[^/]+)/(?P<seed>[^/]+))"
    r"(?:/(?P<rule>[^/?#]+))?/?(?:[?#].*)?",
    re.IGNORECASE,
)
"""Of an object or a soup on Catagolue, whole or its tail. Nothing is fetched."""
_GPU_SYMMETRIES = {"G": "C", "H": "D"}
"""Catagolue files the soups of C1 under G1 if a graphics card searched them, and D2 under H2."""


def load(
    source: StrPath | Stream,
    *,
    rule: Rule | str | None = None,
    edge: AnyEdge | None = None,
    size: Size | None = None,
    note: Note = formats.warn,
) -> Pattern:
    """The pattern in a file or an open stream, in any format, gzipped or not.

    Where no such file exists, a string may be a name, an apgcode, RLE, or Catagolue's address of
    an object or a soup. `rule`, `edge` and `size` (the dish's width and height) beat the file's.
    `note` is told of anything that was clipped or guessed; by default that is a warning.
    """
    if isinstance(source, str) and _is_no_file(source):
        return from_text(source, rule=rule, edge=edge, size=size, note=note)
    overrides = Overrides.of(rule, edge, size)
    header = overrides.blank_header(note)
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as stream, in_file(os.fspath(source)):
            remember_input(stream)
            return Pattern.of(overrides.applied(formats.read(stream, header), header))
    if not hasattr(source, "read"):
        raise wrong_type(source, "a path or a stream")
    return Pattern.of(overrides.applied(formats.read(source, header), header))


def parse(
    text: str,
    *,
    rule: Rule | str | None = None,
    edge: AnyEdge | None = None,
    size: Size | None = None,
    note: Note = formats.warn,
) -> Pattern:
    """The pattern that `text` holds, in any format. The options are those of `load`."""
    if not isinstance(text, str):
        raise wrong_type(text, "text such as 'bo$2bo$3o!'")
    return load(io.StringIO(text), rule=rule, edge=edge, size=size, note=note)


def from_text(
    text: str,
    *,
    rule: Rule | str | None = None,
    edge: AnyEdge | None = None,
    size: Size | None = None,
    note: Note = formats.warn,
) -> Pattern:
    """The pattern that `text` names or holds: all that `load` takes, but never a path."""
    if not (read := _reader_of_name(text.strip())):
        return parse(text, rule=rule, edge=edge, size=size, note=note)
    overrides = Overrides.of(rule, edge, size)
    header = overrides.blank_header(note)
    return Pattern.of(overrides.applied(read(header), header))


def _is_no_file(source: str) -> bool:
    """Whether it is a name or a pattern. A file of the same name wins, but a folder does not."""
    if os.path.exists(source) and not os.path.isdir(source):
        return False
    return bool(_reader_of_name(source.strip()) or _TYPED_PATTERN.match(source))


def _reader_of_name(name: str) -> Callable[[Header], Tree] | None:
    if spelling := spelling_of(name):
        return lambda header: formats.read(io.StringIO(spelling), header)
    if (blocks := named_soup(name)) is not None:
        return partial(_soup_cells, blocks)
    if address := _ADDRESS.fullmatch(name):
        return None if "." in (address["rule"] or "") else partial(_addressed_cells, address)
    return None


def _addressed_cells(address: re.Match[str], header: Header) -> Tree:
    from urllib.parse import unquote

    if address["rule"]:
        header.take_rule(unquote(address["rule"]))
    if address["code"]:
        return apgcode.decode(address["code"])
    symmetry = unquote(address["symmetry"])
    symmetry = _GPU_SYMMETRIES.get(symmetry[0].upper(), symmetry[0]) + symmetry[1:]
    return _soup_cells(hashsoup(symmetry, unquote(address["seed"])), header)


def _soup_cells(blocks: Blocks, header: Header) -> Tree:
    cells = Tree.from_blocks(blocks)
    x, y, width, height = cells.box or (0, 0, 0, 0)
    header.size = max(SOUP_SIDE, x + width), max(SOUP_SIDE, y + height)
    return cells


def soup(
    width: int,
    height: int,
    *,
    density: float = 0.5,
    seed: int | None = None,
    rule: Rule | str | None = None,
    edge: AnyEdge | None = None,
    size: Size | None = None,
    note: Note = formats.warn,
) -> Pattern:
    """A rectangle in which each cell is alive with probability `density`.

    A seed gives the same cells on every platform. The other options are those of `load`.
    """
    overrides = Overrides.of(rule, edge, size)
    width, height = checked_size((width, height))
    if max(width, height) > MAX_SIDE:
        raise BadInput(f"the soup is {width}×{height}, past the limit of {MAX_SIDE} cells a side")
    if not isinstance(density, Real) or not 0 <= density <= 1:
        raise BadInput(f"the density is {density!r}, expected a number from 0 to 1")
    if seed is not None:
        seed = whole_number(seed, "the seed", least=0)
    header = overrides.blank_header(note)
    header.size = width, height
    return Pattern.of(overrides.applied(_random_cells(width, height, density, seed), header))


def _random_cells(width: int, height: int, density: float, seed: int | None) -> Tree:
    down, across = -(-height // 8), -(-width // 8)
    words = _random_bits(down * across, density, seed).reshape(down, across)
    words[:, -1] &= rectangle(0, 0, (width - 1) % 8 + 1, 8)
    words[-1, :] &= rectangle(0, 0, 8, (height - 1) % 8 + 1)
    rows, columns = np.divmod(np.arange(words.size, dtype=np.int64), across)
    return Tree.from_blocks(Blocks(columns, rows, words.ravel()))


def _random_bits(count: int, density: float, seed: int | None) -> Words:
    """Words whose bits are each set with probability `density`.

    OR with a fair bit takes a probability p to (1 + p) / 2, and AND takes it to p / 2, so the
    density is built from its binary digits, last first. PCG64's raw stream never changes.
    """
    fraction = round(float(density) * (1 << _DENSITY_BITS))
    if fraction >> _DENSITY_BITS:
        return ~np.zeros(count, np.uint64)
    words, generator = np.zeros(count, np.uint64), np.random.PCG64(seed)
    for digit in reversed(f"{fraction:0{_DENSITY_BITS}b}".rstrip("0")):
        combine = np.bitwise_or if digit == "1" else np.bitwise_and
        combine(words, generator.random_raw(count), out=words)
    return words
