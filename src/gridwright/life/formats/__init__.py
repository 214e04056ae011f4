"""Pattern files: a module for each format. docs/formats.md says what each one keeps.

A reader takes the file's text, fills in a `Header` and returns the cells. A writer yields the
bytes of a `State`, and refuses one that is too large before it yields any.
"""

import os
import warnings
from collections.abc import Callable, Iterator

from gridwright.errors import BadInput
from gridwright.files import StrPath, replacing
from gridwright.life.cells.quadtree import Tree
from gridwright.life.cells.state import State
from gridwright.life.formats import macrocell, pclife, plaintext, rle
from gridwright.life.formats.detect import reader_of
from gridwright.life.formats.header import Header
from gridwright.life.formats.source import Stream, read_text
from gridwright.progress import Note

Writer = Callable[[State, Note], Iterator[bytes]]

WRITERS: dict[str, Writer] = {
    ".rle": rle.write,
    ".cells": plaintext.write,
    ".lif": pclife.write,
    ".life": pclife.write,
    ".mc": macrocell.write,
}
PICTURES = ".png", ".svg", ".gif"
# Any unknown extension gets RLE, but RLE under one of these would mislead.
_NEVER_RLE = *PICTURES, ".bmp", ".jpeg", ".jpg", ".mcl", ".mp4", ".npy", ".pdf", ".webp", ".zip"


def warn(message: str) -> None:
    """The default `note` of a reader."""
    warnings.warn(message, stacklevel=2)


def drop_note(message: str) -> None:
    """The default `note` of a writer."""


def read(stream: Stream, header: Header) -> Tree:
    """The cells of a file in any format, gzipped or not. The rest of it goes into `header`."""
    text = read_text(stream)
    cells = reader_of(text)(text, header)
    header.note_marks()
    return cells


def extension_of(path: StrPath) -> str:
    """In lower case, and ignoring a final `.gz`."""
    return os.path.splitext(os.fspath(path).lower().removesuffix(".gz"))[1]


def writer_of(path: StrPath) -> Writer:
    """The writer that the extension of `path` names, or else RLE's."""
    extension = extension_of(path)
    if extension in _NEVER_RLE:
        raise BadInput(
            f"{os.fspath(path)}: {extension} is no pattern format; "
            "expected .rle, .cells, .lif or .mc, each with or without .gz"
        )
    return WRITERS.get(extension, rle.write)


def save(state: State, path: StrPath, note: Note = drop_note) -> None:
    """Write `state` as the extension of `path` says. An old file stays whole until it is done."""
    pieces = writer_of(path)(state, note)
    with replacing(path) as stream:
        if os.fspath(path).lower().endswith(".gz"):
            import gzip

            # With no name and no time in it, the same pattern always gives the same bytes.
            with gzip.GzipFile("", "wb", compresslevel=4, fileobj=stream, mtime=0) as packed:
                packed.writelines(pieces)
        else:
            stream.writelines(pieces)
