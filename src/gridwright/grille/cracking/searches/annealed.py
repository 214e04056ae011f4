"""What the searches for full and partial grilles share: a tape for each way, and moves of holes."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.conventions import Turn
from gridwright.grille.cracking.models.alphabet import Symbols
from gridwright.grille.cracking.searches.crossover import offspring
from gridwright.grille.cracking.searches.hypothesis import MOST_SPLIT, Hypothesis, ScoredKey
from gridwright.grille.cracking.searches.tape import (
    Key,
    Tape,
    Way,
    count_holes,
    lay_out,
    rotated,
    shown,
)

HEAT_BY_SQUARES = 0.6  # An exponent: signal grows as the number of squares, noise as its root.


def families(turns: Sequence[Turn]) -> list[tuple[Way, ...]]:
    """The ways to write with these turns, grouped so that one search serves a whole group.

    Clockwise and counterclockwise give the same four quarters in another order. So do `paper`
    and, with the key half turned, `paper` written backwards.
    """
    classical = [turn for turn in turns if turn != "paper"]
    groups = [tuple(Way(turn, back) for turn in classical) for back in (False, True)]
    groups.append(tuple(Way("paper", back) for back in (False, True) if "paper" in turns))
    return [group for group in groups if group]


class AnnealedHypothesis(Hypothesis):
    """A message written through the holes, in one of the `families` of ways."""

    @cached_property
    def tapes(self) -> dict[Way, Tape]:
        return {way: lay_out(self.text, self.size, way) for way in self.ways}

    def message(self, way: Way, key: Key) -> Symbols:
        if self.centre:
            return super().message(way, key)
        text: Symbols = shown(self.tapes[way], key[None, :])[0]
        return text[: 4 * self.squares * count_holes(key)]

    def starts(self, keys: Key) -> Key:
        angles = (0, 2) if self.is_paper else (0, 1, 2, 3)
        return np.concatenate([rotated(keys, quarters) for quarters in angles])

    def neighbours(self, found: ScoredKey, donors: Sequence[Key]) -> list[ScoredKey]:
        way, key = found.way, found.key
        gained = self._changes(way, key)
        gained[np.arange(1, len(key)), key[1:]] = -np.inf  # The key itself, only once.
        best = np.argsort(-gained, axis=None)[:MOST_SPLIT]
        orbits, values = np.divmod(best[np.isfinite(gained.flat[best])], gained.shape[1])
        keys = np.tile(key, (len(orbits), 1))
        keys[np.arange(len(keys)), orbits] = values
        near = self._best_of(keys, [way]) if len(keys) else []
        if children := [new for donor in donors for new in offspring(self.tapes[way], key, donor)]:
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
