"""The machine code that steps one tile, built for one rule and one processor.

It is written with llvmlite, the compiler under Numba, because that takes some hundredths of a
second for a new rule, and because the whole window can then stay in vector registers.

While it is stepped, the window is *dealt*: lane i of vector j holds row 8i + j. The rows above and
below are then the same lane of the vectors before and after, and only the first and the last
vector need their neighbour rotated by a lane. Left and right are shifts within the word.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_
from typing import Any

from llvmlite import ir

from gridwright.life.rule import Rule
from gridwright.life.tiles import layout
from gridwright.life.tiles.circuit import Circuit, Count
from gridwright.life.tiles.layout import EAST, HEIGHT, NORTH, REACH, SELF, SOUTH, WEST
from gridwright.life.tiles.vectors import (
    INDEX,
    LANES,
    VECTOR,
    WORD,
    MachineCode,
    Processor,
    Vector,
    this_processor,
    transposed,
)

SIGNATURE = ir.FunctionType(WORD, [WORD] * 4)
"""step(source, target, links, steps) -> directions.

`source` and `target` are the addresses of all tiles now and later, and `links` is the address of
one tile's links. That tile is written to `target` as it is 1 to REACH steps later. The result is
the set of tiles, itself among them, within whose reach it differs from `source`.
"""

_WINDOW_ROWS = HEIGHT + 2 * REACH
_RIM = (1 << REACH) - 1


@lru_cache(maxsize=64)
def stepper(rule: Rule) -> MachineCode:
    """The step function of `rule`, compiled for this processor."""
    processor = this_processor()
    return MachineCode(step_function(rule, processor), processor)


def step_function(rule: Rule, processor: Processor) -> Any:
    """The step function of `rule` in LLVM's language."""
    function = ir.Function(ir.Module(), SIGNATURE, "step_tile")
    _Writer(function, Circuit(rule, processor.has_ternary_logic)).write()
    return function


class _Writer:
    """Appends the instructions of the step function. Python's loops here run while it compiles."""

    def __init__(self, function: Any, circuit: Circuit) -> None:
        self.circuit = circuit
        self.code = code = ir.IRBuilder(function.append_basic_block())
        source, target, links, self.steps = function.args
        self.source = code.inttoptr(source, WORD.as_pointer())
        self.target = code.inttoptr(target, WORD.as_pointer())
        self.links = code.inttoptr(links, INDEX.as_pointer())
        self.scratch = code.alloca(WORD, _WINDOW_ROWS)
        self.scratch.align = 8 * LANES
        self.width, self.height = self.link(layout.OWN_WIDTH), self.link(layout.OWN_HEIGHT)
        self.own_columns = code.shl(code.sub(code.shl(WORD(1), self.width), WORD(1)), WORD(REACH))

    def write(self) -> None:
        window = self.run(_dealt(self.gather()))
        self.code.ret(self.keep(_undealt(window)[1:-1]))

    def link(self, column: int) -> Any:
        return self.code.zext(self.code.load(self.code.gep(self.links, [INDEX(column)])), WORD)

    def rows_of(self, tiles: Any, direction: int, row: Any) -> Any:
        """The address of a row of the tile in that direction."""
        start = self.code.mul(self.link(direction), WORD(HEIGHT))
        return self.code.gep(tiles, [self.code.add(start, row)])

    def last_rows(self, height: Any) -> Any:
        """Where the last REACH rows of a tile start. Only a tile between walls has fewer."""
        short = self.code.icmp_unsigned("<", height, WORD(REACH))
        return self.code.select(short, WORD(0), self.code.sub(height, WORD(REACH)))

    def gather(self) -> list[Vector]:
        """The window, eight rows to a vector."""
        code = self.code
        west_width = self.link(layout.WEST_WIDTH)

        def across(middle: int, row: Any) -> Vector:
            west, centre, east = (
                Vector.load(code, self.rows_of(self.source, middle + side, row))
                for side in (-1, 0, 1)
            )
            return west >> west_width | centre | east << self.width

        north = across(NORTH, self.last_rows(self.link(layout.NORTH_HEIGHT)))
        south = across(SOUTH, WORD(0))
        # The rows pass through memory, so that the south's can follow a short tile's last.
        places = [code.gep(self.scratch, [WORD(row)]) for row in range(0, HEIGHT + REACH, LANES)]
        for index, place in enumerate(places[:-1]):
            across(SELF, WORD(index * LANES)).store(place)
        south.store(places[-1])
        south.store(code.gep(self.scratch, [self.height]))
        return [north, *(Vector.load(code, place) for place in places)]

    def run(self, window: list[Vector]) -> list[Vector]:
        """The dealt window after all the steps. Tiles at a wall have a loop of their own."""
        code = self.code
        walled = code.icmp_unsigned("!=", self.link(layout.WALLS), WORD(0))
        with code.if_else(walled, likely=False) as (at_wall, in_the_open):
            with at_wall:
                confined, confined_end = self.loop(window, self.inside()), code.block
            with in_the_open:
                free, free_end = self.loop(window, None), code.block
        merged = [code.phi(VECTOR) for _ in window]
        for vector, one, other in zip(merged, confined, free, strict=True):
            vector.add_incoming(one.value, confined_end)
            vector.add_incoming(other.value, free_end)
        return [Vector(code, vector) for vector in merged]

    def loop(self, window: list[Vector], inside: list[Vector] | None) -> list[Vector]:
        code = self.code
        before, body, after = code.block, code.append_basic_block(), code.append_basic_block()
        code.branch(body)
        code.position_at_end(body)
        left, now = code.phi(WORD), [Vector(code, code.phi(VECTOR)) for _ in window]
        later = self.step(now)
        if inside:
            later = [cells & mask for cells, mask in zip(later, inside, strict=True)]
        for current, first, following in zip(now, window, later, strict=True):
            current.value.add_incoming(first.value, before)
            current.value.add_incoming(following.value, body)
        fewer = code.sub(left, WORD(1))
        left.add_incoming(self.steps, before)
        left.add_incoming(fewer, body)
        code.cbranch(code.icmp_signed(">", fewer, WORD(0)), body, after)
        code.position_at_end(after)
        return later

    def step(self, window: list[Vector]) -> list[Vector]:
        def counted(cells: Vector) -> Any:
            return self.circuit.row(cells << 1, cells, cells >> 1)

        first, last = counted(window[0]), counted(window[-1])
        above, row, later = Count(*(digit.rotated(-1) for digit in last.three)), first, []
        for index in range(1, len(window)):
            below = last if index == len(window) - 1 else counted(window[index])
            later.append(self.circuit.next_cells(above, row, below.three))
            above, row = row.three, below
        beyond = Count(*(digit.rotated(1) for digit in first.three))
        return [*later, self.circuit.next_cells(above, row, beyond)]

    def inside(self) -> list[Vector]:
        """The cells of the dealt window that lie within the walls."""
        code = self.code

        def unless_wall(direction: int, at_wall: Any, otherwise: int) -> Any:
            wall = code.trunc(code.lshr(self.link(layout.WALLS), WORD(direction)), ir.IntType(1))
            return code.select(wall, at_wall, WORD(otherwise))

        columns = code.and_(
            unless_wall(WEST, WORD(~_RIM), -1),
            unless_wall(EAST, code.or_(self.own_columns, WORD(_RIM)), -1),
        )
        top = unless_wall(NORTH, WORD(REACH), 0)
        bottom = unless_wall(SOUTH, code.add(self.height, WORD(REACH)), _WINDOW_ROWS)
        stride = _WINDOW_ROWS // LANES
        dealt_rows = [range(first, _WINDOW_ROWS, stride) for first in range(stride)]
        return [
            Vector.filled(code, columns) & self.below(rows, bottom) & ~self.below(rows, top)
            for rows in dealt_rows
        ]

    def below(self, numbers: Sequence[int], limit: Any) -> Vector:
        """All ones in the lanes whose number is less than `limit`."""
        limits = Vector.filled(self.code, limit).value
        less = self.code.icmp_signed("<", VECTOR(list(numbers)), limits)
        return Vector(self.code, self.code.sext(less, VECTOR))

    def keep(self, rows: list[Vector]) -> Any:
        """Store the tile's own cells, and give the directions that their changes reach."""
        code = self.code

        def changes(row: Any) -> Vector:
            old, new = (self.rows_of(tiles, SELF, row) for tiles in (self.source, self.target))
            return Vector.load(code, old) ^ Vector.load(code, new)

        starts = range(0, HEIGHT, LANES)
        for start, cells in zip(starts, rows, strict=True):
            own = cells & Vector.filled(code, self.own_columns)
            own.store(self.rows_of(self.target, SELF, WORD(start)))
        with code.if_then(code.icmp_unsigned("<", self.height, WORD(HEIGHT)), likely=False):
            for start in starts:
                place = self.rows_of(self.target, SELF, WORD(start))
                own_rows = self.below(range(start, start + LANES), self.height)
                (Vector.load(code, place) & own_rows).store(place)
        anywhere = [changes(WORD(start)) for start in starts]
        bands = anywhere[0], reduce(or_, anywhere), changes(self.last_rows(self.height))
        sides = WORD(_RIM << REACH), WORD(-1), code.shl(WORD(_RIM), self.width)
        directions = WORD(0)
        for down, band in enumerate(bands):
            changed = band.union()
            for across, side in enumerate(sides):
                reached = code.icmp_unsigned("!=", code.and_(changed, side), WORD(0))
                bit = code.shl(code.zext(reached, WORD), WORD(3 * down + across))
                directions = code.or_(directions, bit)
        return directions


def _dealt(window: list[Vector]) -> list[Vector]:
    squares = len(window) // LANES
    return [vector for first in range(squares) for vector in transposed(window[first::squares])]


def _undealt(window: list[Vector]) -> list[Vector]:
    squares = [transposed(window[first : first + LANES]) for first in range(0, len(window), LANES)]
    return [square[lane] for lane in range(LANES) for square in squares]
