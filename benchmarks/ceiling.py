"""The circuit's ceiling: the cell updates a second if the processor did nothing but Conway's gates.

It is the rate of independent logic instructions on registers, over the gates in the circuit.
"""

import ctypes
from functools import reduce
from operator import or_

from llvmlite import ir

from gridwright.jit.backend import compile_function, load, this_processor
from gridwright.life.engines.codegen.vectors import WORD, Vector, counting, lanes_for

_CHAINS, _TURNS = 12, 20_000_000


class Gates:
    """A loop of as many gates as `updates` cell updates take."""

    def __init__(self) -> None:
        processor = this_processor()
        lanes, ternary = lanes_for(processor), processor.has("avx512f")
        function = ir.Function(ir.Module(), ir.FunctionType(WORD, [WORD]), "gates")
        code = ir.IRBuilder(function.append_basic_block())
        words = (code.add(function.args[0], WORD(number)) for number in range(_CHAINS + 2))
        first, second, *chains = (Vector.filled(code, word, lanes) for word in words)
        with counting(code, WORD(_TURNS), chains):
            chains[:] = [c.ternary(0x96, first, second) if ternary else c ^ first for c in chains]
        code.ret(reduce(or_, chains).union())
        self._code = load(compile_function(function, processor))
        self.updates = _CHAINS * _TURNS * 64 * lanes / (8 if ternary else 17)

    def run(self) -> None:
        ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)(self._code.address)(0)
