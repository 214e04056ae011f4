"""Simulated annealing of keys (Kirkpatrick, Gelatt and Vecchi, 1983), rescored incrementally.

A change hides one slot in each lane and shows another. After each of them the automaton rejoins
its earlier run within a few letters, so a change costs O(lanes) whatever the
size of the square. Tested against scoring the whole message anew.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.cracking.models.alphabet import SYMBOLS
from gridwright.grille.cracking.models.ngrams import BIT, Automaton, gain_of, state_of
from gridwright.grille.cracking.searches.card import NO_HOLE, Key
from gridwright.grille.cracking.searches.tape import Tape
from gridwright.jit import inline, kernel, trailing_zeros

Flag = NDArray[np.uint8]
"""One byte that another thread sets to make the annealing return early."""

NO_FLOOR = -128.0
_NO_BONUSES = np.zeros(SYMBOLS)
_NATS = math.log(2) / BIT
"""In one unit of gain."""

# Knuth's 64-bit linear congruential generator; only its high bits are used.
_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)


class Sparsity(NamedTuple):
    """What a key that may leave orbits without a hole gains and pays, in bits."""

    bonuses: NDArray[np.float64]
    """By symbol: what it gains by showing, on top of its n-gram's gain."""
    prices: NDArray[np.float64]
    """By key and number of holes. Unlike the gains, they weigh the same at every temperature."""


class _Run(NamedTuple):
    """The automaton's run along the slots that show. One more slot, always shown, ends it."""

    automaton: Automaton
    floor: int
    bonuses: NDArray[np.int32]
    showing: NDArray[np.uint64]
    """Slot s is bit s % 64 of word s // 64."""
    states: NDArray[np.int32]
    """By slot: the state before it."""
    gains: NDArray[np.int32]


def anneal(
    tape: Tape,
    automaton: Automaton,
    keys: Key,
    temperatures: NDArray[np.float64],
    *,
    floor: float,
    seed: int,
    stop: Flag,
    sparsity: Sparsity | None = None,
) -> Key:
    """From each of the keys, the best one met in a sweep over the orbits at each temperature.

    No letter gains less than `floor`. It and the temperatures are in bits. Without `sparsity`,
    every orbit keeps a hole.
    """
    values = NO_HOLE if sparsity is None else NO_HOLE + 1
    bonuses, prices = sparsity or (_NO_BONUSES, np.zeros((len(keys), keys.shape[1] + 1)))
    run = _new_run(tape, automaton, floor, bonuses)
    best, random = keys.copy(), np.uint64(seed)
    _anneal(tape, run, keys.copy(), best, values, prices * BIT, temperatures * BIT, random, stop)
    return best


def changes(
    tape: Tape, automaton: Automaton, key: Key, bonuses: NDArray[np.float64] = _NO_BONUSES
) -> NDArray[np.float64]:
    """By orbit and value: the bits that the message gains if that orbit alone takes that value."""
    result = np.zeros((len(key), NO_HOLE + 1), np.int32)
    _fill_changes(tape, _new_run(tape, automaton, NO_FLOOR, bonuses), key, result)
    return result / BIT


def _new_run(tape: Tape, automaton: Automaton, floor: float, bonuses: NDArray[np.float64]) -> _Run:
    slots = len(tape.symbols) + 1
    showing = np.zeros(slots // 64 + 1, np.uint64)
    states, gains = np.zeros(slots, np.int32), np.zeros(slots, np.int32)
    whole_bonuses = np.rint(bonuses * BIT).astype(np.int32)
    return _Run(automaton, round(floor * BIT), whole_bonuses, showing, states, gains)


@kernel
def _anneal(
    tape: Tape,
    run: _Run,
    keys: Key,
    best: Key,
    values: int,
    prices: NDArray[np.float64],
    temperatures: NDArray[np.float64],
    random: np.uint64,
    stop: Flag,
) -> None:
    for row in range(len(keys)):
        key = keys[row]
        _start(tape, run, key)
        holes = 0
        for value in key:
            holes += value != NO_HOLE
        ahead = 0.0  # What the key gains over the best one so far.
        for temperature in temperatures:
            if stop[0]:
                return
            for orbit in range(len(key)):
                random = random * _MULTIPLIER + _INCREMENT
                dice = np.int64(random >> np.uint64(24))
                old = int(np.int64(key[orbit]))
                new = int((dice >> 24) * (values - 1) >> 16)
                new += new >= old
                after = holes + (old == NO_HOLE) - (new == NO_HOLE)
                price = prices[row, after] - prices[row, holes]
                odds = _rescore(tape, run, orbit, old, new, False) / temperature - price * _NATS
                if odds >= 0 or (dice & 0xFFFFFF) < 0x1000000 * np.exp(odds):
                    ahead += _rescore(tape, run, orbit, old, new, True) - price
                    key[orbit], holes = new, after
            if ahead > 0:
                ahead = 0.0
                for orbit in range(len(key)):
                    best[row, orbit] = key[orbit]


@kernel
def _fill_changes(tape: Tape, run: _Run, key: Key, result: NDArray[np.int32]) -> None:
    _start(tape, run, key)
    for orbit in range(len(key)):
        for value in range(NO_HOLE + 1):
            if value != key[orbit]:
                result[orbit, value] = _rescore(tape, run, orbit, key[orbit], value, False)


@inline
def _start(tape: Tape, run: _Run, key: Key) -> None:
    """Make `run` the run under `key`."""
    end = len(tape.symbols)
    for word in range(len(run.showing)):
        run.showing[word] = 0
    _toggle(run, end)
    for orbit in range(len(key)):
        if key[orbit] != NO_HOLE:
            for lane in range(tape.slots.shape[2]):
                _toggle(run, _slot(tape, orbit, key[orbit], lane))
    state = 0
    slot = _next_shown(run, 0)
    while slot < end:
        state, _ = _read(tape, run, slot, state, True)
        slot = _next_shown(run, slot + 1)
    run.states[end] = state


@inline
def _rescore(tape: Tape, run: _Run, orbit: int, old: int, new: int, commit: bool) -> int:
    """What the message gains if `orbit` goes from `old` to `new`. `commit` makes it so."""
    end = len(tape.symbols)
    total = left = entered = 0
    leaving, entering = _slot(tape, orbit, old, 0), _slot(tape, orbit, new, 0)
    while min(leaving, entering) < end:
        slot = _next_shown(run, min(leaving, entering))
        state = int(run.states[slot])
        while True:
            if entering < slot:
                state, gain = _read(tape, run, entering, state, commit)
                total += gain
                if commit:
                    _toggle(run, entering)
                entered += 1
                entering = _slot(tape, orbit, new, entered)
                continue
            if slot == end:
                if commit:
                    run.states[end] = state
                break
            if slot == leaving:
                total -= run.gains[slot]
                if commit:
                    _toggle(run, slot)
                left += 1
                leaving = _slot(tape, orbit, old, left)
            elif state == run.states[slot]:
                break
            else:
                total -= run.gains[slot]
                state, gain = _read(tape, run, slot, state, commit)
                total += gain
            slot = _next_shown(run, slot + 1)
    return total


@inline
def _read(tape: Tape, run: _Run, slot: int, state: int, commit: bool) -> tuple[int, int]:
    """The next state and the gain of reading a slot."""
    symbol = tape.symbols[slot]
    move = run.automaton[state, symbol]
    gain = max(gain_of(move), run.floor) + run.bonuses[symbol]
    if commit:
        run.states[slot], run.gains[slot] = state, gain
    return state_of(move), gain


@inline
def _slot(tape: Tape, orbit: int, value: int, lane: int) -> int:
    """The slot that a value shows in a lane; past the last lane, the end of the tape."""
    return tape.slots[orbit, value, lane] if lane < tape.slots.shape[2] else len(tape.symbols)


@inline
def _next_shown(run: _Run, slot: int) -> int:
    """The first slot from this one on that shows."""
    bits = run.showing[slot >> 6] >> np.uint64(slot & 63)
    while not bits:
        slot = (slot | 63) + 1
        bits = run.showing[slot >> 6]
    return slot + int(np.int64(trailing_zeros(bits)))


@inline
def _toggle(run: _Run, slot: int) -> None:
    run.showing[slot >> 6] ^= np.uint64(1) << np.uint64(slot & 63)
