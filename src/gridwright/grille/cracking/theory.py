"""One guess at how a ciphertext was made, and the search for a key under that guess."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.ciphertext import Ciphertext
from gridwright.grille.conventions import Turn, message_cells
from gridwright.grille.cracking.alphabet import Symbols
from gridwright.grille.cracking.annealing import NO_FLOOR, Flag, anneal, changes
from gridwright.grille.cracking.evidence import letter_costs, shuffled_cost, words_of
from gridwright.grille.cracking.grafting import grafts
from gridwright.grille.cracking.models import Model
from gridwright.grille.cracking.ngrams import Automaton, gains
from gridwright.grille.cracking.tape import Key, Tape, Way, grille_of, lay_out, shown
from gridwright.grille.key import orbit_count

# An attempt's stages: first and last temperature and floor, in bits, and share of the sweeps.
# A large key sets all at once, as water freezes: in the first stage for typical text, in the second
# for odd text. Until then most n-grams span a wrong letter, and the floor forgives them.
_STAGES = ((3.1, 2.2, -1.25, 0.5), (2.7, 1.9, -3.0, 0.45), (1.9, 0.4, NO_FLOOR, 0.05))
_FEWEST_SWEEPS = 20
_HEAT_BY_SQUARES = 0.6  # An exponent: signal grows as the number of squares, noise as its root.

_ENOUGH_CELLS, _ENOUGH_SQUARES = 600, 3
# Splitting into words is slow, so it is kept for a few texts, near the best by their n-grams.
_MOST_SPLIT, _SPLIT_WITHIN_BITS = 24, 24.0

# What the rarer ways to write cost, in bits; enough to settle a tie.
_TURN_COSTS = {"clockwise": 0.0, "counterclockwise": 0.5, "paper": 1.0}
# Under `paper`, writing backwards only reorders the quarters, so chance fits at three seams decide.
_BACKWARDS_COSTS = {"clockwise": 5.0, "counterclockwise": 5.0, "paper": 8.0}
_MISSING_CRIB_COST = 20.0


class Reader(NamedTuple):
    """A way to take the pasted text as cells, and a language to read them in."""

    ciphertext: Ciphertext
    text: Symbols
    model: Model
    rivals: Sequence[Model]
    """All the languages that are tried."""
    crib: Symbols | None
    guide: Automaton
    """The model's automaton, made to expect the crib."""


class Find(NamedTuple):
    """A key and what speaks for it."""

    theory: "Theory"
    way: Way
    key: Key
    text: Symbols
    """The message in the theory's squares, turned round if it was written backwards."""
    gain: float
    """In bits, over the same letters shuffled."""
    evidence: float
    """The gain, with what the crib proves, less the bits that the key could fit by chance."""
    has_crib: bool
    """Whether the whole message holds the crib; true if there is none."""

    @property
    def score(self) -> float:
        """The evidence, for all the squares, by which finds are ranked."""
        whole = self.evidence * len(self.theory.reader.text) / len(self.theory.text)
        return whole - _MISSING_CRIB_COST * (not self.has_crib)


def families(turns: Sequence[Turn]) -> list[tuple[Way, ...]]:
    """The ways to write with these turns, grouped so that one search serves a whole group.

    Clockwise and counterclockwise give the same four quarters in another order. So do `paper`
    and, with the key half turned, `paper` written backwards.
    """
    classical = [turn for turn in turns if turn != "paper"]
    groups = [tuple(Way(turn, back) for turn in classical) for back in (False, True)]
    groups.append(tuple(Way("paper", back) for back in (False, True) if "paper" in turns))
    return [group for group in groups if group]


def ranked(finds: list[Find]) -> list[Find]:
    """Best first, with only the best find of each text."""
    distinct: dict[bytes, Find] = {}
    for find in sorted(finds, key=lambda find: -find.score):
        distinct.setdefault(find.text.tobytes(), find)
    return list(distinct.values())


@dataclass(frozen=True, eq=False)
class Theory:
    """A language, a size, and one of the `families` of ways to write."""

    reader: Reader
    size: int
    ways: tuple[Way, ...]

    @property
    def is_paper(self) -> bool:
        return self.ways[0].turn == "paper"

    @property
    def orbits(self) -> int:
        return orbit_count(self.size)

    @property
    def squares(self) -> int:
        """How many are searched. More would only take longer."""
        area = self.size**2
        return min(len(self.reader.text) // area, max(_ENOUGH_SQUARES, _ENOUGH_CELLS // area))

    @property
    def text(self) -> Symbols:
        return self.reader.text[: self.squares * self.size**2]

    def is_like(self, other: "Theory") -> bool:
        """Whether two theories of one text differ in their language at most."""
        return (self.size, self.ways) == (other.size, other.ways)

    @cached_property
    def tapes(self) -> dict[Way, Tape]:
        return {way: lay_out(self.text, self.size, way) for way in self.ways}

    @cached_property
    def _shuffled_cost(self) -> float:
        tape = self.tapes[self.ways[0]]
        letters = shown(tape, np.zeros((1, self.orbits), np.uint8))[0]
        return shuffled_cost(self.reader.rivals, letters)

    def attempt(self, way: Way, keys: Key, sweeps: int, seed: int, stop: Flag) -> list[Find]:
        """Anneal from each of the keys, and judge the best of the results."""
        tape, guide = self.tapes[way], self.reader.guide
        heat = self.squares**_HEAT_BY_SQUARES
        for first, last, floor, share in _STAGES:
            temperatures = heat * np.linspace(first, last, max(int(share * sweeps), _FEWEST_SWEEPS))
            keys = anneal(tape, guide, keys, temperatures, floor=floor, seed=seed, stop=stop)
        return self.judge({way: self.starts(np.unique(keys, axis=0)) for way in self.ways})

    def starts(self, keys: Key) -> Key:
        """The keys, turned by every angle that only reorders the quarters, in one of the ways."""
        angles = (0, 2) if self.is_paper else (0, 1, 2, 3)
        return np.concatenate([(keys + quarters) % 4 for quarters in angles])

    def neighbours(self, way: Way, key: Key) -> list[Find]:
        """The finds among the keys that differ from this one in a single hole, or not at all."""
        gained = changes(self.tapes[way], self.reader.guide, key)
        gained[np.arange(1, len(key)), key[1:]] = -np.inf  # The key itself, only once.
        orbits, values = np.divmod(np.argsort(-gained, axis=None)[:_MOST_SPLIT], 4)
        keys = np.tile(key, (len(orbits), 1))
        keys[np.arange(len(keys)), orbits] = values
        return self.judge({way: keys})

    def grafts(self, way: Way, key: Key, donors: Sequence[Key]) -> list[Find]:
        """The finds among the keys that take a part of some donor."""
        keys = [graft for donor in donors for graft in grafts(self.tapes[way], key, donor)]
        return self.judge({way: np.unique(keys, axis=0)}) if keys else []

    def judge(self, keys: dict[Way, Key]) -> list[Find]:
        """The finds among these keys: those whose n-grams earn them a look at their words."""
        rated = sorted(self._rated(keys), key=lambda entry: -entry[0])[:_MOST_SPLIT]
        least = rated[0][0] - _SPLIT_WITHIN_BITS
        return [self.find(way, key) for gain, way, key in rated if gain >= least]

    def find(self, way: Way, key: Key) -> Find:
        """What a key is worth."""
        text = shown(self.tapes[way], key[None, :])[0]
        model, crib = self.reader.model, self.reader.crib
        gain = self._shuffled_cost - words_of(model, text).cost
        rarity = _TURN_COSTS[way.turn] + _BACKWARDS_COSTS[way.turn] * way.backwards
        evidence = gain - 2 * self.orbits - rarity
        if crib is None:
            return Find(self, way, key, text, gain, evidence, has_crib=True)
        if crib.tobytes() in text.tobytes():
            evidence += max(0.0, float(letter_costs(model, crib).sum() - np.log2(len(text))))
        has_crib = crib.tobytes() in self.reader.text[self.order(way, key)].tobytes()
        return Find(self, way, key, text, gain, evidence, has_crib)

    def order(self, way: Way, key: Key) -> NDArray[np.int64]:
        """Where each character of the whole message, read the right way round, is in the text."""
        starts = np.arange(0, len(self.reader.text), self.size**2)
        order = np.add.outer(starts, message_cells(grille_of(key, self.size), way.turn)).ravel()
        return order[::-1] if way.backwards else order

    def _rated(self, keys: dict[Way, Key]) -> Iterator[tuple[float, Way, Key]]:
        for way, rows in keys.items():
            totals = gains(self.reader.guide, shown(self.tapes[way], rows)).sum(axis=1)
            for total, key in zip(totals.tolist(), rows, strict=True):
                yield total, way, key
