"""What surrounds the cells of a pasted key or ciphertext: a title, or a table's separators."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_SEPARATORS = "\t;,|│"
_BARS = "|│"
_RULE = re.compile(r"(?=.*[-=─═])[-=\s|+:\u2500-\u257f]+")
_QUOTED = re.compile(r"""(["'])(.)\1|"(")"{2}""")
_LIST = re.compile(r"\s*[\[({]+(.*[^\])}])[\])}]+[,;]?\s*")
_LIST_ITEM = re.compile(rf"{_QUOTED.pattern}|[^\s,;]+")


class Heading(NamedTuple):
    """The first line that is not empty, which may be a title."""

    text: str
    number: int
    """Counted from 1."""
    body: list[str]
    """The lines below it."""

    def skipped(self, of: str = "") -> str:
        """The remark for when it is taken for a title."""
        return f"skipped line {self.number}{of}, taking it for a title" if self.text.strip() else ""


def heading(lines: list[str]) -> Heading:
    first = next((index for index, line in enumerate(lines) if line), 0)
    return Heading(lines[first], first + 1, lines[first + 1 :])


def tables(lines: Sequence[str]) -> Iterator[dict[int, list[str]]]:
    """The ways to take the lines as a table: each row's fields, by the index of its line.

    An empty field is a space. Lines of spaces are no rows, and neither may be a table's rules.
    Last comes a row as a program prints a list: `['A', 'B']`.
    """
    filled = {index: line for index, line in enumerate(lines) if line.strip(" ")}
    unruled = {index: line for index, line in filled.items() if not _RULE.fullmatch(line)}
    for rows in [unruled, filled] if unruled != filled else [filled]:
        first = next(iter(rows.values()), "")
        for separator in filter(first.__contains__, _SEPARATORS):
            table = {index: _fields(line, separator) for index, line in rows.items()}
            if separator in _BARS and all(row[0] == row[-1] == " " for row in table.values()):
                table = {index: row[1:-1] for index, row in table.items()}  # An outer frame.
            yield table
            if all(row[-1:] == [" "] for row in table.values()):
                yield {index: row[:-1] for index, row in table.items()}
    lists = {index: found[1] for index, line in filled.items() if (found := _LIST.fullmatch(line))}
    if lists and len(lists) == len(filled):
        yield {
            index: [_unquoted(item[0]) for item in _LIST_ITEM.finditer(items)]
            for index, items in lists.items()
        }


def _fields(line: str, separator: str) -> list[str]:
    """A line's fields. A separator between double quotes is a field, as a spreadsheet saves it."""
    mark = re.escape(separator)
    fields = re.findall(f'{mark}("{mark}"(?={mark}|$)|[^{mark}]*)', separator + line)
    return [_unquoted(field.strip() or " ") for field in fields]


def _unquoted(field: str) -> str:
    return field[1] if len(field) > 2 and _QUOTED.fullmatch(field) else field
