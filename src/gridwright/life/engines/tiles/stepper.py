"""The machine code that steps a stack of tiles, built for one rule and one processor.

It is written with llvmlite, the compiler under Numba, so that a new rule does not cost a
compile of every kernel. Tested against the plain oracle on every neighbourhood.

While it is stepped, the window is *interleaved*: at a depth of n vectors, lane i of vector j holds
row ni + j. The rows above and below are then the same lane of the vectors before and after, and
only the first and the last vector need their neighbour rotated by a lane.
"""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir

from gridwright.jit.backend import Processor
from gridwright.life.engines.codegen.circuit import Circuit, Row
from gridwright.life.engines.codegen.vectors import (
    INDEX,
    WORD,
    Vector,
    Writer,
    counting,
    lanes_for,
    prefetch,
    transposed,
)
from gridwright.life.engines.tiles.layout import (
    EAST,
    NORTH,
    PARITIES,
    REACH,
    RIM,
    ROOM,
    SOUTH,
    WALLS,
    WEST,
    WORDS,
)
from gridwright.life.engines.tiles.stack import Stack
from gridwright.life.rule import Rule

SIGNATURE = ir.FunctionType(WORD, [WORD] * 8)
"""step(source, target, links, tiles, reached, count, scratch, steps)

`source` and `target` are the addresses of all tiles now and later, and `links` of all their links.
`tiles` is the address of a list of `count` tiles, from the top of a stack down; only the last may
be short. They are written to `target` as they are 1 to REACH steps later. `scratch` is the address
of SCRATCH words.

For each tile, the list at `reached` gets a set of directions, SELF among them. Together they name
every tile within whose reach the stack has changed. Only the ends name any to the north or south.
"""

_BAND = 4  # Vectors that one turn of the inner loop steps. More would pad short windows.


def step_function(rule: Rule, processor: Processor) -> Any:
    """The step function of `rule` in LLVM IR."""
    function = ir.Function(ir.Module(), SIGNATURE, "step_stack")
    code = ir.IRBuilder(function.append_basic_block())
    *addresses, count, scratch, steps = function.args
    scratch = code.inttoptr(scratch, WORD.as_pointer())
    stack = Stack(code, lanes_for(processor), addresses, count)
    window = _Window(stack, Circuit(rule, processor.has("avx512f")))

    def buffers(turn: Any) -> tuple[Any, Any]:
        """The one that holds the interleaved window after so many steps, and the other."""
        start = code.mul(code.and_(turn, WORD(1)), WORD(2 * ROOM))
        return stack.at(scratch, start), stack.at(scratch, code.xor(start, WORD(2 * ROOM)))

    now, rows = buffers(WORD(0))
    stack.gather(rows)
    window.transpose(rows, now, inward=True)
    clear_walls = window.walls()
    with counting(code, steps) as step:
        now, later = buffers(step)
        window.step(now, later, step)
        clear_walls(later)
    now, rows = buffers(steps)
    window.transpose(rows, now, inward=False)
    stack.keep(rows)
    code.ret(WORD(0))
    return function


class _Window(Writer):
    """A stack's window, interleaved. In a buffer, the odd columns lie ROOM words after the even."""

    def __init__(self, stack: Stack, circuit: Circuit) -> None:
        super().__init__(stack.code, stack.lanes)
        self._stack, self._circuit = stack, circuit
        self._bands = self._covering(self.code.add(stack.bottom, WORD(REACH)), _BAND * self.lanes)
        self._depth = self.code.mul(self._bands, WORD(_BAND))

    def _covering(self, length: Any, piece: int) -> Any:
        return self.code.udiv(self.code.add(length, WORD(piece - 1)), WORD(piece))

    def _vector(self, window: Any, index: Any, parity: int = 0) -> Any:
        return self.at(window, self.code.mul(index, WORD(self.lanes)), parity * ROOM)

    def transpose(self, rows: Any, window: Any, *, inward: bool) -> None:
        """Interleave the rows into the window, or the reverse, a square of words at a time.

        The last square may reach past the depth, into the next lane's rows, so it goes first.
        """
        code, lanes = self.code, range(self.lanes)
        squares = self._covering(self._depth, self.lanes)
        starts = [self.at(rows, code.mul(self._depth, WORD(lane))) for lane in lanes]
        with counting(code, squares) as turn:
            first = code.mul(code.sub(squares, code.add(turn, WORD(1))), WORD(self.lanes))
            for parity in PARITIES:
                plain = [self.at(start, first, parity * ROOM) for start in starts]
                square = self._vector(window, first, parity)
                interleaved = [self.at(square, lane * self.lanes) for lane in lanes]
                sources, targets = (plain, interleaved) if inward else (interleaved, plain)
                for cells, place in zip(
                    transposed([*map(self.load, sources)]), targets, strict=True
                ):
                    cells.store(place)

    def step(self, now: Any, later: Any, step: Any) -> None:
        """Write the window one step later. Even and odd columns take turns, to spare registers."""
        code, stack = self.code, self._stack

        def words(index: Any) -> list[Vector]:
            return [self.load(self._vector(now, index, parity)) for parity in PARITIES]

        def row(parity: int, even: Vector, odd: Vector) -> Row:
            return self._circuit.row(*((even, odd, even >> 1) if parity else (odd << 1, even, odd)))

        for parity, cells in enumerate(words(WORD(0))):
            cells.rotated(1).store(self._vector(now, self._depth, parity))
        above_first = [cells.rotated(-1) for cells in words(code.sub(self._depth, WORD(1)))]
        # Over REACH steps, these are fetched: the next stack's east side, and this one's target.
        needed_soon = (
            self.at(stack.words_of(stack.source, stack.link(stack.last, EAST)), WORDS),
            stack.words_of(stack.target, stack.first),
        )
        for parity, needed in zip(PARITIES, needed_soon, strict=True):
            carried = [*row(parity, *above_first), *row(parity, *words(WORD(0)))]
            with counting(code, self._bands, carried) as band:
                turn = code.add(code.mul(step, self._bands), band)
                fetched = code.mul(turn, WORD(2 * _BAND * self.lanes // REACH))
                prefetch(code, self.at(needed, fetched), to_write=needed is needed_soon[1])
                above, upper = Row(*carried[: len(Row._fields)]), Row(*carried[len(Row._fields) :])
                top = code.mul(band, WORD(_BAND))
                for pair in range(0, _BAND, 2):
                    indices = [code.add(top, WORD(pair + down)) for down in range(3)]
                    lower, below = (row(parity, *words(index)) for index in indices[1:])
                    for down, cells in enumerate(self._circuit.pair(above, upper, lower, below)):
                        cells.store(self._vector(later, indices[down], parity))
                    above, upper = lower, below
                carried[:] = *above, *upper

    def walls(self) -> Callable[[Any], None]:
        """How to empty the cells that touch the dish from outside. Those beyond do no harm.

        The masks and places are worked out here, once, as a division would hold up every step.
        """
        code, stack = self.code, self._stack
        walls = code.or_(stack.link(stack.first, WALLS), stack.link(stack.last, WALLS))

        def at_wall(*directions: int) -> Any:
            wanted = WORD(sum(1 << direction for direction in directions))
            return code.icmp_unsigned("!=", code.and_(walls, wanted), WORD(0))

        def without(row: Any) -> tuple[Any, list[Vector]]:
            """The vector that holds a row, and the masks that leave its other lanes."""
            lane = code.zext(code.udiv(*(code.trunc(n, INDEX) for n in (row, self._depth))), WORD)
            chosen = self.filled(lane).value
            others = code.icmp_unsigned("!=", chosen.type(list(range(self.lanes))), chosen)
            mask = Vector(code, code.sext(others, chosen.type))
            return code.sub(row, code.mul(lane, self._depth)), [mask, mask]

        ends = {NORTH: without(WORD(REACH - 1)), SOUTH: without(stack.bottom)}
        west = code.select(at_wall(WEST), WORD(~RIM), WORD(-1))
        east = code.select(at_wall(EAST), WORD(RIM), WORD(-1))
        inside = [
            self.filled(code.and_(west, code.or_(stack.own_columns(parity), east)))
            for parity in PARITIES
        ]

        def clear(window: Any) -> None:
            def retain(index: Any, masks: Sequence[Vector]) -> None:
                for parity, mask in enumerate(masks):
                    place = self._vector(window, index, parity)
                    (self.load(place) & mask).store(place)

            with code.if_then(at_wall(WEST, EAST)), counting(code, self._depth) as index:
                retain(index, inside)
            for direction, (index, masks) in ends.items():
                with code.if_then(at_wall(direction)):
                    retain(index, masks)

        return clear
