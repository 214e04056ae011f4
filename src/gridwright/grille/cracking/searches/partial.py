"""The search for a grille with few holes, on a page whose other cells are filler.

An orbit may now have no hole. A letter gains what it would have cost as filler, and a key pays for
being one of the many with so many holes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log2

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.cracking.models.alphabet import LETTERS, SYMBOLS, Symbols
from gridwright.grille.cracking.models.evidence import (
    FILLER_SHARES,
    cost_of_counts,
    has_random_letters,
    mixture_gains,
)
from gridwright.grille.cracking.models.ngrams import gains
from gridwright.grille.cracking.searches.annealing import NO_FLOOR, Sparsity, anneal, changes
from gridwright.grille.cracking.searches.full import HEAT_BY_SQUARES, FullTheory
from gridwright.grille.cracking.searches.hypothesis import Attempt, Find
from gridwright.grille.cracking.searches.tape import NO_HOLE, Key, Way, count_holes, shown

# First and last temperature and floor, in bits; share of the sweeps; how firmly the number of holes
# is held, which would else fall to nothing before the message showed; and the weight of the
# bonuses, which hold even for text that is still in disorder.
_STAGES = (
    (2.9, 2.0, -1.75, 0.8, 0.3, 1.6),
    (2.0, 1.4, NO_FLOOR, 0.15, 0.1, 1.0),
    (1.4, 0.6, NO_FLOOR, 0.05, 0.0, 1.0),
)
_SWEEPS_AN_ORBIT, _MOST_FIRST_SWEEPS, _FEWEST_SWEEPS = 5, 400, 6
_LEAST_CHANGES, _MOST_DOUBLINGS = 24_000, 6
_MOST_STARTS = 64
_THINNED_SHARES, _THINNING_SWEEPS = (0.8, 0.95), 40
_ANY_NUMBER = 0.05
_SWAPS = 5
_NEEDED_HOLE = 10.0
"""Bits. A hole that the text would miss by more shows no filler."""
_MORE_HOLES = (0, 2, 5)
_FORBIDDEN = 1e5
_RAREST_FILLER = 9.0
"""Bits. What a space, a stop or a digit is taken to cost in filler that has none."""


@dataclass(frozen=True, eq=False)
class PartialTheory(FullTheory):
    """A full theory's ways, with any number of holes or with the number that is given."""

    holes: int | None = None

    fills_the_page = False
    decisive = 40.0

    @property
    def patience(self) -> int:
        """Random filler gives away so much that a longer search pays."""
        if self.squares > 1:
            return 2
        rounds = min(3 + self.orbits // 12, 7 if self._has_random_filler else 5)
        return max(2, rounds - self.is_paper - 3 * self.ways[0].backwards)

    def attempt(self, attempt: Attempt) -> list[Find]:
        made = min(attempt.number, _MOST_DOUBLINGS)
        sweeps = self._first_sweeps << made // 2
        starts = (_LEAST_CHANGES << made) // (sweeps * self.orbits * self.squares**2)
        starts = max(1, min(starts, _MOST_STARTS, 4 * self.orbits))
        random = np.random.default_rng(attempt.seed)
        aims = 1 + np.searchsorted(
            self._hole_chances, (np.arange(starts) + random.random()) / starts
        )
        if attempt.leader:  # Its number of holes is about right, or a few short.
            aims = np.rint(
                count_holes(attempt.leader.key) * random.uniform(0.95, 1.3, starts)
            ).astype(np.int64)
        keys = np.full((starts, self.orbits), NO_HOLE, np.uint8)
        way = self.ways[0 if self.is_paper else attempt.number % len(self.ways)]
        return self._aimed(way, keys, aims, sweeps, attempt)

    def reheated(self, find: Find, attempt: Attempt) -> list[Find]:
        keys = np.tile(find.key, (len(_MORE_HOLES), 1))
        aims = count_holes(find.key) + np.array(_MORE_HOLES)
        return self._aimed(find.way, keys, aims, self._first_sweeps, attempt)

    def neighbours(self, find: Find, donors: Sequence[Key]) -> list[Find]:
        """Also those that give up a weak hole for one in another orbit."""
        tape, guide = self.tapes[find.way], self.reader.guide
        holed = np.flatnonzero(find.key != NO_HOLE)
        losses = -changes(tape, guide, find.key, self._bonuses)[holed, NO_HOLE]
        swapped = []
        for weak in holed[np.argsort(losses)[:_SWAPS]]:
            fewer = _with(find.key, weak, NO_HOLE)
            gained = changes(tape, guide, fewer, self._bonuses)[:, :NO_HOLE]
            gained[fewer != NO_HOLE] = -np.inf
            best = np.argsort(-gained, axis=None)[:_SWAPS]
            swapped += [_with(fewer, *divmod(place, NO_HOLE)) for place in best]
        return super().neighbours(find, donors) + self.judge({find.way: np.array(swapped)})

    def thinned(self, key: Key, attempt: Attempt) -> list[Find]:
        """The finds of short searches that start from a full key and aim at fewer holes."""
        aims = (self.orbits * np.array(_THINNED_SHARES)).astype(np.int64)
        keys = np.tile(key, (len(aims), 1))
        return self._aimed(self.ways[0], keys, aims, _THINNING_SWEEPS, attempt)

    @property
    def _first_sweeps(self) -> int:
        return min(_SWEEPS_AN_ORBIT * self.orbits, _MOST_FIRST_SWEEPS)

    def _aimed(
        self, way: Way, keys: Key, aims: NDArray[np.int64], sweeps: int, attempt: Attempt
    ) -> list[Find]:
        """Anneal each of the keys, held at first to about as many holes as its aim."""
        tape, guide = self.tapes[way], self.reader.guide
        aims = np.clip(aims, self.holes or 1, self.holes or self.orbits)
        distances = np.abs(np.arange(self.orbits + 1) - aims[:, None])
        heat = self.squares**HEAT_BY_SQUARES
        for number, (first, last, floor, share, grip, weight) in enumerate(_STAGES, 1):
            prices = self._key_costs + self.squares * grip * distances**2
            prices[:, 0] += _FORBIDDEN
            if self.holes is not None and number == len(_STAGES):
                prices += _FORBIDDEN * distances
            keys = anneal(
                tape,
                guide,
                keys,
                heat * np.linspace(first, last, max(int(share * sweeps), _FEWEST_SWEEPS)),
                floor=floor,
                seed=attempt.seed + number,
                stop=attempt.stop,
                sparsity=Sparsity(weight * self._bonuses, prices),
            )
        if attempt.stop[0]:  # It may have no hole yet.
            return []
        return self.judge({way: self.starts(np.unique(keys, axis=0)) for way in self.ways})

    def _ratings(self, way: Way, keys: Key) -> list[float]:
        texts, holes = shown(self.tapes[way], keys), (keys != NO_HOLE).sum(axis=1)
        each = gains(self.reader.guide, texts) + self._bonuses[texts]
        shows = np.arange(texts.shape[1]) < 4 * self.squares * holes[:, None]
        totals = (each * shows).sum(axis=1) - self._key_costs[holes]
        return list(np.where(self._may_have(holes), totals, -np.inf).tolist())

    def _may_have(self, holes: NDArray[np.int64]) -> NDArray[np.bool_]:
        return holes > 0 if self.holes is None else np.equal(holes, self.holes)

    def _changes(self, way: Way, key: Key) -> NDArray[np.float64]:
        gained = changes(self.tapes[way], self.reader.guide, key, self._bonuses)
        holes = count_holes(key)
        after = holes + (key == NO_HOLE)[:, None] - (np.arange(NO_HOLE + 1) == NO_HOLE)
        gained += self._key_costs[holes] - self._key_costs[after]
        return np.where(self._may_have(after), gained, -np.inf)

    def _key_cost(self, key: Key) -> float:
        return float(self._key_costs[count_holes(key)])

    def _shuffled_cost(self, message: Symbols) -> float:
        """What the page costs with the message's cells, beyond what it costs without them."""
        filler = self._counts - np.bincount(message, minlength=SYMBOLS)
        return self._page_cost - cost_of_counts(self.reader.rivals, filler)

    @cached_property
    def _key_costs(self) -> NDArray[np.float64]:
        """By number of holes: the bits that name that number, then their orbits and places."""
        holes = np.arange(1, self.orbits + 1)
        each = np.log2(4 * (self.orbits + 1 - holes) / holes)
        return np.cumsum([log2(self.orbits) if self.holes is None else 0.0, *each])

    @cached_property
    def _has_random_filler(self) -> bool:
        return has_random_letters(self.reader.model, self.text)

    @cached_property
    def _hole_chances(self) -> NDArray[np.float64]:
        """The chance of at most 1, 2, ... holes, by the page's mix of letters and loosely."""
        chances = np.ones(self.orbits)
        if self._has_random_filler:
            gained = mixture_gains(self.reader.model, self.text)
            shares = 1 - np.arange(1, self.orbits + 1) / self.orbits
            chances = (
                2 ** np.interp(shares, FILLER_SHARES, (gained - gained.max()) / 2) + _ANY_NUMBER
            )
        return np.cumsum(chances / chances.sum())

    @cached_property
    def _counts(self) -> NDArray[np.int64]:
        return np.bincount(self.text, minlength=SYMBOLS)

    @cached_property
    def _page_cost(self) -> float:
        return cost_of_counts(self.reader.rivals, self._counts)

    @cached_property
    def _bonuses(self) -> NDArray[np.float64]:
        """By symbol: its cost as filler, less that as a loose letter of the language."""
        loose = self.reader.model.loose_costs
        is_letter = np.arange(SYMBOLS) < LETTERS
        mix = log2(LETTERS) if self._has_random_filler else loose + np.log2(2**-loose @ is_letter)
        seen = np.log2(len(self.text) / np.maximum(self._counts, 1))
        costs = np.where(is_letter, mix, np.minimum(seen + 1, _RAREST_FILLER))
        bonuses: NDArray[np.float64] = costs - loose
        return bonuses


def shows_filler(find: Find, attempt: Attempt) -> bool:
    """Whether a full key, annealed briefly with fewer holes, reads better without some."""
    full = find.theory
    if type(full) is not FullTheory or full.orbits < 2:
        return False
    gained = changes(full.tapes[find.way], full.reader.guide, find.key)
    if gained[:, NO_HOLE].max() < -_NEEDED_HOLE:
        return False
    theory = PartialTheory(full.reader, full.size, (find.way,))
    return any(
        sparser.score > find.score and count_holes(sparser.key) < full.orbits
        for sparser in theory.thinned(find.key, attempt)
    )


def _with(key: Key, orbit: int, value: int) -> Key:
    changed = key.copy()
    changed[orbit] = value
    return changed
