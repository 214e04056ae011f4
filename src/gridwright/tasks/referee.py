"""What every task's `rules` module stands on: reading a test exactly, and an output kindly.

This file and the `rules` modules are copied into exported checkers and validators. They run on
Python 3.8 with the standard library alone, and take from Gridwright only plain functions.
"""

from __future__ import annotations

from gridwright.text import counted, quote

_UTF8_MARK = b"\xef\xbb\xbf"
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
PRINTABLE = "".join(map(chr, range(32, 127)))


class Fault(Exception):
    """Why a test is invalid or an output is wrong."""


class ExactReader:
    """Takes a test line by line, and raises `Fault` at the first departure from the layout."""

    def __init__(self, data: bytes) -> None:
        self._line = 0
        if data.startswith((_UTF8_MARK, *_UTF16_MARKS)):
            raise Fault("line 1: found a byte-order mark, expected plain ASCII")
        self._lines = data.decode("latin-1").split("\n")

    def fault(self, reason: str, column: int | None = None) -> Fault:
        """A fault in the line last taken."""
        place = "" if column is None else f", column {column}"
        return Fault(f"line {self._line}{place}: {reason}")

    def line(self, what: str, alphabet: str = PRINTABLE, allowed: str = "plain ASCII") -> str:
        """The next line, which holds `what` and only characters of the alphabet."""
        self._line += 1
        if self._lines[self._line - 1 : self._line + 1] in ([], [""]):
            raise self.fault(f"the file ends, expected {what}")
        text = self._lines[self._line - 1]
        rest = text.lstrip(alphabet)
        if rest:
            column = len(text) - len(rest) + 1
            if rest[0] == "\r":
                raise self.fault("found a carriage return, expected a line that ends in LF", column)
            found = quote(rest[0]) if rest[0].isascii() else f"byte 0x{ord(rest[0]):02X}"
            raise self.fault(f"found {found}, expected {allowed}", column)
        return text

    def row(self, size: int, alphabet: str, allowed: str) -> str:
        """The next line, which is `size` characters of the alphabet."""
        text = self.line(f"a row of {counted(size, 'character')}", alphabet, allowed)
        if len(text) != size:
            raise self.fault(f"the row has {counted(len(text), 'character')}, expected {size}")
        return text

    def number(self, name: str, limits: range) -> int:
        """The next line, which is one number."""
        return self._number(self.line(name), name, limits, None)

    def numbers(self, count: int, limits: range) -> list[int]:
        """The next line, which is `count` numbers with single spaces between them."""
        text = self.line(f"a row of {counted(count, 'number')}")
        words = text.split(" ") if text else []
        numbers, column = [], 1
        for word in words:
            if not word:
                reason = "found a spare space, expected one between numbers and none around them"
                raise self.fault(reason, min(column, len(text)))
            numbers.append(self._number(word, "a number", limits, column))
            column += len(word) + 1
        if len(numbers) != count:
            raise self.fault(f"the row has {counted(len(numbers), 'number')}, expected {count}")
        return numbers

    def end(self) -> None:
        """Nothing follows but the last line's end."""
        rest = self._lines[self._line : self._line + 2]
        if not rest:
            raise self.fault("the last line has no line end, expected LF")
        if rest != [""]:
            self._line += 1
            found = quote(rest[0]) if rest[0] else "an empty line"
            raise self.fault(f"found {found}, expected the end of the file")

    def _number(self, word: str, name: str, limits: range, column: int | None) -> int:
        plain = word.isdigit() and (word == "0" or not word.startswith("0"))
        if plain and len(word) <= len(str(limits[-1])) and int(word) in limits:
            return int(word)
        expected = f"{name} from {limits[0]} to {limits[-1]}{'' if plain else ', in plain digits'}"
        raise self.fault(f"found {quote(word)}, expected {expected}", column)


def output_lines(output: bytes) -> list[str]:
    """The lines of any bytes, less a byte-order mark and the blanks that end a line or the file."""
    encoding = "utf-16" if output.startswith(_UTF16_MARKS) else "utf-8-sig"
    text = output.decode(encoding, "replace").rstrip(" \t\r\n")
    if not text:
        raise Fault("the output is empty")
    # Writing CRLF in Windows's text mode doubles the CR, so only those inside a line end one.
    lines = (line for piece in text.split("\n") for line in piece.rstrip(" \t\r").split("\r"))
    return [line.rstrip(" \t") for line in lines]


def output_grid(output: bytes, size: int, symbols: str, allowed: str) -> list[str]:
    """An output that is `size` rows of `size` symbols."""
    rows = output_lines(output)
    for number, row in enumerate(rows[:size], 1):
        rest = row.lstrip(symbols)
        if rest:
            where = place(number - 1, len(row) - len(rest))
            raise Fault(f"{where} is {quote(rest[0])}, expected {allowed}")
        if len(row) != size:
            raise Fault(f"row {number} has {counted(len(row), 'cell')}, expected {size}")
    if len(rows) != size:
        raise Fault(f"the output has {counted(len(rows), 'row')}, expected {size}")
    return rows


def place(row: int, col: int) -> str:
    """A cell as people count: (0, 2) is `row 1, column 3`."""
    return f"row {row + 1}, column {col + 1}"
