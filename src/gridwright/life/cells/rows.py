"""Cells as rows of bits, which need only the standard library."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple, Self

from gridwright.life.topology import Box

PackedRows = bytes | bytearray | memoryview
"""Rows end to end, each in whole bytes: the leftmost cell is the lowest bit, spare bits are 0."""


def packed_rows(rows: Sequence[int], width: int) -> bytearray:
    """These rows as `PackedRows`. Bit c of a row is column c."""
    size = (width + 7) // 8
    data, empty = bytearray(), bytes(size)
    for row in rows:
        data += row.to_bytes(size, "little") if row else empty
    return data


def unpacked_rows(data: PackedRows, width: int) -> tuple[int, ...]:
    """The reverse of `packed_rows`."""
    size = (width + 7) // 8
    rows = (bytes(data[start : start + size]) for start in range(0, len(data), size))
    empty = bytes(size)  # Comparing is far quicker than converting.
    return tuple(0 if row == empty else int.from_bytes(row, "little") for row in rows)


class Rows(NamedTuple):
    """All the cells of a box, which has at least one row and column. `data` is never changed."""

    box: Box
    data: PackedRows

    @classmethod
    def of(cls, numbers: Sequence[int], box: Box) -> Self:
        """Bit c of `numbers[r]` is the cell in row r and column c of `box`."""
        return cls(box, packed_rows(numbers, box.width))

    def numbers(self) -> tuple[int, ...]:
        """The reverse of `of`."""
        return unpacked_rows(self.data, self.box.width)

    def live_box(self) -> Box | None:
        """The smallest box that holds every live cell; None if there is none."""
        numbers = self.numbers()
        filled = [row for row, number in enumerate(numbers) if number]
        if not filled:
            return None
        columns = reduce(or_, numbers)
        left, top = (columns & -columns).bit_length() - 1, filled[0]
        width, height = columns.bit_length() - left, filled[-1] + 1 - top
        return Box(self.box.x + left, self.box.y + top, width, height)

    def within(self, box: Box) -> "Rows":
        """The same cells as the rows of `box`, which must hold every live one."""
        if box == self.box:
            return self
        right, down = self.box.x - box.x, self.box.y - box.y
        numbers = [0] * box.height
        for row, number in enumerate(self.numbers(), down):
            if number:
                numbers[row] = number << right if right >= 0 else number >> -right
        return Rows.of(numbers, box)
