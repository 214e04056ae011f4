"""Bytes to lines, for every reader.

Whatever editor saved a file, readers see the same text: no byte-order mark, LF line ends, NFC,
plain spaces and no zero-width characters. Files are streamed, so a reader can refuse one from
its header and never holds more than it keeps.
"""

import codecs
import io
import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO

from gridwright.errors import BadInput
from gridwright.language import _

LONGEST_LINE = 1 << 28
"""Characters. The largest lock fits, written on one line with numbers of up to nine digits."""

_NO_BREAK_SPACES = "\u00a0\u2007\u202f"
_ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_DOS_END_OF_FILE = "\x1a"
_NOT_TEXT = re.compile("[\0\udc00-\udcff]")
_QUICK_DIGITS = 4000
"""`int` and `str` take time quadratic in the digits, and refuse more than 4300."""


def _mark_bad_byte(error: UnicodeError) -> tuple[str, int]:
    """As `surrogateescape`, which cannot mark the small bytes of UTF-16 and UTF-32."""
    assert isinstance(error, UnicodeDecodeError)
    return chr(0xDC00 + error.object[error.start]), error.end


codecs.register_error(__name__, _mark_bad_byte)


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
    for line in blocks(stream):
        yield tidy(line).removesuffix("\n")


def decode(data: bytes) -> str:
    """The tidied text of a whole file."""
    with _opened(io.BytesIO(data)) as file:
        return tidy(_checked(file.read(), 1))


def blocks(stream: IO[bytes]) -> Iterator[str]:
    """A file's lines, with LF at their ends and not tidied. It closes the stream."""
    with _opened(stream) as file:
        for number, line in enumerate(iter(partial(file.readline, LONGEST_LINE + 1), ""), 1):
            if text := _checked(line, number):
                if len(line) > LONGEST_LINE and not line.endswith("\n"):
                    reason = _(
                        "the line is longer than the limit of {most} characters", most=LONGEST_LINE
                    )
                    raise BadInput(reason, number)
                yield text


def _opened(stream: IO[bytes]) -> IO[str]:
    """The text in UTF-8 or, after its byte-order mark, in UTF-16 or UTF-32."""
    source = io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = json.detect_encoding(source.peek(4))
    guessed = encoding.endswith(("-le", "-be"))  # From zero bytes alone, with no mark.
    return io.TextIOWrapper(source, "utf-8" if guessed else encoding, errors=__name__)


def _checked(text: str, line: int) -> str:
    """Decoded text that starts at `line`, unless it holds a byte that is not text."""
    if ("\0" in text or not text.isascii()) and (fault := _NOT_TEXT.search(text)):
        byte = ord(fault[0]) & 0xFF
        found = _("byte 0x{code:02X}", code=byte) if fault[0] != "\0" else _("a zero byte")
        raise BadInput(
            _("found {found}, expected text: save the file as plain text in UTF-8", found=found),
            line + text.count("\n", 0, fault.start()),
        )
    return text.removesuffix(_DOS_END_OF_FILE)


def integer(digits: str) -> int:
    """`int(digits)` for any number of digits, by halves, which is far quicker than quadratic."""
    if len(digits) <= _QUICK_DIGITS:
        return int(digits)
    if digits.startswith("-"):
        return -integer(digits[1:])
    low = len(digits) // 2
    high: int = integer(digits[:-low]) * 5**low << low
    return high + integer(digits[-low:])


def quote(text: str, longest: int = 30) -> str:
    """A user's text as a message shows it: quoted, short, and with control characters escaped."""
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")


def counted(number: int, noun: str) -> str:
    """`1 row`, `2 rows`, for a message that is never translated."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def clauses(*remarks: str) -> str:
    """The remarks that are not empty, as one note."""
    return "; ".join(filter(None, remarks))


def series(items: Sequence[object], most: int = 6) -> str:
    """`3`, `3, 4 and 9`; of a long list, the start and how many more there are."""
    words = [str(item) for item in items[:most]]
    if len(items) > most:
        words.append(_("{count} more", count=len(items) - most))
    *first, last = words
    return _("{first} and {last}", first=", ".join(first), last=last) if first else last


def short(number: int, most_digits: int = 40) -> str:
    """A number for a message: in full or, if it is longer than that, rounded with an exponent."""
    if abs(number) < 10**most_digits:
        return str(number)
    from decimal import MAX_EMAX, Context, Decimal

    # Converting is quadratic too, so of a vast number only the leading bits are converted.
    dropped = max(0, number.bit_length() - 4 * (_QUICK_DIGITS + most_digits))
    context = Context(prec=_QUICK_DIGITS + most_digits, Emax=MAX_EMAX)
    return (
        f"{context.multiply(Decimal(number >> dropped), context.power(2, dropped)):.{most_digits}g}"
    )


def aligned(rows: Sequence[Sequence[str | None]]) -> Iterator[str]:
    """Rows as a table whose first column is flush right. An empty column is left out."""
    widths = [max(len(cell or "") for cell in column) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        cells = zip(others, widths[1:], strict=True)
        rest = "".join(f"  {cell or '':{width}}" for cell, width in cells if width)
        yield f"{first:>{widths[0]}}{rest}".rstrip()
