"""A rule as boolean gates, which work on every bit of a vector at once.

A *gate* is any function of three inputs, given by its truth table: a byte, written as that
function of the constants A, B and C. AVX-512 has each gate as one instruction; elsewhere a gate
becomes a shortest formula. Conway's rule takes 9 gates or 19 two-input operations, and no rule
takes more than 13 gates. Tested on all 512 neighbourhoods.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import count, product
from typing import NamedTuple

from gridwright.life.rule import CONWAY, Rule
from gridwright.life.tiles.vectors import Vector

A, B, C, ALWAYS = 0b11110000, 0b11001100, 0b10101010, 0b11111111
PARITY = A ^ B ^ C
MAJORITY = A & B | (A ^ B) & C
CHOICE = A & B | ~A & C

Gate = Callable[[int, Vector, Vector, Vector], Vector]


class Count(NamedTuple):
    """A number from 0 to 3 for every cell, as two binary digits."""

    low: Vector
    high: Vector


class Row(NamedTuple):
    """Cells, and what the rows above and below and they themselves need to know of them."""

    cells: Vector
    three: Count
    """The live cells among each cell and the two beside it."""
    own: Count
    """The same, less the cell itself unless the circuit counts that."""


class Circuit:
    """The gates of one rule, for a processor with or without three-input logic."""

    def __init__(self, rule: Rule, ternary_logic: bool) -> None:
        self._rule = rule
        self._gate: Gate = _instruction if ternary_logic else _formula
        # Leaving the cell out of its count is free in a formula, but costs two more gates.
        self._counts_itself = ternary_logic

    def row(self, left: Vector, cells: Vector, right: Vector) -> Row:
        three = self._add(left, right, cells)
        return Row(
            cells, three, three if self._counts_itself else Count(left ^ right, left & right)
        )

    def next_cells(self, above: Count, row: Row, below: Count) -> Vector:
        """The cells of `row` one step later."""
        ones, carry = self._add(above.low, below.low, row.own.low)
        twos, fours = self._add(above.high, below.high, row.own.high)
        if self._rule != CONWAY:
            return self._function([row.cells, fours, ones, carry, twos], self._truth_table())
        if not self._counts_itself:
            return (carry ^ twos) & ~fours & (ones | row.cells)
        # No two gates will do; these three come from a search of all circuits of three.
        first = self._gate(0xBC, carry, twos, fours)
        second = self._gate(0xDA, ones, fours, first)
        return self._gate(0x54, row.cells, ones, second)

    def _add(self, a: Vector, b: Vector, c: Vector) -> Count:
        if self._gate is _formula:  # The two digits share an operation.
            odd = a ^ b
            return Count(odd ^ c, a & b | odd & c)
        return Count(self._gate(PARITY, a, b, c), self._gate(MAJORITY, a, b, c))

    def _truth_table(self) -> list[bool]:
        table = []
        for alive, fours, ones, carry, twos in product((0, 1), repeat=5):
            neighbours = ones + 2 * (carry + twos) + 4 * fours - alive * self._counts_itself
            table.append(neighbours in (self._rule.survival if alive else self._rule.birth))
        return table

    def _function(self, inputs: Sequence[Vector], table: Sequence[bool]) -> Vector:
        """Any function of three or more inputs: the first chooses between two of the rest."""
        if len(inputs) == 3:
            return self._gate(sum(bit << place for place, bit in enumerate(table)), *inputs)
        first, *rest = inputs
        when_off, when_on = table[: len(table) // 2], table[len(table) // 2 :]
        if when_off == when_on:
            return self._function(rest, when_on)
        if not any(when_on):
            return ~first & self._function(rest, when_off)
        if not any(when_off):
            return first & self._function(rest, when_on)
        on, off = self._function(rest, when_on), self._function(rest, when_off)
        return self._gate(CHOICE, first, on, off)


def _instruction(table: int, a: Vector, b: Vector, c: Vector) -> Vector:
    return a.ternary(table, b, c)


def _formula(table: int, a: Vector, b: Vector, c: Vector) -> Vector:
    given = {A: a, B: b, C: c}
    if table in given:
        return given[table]
    if table == ALWAYS:
        return Vector.filled(a.builder, -1)
    operation, left, right = _shortest_formulas()[table]
    x, y = _formula(left, a, b, c), _formula(right, a, b, c)
    match operation:
        case "and":
            return x & y
        case "or":
            return x | y
        case "xor":
            return x ^ y
        case _:
            return x & ~y


@cache
def _shortest_formulas() -> dict[int, tuple[str, int, int]]:
    """For each truth table, the last operation of a shortest formula and its two operands."""
    formulas: dict[int, tuple[str, int, int]] = {}
    by_length = [[A, B, C, ALWAYS]]
    for length in count(1):
        found = []
        for left_length in range(length):
            for x, y in product(by_length[left_length], by_length[length - 1 - left_length]):
                results = {"and": x & y, "or": x | y, "xor": x ^ y, "and not": x & ~y}
                for operation, table in results.items():
                    if table not in formulas and table not in by_length[0]:
                        formulas[table] = operation, x, y
                        found.append(table)
        by_length.append(found)
        if len(formulas) + len(by_length[0]) > ALWAYS:
            break
    return formulas
