"""Where patterns come from: a file, an apgcode, a name, or a random soup."""

import io
import os
from numbers import Real

import numpy as np

from gridwright.errors import BadInput, in_file
from gridwright.files import StrPath, remember_input
from gridwright.life import formats
from gridwright.life.arguments import whole_number, wrong_type
from gridwright.life.cells.blocks import Blocks, Words, rectangle
from gridwright.life.cells.quadtree import Tree
from gridwright.life.classics import CLASSICS, classic
from gridwright.life.formats import apgcode, rle
from gridwright.life.formats.header import Header
from gridwright.life.formats.placement import AnyEdge, Overrides, Size, checked_size
from gridwright.life.formats.source import Stream
from gridwright.life.pattern import Pattern
from gridwright.life.rule import Rule
from gridwright.life.soups import SOUP_SIDE, named_soup
from gridwright.life.topology import MAX_SIDE
from gridwright.progress import Note

_DENSITY_BITS = 32


def load(
    source: StrPath | Stream,
    *,
    rule: Rule | str | None = None,
    edge: AnyEdge | None = None,
    size: Size | None = None,
    note: Note = formats.warn,
) -> Pattern:
    """The pattern in a file or an open stream, in any format, gzipped or not.

    Where no such file exists, a string may be an apgcode, or the name of a classic or of a
    search's soup. `rule`, `edge` and `size` (the dish's width and height) beat the file's. `note`
    is told of anything that was clipped or guessed; by default that is a warning.
    """
    overrides = Overrides.of(rule, edge, size)
    header = overrides.blank_header(note)
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "read"):
            raise wrong_type(source, "a path or a stream")
        cells = formats.read(source, header)
    elif (named := _named_cells(source, header)) is not None:
        cells = named
    else:
        with open(source, "rb") as stream, in_file(os.fspath(source)):
            remember_input(stream)
            return load(stream, rule=rule, edge=edge, size=size, note=note)
    return Pattern.of(overrides.applied(cells, header))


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


def _named_cells(source: StrPath, header: Header) -> Tree | None:
    """The cells of a classic, a search's soup or an apgcode, unless a file has that name."""
    if not isinstance(source, str) or (os.path.exists(source) and not os.path.isdir(source)):
        return None
    if name := classic(source):
        return rle.read(CLASSICS[name], header)
    if (blocks := named_soup(source)) is not None:
        header.size = SOUP_SIDE, SOUP_SIDE
        return Tree.from_blocks(blocks)
    return apgcode.decode(source) if apgcode.PREFIX.match(source) and "." not in source else None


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
