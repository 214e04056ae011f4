"""Bytes to lines, for every reader.

Whatever editor saved a file, readers see the same text: no byte-order mark, LF line ends, NFC,
plain spaces and no zero-width characters. Files are streamed, so a reader can refuse one from
its header and never holds more than it keeps.
"""

import codecs
import io
import unicodedata
from collections.abc import Iterator, Sequence
from typing import IO

from gridwright.errors import BadInput

LONGEST_LINE = 1 << 28
"""Characters. The largest lock fits, written on one line with numbers of up to nine digits."""

_CHUNK = 1 << 18
# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NO_BREAK_SPACES = "\u00a0\u2007\u202f"
_ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_DOS_END_OF_FILE = "\x1a"


def tidy(text: str) -> str:
    """`text` in NFC, with plain spaces for no-break ones and without zero-width characters."""
    if text.isascii():
        return text
    for space in _NO_BREAK_SPACES:
        text = text.replace(space, " ")
    for invisible in _ZERO_WIDTH:
        text = text.replace(invisible, "")
    return unicodedata.normalize("NFC", text)


def lines(stream: IO[bytes]) -> Iterator[str]:
    """The tidied lines of a file, without their ends. A final newline starts no new line."""
    for block in blocks(stream):
        yield from tidy(block).removesuffix("\n").split("\n")


def decode(data: bytes) -> str:
    """The tidied text of a whole file."""
    return "".join(map(tidy, blocks(io.BytesIO(data))))


def blocks(stream: IO[bytes]) -> Iterator[str]:
    """A file's text in runs of whole lines: decoded and with LF line ends, but not tidied."""
    line = 1
    unfinished: list[str] = []
    length = 0
    try:
        for piece in _decoded(stream):
            finished, newline, rest = piece.rpartition("\n")
            if newline:
                yield "".join([*unfinished, finished, newline])
                line += piece.count("\n")
                unfinished, length = [], 0
            unfinished.append(rest)
            length += len(rest)
            if length > LONGEST_LINE:
                raise BadInput(f"the line is longer than the limit of {LONGEST_LINE} characters")
    except BadInput as error:
        error.line = line
        raise
    if last := "".join(unfinished).removesuffix(_DOS_END_OF_FILE):
        yield last


def _decoded(stream: IO[bytes]) -> Iterator[str]:
    """Pieces of text with LF line ends. What precedes a fault is yielded before it is raised."""
    chunk = stream.read(_CHUNK)
    mark, encoding = next((pair for pair in _MARKS if chunk.startswith(pair[0])), (b"", "utf-8"))
    decoder = codecs.getincrementaldecoder(encoding)()
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    chunk = chunk.removeprefix(mark)
    while True:
        fault = None
        try:
            piece = decoder.decode(chunk, final=not chunk)
        except UnicodeDecodeError as error:
            piece = error.object[: error.start].decode(encoding)
            fault = f"byte 0x{error.object[error.start]:02X}"
        if "\0" in piece:
            piece, fault = piece.partition("\0")[0], "a zero byte"
        yield newlines.decode(piece, final=bool(fault) or not chunk)
        if fault:
            raise BadInput(f"found {fault}, expected text: save the file as plain text in UTF-8")
        if not chunk:
            return
        chunk = stream.read(_CHUNK)


def quote(text: str, longest: int = 30) -> str:
    """A user's text as a message shows it: quoted, short, and with control characters escaped."""
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")


def counted(number: int, noun: str) -> str:
    """`1 row`, `2 rows`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(noun: str, numbers: Sequence[int], most: int = 6) -> str:
    """`line 3`, `lines 3, 4 and 9`; of a long list, the start and how many more there are."""
    words = [str(number) for number in numbers[:most]]
    if len(numbers) > most:
        words.append(f"{len(numbers) - most} more")
    if len(words) == 1:
        return f"{noun} {words[0]}"
    return f"{noun}s {', '.join(words[:-1])} and {words[-1]}"


def short(number: int, most_digits: int = 40) -> str:
    """A number for a message: in full or, if it is longer than that, rounded with an exponent."""
    if abs(number) < 10**most_digits:
        return str(number)
    from decimal import Decimal  # `str` refuses the longest steps and populations.

    return f"{Decimal(number):.{most_digits}g}"
