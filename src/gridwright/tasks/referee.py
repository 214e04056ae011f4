"""Readers that every task's `rules` share: a strict one for tests, and a lenient one for outputs.

This file and the `rules` modules are copied into exported checkers and validators. They run on
Python 3.8 with the standard library alone, and take from Gridwright only plain functions and
`_`, `ngettext` and `N_`, which the copy defines for itself.
"""

from __future__ import annotations

from gridwright.language import _, ngettext
from gridwright.text import quote

_UTF8_MARK = b"\xef\xbb\xbf"
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")
PRINTABLE = "".join(map(chr, range(32, 127)))


class Fault(Exception):
    """Why a test is invalid or an output is wrong."""


class ExactReader:
    """Takes a test line by line, and raises `Fault` at the first departure from the layout."""

    def __init__(self, data: bytes) -> None:
        self._line = 1
        if data.startswith((_UTF8_MARK, *_UTF16_MARKS)):
            raise self._unexpected(_("a byte-order mark"), _("plain ASCII"))
        self._line = 0
        self._lines = data.decode("latin-1").split("\n")

    def fault(self, reason: str, column: int | None = None) -> Fault:
        """A fault in the line last taken."""
        if column is None:
            return Fault(_("line {line}: {reason}", line=self._line, reason=reason))
        values = {"line": self._line, "column": column, "reason": reason}
        return Fault(_("line {line}, column {column}: {reason}", **values))

    def line(self, what: str, alphabet: str = PRINTABLE, allowed: str = "") -> str:
        """The next line, which holds `what` and only characters of the alphabet."""
        self._line += 1
        if self._lines[self._line - 1 : self._line + 1] in ([], [""]):
            raise self.fault(_("the file ends, expected {expected}", expected=what))
        text = self._lines[self._line - 1]
        rest = text.lstrip(alphabet)
        if rest:
            column = len(text) - len(rest) + 1
            if rest[0] == "\r":
                reason = _("found a carriage return, expected a line that ends in LF")
                raise self.fault(reason, column)
            code = ord(rest[0])
            found = quote(rest[0]) if code < 128 else _("byte 0x{code:02X}", code=code)
            raise self._unexpected(found, allowed or _("plain ASCII"), column)
        return text

    def row(self, size: int, alphabet: str, allowed: str) -> str:
        """The next line, which is `size` characters of the alphabet."""
        what = ngettext("a row of {n} character", "a row of {n} characters", size)
        text = self.line(what, alphabet, allowed)
        if len(text) != size:
            found = ngettext("{n} character", "{n} characters", len(text))
            raise self.fault(_("the row has {found}, expected {size}", found=found, size=size))
        return text

    def number(self, name: str, limits: range) -> int:
        """The next line, which is one number."""
        return self._number(self.line(name), name, limits, None)

    def numbers(self, count: int, limits: range) -> list[int]:
        """The next line, which is `count` numbers with single spaces between them."""
        text = self.line(ngettext("a row of {n} number", "a row of {n} numbers", count))
        words = text.split(" ") if text else []
        numbers, column, name = [], 1, _("a number")
        for word in words:
            if not word:
                reason = _("found a spare space, expected one between numbers and none around them")
                raise self.fault(reason, min(column, len(text)))
            numbers.append(self._number(word, name, limits, column))
            column += len(word) + 1
        if len(numbers) != count:
            found = ngettext("{n} number", "{n} numbers", len(numbers))
            raise self.fault(_("the row has {found}, expected {size}", found=found, size=count))
        return numbers

    def end(self) -> None:
        """Nothing follows but the last line's end."""
        rest = self._lines[self._line : self._line + 2]
        if not rest:
            raise self.fault(_("the last line has no line end, expected LF"))
        if rest != [""]:
            self._line += 1
            found = quote(rest[0]) if rest[0] else _("an empty line")
            raise self._unexpected(found, _("the end of the file"))

    def _number(self, word: str, name: str, limits: range, column: int | None) -> int:
        plain = word.isdigit() and (word == "0" or not word.startswith("0"))
        if plain and len(word) <= len(str(limits[-1])) and int(word) in limits:
            return int(word)
        expected = _("{number} from {low} to {high}", number=name, low=limits[0], high=limits[-1])
        if not plain:
            expected = _("{number}, in plain digits", number=expected)
        raise self._unexpected(quote(word), expected, column)

    def _unexpected(self, found: str, expected: str, column: int | None = None) -> Fault:
        reason = _("found {found}, expected {expected}", found=found, expected=expected)
        return self.fault(reason, column)


def output_lines(output: bytes) -> list[str]:
    """The lines of any bytes, less a byte-order mark and the blanks that end a line or the file."""
    encoding = "utf-16" if output.startswith(_UTF16_MARKS) else "utf-8-sig"
    text = output.decode(encoding, "replace").rstrip(" \t\r\n")
    if not text:
        raise Fault(_("the output is empty"))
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
            values = {"place": where, "found": quote(rest[0]), "expected": allowed}
            raise Fault(_("{place} is {found}, expected {expected}", **values))
        if len(row) != size:
            raise wrong_row(number, ngettext("{n} cell", "{n} cells", len(row)), size)
    if len(rows) != size:
        found = ngettext("{n} row", "{n} rows", len(rows))
        raise Fault(_("the output has {found}, expected {size}", found=found, size=size))
    return rows


def wrong_row(number: int, found: str, expected: object) -> Fault:
    """A fault in row `number` of an output, counted from 1."""
    values = {"row": number, "found": found, "expected": expected}
    return Fault(_("row {row} has {found}, expected {expected}", **values))


def place(row: int, col: int) -> str:
    """A cell, counted from 1: (0, 2) is `row 1, column 3`."""
    return _("row {row}, column {column}", row=row + 1, column=col + 1)
