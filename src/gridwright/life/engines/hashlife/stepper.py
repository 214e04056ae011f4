"""The machine code that steps a square of four leaves, built for one rule and one processor."""

from typing import Any

from llvmlite import ir

from gridwright.jit.backend import Processor
from gridwright.life.engines.codegen.circuit import Circuit
from gridwright.life.engines.codegen.vectors import INDEX, WORD, Vector, lanes_for, shuffled
from gridwright.life.rule import Rule

SIGNATURE = ir.FunctionType(WORD, [WORD] * 6)
"""step(nw, ne, sw, se, target, steps): all but `steps` are addresses of leaves.

Writes the centre of the four leaves, 0 to LEAF_STEPS steps later. Gives 0.
"""

_SIDE = 64
_BAND = 8  # A leaf's rows that are this far apart lie side by side.
_FOUR_ROWS = ir.VectorType(INDEX, 4)


def step_function(rule: Rule, processor: Processor) -> Any:
    """The step function of `rule` in LLVM IR."""
    circuit, lanes = Circuit(rule, processor.has("avx512f")), lanes_for(processor)
    function = ir.Function(ir.Module(), SIGNATURE, "step_leaves")
    code = ir.IRBuilder(function.append_basic_block())
    *leaves, steps = function.args
    *quarters, target = (code.inttoptr(leaf, _FOUR_ROWS.as_pointer()) for leaf in leaves)
    square = [_loaded(code, quarters, index, lanes) for index in range(_SIDE // lanes)]
    _store_centre(code, _repeated(code, circuit, square, steps), target)
    code.ret(WORD(0))
    return function


def _loaded(code: Any, quarters: list[Any], index: int, lanes: int) -> Vector:
    """The interleaved vector whose first row is `index`."""
    places = (code.gep(leaf, [INDEX(index % _BAND)]) for leaf in quarters)
    nw, ne, sw, se = (code.load(place, align=4) for place in places)
    west, east = (shuffled(code, *half, range(8)) for half in ((nw, sw), (ne, se)))
    rows = range(index, _SIDE, _SIDE // lanes)
    words = shuffled(code, west, east, [row // _BAND + side for row in rows for side in (0, 8)])
    return Vector(code, code.bitcast(words, ir.VectorType(WORD, lanes)))


def _repeated(code: Any, circuit: Circuit, square: list[Vector], steps: Any) -> list[Vector]:
    """Write the loop that steps `square`, and give the vectors that it leaves.

    Each step spoils one more cell round the rim, which never reaches the centre.
    """
    before = code.block
    test, body, after = (code.append_basic_block() for _ in range(3))
    code.branch(test)
    code.position_at_end(test)
    left, carried = code.phi(WORD), [code.phi(cells.value.type) for cells in square]
    code.cbranch(code.icmp_unsigned("!=", left, WORD(0)), body, after)
    code.position_at_end(body)
    now = [Vector(code, value) for value in carried]
    stepped = circuit.step(now, Vector.rotated)
    for value, first, later in zip(carried, square, stepped, strict=True):
        value.add_incoming(first.value, before)
        value.add_incoming(later.value, body)
    left.add_incoming(steps, before)
    left.add_incoming(code.sub(left, WORD(1)), body)
    code.branch(test)
    code.position_at_end(after)
    return now


def _store_centre(code: Any, square: list[Vector], target: Any) -> None:
    """Store rows and columns 16 to 47."""
    for index in range(_BAND):
        rows = range(_SIDE // 4 + index, 3 * _SIDE // 4, _BAND)
        first, second = (square[row % len(square)] for row in rows[:2])
        lanes = [row // len(square) + at % 2 * first.lanes for at, row in enumerate(rows)]
        words = code.trunc((first.shuffled(second, lanes) >> _SIDE // 4).value, _FOUR_ROWS)
        code.store(words, code.gep(target, [INDEX(index)]), align=4)
