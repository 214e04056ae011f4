"""Vectors of 64-bit words in LLVM IR.

LLVM maps eight words to one AVX-512 register, two of AVX2 or four of NEON, so the code that is
written with them is vectorised everywhere, without relying on the auto-vectoriser.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from llvmlite import ir

from gridwright.jit.backend import Processor

LANES = 8
WORD = ir.IntType(64)
INDEX = ir.IntType(32)
VECTOR = ir.VectorType(WORD, LANES)


def lanes_for(processor: Processor) -> int:
    """The widest vector of which the processor has enough registers to step a pair of rows."""
    return LANES if processor.has("avx512f") else LANES // 2


class Vector:
    """A vector in a function under construction. Each operation on it appends an instruction."""

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder, self.value = builder, value

    @classmethod
    def load(cls, builder: Any, words: Any, lanes: int = LANES) -> "Vector":
        place = builder.bitcast(words, ir.VectorType(WORD, lanes).as_pointer())
        return cls(builder, builder.load(place, align=8))

    @classmethod
    def filled(cls, builder: Any, word: Any, lanes: int = LANES) -> "Vector":
        """A vector with `word`, a Python int or an LLVM value, in every lane."""
        kind = ir.VectorType(WORD, lanes)
        if isinstance(word, int):
            return cls(builder, kind([word] * lanes))
        first = cls(builder, builder.insert_element(kind(None), word, INDEX(0)))
        return first.shuffled(first, [0] * lanes)

    @property
    def lanes(self) -> int:
        return len(self.value.type)

    def store(self, words: Any) -> None:
        place = self.builder.bitcast(words, self.value.type.as_pointer())
        self.builder.store(self.value, place, align=8)

    def __and__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.and_(self.value, other.value))

    def __or__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.or_(self.value, other.value))

    def __xor__(self, other: "Vector") -> "Vector":
        return Vector(self.builder, self.builder.xor(self.value, other.value))

    def __invert__(self) -> "Vector":
        return self ^ Vector.filled(self.builder, -1, self.lanes)

    def __lshift__(self, places: Any) -> "Vector":
        return Vector(self.builder, self.builder.shl(self.value, self._in_each_lane(places)))

    def __rshift__(self, places: Any) -> "Vector":
        return Vector(self.builder, self.builder.lshr(self.value, self._in_each_lane(places)))

    def _in_each_lane(self, word: Any) -> Any:
        if isinstance(word, Vector):
            return word.value
        return Vector.filled(self.builder, word, self.lanes).value

    def shuffled(self, other: "Vector", lanes: Sequence[int]) -> "Vector":
        """The chosen lanes of this vector and of `other`, whose numbers follow on."""
        return Vector(self.builder, shuffled(self.builder, self.value, other.value, lanes))

    def rotated(self, by: int) -> "Vector":
        """Lane i takes the word of lane i + by."""
        return self.shuffled(self, [(lane + by) % self.lanes for lane in range(self.lanes)])

    def union(self) -> Any:
        """The word with every bit that is set in some lane."""
        return _call(self.builder, f"llvm.vector.reduce.or.v{self.lanes}i64", WORD, self.value)

    def ternary(self, table: int, second: "Vector", third: "Vector") -> "Vector":
        """AVX-512's one instruction for the gate with this truth table."""
        inputs = self.value, second.value, third.value, INDEX(table)
        result = _call(self.builder, "llvm.x86.avx512.pternlog.q.512", VECTOR, *inputs)
        return Vector(self.builder, result)


class Writer:
    """Appends instructions on vectors of one width. Python's loops here run while it compiles."""

    def __init__(self, builder: Any, lanes: int) -> None:
        self.code, self.lanes = builder, lanes

    def at(self, address: Any, *offsets: Any) -> Any:
        """An address so many elements on. An offset is a Python int or an LLVM value."""
        for offset in offsets:
            address = self.code.gep(address, [WORD(offset) if isinstance(offset, int) else offset])
        return address

    def load(self, words: Any, *offsets: Any) -> Vector:
        return Vector.load(self.code, self.at(words, *offsets), self.lanes)

    def filled(self, word: Any) -> Vector:
        return Vector.filled(self.code, word, self.lanes)


def shuffled(builder: Any, first: Any, second: Any, lanes: Sequence[int]) -> Any:
    """`Vector.shuffled` for LLVM's vectors of any kind."""
    return builder.shuffle_vector(first, second, ir.VectorType(INDEX, len(lanes))(list(lanes)))


def prefetch(builder: Any, words: Any, *, to_write: bool) -> None:
    """Start to bring a cache line near. An address that is not ours does no harm."""
    nearest_cache, data = INDEX(3), INDEX(1)
    hints = INDEX(int(to_write)), nearest_cache, data
    _call(builder, "llvm.prefetch.p0", ir.VoidType(), words, *hints)


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    signature = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(builder.module.declare_intrinsic(name, fnty=signature), arguments)


def transposed(vectors: Sequence[Vector]) -> list[Vector]:
    """A square of words, with lane i of vector j moved to lane j of vector i."""
    vectors, lanes = list(vectors), len(vectors)
    for bit in (1, 2, 4)[: lanes.bit_length() - 1]:
        lower = [lane - bit + lanes if lane & bit else lane for lane in range(lanes)]
        upper = [lane + bit for lane in lower]
        for index in range(lanes):
            if not index & bit:
                a, b = vectors[index], vectors[index + bit]
                vectors[index], vectors[index + bit] = a.shuffled(b, lower), a.shuffled(b, upper)
    return vectors


@contextmanager
def counting(builder: Any, times: Any, carried: list[Vector] | None = None) -> Iterator[Any]:
    """The block's instructions run `times` times, at least once. Gives the count, from 0.

    What the block leaves in the list `carried`, it finds there the next time round.
    """
    carried = carried or []
    before, body = builder.block, builder.append_basic_block()
    builder.branch(body)
    builder.position_at_end(body)
    firsts = [WORD(0), *(vector.value for vector in carried)]
    index, *others = phis = [builder.phi(first.type) for first in firsts]
    carried[:] = (Vector(builder, phi) for phi in others)
    yield index
    following, after = builder.add(index, WORD(1)), builder.append_basic_block()
    laters = [following, *(vector.value for vector in carried)]
    for phi, first, later in zip(phis, firsts, laters, strict=True):
        phi.add_incoming(first, before)
        phi.add_incoming(later, builder.block)
    builder.cbranch(builder.icmp_signed("<", following, times), body, after)
    builder.position_at_end(after)
