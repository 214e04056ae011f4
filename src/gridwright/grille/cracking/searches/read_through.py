"""The search for a grille that a ciphertext was read through.

The message lies in the square by rows, so it is the ciphertext's four quarters merged, and moving
one hole shifts all that follows. That defeats annealing, but suits a beam search: it fills the
square from both ends at once, since a cell and its opposite are in one orbit.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.cracking.models.alphabet import Symbols
from gridwright.grille.cracking.models.ngrams import BIT, LONGEST_CONTEXT, Automaton, unpack
from gridwright.grille.cracking.searches.annealing import Flag
from gridwright.grille.cracking.searches.hypothesis import (
    MOST_SPLIT,
    Attempt,
    Hypothesis,
    ScoredKey,
)
from gridwright.grille.cracking.searches.tape import Key, orbit_cells, rotated

_FIRST_WIDTH, _MOST_WIDENINGS = 256, 4
_MOST_BYTES = 1 << 22
"""Of the keys in a beam, which are copied at every step."""


class _Beam(NamedTuple):
    """A row for each key, as far as it goes. Some arrays have a column for each square."""

    keys: Key
    taken: NDArray[np.int16]
    """By quarter: how many of its characters stand before the next cell."""
    totals: NDArray[np.int32]
    states: NDArray[np.int32]
    """The automaton's state, after the part of the message that is known from its start."""
    tails: Symbols
    """The first few symbols of the part that is known from its end."""
    tail_gains: NDArray[np.int32]
    """What those gain, with nothing before them."""

    def rows(self, chosen: NDArray[np.intp]) -> "_Beam":
        return _Beam._make(array.take(chosen, axis=0) for array in self)


class ReadThroughHypothesis(Hypothesis):
    """A full grille, and one way to turn it: clockwise or counterclockwise."""

    read_through = True

    @property
    def patience(self) -> int:
        return min(1 + self.orbits // 8, 1 + _MOST_WIDENINGS) if self.squares == 1 else 2

    def attempt(self, attempt: Attempt) -> list[ScoredKey]:
        (way,) = self.ways
        width = _FIRST_WIDTH << 2 * min(attempt.number, _MOST_WIDENINGS)
        width = max(min(width // self.squares**2, _MOST_BYTES // self.orbits), MOST_SPLIT)
        squares = self.text.reshape(self.squares, -1)
        cells = np.sort(orbit_cells(self.size), axis=None)
        quarters = squares[:, cells].reshape(self.squares, 4, -1)
        if way.turn == "counterclockwise":
            quarters = quarters[:, [0, 3, 2, 1]]
        if way.backwards:  # The square then holds the message upside down.
            quarters = quarters[::-1, :, ::-1]
        keys, gains = beam_search(quarters, self.size, self.reader.guide, width, attempt.stop)
        keys = rotated(keys, 2 * way.backwards)
        best = np.argsort(-gains)[:MOST_SPLIT]
        return self._best_scored([(float(gains[row]), way, keys[row]) for row in best])


def beam_search(
    quarters: Symbols, size: int, automaton: Automaton, width: int, stop: Flag
) -> tuple[Key, NDArray[np.float64]]:
    """The best clockwise keys, given by square what each position shows, and their gains in bits.

    A gain leaves out the n-grams across the middle of each square. Takes O(width × size⁴) bytes of
    copying; tested against trying every key.
    """
    squares, _, orbits = quarters.shape
    beam = _Beam(
        keys=np.zeros((1, orbits), np.uint8),
        taken=np.zeros((1, 4), np.int16),
        totals=np.zeros(1, np.int32),
        states=np.zeros((1, squares), np.int32),
        tails=np.zeros((1, squares, 0), np.uint8),
        tail_gains=np.zeros((1, squares), np.int32),
    )
    decided = set()
    for place in np.argsort(orbit_cells(size), axis=None)[: 2 * orbits].tolist():
        if stop[0]:
            break
        orbit, angle = divmod(place, 4)
        if orbit not in decided:
            decided.add(orbit)
            beam = beam.rows(np.arange(len(beam.keys)).repeat(4))
            beam.keys[:, orbit] = np.arange(len(beam.keys)) % 4
        beam = _extended(beam, quarters, (angle - beam.keys[:, orbit]) & 3, automaton)
        if len(beam.keys) > width:
            beam = beam.rows(np.argpartition(-beam.totals, width)[:width])
    return beam.keys, beam.totals / BIT


def _extended(beam: _Beam, quarters: Symbols, shows: Key, automaton: Automaton) -> _Beam:
    """The beam with the next cell filled from the quarter that `shows` it, and its opposite too."""
    rows = np.arange(len(shows))
    taken = beam.taken[rows, shows]
    beam.taken[rows, shows] += 1
    first, last = quarters[:, shows, taken].T, quarters[:, shows ^ 2, -1 - taken].T
    states, gained = unpack(automaton[beam.states, first])
    tails = np.concatenate([last[..., None], beam.tails], axis=2)
    state = kept = whole = np.zeros_like(states)
    for at in range(tails.shape[2]):
        state, gain = unpack(automaton[state, tails[..., at]])
        whole = whole + gain
        if at < LONGEST_CONTEXT:
            kept = whole
    totals = beam.totals + (gained + whole - beam.tail_gains).sum(axis=1, dtype=np.int32)
    return _Beam(beam.keys, beam.taken, totals, states, tails[..., :LONGEST_CONTEXT], kept)
