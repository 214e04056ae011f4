"""The Numba type and LLVM IR behind `lanes`. Imported only to compile."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, models, register_model, type_callable

from gridwright.grille.recovery.belief import LANES

_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def loading(array: Any) -> Any:
    def generate(context: Any, code: Any, signature: Any, values: Any) -> Any:
        return code.load(_row(context, code, array, *values), align=8)

    return _LANES(array, types.int64), generate


def storing(array: Any) -> Any:
    def generate(context: Any, code: Any, signature: Any, values: Any) -> Any:
        code.store(values[2], _row(context, code, array, *values[:2]), align=8)
        return context.get_dummy_value()

    return types.none(array, types.int64, _LANES), generate


def spreading() -> Any:
    def generate(context: Any, code: Any, signature: Any, values: Any) -> Any:
        return _as_vector(context, code, types.float64, values[0])

    return _LANES(types.float64), generate


def _row(context: Any, code: Any, kind: Any, array: Any, row: Any) -> Any:
    start = context.make_array(kind)(context, code, array).data
    return code.gep(code.bitcast(start, _VECTOR.as_pointer()), [row])


def _as_vector(context: Any, code: Any, kind: Any, value: Any) -> Any:
    if kind == _LANES:
        return value
    number, vector = context.cast(code, value, kind, types.float64), _VECTOR(ir.Undefined)
    for lane in range(LANES):
        vector = code.insert_element(vector, number, ir.IntType(32)(lane))
    return vector


def _define(function: Callable[..., Any], write: Callable[[Any, Any, Any], Any]) -> None:
    """Give a function of two numbers a meaning where one of them, or both, are lanes."""

    def result(left: Any, right: Any) -> Any:
        return _LANES if _LANES in (left, right) else None

    def generate(context: Any, code: Any, signature: Any, values: Any) -> Any:
        pairs = zip(signature.args, values, strict=True)
        return write(code, *(_as_vector(context, code, kind, value) for kind, value in pairs))

    type_callable(function)(lambda context: result)
    for pair in ((_LANES, _LANES), (_LANES, types.Number), (types.Number, _LANES)):
        lower_builtin(function, *pair)(generate)


for _plain, _in_place, _write in (
    (operator.add, operator.iadd, ir.IRBuilder.fadd),
    (operator.sub, operator.isub, ir.IRBuilder.fsub),
    (operator.mul, operator.imul, ir.IRBuilder.fmul),
    (operator.truediv, operator.itruediv, ir.IRBuilder.fdiv),
):
    _define(_plain, _write)
    _define(_in_place, _write)
# If the first argument is NaN, both give the second, as x86 does.
_define(min, lambda code, one, other: code.select(code.fcmp_ordered("<", one, other), one, other))
_define(max, lambda code, one, other: code.select(code.fcmp_ordered(">", one, other), one, other))
cpu_target.target_context.refresh()
