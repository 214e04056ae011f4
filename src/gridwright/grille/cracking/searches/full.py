"""The search for a full grille that a message was written through."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.conventions import CENTRES
from gridwright.grille.cracking.models.ngrams import gains
from gridwright.grille.cracking.searches.annealed import HEAT_BY_SHEETS, AnnealedHypothesis
from gridwright.grille.cracking.searches.annealing import NO_FLOOR, anneal, changes
from gridwright.grille.cracking.searches.card import NO_HOLE, Key
from gridwright.grille.cracking.searches.hypothesis import Attempt, Hypothesis, ScoredKey
from gridwright.grille.cracking.searches.tape import Way, shown

# An attempt's stages: first and last temperature and floor, in bits, and share of the sweeps.
# A large key converges abruptly at a critical temperature, which the first stage spans for typical
# text and the second for unusual text. Until then most n-grams hold a wrong letter, and the floor
# caps what they cost. Set by the `crack` benchmark.
_STAGES = ((3.1, 2.2, -1.25, 0.5), (2.7, 1.9, -3.0, 0.45), (1.9, 0.4, NO_FLOOR, 0.05))
FIRST_SWEEPS, _FEWEST_SWEEPS = 120, 20
_MOST_DOUBLINGS, _MOST_SWEEPS_AN_ORBIT = 5, 40
_LEAST_CHANGES, _MOST_KEYS = 40_000, 48
"""An attempt at a small key starts from as many keys as it takes to try so many changes."""
_NEEDED_HOLE = 10.0
"""Bits. A hole whose removal costs more than this shows no filler."""

_ORBITS_WITH_DOMAINS = 700
_KEPT_SHARE = 0.4
"""Of a key's side: the patch from which it is regrown."""
_GROWTH = (3.5, 3.0, -1.25)
"""A stage that is too hot for new domains to form, but not for one to grow."""
_RELABELLINGS = np.array([(0, *rest) for rest in permutations((1, 2, 3))], np.uint8)
"""The permutations of a key's four values, up to a turn of the whole key."""
_SETTLING = (2.7, 1.9, -3.0)


class FullHypothesis(AnnealedHypothesis):
    """Every orbit has a hole."""

    @property
    def has_domains(self) -> bool:
        return self.orbits > _ORBITS_WITH_DOMAINS and not self.is_paper

    @property
    def patience(self) -> int:
        """One large sheet under a grille that moves is the hardest."""
        if self.sheets > 1 or self.is_paper:
            return 2 + min(self.orbits // 16, 3)
        return 3 + min(self.orbits // 12, 21)

    def attempt(self, attempt: Attempt) -> list[ScoredKey]:
        if attempt.leader and self.has_domains:
            return self._regrown(attempt.leader, attempt)
        made = attempt.number
        sweeps = FIRST_SWEEPS << min(made, _MOST_DOUBLINGS)
        sweeps = min(sweeps, _MOST_SWEEPS_AN_ORBIT * self.orbits)
        starts = (_LEAST_CHANGES << min(made, 1)) // (sweeps * self.orbits * self.sheets**2)
        starts = max(1, min(starts, _MOST_KEYS, 2 * self.orbits))
        keys = self._random_keys(starts, attempt)
        return self._annealed(self.ways[made % len(self.ways)], keys, sweeps, attempt)

    def reheated(self, found: ScoredKey, attempt: Attempt) -> list[ScoredKey]:
        key = self._relabelled(found, attempt) if self.has_domains else found.key
        return self._annealed(found.way, key[None, :], 2 * FIRST_SWEEPS, attempt)

    def centred(self) -> list[Hypothesis]:
        return [replace(self, centre=centre) for centre in CENTRES if self.card.area % 2]

    def has_spare_hole(self, found: ScoredKey) -> bool:
        gained = changes(self.tapes[found.way], self.reader.guide, found.key)
        return self.orbits > 1 and gained[:, NO_HOLE].max() >= -_NEEDED_HOLE

    def _ratings(self, way: Way, keys: Key) -> NDArray[np.float64]:
        return np.asarray(gains(self.reader.guide, shown(self.tapes[way], keys)).sum(axis=1))

    def _changes(self, way: Way, key: Key) -> NDArray[np.float64]:
        return changes(self.tapes[way], self.reader.guide, key)[:, :NO_HOLE]

    def _random_keys(self, count: int, attempt: Attempt) -> Key:
        random = np.random.default_rng(attempt.seed)
        return random.integers(4, size=(count, self.orbits), dtype=np.uint8)

    def _annealed(self, way: Way, keys: Key, sweeps: int, attempt: Attempt) -> list[ScoredKey]:
        """Anneal from each of the keys, and score the best of the results."""
        for *stage, share in _STAGES:
            keys = self._stage(way, keys, stage, max(int(share * sweeps), _FEWEST_SWEEPS), attempt)
        return self._best_of(self.starts(np.unique(keys, axis=0)), self.ways)

    def _stage(
        self, way: Way, keys: Key, stage: Sequence[float], sweeps: int, attempt: Attempt
    ) -> Key:
        first, last, floor = stage
        temperatures = self.sheets**HEAT_BY_SHEETS * np.linspace(first, last, sweeps)
        tape, guide = self.tapes[way], self.reader.guide
        return anneal(
            tape, guide, keys, temperatures, floor=floor, seed=attempt.seed, stop=attempt.stop
        )

    def _relabelled(self, found: ScoredKey, attempt: Attempt) -> Key:
        """The best permutation of a key's values, after a short annealing of each.

        Any permutation of the right key reads well within a quadrant of the square, and fails only
        where a row crosses into the next. That is a local optimum for moves of one hole.
        """
        keys = _RELABELLINGS.take(found.key, 1)
        keys = self._stage(found.way, keys, _SETTLING, _FEWEST_SWEEPS, attempt)
        best: Key = keys[np.argmax(self._ratings(found.way, keys))]
        return best

    def _regrown(self, found: ScoredKey, attempt: Attempt) -> list[ScoredKey]:
        """Anneal a key that is random but for a patch of `found`, in its corners or its middle.

        Annealing does not move the walls between domains, but one domain can fill the square.
        """
        keys = self._random_keys(1, attempt)
        side = int(_KEPT_SHARE * min(self.shape) / 2)
        patch = slice(-side, None) if attempt.number % 2 else slice(side)
        kept = np.arange(self.orbits).reshape(self.shape[0] // 2, -1)[patch, patch]
        keys[0, kept] = found.key[kept]
        keys = self._stage(found.way, keys, _GROWTH, 3 * max(self.shape), attempt)
        return self._annealed(found.way, keys, FIRST_SWEEPS, attempt)
