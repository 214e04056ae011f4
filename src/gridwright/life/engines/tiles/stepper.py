"""The machine code that steps one tile, built for one rule and one processor.

It is written with llvmlite, the compiler under Numba, so that a new rule does not cost a
compile of every kernel. Tested against the plain oracle on every neighbourhood.

While it is stepped, the window is *interleaved*: of n vectors, lane i of vector j holds row ni + j.
The rows above and below are then the same lane of the vectors before and after, and only the first
and the last vector need their neighbour rotated by a lane. Left and right are shifts within the
word.
"""

from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir

from gridwright.jit.backend import Processor
from gridwright.life.engines.codegen.circuit import Circuit
from gridwright.life.engines.codegen.vectors import (
    INDEX,
    WORD,
    Vector,
    counting,
    lanes_for,
    prefetch,
    transposed,
)
from gridwright.life.engines.tiles import layout
from gridwright.life.engines.tiles.layout import EAST, HEIGHT, NORTH, REACH, SELF, SOUTH, WEST
from gridwright.life.rule import Rule

SIGNATURE = ir.FunctionType(WORD, [WORD] * 4)
"""step(source, target, links, steps) -> directions.

`source` and `target` are the addresses of all tiles now and later, and `links` is the address of
one tile's links. That tile is written to `target` as it is 1 to REACH steps later. The result is
the set of tiles, itself among them, within whose reach it differs from `source`.
"""

_WINDOW_ROWS = HEIGHT + 2 * REACH
_LINE_ROWS = 8  # In a cache line.
_RIM = (1 << REACH) - 1


def step_function(rule: Rule, processor: Processor) -> Any:
    """The step function of `rule` in LLVM IR."""
    function = ir.Function(ir.Module(), SIGNATURE, "step_tile")
    _Writer(function, Circuit(rule, processor.has("avx512f")), lanes_for(processor)).write()
    return function


class _Writer:
    """Appends the instructions of the step function. Python's loops here run while it compiles."""

    def __init__(self, function: Any, circuit: Circuit, lanes: int) -> None:
        self.circuit, self.lanes = circuit, lanes
        self.code = code = ir.IRBuilder(function.append_basic_block())
        source, target, links, self.steps = function.args
        self.source = code.inttoptr(source, WORD.as_pointer())
        self.target = code.inttoptr(target, WORD.as_pointer())
        links = code.inttoptr(links, INDEX.as_pointer())
        places = (code.gep(links, [INDEX(column)]) for column in range(layout.LINKS))
        self.links = [code.zext(code.load(place), WORD) for place in places]
        self.window, self.inside = self.buffer(), self.buffer()
        self.width, self.height = self.links[layout.OWN_WIDTH], self.links[layout.OWN_HEIGHT]
        self.bottom = code.add(self.height, WORD(REACH))  # The window's first row below the tile.
        self.own_columns = code.shl(code.sub(code.shl(WORD(1), self.width), WORD(1)), WORD(REACH))

    def write(self) -> None:
        code, window = self.code, self.window
        short = code.icmp_unsigned("<", self.height, WORD(HEIGHT))
        self.gather()
        with code.if_then(short, likely=False):
            self.move_south_up()
        walled = code.icmp_unsigned("!=", self.links[layout.WALLS], WORD(0))
        with code.if_then(walled, likely=False):
            self.find_inside()
        with counting(code, self.steps) as step:
            self.prefetch(step)
            self.circuit.step(
                lambda index: self.load(window[index]),
                len(window),
                Vector.rotated,
                lambda index, cells: cells.store(window[index]),
            )
            with code.if_then(walled, likely=False):
                for place, inside in zip(window, self.inside, strict=True):
                    (self.load(place) & self.load(inside)).store(place)
        with code.if_then(short, likely=False):
            for index, place in enumerate(window):
                (self.load(place) & self.above(index, self.bottom)).store(place)
        code.ret(self.directions_reached(self.keep()))

    def load(self, words: Any) -> Vector:
        return Vector.load(self.code, words, self.lanes)

    def filled(self, word: Any) -> Vector:
        return Vector.filled(self.code, word, self.lanes)

    def buffer(self) -> list[Any]:
        """The addresses of a window's vectors, on the stack."""
        words = self.code.alloca(ir.ArrayType(WORD, _WINDOW_ROWS))
        words.align = 8 * self.lanes
        starts = range(0, _WINDOW_ROWS, self.lanes)
        return [self.code.gep(words, [INDEX(0), INDEX(row)]) for row in starts]

    def squares(self) -> Iterator[tuple[range, list[Any]]]:
        """Where vectors of adjacent rows start, counted from the tile's top, and the places of the
        interleaved vectors that are their transpose."""
        for first in range(0, len(self.window), self.lanes):
            rows = range(first - REACH, HEIGHT + REACH, len(self.window))
            yield rows, self.window[first : first + self.lanes]

    def rows_of(self, tiles: Any, direction: int, row: Any) -> Any:
        """The address of a row of the tile in that direction."""
        start = self.code.mul(self.links[direction], WORD(HEIGHT))
        return self.code.gep(tiles, [self.code.add(start, row)])

    def last_rows(self, height: Any) -> Any:
        """Where the last REACH rows of a tile start. Only a tile between walls has fewer."""
        short = self.code.icmp_unsigned("<", height, WORD(REACH))
        return self.code.select(short, WORD(0), self.code.sub(height, WORD(REACH)))

    def across(self, middle: int, first: Any) -> Callable[[int], Vector]:
        """How to read a vector of rows, so many after `first`, from three tiles side by side."""
        code, west_width = self.code, self.links[layout.WEST_WIDTH]
        starts = [self.rows_of(self.source, middle + side, first) for side in (-1, 0, 1)]

        def read(row: int) -> Vector:
            west, centre, east = (self.load(code.gep(start, [WORD(row)])) for start in starts)
            rows: Vector = west >> west_width | centre | east << self.width
            return rows

        return read

    def gather(self) -> None:
        """Load and interleave the window of a tile of full height."""
        north = self.across(NORTH, self.last_rows(self.links[layout.NORTH_HEIGHT]))
        own, south = self.across(SELF, WORD(0)), self.across(SOUTH, WORD(0))

        def read(row: int) -> Vector:
            return (
                north(row + REACH) if row < 0 else own(row) if row < HEIGHT else south(row - HEIGHT)
            )

        for rows, interleaved in self.squares():
            for place, cells in zip(
                interleaved, transposed([read(row) for row in rows]), strict=True
            ):
                cells.store(place)

    def move_south_up(self) -> None:
        """Put the south's rows right after a short tile's last."""
        code, south, vectors = self.code, self.across(SOUTH, WORD(0)), WORD(len(self.window))
        for row in range(REACH):
            lane = row % self.lanes
            word = code.extract_element(south(row - lane).value, INDEX(lane))
            at = code.add(self.bottom, WORD(row))
            place = code.add(
                code.mul(code.urem(at, vectors), WORD(self.lanes)), code.udiv(at, vectors)
            )
            code.store(word, code.gep(self.window[0], [place]))

    def prefetch(self, step: Any) -> None:
        """Ask for an eighth of the memory that the next tile will need, if the east one is next."""
        for part in range(0, _WINDOW_ROWS // REACH, _LINE_ROWS):
            first = self.code.mul(step, WORD(_WINDOW_ROWS // REACH))
            row = self.code.add(first, WORD(HEIGHT + part))
            prefetch(self.code, self.rows_of(self.source, EAST, row), to_write=False)
            prefetch(self.code, self.rows_of(self.target, SELF, row), to_write=True)

    def find_inside(self) -> None:
        """The cells of the interleaved window that lie within the walls."""
        code = self.code

        def unless_wall(direction: int, at_wall: Any, otherwise: int) -> Any:
            wall = code.trunc(code.lshr(self.links[layout.WALLS], WORD(direction)), ir.IntType(1))
            return code.select(wall, at_wall, WORD(otherwise))

        columns = code.and_(
            unless_wall(WEST, WORD(~_RIM), -1),
            unless_wall(EAST, code.or_(self.own_columns, WORD(_RIM)), -1),
        )
        top = unless_wall(NORTH, WORD(REACH), 0)
        bottom = unless_wall(SOUTH, self.bottom, _WINDOW_ROWS)
        for index, place in enumerate(self.inside):
            within = self.above(index, bottom) & ~self.above(index, top)
            (within & self.filled(columns)).store(place)

    def above(self, index: int, row: Any) -> Vector:
        """All ones in those lanes of a interleaved vector that lie above a row of the window."""
        limits, rows = self.filled(row).value, range(index, _WINDOW_ROWS, len(self.window))
        less = self.code.icmp_signed("<", limits.type(list(rows)), limits)
        return Vector(self.code, self.code.sext(less, limits.type))

    def keep(self) -> Vector:
        """Store the tile's own cells, and 0 around them. Gives their changes, overlaid."""
        code, own_columns, changed = self.code, self.filled(self.own_columns), self.filled(0)
        old, new = (self.rows_of(tiles, SELF, WORD(0)) for tiles in (self.source, self.target))
        for rows, interleaved in self.squares():
            for row, cells in zip(rows, transposed(list(map(self.load, interleaved))), strict=True):
                if 0 <= row < HEIGHT:
                    own = cells & own_columns
                    changed |= own ^ self.load(code.gep(old, [WORD(row)]))
                    own.store(code.gep(new, [WORD(row)]))
        return changed

    def directions_reached(self, anywhere: Vector) -> Any:
        """The tiles that have a cell within reach of one that changed, as a bit mask."""
        code = self.code

        def changes(first: Any) -> Vector:
            starts = [self.rows_of(tiles, SELF, first) for tiles in (self.source, self.target)]
            changed = self.filled(0)
            for row in map(WORD, range(0, REACH, self.lanes)):
                old, new = (self.load(code.gep(start, [row])) for start in starts)
                changed |= old ^ new
            return changed

        bands = changes(WORD(0)), anywhere, changes(self.last_rows(self.height))
        sides = WORD(_RIM << REACH), WORD(-1), code.shl(WORD(_RIM), self.width)
        directions = WORD(0)
        for down, band in enumerate(bands):
            changed = band.union()
            for across, side in enumerate(sides):
                reached = code.icmp_unsigned("!=", code.and_(changed, side), WORD(0))
                bit = code.shl(code.zext(reached, WORD), WORD(3 * down + across))
                directions = code.or_(directions, bit)
        return directions
