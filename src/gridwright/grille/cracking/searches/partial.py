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
from gridwright.grille.cracking.searches.annealed import HEAT_BY_SHEETS, AnnealedHypothesis
from gridwright.grille.cracking.searches.annealing import NO_FLOOR, Sparsity, anneal, changes
from gridwright.grille.cracking.searches.card import NO_HOLE, Key, count_holes
from gridwright.grille.cracking.searches.hypothesis import Attempt, ScoredKey
from gridwright.grille.cracking.searches.tape import Way, shown

# An attempt's stages: first and last temperature and floor, in bits; share of the sweeps; stiffness
# of a penalty that holds the number of holes near a target, as it would else fall to 0 before the
# message showed; and the weight of the bonuses. Set by the `crack_holes` benchmark.
_STAGES = (
    (2.9, 2.0, -1.75, 0.8, 0.3, 1.6),
    (2.0, 1.4, NO_FLOOR, 0.15, 0.1, 1.0),
    (1.4, 0.6, NO_FLOOR, 0.05, 0.0, 1.0),
)
_SWEEPS_AN_ORBIT, _MOST_FIRST_SWEEPS, _FEWEST_SWEEPS = 5, 400, 6
_LEAST_CHANGES, _MOST_DOUBLINGS = 24_000, 6
_MOST_STARTS = 64
_THINNED_SHARES, _THINNING_SWEEPS = (0.8, 0.95), 40
_LEAST_CHANCE = 0.05
"""Of any number of holes, relative to the likeliest."""
_SWAPS = 5
_MORE_HOLES = (0, 2, 5)
_FORBIDDEN = 1e5
_RAREST_FILLER = 9.0
"""Bits. What a space, a stop or a digit is taken to cost in filler that has none."""


@dataclass(frozen=True, eq=False)
class PartialHypothesis(AnnealedHypothesis):
    """Some orbits have no hole. The number of holes is given, or searched for."""

    holes: int | None = None

    fills_the_page = False
    decisive = 40.0

    @property
    def patience(self) -> int:
        """A message stands out among uniform filler, so there a longer search pays."""
        if self.sheets > 1:
            return 2
        rounds = min(3 + self.orbits // 12, 7 if self._has_random_filler else 5)
        return max(2, rounds - self.is_paper - 3 * self.ways[0].backwards)

    def attempt(self, attempt: Attempt) -> list[ScoredKey]:
        made = min(attempt.number, _MOST_DOUBLINGS)
        sweeps = self._first_sweeps << made // 2
        starts = (_LEAST_CHANGES << made) // (sweeps * self.orbits * self.sheets**2)
        starts = max(1, min(starts, _MOST_STARTS, 4 * self.orbits))
        random = np.random.default_rng(attempt.seed)
        quantiles = (np.arange(starts) + random.random()) / starts
        targets = 1 + np.searchsorted(self._hole_chances, quantiles)
        if attempt.leader:  # Its number of holes is about right, or a few short.
            near = count_holes(attempt.leader.key) * random.uniform(0.95, 1.3, starts)
            targets = np.rint(near).astype(np.int64)
        keys = np.full((starts, self.orbits), NO_HOLE, np.uint8)
        way = self.ways[0 if self.is_paper else attempt.number % len(self.ways)]
        return self._annealed(way, keys, targets, sweeps, attempt)

    def reheated(self, found: ScoredKey, attempt: Attempt) -> list[ScoredKey]:
        keys = np.tile(found.key, (len(_MORE_HOLES), 1))
        targets = count_holes(found.key) + np.array(_MORE_HOLES)
        return self._annealed(found.way, keys, targets, self._first_sweeps, attempt)

    def neighbours(self, found: ScoredKey, donors: Sequence[Key]) -> list[ScoredKey]:
        """Also those that give up a weak hole for one in another orbit."""
        tape, guide = self.tapes[found.way], self.reader.guide
        holed = np.flatnonzero(found.key != NO_HOLE)
        losses = -changes(tape, guide, found.key, self._bonuses)[holed, NO_HOLE]
        swapped = []
        for weak in holed[np.argsort(losses)[:_SWAPS]]:
            fewer = _with(found.key, weak, NO_HOLE)
            gained = changes(tape, guide, fewer, self._bonuses)[:, :NO_HOLE]
            gained[fewer != NO_HOLE] = -np.inf
            best = np.argsort(-gained, axis=None)[:_SWAPS]
            swapped += [_with(fewer, *divmod(place, NO_HOLE)) for place in best]
        return super().neighbours(found, donors) + self._best_of(np.array(swapped), [found.way])

    def beats_full_key(self, full: ScoredKey, attempt: Attempt) -> bool:
        """Whether a short search from a full key finds a better one with fewer holes."""
        targets = (self.orbits * np.array(_THINNED_SHARES)).astype(np.int64)
        keys = np.tile(full.key, (len(targets), 1))
        thinned = self._annealed(full.way, keys, targets, _THINNING_SWEEPS, attempt)
        return any(it.merit > full.merit and count_holes(it.key) < self.orbits for it in thinned)

    @property
    def _first_sweeps(self) -> int:
        return min(_SWEEPS_AN_ORBIT * self.orbits, _MOST_FIRST_SWEEPS)

    def _annealed(
        self, way: Way, keys: Key, targets: NDArray[np.int64], sweeps: int, attempt: Attempt
    ) -> list[ScoredKey]:
        """Anneal each of the keys, held at first to about as many holes as its target."""
        tape, guide = self.tapes[way], self.reader.guide
        targets = np.clip(targets, self.holes or 1, self.holes or self.orbits)
        distances = np.abs(np.arange(self.orbits + 1) - targets[:, None])
        heat = self.sheets**HEAT_BY_SHEETS
        for number, (first, last, floor, share, stiffness, weight) in enumerate(_STAGES, 1):
            prices = self._key_costs + self.sheets * stiffness * distances**2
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
        return self._best_of(self.starts(np.unique(keys, axis=0)), self.ways)

    def _ratings(self, way: Way, keys: Key) -> NDArray[np.float64]:
        texts, holes = shown(self.tapes[way], keys), (keys != NO_HOLE).sum(axis=1)
        each = gains(self.reader.guide, texts) + self._bonuses[texts]
        shows = np.arange(texts.shape[1]) < 4 * self.sheets * holes[:, None]
        totals = (each * shows).sum(axis=1) - self._key_costs[holes]
        return np.where(self._may_have(holes), totals, -np.inf)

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
        """The chance of at most 1, 2, ... holes: a flattened posterior, given the letter counts."""
        chances = np.ones(self.orbits)
        if self._has_random_filler:
            gained = mixture_gains(self.reader.model, self.text)
            shares = 1 - np.arange(1, self.orbits + 1) / self.orbits
            tempered = (gained - gained.max()) / 2
            chances = 2 ** np.interp(shares, FILLER_SHARES, tempered) + _LEAST_CHANCE
        return np.cumsum(chances / chances.sum())

    @cached_property
    def _counts(self) -> NDArray[np.int64]:
        return np.bincount(self.text, minlength=SYMBOLS)

    @cached_property
    def _page_cost(self) -> float:
        return cost_of_counts(self.reader.rivals, self._counts)

    @cached_property
    def _bonuses(self) -> NDArray[np.float64]:
        """By symbol: its cost as filler, less its unigram cost in the language."""
        unigram = self.reader.model.unigram_costs
        is_letter = np.arange(SYMBOLS) < LETTERS
        prose = unigram + np.log2(2**-unigram @ is_letter)
        mix = log2(LETTERS) if self._has_random_filler else prose
        seen = np.log2(len(self.text) / np.maximum(self._counts, 1))
        costs = np.where(is_letter, mix, np.minimum(seen + 1, _RAREST_FILLER))
        bonuses: NDArray[np.float64] = costs - unigram
        return bonuses


def _with(key: Key, orbit: int, value: int) -> Key:
    changed = key.copy()
    changed[orbit] = value
    return changed
