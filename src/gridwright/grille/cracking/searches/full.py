"""The search for a full grille that a message was written through."""

from collections.abc import Sequence
from functools import cached_property
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.conventions import Turn
from gridwright.grille.cracking.models.alphabet import Symbols
from gridwright.grille.cracking.models.ngrams import gains
from gridwright.grille.cracking.searches.annealing import NO_FLOOR, anneal, changes
from gridwright.grille.cracking.searches.crossover import offspring
from gridwright.grille.cracking.searches.hypothesis import MOST_SPLIT, Attempt, Find, Theory
from gridwright.grille.cracking.searches.tape import (
    NO_HOLE,
    Key,
    Tape,
    Way,
    count_holes,
    lay_out,
    rotated,
    shown,
)

# An attempt's stages: first and last temperature and floor, in bits, and share of the sweeps.
# A large key sets all at once, as water freezes: in the first stage for typical text, in the second
# for odd text. Until then most n-grams span a wrong letter, and the floor forgives them.
_STAGES = ((3.1, 2.2, -1.25, 0.5), (2.7, 1.9, -3.0, 0.45), (1.9, 0.4, NO_FLOOR, 0.05))
FIRST_SWEEPS, _FEWEST_SWEEPS = 120, 20
_MOST_DOUBLINGS, _MOST_SWEEPS_AN_ORBIT = 5, 40
_LEAST_CHANGES, _MOST_KEYS = 40_000, 48
"""An attempt at a small key starts from as many keys as it takes to try so many changes."""
HEAT_BY_SQUARES = 0.6  # An exponent: signal grows as the number of squares, noise as its root.

_ORBITS_WITH_DOMAINS = 700
_SEED_SHARE = 0.4
_GROWTH = (3.5, 3.0, -1.25)
"""Too hot for new domains to start, but not for one to grow."""
_RELABELLINGS = np.array([(0, *rest) for rest in permutations((1, 2, 3))], np.uint8)
"""The permutations of a key's four values, but for a turn of the whole key."""
_SETTLING = (2.7, 1.9, -3.0)


def families(turns: Sequence[Turn]) -> list[tuple[Way, ...]]:
    """The ways to write with these turns, grouped so that one search serves a whole group.

    Clockwise and counterclockwise give the same four quarters in another order. So do `paper`
    and, with the key half turned, `paper` written backwards.
    """
    classical = [turn for turn in turns if turn != "paper"]
    groups = [tuple(Way(turn, back) for turn in classical) for back in (False, True)]
    groups.append(tuple(Way("paper", back) for back in (False, True) if "paper" in turns))
    return [group for group in groups if group]


class FullTheory(Theory):
    """Its ways are one of the `families`, and its keys are found by annealing."""

    @cached_property
    def tapes(self) -> dict[Way, Tape]:
        return {way: lay_out(self.text, self.size, way) for way in self.ways}

    @property
    def has_domains(self) -> bool:
        return self.fills_the_page and self.orbits > _ORBITS_WITH_DOMAINS and not self.is_paper

    @property
    def patience(self) -> int:
        """One large classical square is the hardest."""
        if self.squares > 1 or self.is_paper:
            return 2 + min(self.orbits // 16, 3)
        return 3 + min(self.orbits // 12, 21)

    def attempt(self, attempt: Attempt) -> list[Find]:
        if attempt.leader and self.has_domains:
            return self._regrown(attempt.leader, attempt)
        made = attempt.number
        sweeps = FIRST_SWEEPS << min(made, _MOST_DOUBLINGS)
        sweeps = min(sweeps, _MOST_SWEEPS_AN_ORBIT * self.orbits)
        starts = (_LEAST_CHANGES << min(made, 1)) // (sweeps * self.orbits * self.squares**2)
        starts = max(1, min(starts, _MOST_KEYS, 2 * self.orbits))
        keys = self._random_keys(starts, attempt)
        return self._annealed(self.ways[made % len(self.ways)], keys, sweeps, attempt)

    def reheated(self, find: Find, attempt: Attempt) -> list[Find]:
        key = self._relabelled(find, attempt) if self.has_domains else find.key
        return self._annealed(find.way, key[None, :], 2 * FIRST_SWEEPS, attempt)

    def message(self, way: Way, key: Key) -> Symbols:
        if self.centre:
            return super().message(way, key)
        text: Symbols = shown(self.tapes[way], key[None, :])[0]
        return text[: 4 * self.squares * count_holes(key)]

    def starts(self, keys: Key) -> Key:
        angles = (0, 2) if self.is_paper else (0, 1, 2, 3)
        return np.concatenate([rotated(keys, quarters) for quarters in angles])

    def neighbours(self, find: Find, donors: Sequence[Key]) -> list[Find]:
        way, key = find.way, find.key
        gained = self._changes(way, key)
        gained[np.arange(1, len(key)), key[1:]] = -np.inf  # The key itself, only once.
        best = np.argsort(-gained, axis=None)[:MOST_SPLIT]
        orbits, values = np.divmod(best[np.isfinite(gained.flat[best])], gained.shape[1])
        keys = np.tile(key, (len(orbits), 1))
        keys[np.arange(len(keys)), orbits] = values
        finds = self.judge({way: keys}) if len(keys) else []
        if children := [new for donor in donors for new in offspring(self.tapes[way], key, donor)]:
            finds += self.judge({way: np.unique(children, axis=0)})
        return finds or [find]

    def margins(self, find: Find) -> NDArray[np.float64]:
        gained = self._changes(find.way, find.key)
        gained[np.arange(self.orbits), find.key] = -np.inf
        losses: NDArray[np.float64] = -gained.max(axis=1)
        return losses

    def judge(self, keys: dict[Way, Key]) -> list[Find]:
        """The finds among these keys."""
        return self._judged(
            [
                (total, way, key)
                for way, rows in keys.items()
                for total, key in zip(self._ratings(way, rows), rows, strict=True)
            ]
        )

    def _ratings(self, way: Way, keys: Key) -> list[float]:
        """What each key gains by its n-grams."""
        totals = gains(self.reader.guide, shown(self.tapes[way], keys)).sum(axis=1)
        return list(totals.tolist())

    def _changes(self, way: Way, key: Key) -> NDArray[np.float64]:
        """By orbit and value: what the key's rating gains by that one change."""
        return changes(self.tapes[way], self.reader.guide, key)[:, :NO_HOLE]

    def _random_keys(self, count: int, attempt: Attempt) -> Key:
        random = np.random.default_rng(attempt.seed)
        return random.integers(4, size=(count, self.orbits), dtype=np.uint8)

    def _annealed(self, way: Way, keys: Key, sweeps: int, attempt: Attempt) -> list[Find]:
        """Anneal from each of the keys, and judge the best of the results."""
        for *stage, share in _STAGES:
            keys = self._stage(way, keys, stage, max(int(share * sweeps), _FEWEST_SWEEPS), attempt)
        return self.judge({way: self.starts(np.unique(keys, axis=0)) for way in self.ways})

    def _stage(
        self, way: Way, keys: Key, stage: Sequence[float], sweeps: int, attempt: Attempt
    ) -> Key:
        first, last, floor = stage
        temperatures = self.squares**HEAT_BY_SQUARES * np.linspace(first, last, sweeps)
        tape, guide = self.tapes[way], self.reader.guide
        return anneal(
            tape, guide, keys, temperatures, floor=floor, seed=attempt.seed, stop=attempt.stop
        )

    def _relabelled(self, find: Find, attempt: Attempt) -> Key:
        """The best key that permutes the find's values, once each has had time to settle.

        Any permutation of the right key reads well within a quadrant of the square, and fails only
        where a row crosses into the next. A large key may set so, and no single hole leads out.
        """
        keys = self._stage(
            find.way, _RELABELLINGS.take(find.key, 1), _SETTLING, _FEWEST_SWEEPS, attempt
        )
        best: Key = keys[np.argmax(self._ratings(find.way, keys))]
        return best

    def _regrown(self, find: Find, attempt: Attempt) -> list[Find]:
        """Grow a key anew from the find's corners or from its middle, as a crystal from a seed.

        No annealing moves the walls between domains, but one domain can fill the square.
        """
        keys = self._random_keys(1, attempt)
        side = int(_SEED_SHARE * self.size / 2)
        seed = slice(-side, None) if attempt.number % 2 else slice(side)
        kept = np.arange(self.orbits).reshape(self.size // 2, -1)[seed, seed]
        keys[0, kept] = find.key[kept]
        keys = self._stage(find.way, keys, _GROWTH, 3 * self.size, attempt)
        return self._annealed(find.way, keys, FIRST_SWEEPS, attempt)
