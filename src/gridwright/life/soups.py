"""Random soups: those of a search, with their names, and Catagolue's.

A soup starts as a square of 16×16 cells. A symmetry copies that about a centre, as apgsearch does.
"""

import re

import numpy as np
from numpy.typing import NDArray

from gridwright.life.cells.blocks import Blocks, Words, unpacked
from gridwright.life.symmetries import NAMES, as_symmetry

Squares = NDArray[np.bool_]
"""Indexed by soup, row and column."""

SOUP_SIDE = 16

_SIZES = {"": (16, 16), "1": (31, 31), "2": (31, 32), "4": (32, 32)}
"""The height and width about each centre. Copies share a row or a column where that is odd."""

_NAME = re.compile(r"soup_([0-9]{1,100})_([0-9]{1,30})(?:_([CD][0-9][0-9_+x]*))?", re.IGNORECASE)


def soup_name(seed: int, index: int, symmetry: str) -> str:
    return f"soup_{seed}_{index}" + ("" if symmetry == "C1" else f"_{symmetry}")


def parse_soup_name(name: str) -> tuple[int, int, str] | None:
    """The seed, index and symmetry in a name such as soup_7_1234 or soup_7_1234_D8_1."""
    match = _NAME.fullmatch(name)
    return (int(match[1]), int(match[2]), as_symmetry(match[3] or "C1")) if match else None


def named_soup(name: str) -> Blocks | None:
    """The soup that `name` means, if any, with its top left corner at (0, 0)."""
    parts = parse_soup_name(name)
    return soup_blocks(*parts) if parts else None


def soup_blocks(seed: int, index: int, symmetry: str) -> Blocks:
    words = soup_words(seed, index, 1, symmetry)[0]
    rows, columns = np.divmod(np.arange(words.size, dtype=np.int64), words.shape[1])
    return Blocks(columns, rows, words.ravel())


def soup_words(seed: int, first: int, count: int, symmetry: str) -> Words:
    """Blocks, indexed by soup, row and column. PCG64's raw stream never changes."""
    generator = np.random.PCG64(seed)
    generator.advance(4 * first)
    words: Words = generator.random_raw(4 * count)
    if symmetry == "C1":
        return words.reshape(count, 2, 2)
    squares = unpacked(words).reshape(count, 2, 2, 8, 8).swapaxes(2, 3).reshape(count, 16, 16)
    lines = np.packbits(_symmetric(squares, symmetry), axis=2, bitorder="little")
    _, height, across = lines.shape
    blocks = lines.reshape(count, height // 8, 8, across).swapaxes(2, 3)
    return np.ascontiguousarray(blocks).view(np.uint64)[..., 0]


def hashsoup(symmetry: str, seed: str) -> Blocks:
    """Catagolue's soup of this seed, such as "k_example0": the bits of its SHA-256."""
    from hashlib import sha256

    symmetry = as_symmetry(symmetry)
    digest = np.frombuffer(sha256(seed.encode(errors="replace")).digest(), np.uint8)
    square = np.unpackbits(digest).view(np.bool_).reshape(1, SOUP_SIDE, SOUP_SIDE)
    if symmetry == "C2_2" and not seed.startswith("l_"):  # One version of apgsearch differed.
        square = square.mT
    return Blocks.from_array(_symmetric(square, symmetry)[0])


def _symmetric(squares: Squares, symmetry: str) -> Squares:
    """The soups that these squares make, padded to whole blocks."""
    group, centre = NAMES[symmetry]
    main = other = squares
    if group in ("D2_x", "D4_x", "D8"):
        main = other = np.triu(squares) | np.triu(squares).mT
    if group == "D4_x":
        other = np.tril(squares) | np.tril(squares).mT
    elif group == "C4":
        other = squares.mT

    height, width = _SIZES[centre]
    if group == "D2_+":  # One mirror, which lies along a row or between two.
        height, width = 31 if centre == "1" else 32, SOUP_SIDE
    padded = np.zeros((len(squares), height + height % 2, width + width % 2), np.bool_)
    soups = padded[:, :height, :width]
    # Each copy is laid in the bottom left corner of a view that is flipped to suit it.
    copies = [(soups, main)]
    if width > SOUP_SIDE:
        copies.append((soups[:, ::-1, ::-1], main))
    if height > SOUP_SIDE and group != "C2":
        copies.append((soups[:, ::-1], other))
        if width > SOUP_SIDE:
            copies.append((soups[:, :, ::-1], other))
    for view, square in copies:
        view[:, -SOUP_SIDE:, :SOUP_SIDE] |= square[:, :, ::-1]
    return padded
