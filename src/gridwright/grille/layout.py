"""What surrounds the cells of a pasted key or ciphertext: a title, or a table's separators."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

_SEPARATORS = "\t;,"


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
    """The lines as a table, for each separator in the first: each row's fields by its index.

    An empty field is a space. Lines of spaces are no rows.
    """
    rows = {index: line for index, line in enumerate(lines) if line.strip(" ")}
    first = next(iter(rows.values()), "")
    for separator in filter(first.__contains__, _SEPARATORS):
        yield {
            index: [field.strip() or " " for field in line.split(separator)]
            for index, line in rows.items()
        }
