"""Finding a short circuit of two-input gates for a rule. Needs only the standard library.

A signal is known by its truth table: an integer with a bit for each of the 512 neighbourhoods.
`decompose` builds some circuit within milliseconds, and `shorten` anneals it by resubstitution.
Both are seeded, so a rule always gets the same circuit. Every gate gives 0 where all cells are
empty, so a B0 rule must be inverted first.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from operator import and_, or_, xor
from random import Random
from typing import Any

Operation = Callable[[Any, Any], Any]
Gate = tuple[Operation, int, int]
Gates = dict[int, Gate]
"""For each signal that is not an input, the gate that gives it. Operands come first, and the
circuit's output last."""

ALL = (1 << 512) - 1

_JITTER = 0.15
_TEMPERATURE = 0.5  # In gates, at the start.
_SPARE_GATES = 16  # Random ones that a move may use. They lead out of a local minimum.


def without(first: Any, second: Any) -> Any:
    """One instruction, on every processor that has vectors."""
    return first & ~second


def decompose(table: int, inputs: Sequence[int], hints: Gates, dice: Random | None = None) -> Gates:
    """A circuit for `table`, which may use the gates in `hints`. `dice` randomises the splits."""
    builder = _Builder(inputs, hints, dice)
    return _needed(builder.build(table, ALL ^ table), builder.gates)


class _Builder:
    """Shannon decomposition on the signal with the greatest information gain."""

    def __init__(self, inputs: Sequence[int], hints: Gates, dice: Random | None) -> None:
        self.gates, self._signals, self._dice = dict(hints), [*inputs, *hints], dice

    def build(self, on: int, off: int) -> int:
        """Some signal that is 1 throughout `on`, and 0 throughout `off`."""
        care = on | off
        for signal in (0, *self._signals):
            if signal & care == on:
                return signal
        for gate in _single_gates(on, off, self._signals):
            return self._add(*gate)
        pivot = min(self._signals, key=lambda signal: self._entropy_after(on, off, signal))
        side = min(~pivot, pivot, key=lambda side: _entropy(on & side, off & side))
        first = self.build(on & side, off & side)
        # `first` is right on this side of the pivot. A second signal corrects the other side.
        wrong = (first ^ on) & care
        if not wrong:
            return first
        operation, keep = (xor, care ^ wrong) if wrong & off else (or_, off)
        second = self.build(wrong, keep & ~side)
        if second & keep:
            second = self._add(without if side == pivot else and_, second, pivot)
        return self._add(operation, first, second)

    def _entropy_after(self, on: int, off: int, pivot: int) -> float:
        if (on | off) & pivot in (0, on | off):
            return math.inf
        entropy = _entropy(on & pivot, off & pivot) + _entropy(on & ~pivot, off & ~pivot)
        return entropy * (1 + _JITTER * self._dice.random() if self._dice else 1)

    def _add(self, operation: Operation, first: int, second: int) -> int:
        signal: int = operation(first, second)
        if signal not in self._signals:
            self.gates[signal] = operation, first, second
            self._signals.append(signal)
        return signal


def _entropy(on: int, off: int) -> float:
    counts = on.bit_count(), off.bit_count()
    return sum(count * math.log(sum(counts) / count) for count in counts if count)


def _single_gates(on: int, off: int, signals: Sequence[int]) -> Iterator[Gate]:
    """The gates on two of `signals` that are 1 throughout `on`, and 0 throughout `off`."""
    care, seen = on | off, {}
    covering, inside, outside = [], [], []
    for signal in signals:
        seen[part := signal & care] = signal
        if part ^ on in seen:
            yield xor, seen[part ^ on], signal
        hit = part & on
        if hit == on:
            covering.append((part ^ on, signal))
        elif hit == part:
            inside.append((part, signal))
        elif not hit:
            outside.append((part, signal))
    for index, (extra, first) in enumerate(covering):
        yield from ((and_, first, other) for more, other in covering[:index] if not extra & more)
        yield from ((without, first, other) for part, other in outside if extra & part == extra)
    for index, (part, first) in enumerate(inside):
        yield from ((or_, first, other) for more, other in inside[:index] if part | more == on)


def _needed(output: int, gates: Gates) -> Gates:
    """The gates that lead to `output`, in order."""
    needed: Gates = {}

    def visit(signal: int) -> None:
        gate = gates.get(signal)
        if gate and signal not in needed:
            visit(gate[1])
            visit(gate[2])
            needed[signal] = gate

    visit(output)
    return needed


def shorten(
    gates: Gates, inputs: Sequence[int], cost: Callable[[Gates], float], moves: int, dice: Random
) -> Gates:
    """The cheapest circuit met in so many moves. Each makes one gate's signal in another way."""
    best, least = gates, cost(gates)
    now = least
    for move in range(moves):
        other = _resubstituted(gates, inputs, dice)
        allowed = now - _TEMPERATURE * (1 - move / moves) * math.log(1 - dice.random())
        if other and (price := cost(other)) <= allowed:
            gates, now = other, price
            if price < least:
                best, least = other, price
    return best


def _resubstituted(gates: Gates, inputs: Sequence[int], dice: Random) -> Gates | None:
    """Replace a signal by one that differs only where the output does not depend on it."""
    order = list(gates)
    target, output = dice.choice(order), order[-1]
    flipped, apart = {target: ALL ^ target}, {}
    for signal, gate in gates.items():
        operation, first, second = gate
        if first in flipped or second in flipped:
            flipped[signal] = operation(flipped.get(first, first), flipped.get(second, second))
        elif signal != target:
            apart[signal] = gate
    care = flipped[output] ^ output
    substitute = _substitute(target & care, care & ~target, inputs, apart, gates[target], dice)
    if not substitute:
        return None
    renamed = {target: substitute}
    for signal in list(flipped)[1:]:
        operation, first, second = gates[signal]
        first, second = renamed.get(first, first), renamed.get(second, second)
        renamed[signal] = new = operation(first, second)
        if not new:
            return None
        if new not in inputs:
            apart.setdefault(new, (operation, first, second))
    return _needed(output, apart)


def _substitute(
    on: int, off: int, inputs: Sequence[int], gates: Gates, old: Gate, dice: Random
) -> int | None:
    """A signal that is 1 throughout `on` and 0 throughout `off`. New gates are added to `gates`."""
    signals, care = [*inputs, *gates], on | off
    if same := [signal for signal in signals if signal & care == on]:
        return dice.choice(same)
    operands = iter(dice.choices(signals, k=2 * _SPARE_GATES))
    for operation in dice.choices((and_, or_, xor, without), k=_SPARE_GATES):
        first, second = next(operands), next(operands)
        if (signal := operation(first, second)) and signal not in inputs:
            gates.setdefault(signal, (operation, first, second))
    ways = [way for way in _single_gates(on, off, [*inputs, *gates]) if way != old]
    if not ways:
        return None
    operation, first, second = way = dice.choice(ways)
    found: int = operation(first, second)
    gates.setdefault(found, way)
    return found
