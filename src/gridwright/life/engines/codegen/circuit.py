"""A rule as boolean gates, which work on every bit of a vector or of a Python integer at once.

Each row's counts are made once, and serve three rows. Rows are stepped in pairs, which share
the gates that treat both alike. Conway's rule takes 17 two-input operations a row, or 8 of
AVX-512's three-input ones; other B/S rules about 20. Tested on all 512 neighbourhoods.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from operator import and_, or_, xor
from random import Random
from typing import Any, NamedTuple

from gridwright.life.engines.codegen.synthesis import (
    ALL,
    Gates,
    Operation,
    decompose,
    shorten,
    without,
)
from gridwright.life.rule import CONWAY, Rule
from gridwright.life.rule.tables import upside_down

Cells = Any
"""A bit for each cell: a `Vector` or an integer."""

_STARTS, _MOVES = 3, 2000  # About half a second, once for each rule that is compiled.


class Row(NamedTuple):
    """For every cell of a row: it and the two beside it, and their counts in binary."""

    left: Cells
    cell: Cells
    right: Cells
    one_beside: Cells
    two_beside: Cells
    ones: Cells
    twos: Cells

    @classmethod
    def of(cls, left: Cells, cell: Cells, right: Cells) -> "Row":
        one, two = left ^ right, left & right
        return cls(left, cell, right, one, two, one ^ cell, two | one & cell)


# The signals that gates start from. Cells 0 to 2 lie outside the pair, and 6 to 8 within it.
_CELLS = [int(("1" * (1 << bit) + "0" * (1 << bit)) * (256 >> bit), 2) for bit in range(9)]
_OUTER, _OWN, _PARTNER = (Row.of(*_CELLS[first : first + 3]) for first in (0, 3, 6))
_INPUTS = (*_OUTER, *_OWN, *_PARTNER)

# `~` is slow on a long integer.
_IN_PYTHON = {and_: "{0} & {1}", or_: "{0} | {1}", xor: "{0} ^ {1}", without: "{0} ^ {0} & {1}"}
_ROW_IN_PYTHON = """def step(cell, stride):
    left, right = cell << 1, cell >> 1
    one_beside, two_beside = left ^ right, left & right
    ones, twos = one_beside ^ cell, two_beside | one_beside & cell"""


class Circuit:
    """The gates of one rule for a compiler, whose processor may have three-input logic."""

    def __init__(self, rule: Rule, ternary_logic: bool) -> None:
        self._rule, self._ternary = rule, ternary_logic and rule == CONWAY

    def step(self, window: Sequence[Cells], rotated: Callable[[Cells, int], Cells]) -> list[Cells]:
        """An even number of rows, one step later.

        `rotated(last, -1)` lies above the first row and `rotated(first, 1)` below the last.
        Column c + 1 is the bit above column c.
        """
        rows = len(window)

        @cache
        def row(index: int) -> Row:
            if index in (-1, rows):
                return Row(*(rotated(part, index // abs(index)) for part in row(index % rows)))
            cells = window[index]
            return self.row(cells << 1, cells, cells >> 1)

        # Both ends are done before the middle, so the next step need not wait for this one's last.
        middle = rows // 2 + rows // 2 % 2
        order = [*range(middle), *reversed(range(middle, rows))]
        later: list[Cells] = [None] * rows
        for pair in zip(order[::2], order[1::2], strict=True):
            shared: dict[int, Cells] = {}
            for own, partner in (pair, pair[::-1]):
                table = self._rule.table if own < partner else upside_down(self._rule.table)
                around = row(2 * own - partner), row(own), row(partner)
                later[own] = self._next(table, *around, shared)
        return later

    def pair(self, above: Row, upper: Row, lower: Row, below: Row) -> tuple[Cells, Cells]:
        """The middle two of four rows, one step later."""
        table = self._rule.table
        shared: dict[int, Cells] = {}
        return (
            self._next(table, above, upper, lower, shared),
            self._next(upside_down(table), below, lower, upper, shared),
        )

    def row(self, left: Cells, cells: Cells, right: Cells) -> Row:
        """Cells, with their neighbours to either side lined up and counted."""
        row = Row.of(left, cells, right)
        if not self._ternary:
            return row
        ones, twos = _ternary_sum(row.left, row.right, cells)
        return row._replace(ones=ones, twos=twos)

    def _next(
        self, table: int, outer: Row, own: Row, partner: Row, shared: dict[int, Cells]
    ) -> Cells:
        if self._ternary:
            return _ternary_conway(outer, own, partner, shared)
        if self._rule == CONWAY:
            return _conway(outer, own, partner)
        gates, output = _gates(table, self._rule.is_totalistic, thorough=True)
        values = dict(zip(_INPUTS, (*outer, *own, *partner), strict=True))
        values[0] = own.cell ^ own.cell
        for signal, (operation, first, second) in gates.items():
            values[signal] = operation(values[first], values[second])
            if _is_shared(signal):
                values[signal] = shared.setdefault(signal, values[signal])
        return ~values[output] if table & 1 else values[output]


@lru_cache(maxsize=256)
def board_stepper(rule: Rule) -> Callable[[int, int], int]:
    """A function that steps rows which lie `stride` bits apart in one integer. It may set any bit
    outside them. Its circuit is found within milliseconds, and is longer than a `Circuit`."""
    gates, output = _gates(rule.table, rule.is_totalistic, thorough=False)
    used = {output}.union(*(gate[1:] for gate in gates.values()))
    # Written out as Python, since a loop over the gates would outlast them in a small dish.
    names = {0: "0", **dict(zip(_OWN, Row._fields, strict=True))}
    lines = [_ROW_IN_PYTHON]

    def assign(signal: int, formula: str) -> None:
        names[signal] = f"signal{len(names)}"
        lines.append(f"    {names[signal]} = {formula}")

    for row, shift in ((_OUTER, "<<"), (_PARTNER, ">>")):
        for signal, part in zip(row, Row._fields, strict=True):
            if signal in used:
                assign(signal, f"{part} {shift} stride")
    for signal, (operation, first, second) in gates.items():
        assign(signal, _IN_PYTHON[operation].format(names[first], names[second]))
    lines.append(f"    return {'~' * (0 in rule.birth)}{names[output]}")
    space: dict[str, Callable[[int, int], int]] = {}
    exec("\n".join(lines), space)
    return space["step"]


def _conway(outer: Row, own: Row, partner: Row) -> Cells:
    """From a long run of `shorten`. The compiler merges the first two gates of a pair's rows."""
    odd_ones, odd_twos = own.ones ^ partner.ones, own.twos ^ partner.twos
    twos = odd_twos ^ outer.twos
    mixed = odd_ones | without(own.two_beside, twos)
    possible = without(mixed ^ outer.ones | own.cell, partner.twos & outer.twos)
    return without(possible, twos ^ (mixed | outer.ones ^ partner.ones))


def _ternary_conway(outer: Row, own: Row, partner: Row, shared: dict[int, Cells]) -> Cells:
    """A SAT solver found the last four gates; their signals have no meaning of their own."""
    if not shared:
        carry = own.ones & partner.ones
        shared.update(
            enumerate((own.ones ^ partner.ones, *_ternary_sum(carry, own.twos, partner.twos)))
        )
    ones, twos, fours = shared.values()
    low, high = ones.ternary(0xBC, outer.ones, own.cell), twos.ternary(0xDA, fours, outer.twos)
    return fours.ternary(0x2A, high, own.cell.ternary(0x98, low, high))


def _ternary_sum(a: Cells, b: Cells, c: Cells) -> tuple[Cells, Cells]:
    """The instruction overwrites an input. Taking the carry from the sum saves a copy of `a`."""
    total = a.ternary(0x96, b, c)
    return total, b.ternary(0xB2, total, c)


@lru_cache(maxsize=16)
def _gates(table: int, totalistic: bool, *, thorough: bool) -> tuple[Gates, int]:
    """The gates of a table, or under B0 of its inverse, and the signal that they give."""
    output = table ^ ALL if table & 1 else table
    inputs = [*_OUTER[-2:], _OWN.cell, *_OWN[-4:], *_PARTNER[-2:]] if totalistic else _INPUTS
    hints, dice = _adders(totalistic), Random(0)
    gates = decompose(output, inputs, hints)
    if thorough and gates:
        starts = [gates, *(decompose(output, inputs, hints, dice) for _ in range(_STARTS - 1))]
        moves = _MOVES * 25 // max(25, len(gates))
        gates = min((shorten(start, inputs, _cost, moves, dice) for start in starts), key=_cost)
    return gates, output


def _adders(totalistic: bool) -> Gates:
    """Gates that count the cells: all nine; and the edges, the corners and a hexagon."""
    gates: Gates = {}

    def gate(operation: Operation, first: int, second: int) -> int:
        signal: int = operation(first, second)
        gates.setdefault(signal, (operation, first, second))
        return signal

    def half(a: int, b: int) -> tuple[int, int]:
        return gate(xor, a, b), gate(and_, a, b)

    def add(a: tuple[int, ...], b: tuple[int, ...]) -> tuple[int, ...]:
        """The sum of two numbers, lowest digit first. `b` has two digits."""
        ones, carry = half(a[0], b[0])
        odd, both = half(a[1], b[1])
        twos, further = half(odd, carry)
        fours = gate(or_, both, further)
        return (ones, twos, *(half(a[2], fours) if a[2:] else [fours]))

    beside = _OWN.one_beside, _OWN.two_beside
    add(add(_OWN[-2:], _PARTNER[-2:]), _OUTER[-2:])
    if not totalistic:
        add(add(_OUTER[-2:], _PARTNER[-2:]), beside)
        add(half(_OUTER.cell, _PARTNER.cell), beside)
        add(_OUTER[3:5], _PARTNER[3:5])
        for upper, lower in ((_OUTER.left, _PARTNER.right), (_OUTER.right, _PARTNER.left)):
            add(add(half(_OUTER.cell, _PARTNER.cell), beside), half(upper, lower))
    return {signal: how for signal, how in gates.items() if signal}


def _cost(gates: Gates) -> float:
    return len(gates) - sum(map(_is_shared, gates)) / 2


@lru_cache(maxsize=4096)
def _is_shared(signal: int) -> bool:
    """Whether it ignores the outer row, and is the same for both rows of the pair."""
    if (signal & ~(_OUTER.left | _OUTER.cell | _OUTER.right)) * 255 != signal:
        return False
    return all(
        not (signal >> 64 * own + 8 * partner ^ signal >> 8 * own + 64 * partner) & 1
        for own in range(8)
        for partner in range(own)
    )
