"""The search for a grille that a ciphertext was read through.

The message lies in the sheet by rows, so it is the ciphertext's four quarters merged, and moving
one hole shifts all that follows. That defeats annealing, but suits a beam search: it fills the
sheet from both ends at once, since a cell and its opposite are in one orbit.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.cracking.models.alphabet import Symbols
from gridwright.grille.cracking.models.ngrams import BIT, LONGEST_CONTEXT, Automaton, unpack
from gridwright.grille.cracking.searches.annealing import Flag
from gridwright.grille.cracking.searches.card import Card, Key
from gridwright.grille.cracking.searches.hypothesis import (
    MOST_SPLIT,
    Attempt,
    Hypothesis,
    ScoredKey,
)

_FIRST_WIDTH, _MOST_WIDENINGS = 256, 4
_MOST_BYTES = 1 << 22
"""Of the keys in a beam, which are copied at every step."""


class _Beam(NamedTuple):
    """A row for each key, as far as it goes. Some arrays have a column for each sheet."""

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
    """A full grille, and one way to turn or flip it."""

    read_through = True

    @property
    def patience(self) -> int:
        return min(1 + self.orbits // 8, 1 + _MOST_WIDENINGS) if self.sheets == 1 else 2

    def attempt(self, attempt: Attempt) -> list[ScoredKey]:
        (way,) = self.ways
        width = _FIRST_WIDTH << 2 * min(attempt.number, _MOST_WIDENINGS)
        width = max(min(width // self.sheets**2, _MOST_BYTES // self.orbits), MOST_SPLIT)
        card = self.card
        cells = np.sort(card.cells, axis=None)
        quarters = self.text.reshape(self.sheets, -1)[:, cells].reshape(self.sheets, 4, -1)
        quarters = quarters[:, np.argsort(card.placements(way.turn))]
        if way.backwards:  # The sheet then holds the message upside down.
            quarters = quarters[::-1, :, ::-1]
        keys, gains = beam_search(quarters, card, self.reader.guide, width, attempt.stop)
        keys = card.moved(keys, card.half_turn * way.backwards)
        best = np.argsort(-gains)[:MOST_SPLIT]
        return self._best_scored([(float(gains[row]), way, keys[row]) for row in best])


def beam_search(
    quarters: Symbols, card: Card, automaton: Automaton, width: int, stop: Flag
) -> tuple[Key, NDArray[np.float64]]:
    """The best keys, given by sheet what each placement shows, and their gains in bits.

    A gain leaves out the n-grams across the middle of each sheet. Takes O(width × area²) bytes of
    copying; tested against trying every key.
    """
    sheets, _, orbits = quarters.shape
    beam = _Beam(
        keys=np.zeros((1, orbits), np.uint8),
        taken=np.zeros((1, 4), np.int16),
        totals=np.zeros(1, np.int32),
        states=np.zeros((1, sheets), np.int32),
        tails=np.zeros((1, sheets, 0), np.uint8),
        tail_gains=np.zeros((1, sheets), np.int32),
    )
    decided = set()
    for place in np.argsort(card.cells, axis=None)[: 2 * orbits].tolist():
        if stop[0]:
            break
        orbit, value = divmod(place, 4)
        if orbit not in decided:
            decided.add(orbit)
            beam = beam.rows(np.arange(len(beam.keys)).repeat(4))
            beam.keys[:, orbit] = np.arange(len(beam.keys)) % 4
        shows = card.between(beam.keys[:, orbit], np.array(value, np.uint8))
        beam = _extended(beam, quarters, shows, card.moved(shows, card.half_turn), automaton)
        if len(beam.keys) > width:
            beam = beam.rows(np.argpartition(-beam.totals, width)[:width])
    return beam.keys, beam.totals / BIT


def _extended(
    beam: _Beam, quarters: Symbols, shows: Key, opposite: Key, automaton: Automaton
) -> _Beam:
    """The beam with the next cell and its opposite filled, from the quarters that show them."""
    rows = np.arange(len(shows))
    taken = beam.taken[rows, shows]
    beam.taken[rows, shows] += 1
    first, last = quarters[:, shows, taken].T, quarters[:, opposite, -1 - taken].T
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
