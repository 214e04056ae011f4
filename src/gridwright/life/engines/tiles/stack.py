"""LLVM IR for the two ends of a pass: from a stack of tiles to its window's rows, and back.

The rows are in a buffer of 2 * ROOM words: their even words in order, and then their odd words.
"""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any

from gridwright.life.engines.codegen.vectors import INDEX, WORD, Writer, counting
from gridwright.life.engines.tiles import layout
from gridwright.life.engines.tiles.layout import (
    HEIGHT,
    MARGIN,
    NORTH,
    PARITIES,
    REACH,
    RIM,
    ROOM,
    SELF,
    SOUTH,
    WORDS,
)


class Stack(Writer):
    """The tiles that one call steps. `stepper.SIGNATURE` explains the arguments."""

    def __init__(self, code: Any, lanes: int, addresses: Sequence[Any], count: Any) -> None:
        super().__init__(code, lanes)
        self.source, self.target = (code.inttoptr(at, WORD.as_pointer()) for at in addresses[:2])
        self._links, self._tiles, self._reached = (
            code.inttoptr(at, INDEX.as_pointer()) for at in addresses[2:]
        )
        self._count, lowest = count, code.sub(count, WORD(1))
        self.first, self.last = self._tile(WORD(0)), self._tile(lowest)
        self._width = self.link(self.first, layout.OWN_WIDTH)
        self.bottom = code.add(self._top_of(lowest), self.link(self.last, layout.OWN_HEIGHT))
        """The window's first row below the stack."""

    def link(self, tile: Any, column: int) -> Any:
        place = self.at(self._links, self.code.mul(tile, WORD(layout.LINKS)), column)
        return self.code.zext(self.code.load(place), WORD)

    def words_of(self, tiles: Any, tile: Any) -> Any:
        return self.at(tiles, self.code.mul(tile, WORD(WORDS)))

    def own_columns(self, parity: int) -> Any:
        code = self.code
        bits = code.lshr(code.add(self._width, WORD(1 - parity)), WORD(1))
        return code.shl(code.sub(code.shl(WORD(1), bits), WORD(1)), WORD(MARGIN))

    def _tile(self, index: Any) -> Any:
        return self.code.zext(self.code.load(self.at(self._tiles, index)), WORD)

    def _top_of(self, index: Any) -> Any:
        """The row of the window at which a tile of the stack starts."""
        return self.code.add(self.code.mul(index, WORD(HEIGHT)), WORD(REACH))

    def gather(self, rows: Any) -> None:
        """Join the window's rows from the tiles and their neighbours."""
        code = self.code

        def across(width: Any, parity: int, rounding: int) -> tuple[Any, Any]:
            """Where those of a neighbour's words start that continue ours, and their shift.
            Across an odd width, even and odd columns change places."""
            theirs = code.and_(code.add(width, WORD(parity)), WORD(1))
            shift = code.lshr(code.add(width, WORD(rounding)), WORD(1))
            return code.mul(theirs, WORD(HEIGHT)), self.filled(shift)

        west_width = self.link(self.first, layout.WEST_WIDTH)
        sides = [
            (*across(west_width, parity, parity), *across(self._width, parity, 1 - parity))
            for parity in PARITIES
        ]

        def join(tile: Any, middle: int, first: Any, count: int, top: Any) -> None:
            west, centre, east = (
                self.at(self.words_of(self.source, self.link(tile, middle + side)), first)
                for side in (-1, 0, 1)
            )
            for parity, (western, down, eastern, up) in enumerate(sides):
                for row in range(0, count, self.lanes):
                    cells = self.load(centre, parity * HEIGHT + row)
                    cells |= self.load(west, western, row) >> down
                    cells |= self.load(east, eastern, row) << up
                    cells.store(self.at(rows, top, parity * ROOM + row))

        # Only a tile between walls has fewer than REACH rows, and then nothing lies to its north.
        height = self.link(self.first, layout.NORTH_HEIGHT)
        thin = code.icmp_unsigned("<", height, WORD(REACH))
        join(self.first, NORTH, code.select(thin, WORD(0), code.sub(height, WORD(REACH))), REACH, 0)
        with counting(code, self._count) as index:
            join(self._tile(index), SELF, 0, HEIGHT, self._top_of(index))
        join(self.last, SOUTH, 0, REACH, self.bottom)

    def keep(self, rows: Any) -> None:
        """Store each tile's own cells, with 0 around them, and list the directions reached."""
        code, end = self.code, self._top_of(self._count)
        with code.if_then(code.icmp_unsigned("<", self.bottom, end)):
            for parity in PARITIES:
                self._clear(self.at(rows, self.bottom, parity * ROOM), HEIGHT)
        own_columns = [self.filled(self.own_columns(parity)) for parity in PARITIES]
        with counting(code, self._count) as index:
            tile, top = self._tile(index), self.at(rows, self._top_of(index))
            old, new = (self.words_of(tiles, tile) for tiles in (self.source, self.target))
            for row in range(0, HEIGHT, self.lanes):
                changed = self.filled(0)
                for parity in PARITIES:
                    own = self.load(top, parity * ROOM + row) & own_columns[parity]
                    changed |= own ^ self.load(old, parity * HEIGHT + row)
                    own.store(self.at(new, parity * HEIGHT + row))
                changed.store(self.at(top, row))
        for halo in 0, end:
            self._clear(self.at(rows, halo), REACH)
        self._list_reached(rows)

    def _clear(self, words: Any, count: int) -> None:
        for row in range(0, count, self.lanes):
            self.filled(0).store(self.at(words, row))

    def _list_reached(self, changes: Any) -> None:
        """`changes` has a word for each row, with those of both parities overlaid."""
        code = self.code
        sides = WORD(RIM << MARGIN), WORD(-1), code.shl(WORD(-1), code.lshr(self._width, WORD(1)))

        def reached(first: Any, count: int, middle: int) -> Any:
            band = (self.load(changes, first, row) for row in range(0, count, self.lanes))
            changed, directions = reduce(or_, band).union(), INDEX(0)
            for direction, side in enumerate(sides, middle - 1):
                reaches = code.icmp_unsigned("!=", code.and_(changed, side), WORD(0))
                bit = code.shl(code.zext(reaches, INDEX), INDEX(direction))
                directions = code.or_(directions, bit)
            return directions

        with counting(code, self._count) as index:
            directions = reached(code.mul(index, WORD(HEIGHT)), HEIGHT + 2 * REACH, SELF)
            code.store(directions, self.at(self._reached, index))
        for place, first, middle in (
            (self._reached, REACH, NORTH),
            (self.at(self._reached, self._count, -1), code.sub(self.bottom, WORD(REACH)), SOUTH),
        ):
            code.store(code.or_(code.load(place), reached(first, REACH, middle)), place)
