"""The text of a pattern file, gzipped or not, and places and numbers in it."""

import io
import re
import sys
from collections.abc import Iterator
from decimal import Decimal
from typing import IO, NamedTuple

from gridwright import text as plain
from gridwright.errors import BadInput

LARGEST_FILE = 1 << 30
"""Bytes. A 32768×32768 soup fits."""
FREE_EXPANSION, GREATEST_RATIO = 1 << 25, 32
"""A gzip file may unpack to this many bytes, or to this many times its size if that is more."""
MOST_DIGITS = 20_000

_CHUNK = 1 << 20
_PIECE = 1 << 16
_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_FILLED = re.compile(r"\S.*")

Stream = IO[bytes] | IO[str]


class Line(NamedTuple):
    """A line without the blanks round it, and its offset in the file's text."""

    text: str
    start: int


def read_text(stream: Stream) -> str:
    """All of `stream`, unpacked and decoded."""
    data = _read_within(stream, LARGEST_FILE, "the file is larger than the limit of 1 GiB")
    if data.startswith(_GZIP):
        data = _unpacked(data)
    if data.startswith(_ZIP):
        raise BadInput("this is a zip archive: unpack it and name one pattern file")
    try:
        return plain.decode(data)
    except BadInput:
        if b"\0" in data:
            raise
    # Cells are ASCII in every format, so an old code page can touch only the comments.
    return plain.decode(data.decode("cp1252", "replace").encode())


def _read_within(stream: Stream | io.BufferedIOBase, limit: int, refusal: str) -> bytes:
    data = io.BytesIO()
    while chunk := stream.read(_CHUNK):
        data.write(chunk.encode(errors="replace") if isinstance(chunk, str) else chunk)
        if data.tell() > limit:
            raise BadInput(refusal)
    return data.getvalue()


def _unpacked(data: bytes) -> bytes:
    import gzip
    import zlib

    limit = min(LARGEST_FILE, max(FREE_EXPANSION, GREATEST_RATIO * len(data)))
    refusal = (
        f"the gzip file unpacks to more than {limit >> 20} MiB, the limit for a file of its size; "
        "if it is a real pattern, unpack it first"
    )
    try:
        try:
            return _read_within(gzip.GzipFile(fileobj=io.BytesIO(data)), limit, refusal)
        except EOFError:
            start = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(data, limit)
            raise BadInput("the gzip file is truncated here", start.count(b"\n") + 1) from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BadInput(f"the gzip file is damaged: {error}") from None


def filled_lines(text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[Line]:
    """The lines between two offsets that are not blank."""
    for match in _FILLED.finditer(text, start, end):
        yield Line(match[0].rstrip(), match.start())


def pieces(text: str) -> Iterator[tuple[int, int]]:
    """The start and end offsets of pieces of the text, each of whole lines and about 64 kB."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        yield start, end
        start = end


def fault(text: str, offset: int, reason: str) -> BadInput:
    """An error that names the line and the column of `text[offset]`."""
    return BadInput(reason, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


def unexpected(text: str, line: Line, expected: str) -> BadInput:
    """An error about the whole of `line`."""
    return fault(text, line.start, f"found {plain.quote(line.text)}, expected {expected}")


def number(digits: str) -> int:
    """`int(digits)`, up to our limit on digits rather than the interpreter's."""
    if len(digits) > MOST_DIGITS:
        raise BadInput(f"the number has more than the limit of {MOST_DIGITS:,} digits")
    return plain.integer(digits)


def digits(value: int) -> str:
    """`str(value)`, free of the interpreter's limit on digits."""
    return str(Decimal(value))
