"""One guess at how a ciphertext was made, and what a key is worth under that guess."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.ciphertext import Ciphertext
from gridwright.grille.conventions import Centre, message_cells
from gridwright.grille.cracking.models.alphabet import Symbols
from gridwright.grille.cracking.models.evidence import letter_costs, shuffled_cost, words_of
from gridwright.grille.cracking.models.model import Model
from gridwright.grille.cracking.models.ngrams import Automaton
from gridwright.grille.cracking.searches.annealing import Flag
from gridwright.grille.cracking.searches.tape import Key, Way, grille_of
from gridwright.grille.geometry import orbit_count

_ENOUGH_CELLS, _ENOUGH_SQUARES = 600, 3
# Splitting into words is slow, so it is kept for a few texts, near the best by their n-grams.
MOST_SPLIT, _SPLIT_WITHIN_BITS = 24, 24.0

# Priors against the rarer ways to write, in bits; enough to settle a tie.
_TURN_COSTS = {"clockwise": 0.0, "counterclockwise": 0.5, "paper": 1.0}
# Under `paper`, writing backwards only reorders the quarters, so it needs a stronger prior.
_BACKWARDS_COSTS = {"clockwise": 5.0, "counterclockwise": 5.0, "paper": 8.0}
_CENTRE_COST = 3.0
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


class ScoredKey(NamedTuple):
    """A key, the message that it reads, and the evidence for both."""

    hypothesis: "Hypothesis"
    way: Way
    key: Key
    text: Symbols
    """The message in the squares that are searched, turned round if it was written backwards."""
    length: int
    """Of the text without its padding."""
    gain: float
    """How much likelier the text is than the same letters shuffled, in bits."""
    evidence: float
    """The gain, with what the crib proves, less the bits that the key could fit by chance."""
    has_crib: bool
    """Whether the whole message holds the crib; true if there is none."""

    @property
    def score(self) -> float:
        """The evidence, scaled up from the squares that are searched to all of them."""
        return self.evidence * len(self.hypothesis.reader.text) / len(self.hypothesis.text)

    @property
    def merit(self) -> float:
        """What keys are ranked by. A crib may be wrong, so lacking it is only a handicap."""
        return self.score - _MISSING_CRIB_COST * (not self.has_crib)

    def is_like(self, other: "ScoredKey") -> bool:
        return self.hypothesis.is_like(other.hypothesis)


class Attempt(NamedTuple):
    """What one search for a key is given."""

    number: int
    """How many attempts the hypothesis has had before."""
    seed: int
    stop: Flag
    leader: ScoredKey | None = None
    """The best key so far, if it is this hypothesis's and good enough to build on."""


def ranked(keys: Iterable[ScoredKey]) -> list[ScoredKey]:
    """Best first, with only the best key for each text."""
    distinct: dict[bytes, ScoredKey] = {}
    for found in sorted(keys, key=lambda found: -found.merit):
        distinct.setdefault(found.text.tobytes(), found)
    return list(distinct.values())


@dataclass(frozen=True, eq=False)
class Hypothesis(ABC):
    """A language, a size, and ways to write that one search serves. Subclasses do the searching."""

    reader: Reader
    size: int
    ways: tuple[Way, ...]
    centre: Centre | None = field(default=None, kw_only=True)
    """When the centre of an odd square is read. Only words tell: the n-grams leave it out."""

    read_through: ClassVar[bool] = False
    fills_the_page: ClassVar[bool] = True
    decisive: ClassVar[float] = 0.0
    """The evidence from which a convincing key ends the attempts at other hypotheses."""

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

    def is_like(self, other: "Hypothesis") -> bool:
        """Whether two hypotheses about one text have the same size and ways."""
        return (self.size, self.ways) == (other.size, other.ways)

    @property
    def has_domains(self) -> bool:
        """Whether a key may converge in regions that each read well, but are turned differently."""
        return False

    @property
    @abstractmethod
    def patience(self) -> int:
        """The rounds within which a message would show."""

    @abstractmethod
    def attempt(self, attempt: Attempt) -> list[ScoredKey]:
        """The best keys of one search, at least one. Later attempts search longer."""

    def message(self, way: Way, key: Key) -> Symbols:
        """What a key reads in the squares that are searched, the right way round."""
        order = self.order(way, key)
        return self.reader.text[order[order < len(self.text)]]

    def centred(self) -> list["Hypothesis"]:
        """This hypothesis with each use of the centre that it allows."""
        return []

    def reheated(self, found: ScoredKey, attempt: Attempt) -> list[ScoredKey]:
        """The best keys of a search that starts from one that is partly right."""
        return []

    def starts(self, keys: Key) -> Key:
        """The keys, and those that read the same four quarters from another start."""
        return keys

    def neighbours(self, found: ScoredKey, donors: Sequence[Key]) -> list[ScoredKey]:
        """The key itself, and the best of those with one hole moved or with a donor's holes."""
        return [found]

    def margins(self, found: ScoredKey) -> NDArray[np.float64]:
        """By orbit: the least that the n-grams lose if it alone changes."""
        return np.full(self.orbits, np.inf)

    def has_spare_hole(self, found: ScoredKey) -> bool:
        """Whether a full key has a hole that the text would hardly miss."""
        return False

    def scored(self, way: Way, key: Key) -> ScoredKey:
        """A key, scored by the words that it reads."""
        text = self.message(way, key)
        model, crib = self.reader.model, self.reader.crib
        words = words_of(model, text)
        gain = self._shuffled_cost(text) - words.cost
        rarity = _TURN_COSTS[way.turn] + _BACKWARDS_COSTS[way.turn] * way.backwards
        evidence = gain - self._key_cost(key) - rarity - _CENTRE_COST * bool(self.centre)
        has_crib = True
        if crib is not None:
            if crib.tobytes() in text.tobytes():
                evidence += max(0.0, float(letter_costs(model, crib).sum() - np.log2(len(text))))
            has_crib = crib.tobytes() in self.reader.text[self.order(way, key)].tobytes()
        return ScoredKey(self, way, key, text, words.padding, gain, evidence, has_crib)

    def order(self, way: Way, key: Key) -> NDArray[np.int64]:
        """Where each character of the whole message, read the right way round, is in the text."""
        starts = np.arange(0, len(self.reader.text), self.size**2)
        grille = grille_of(key, self.size)
        cells = message_cells(grille, way.turn, read_through=self.read_through, centre=self.centre)
        order = np.add.outer(starts, cells).ravel()
        return order[::-1] if way.backwards else order

    @cached_property
    def gain_as_it_stands(self) -> float:
        """What the ciphertext itself gains as words, forwards or backwards."""
        orders = self.text, self.text[::-1].copy()
        cost = min(words_of(self.reader.model, order).cost for order in orders)
        return shuffled_cost(self.reader.rivals, self.text) - cost

    def _best_scored(self, rated: list[tuple[float, Way, Key]]) -> list[ScoredKey]:
        """Of keys that are rated by their n-grams, the best few, scored by their words."""
        rated = sorted(rated, key=lambda entry: -entry[0])[:MOST_SPLIT]
        scored: list[ScoredKey] = []
        for gain, way, key in rated:
            if gain <= rated[0][0] - _SPLIT_WITHIN_BITS:
                break
            scored.append(self.scored(way, key))
            if scored[0].evidence < -_SPLIT_WITHIN_BITS:  # The rest are no language either.
                break
        return scored

    def _key_cost(self, key: Key) -> float:
        """The bits that it takes to name a key."""
        return 2 * self.orbits

    def _shuffled_cost(self, message: Symbols) -> float:
        """What the message's cells cost if they mean nothing. Every full key shows the same."""
        return self._cost_of_all_orbits

    @cached_property
    def _cost_of_all_orbits(self) -> float:
        letters = self.message(self.ways[0], np.zeros(self.orbits, np.uint8))
        return shuffled_cost(self.reader.rivals, letters)
