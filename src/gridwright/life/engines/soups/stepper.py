"""The machine code that steps one tile of the soups' plane, for one rule and one processor.

A window is 32 rows of 32 cells: two vectors, which stay in registers. It is *interleaved*: the
first vector has the even rows and the second the odd ones, so each holds the other's upper or lower
neighbours. Two rows share a word, and what a shift carries between them spoils only the halo.
"""

from collections.abc import Sequence
from typing import Any

from llvmlite import ir

from gridwright.jit.backend import Processor
from gridwright.life.engines.codegen.circuit import Circuit
from gridwright.life.engines.codegen.vectors import INDEX, LANES, VECTOR, WORD, Vector
from gridwright.life.engines.soups.plane import HALO, STRIP, TILE
from gridwright.life.rule import Rule

SIGNATURE = ir.FunctionType(WORD, [WORD] * 2)
"""step(source, target) -> directions.

Both are addresses of a tile's first row. The tile is written to `target` as it is HALO steps
later. The result is the set of the nine tiles, in reading order, that lie within HALO of a change.
"""

_ROWS = TILE + 2 * HALO
_EVEN = [first + 8 * eighth for first in (0, 4, 2, 6) for eighth in range(4)]
_ODD = [row + 1 for row in _EVEN]
"""The rows in each interleaved vector. This order takes few shuffles under AVX2."""
_OWN = (1 << TILE) - 1 << HALO
_EDGE = (1 << HALO) - 1


def step_function(rule: Rule, processor: Processor) -> Any:
    """The step function of `rule` in LLVM IR."""
    circuit = Circuit(rule, processor.has("avx512f"))
    function = ir.Function(ir.Module(), SIGNATURE, "step_soup_tile")
    code = ir.IRBuilder(function.append_basic_block())
    source, target = function.args
    west, own, east = (
        code.load(_rows_at(code, source, side * STRIP - HALO, _ROWS), align=4)
        for side in (-1, 0, 1)
    )
    beside = code.or_(code.lshr(west, _each(west, TILE)), code.shl(east, _each(east, TILE)))
    cells = code.or_(own, beside)
    window = [
        Vector(code, code.bitcast(_pick(code, cells, rows), VECTOR)) for rows in (_EVEN, _ODD)
    ]
    for _ in range(HALO):
        window = circuit.step(window, _rotated)
    even, odd = map(_as_rows, window)
    inner = range(HALO, HALO + TILE)
    later = _pick(code, even, [(_EVEN + _ODD).index(row) for row in inner], odd)
    later = code.and_(later, _each(later, _OWN))
    code.store(later, _rows_at(code, target, 0, TILE), align=4)
    code.ret(_directions(code, code.xor(later, _pick(code, own, inner))))
    return function


def _rotated(interleaved: Vector, by: int) -> Vector:
    """Each place takes the row that is 2·`by` further down."""
    code, places = interleaved.builder, [_EVEN.index((row + 2 * by) % _ROWS) for row in _EVEN]
    return Vector(code, code.bitcast(_pick(code, _as_rows(interleaved), places), VECTOR))


def _directions(code: Any, changes: Any) -> Any:
    top, middle, bottom = (
        _pick(code, changes, range(start, start + LANES)) for start in range(0, TILE, LANES)
    )
    bands = (
        _pick(code, top, range(HALO)),
        code.or_(code.or_(top, middle), bottom),
        _pick(code, bottom, range(LANES - HALO, LANES)),
    )
    directions = WORD(0)
    for down, band in enumerate(bands):
        whole = ir.IntType(32 * band.type.count)
        for across, side in enumerate((_EDGE << HALO, _OWN, _EDGE << TILE)):
            changed = code.bitcast(code.and_(band, _each(band, side)), whole)
            reached = code.zext(code.icmp_unsigned("!=", changed, whole(0)), WORD)
            directions = code.or_(directions, code.shl(reached, WORD(3 * down + across)))
    return directions


def _rows_at(code: Any, address: Any, first: int, count: int) -> Any:
    kind = ir.VectorType(INDEX, count).as_pointer()
    return code.inttoptr(code.add(address, WORD(4 * first)), kind)


def _as_rows(vector: Vector) -> Any:
    return vector.builder.bitcast(vector.value, ir.VectorType(INDEX, 2 * LANES))


def _each(rows: Any, value: int) -> Any:
    return rows.type([value] * rows.type.count)


def _pick(code: Any, rows: Any, places: Sequence[int], more_rows: Any = None) -> Any:
    choice = ir.VectorType(INDEX, len(places))(list(places))
    return code.shuffle_vector(rows, more_rows or rows, choice)
