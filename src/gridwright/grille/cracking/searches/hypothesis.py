"""One guess at how a ciphertext was made, and what a key is worth under that guess."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.ciphertext import Ciphertext
from gridwright.grille.conventions import CENTRES, Centre, message_cells
from gridwright.grille.cracking.models.alphabet import Symbols
from gridwright.grille.cracking.models.evidence import letter_costs, shuffled_cost, words_of
from gridwright.grille.cracking.models.model import Model
from gridwright.grille.cracking.models.ngrams import Automaton
from gridwright.grille.cracking.searches.annealing import Flag
from gridwright.grille.cracking.searches.tape import Key, Way, grille_of
from gridwright.grille.key import orbit_count

_ENOUGH_CELLS, _ENOUGH_SQUARES = 600, 3
# Splitting into words is slow, so it is kept for a few texts, near the best by their n-grams.
MOST_SPLIT, _SPLIT_WITHIN_BITS = 24, 24.0

# What the rarer ways to write cost, in bits; enough to settle a tie.
_TURN_COSTS = {"clockwise": 0.0, "counterclockwise": 0.5, "paper": 1.0}
# Under `paper`, writing backwards only reorders the quarters, so chance fits at three seams decide.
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


class Find(NamedTuple):
    """A key and what speaks for it."""

    theory: "Theory"
    way: Way
    key: Key
    text: Symbols
    """The message in the theory's squares, turned round if it was written backwards."""
    length: int
    """Of the text without its padding."""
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


class Attempt(NamedTuple):
    """What one search for a key is given."""

    number: int
    """How many the theory has had before."""
    seed: int
    stop: Flag
    leader: Find | None = None
    """The best find so far, if it is this theory's and good enough to build on."""


def ranked(finds: list[Find]) -> list[Find]:
    """Best first, with only the best find of each text."""
    distinct: dict[bytes, Find] = {}
    for find in sorted(finds, key=lambda find: -find.score):
        distinct.setdefault(find.text.tobytes(), find)
    return list(distinct.values())


@dataclass(frozen=True, eq=False)
class Theory(ABC):
    """A language, a size, and ways to write that one search serves. Subclasses say how."""

    reader: Reader
    size: int
    ways: tuple[Way, ...]
    centre: Centre | None = field(default=None, kw_only=True)
    """When the centre of an odd square is read. Only words tell: the n-grams leave it out."""

    read_through: ClassVar[bool] = False
    fills_the_page: ClassVar[bool] = True
    decisive: ClassVar[float] = 0.0
    """The evidence from which a convincing find spares the other theories their attempts."""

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
        """Whether two theories of one text have the same size and ways."""
        return (self.size, self.ways) == (other.size, other.ways)

    @property
    def has_domains(self) -> bool:
        """Whether a key can set in large parts that each read well, but are turned differently."""
        return False

    @property
    @abstractmethod
    def patience(self) -> int:
        """The rounds within which a message would show."""

    @abstractmethod
    def attempt(self, attempt: Attempt) -> list[Find]:
        """The best finds of one search, which is longer the more there have been. At least one."""

    def message(self, way: Way, key: Key) -> Symbols:
        """What a key reads in the theory's squares, the right way round."""
        order = self.order(way, key)
        return self.reader.text[order[order < len(self.text)]]

    def centred(self) -> list["Theory"]:
        """This theory with each use of the centre, if a full key is written through."""
        if self.size % 2 == 0 or self.read_through or not self.fills_the_page:
            return []
        return [replace(self, centre=centre) for centre in CENTRES]

    def reheated(self, find: Find, attempt: Attempt) -> list[Find]:
        """The finds of a search that starts from one that is partly right."""
        return []

    def starts(self, keys: Key) -> Key:
        """The keys, turned by every angle that only reorders the quarters, in one of the ways."""
        return keys

    def neighbours(self, find: Find, donors: Sequence[Key]) -> list[Find]:
        """The find itself, and the best of those with one hole moved or with a donor's holes."""
        return [find]

    def margins(self, find: Find) -> NDArray[np.float64]:
        """By orbit: the least that the n-grams lose if it alone changes."""
        return np.full(self.orbits, np.inf)

    def find(self, way: Way, key: Key) -> Find:
        """What a key is worth."""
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
        return Find(self, way, key, text, words.padding, gain, evidence, has_crib)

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

    def _judged(self, rated: list[tuple[float, Way, Key]]) -> list[Find]:
        """The finds among keys that are rated by n-grams: those that earn a look at their words."""
        rated = sorted(rated, key=lambda entry: -entry[0])[:MOST_SPLIT]
        finds: list[Find] = []
        for gain, way, key in rated:
            if gain <= rated[0][0] - _SPLIT_WITHIN_BITS:
                break
            finds.append(self.find(way, key))
            if finds[0].evidence < -_SPLIT_WITHIN_BITS:  # The rest are no language either.
                break
        return finds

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
