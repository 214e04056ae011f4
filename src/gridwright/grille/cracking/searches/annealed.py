"""What the searches for full and partial grilles share: a tape for each way, and moves of holes."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.conventions import Turn
from gridwright.grille.cracking.searches.card import Key, count_holes
from gridwright.grille.cracking.searches.crossover import offspring
from gridwright.grille.cracking.searches.hypothesis import MOST_SPLIT, Hypothesis, ScoredKey
from gridwright.grille.cracking.searches.tape import Indices, Tape, Way, lay_out, shown_slots

HEAT_BY_SHEETS = 0.6  # An exponent: signal grows as the number of sheets, noise as its root.


def families(turns: Sequence[Turn], columns: bool = False) -> list[tuple[Way, ...]]:
    """The ways to write with these turns of one card, grouped so that one search serves a group.

    Clockwise and counterclockwise give the same four quarters in another order. So do the two
    flips, and so do `paper` and, with the key half turned, `paper` written backwards.
    """
    moving = [turn for turn in turns if turn != "paper"]
    groups = [tuple(Way(turn, back, columns) for turn in moving) for back in (False, True)]
    groups.append(tuple(Way("paper", back, columns) for back in (False, True) if "paper" in turns))
    return [group for group in groups if group]


class AnnealedHypothesis(Hypothesis):
    """A message written through the holes, in one of the `families` of ways."""

    @cached_property
    def tapes(self) -> dict[Way, Tape]:
        return {way: lay_out(self.text, self.shape, way) for way in self.ways}

    def searched_order(self, way: Way, key: Key) -> Indices:
        if self.centre:
            return super().searched_order(way, key)
        slots = shown_slots(self.tapes[way], key[None, :])[0]
        order: Indices = self.tapes[way].sources[slots[: 4 * self.sheets * count_holes(key)]]
        return order

    def starts(self, keys: Key) -> Key:
        placements = (0, self.card.half_turn) if self.is_paper else range(4)
        return np.concatenate([self.card.moved(keys, placement) for placement in placements])

    def neighbours(self, found: ScoredKey, donors: Sequence[Key]) -> list[ScoredKey]:
        way, key = found.way, found.key
        gained = self._changes(way, key)
        gained[np.arange(1, len(key)), key[1:]] = -np.inf  # The key itself, only once.
        best = np.argsort(-gained, axis=None)[:MOST_SPLIT]
        orbits, values = np.divmod(best[np.isfinite(gained.flat[best])], gained.shape[1])
        keys = np.tile(key, (len(orbits), 1))
        keys[np.arange(len(keys)), orbits] = values
        near = self._best_of(keys, [way]) if len(keys) else []
        tape = self.tapes[way]
        if children := [new for donor in donors for new in offspring(self.card, tape, key, donor)]:
            near += self._best_of(np.unique(children, axis=0), [way])
        return near or [found]

    def margins(self, found: ScoredKey) -> NDArray[np.float64]:
        gained = self._changes(found.way, found.key)
        gained[np.arange(self.orbits), found.key] = -np.inf
        losses: NDArray[np.float64] = -gained.max(axis=1)
        return losses

    def _best_of(self, keys: Key, ways: Sequence[Way]) -> list[ScoredKey]:
        """The best of these keys, each read in each of the ways."""
        rated = [(way, zip(self._ratings(way, keys), keys, strict=True)) for way in ways]
        return self._best_scored([(gain, way, key) for way, pairs in rated for gain, key in pairs])

    @abstractmethod
    def _ratings(self, way: Way, keys: Key) -> NDArray[np.float64]:
        """What each key gains by its n-grams."""

    @abstractmethod
    def _changes(self, way: Way, key: Key) -> NDArray[np.float64]:
        """By orbit and value: what the key's rating gains by that one change."""
