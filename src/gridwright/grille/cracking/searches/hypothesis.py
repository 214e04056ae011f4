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
from gridwright.grille.cracking.models.crib import crib_gain
from gridwright.grille.cracking.models.evidence import shuffled_cost, words_of
from gridwright.grille.cracking.models.model import Model
from gridwright.grille.cracking.models.ngrams import Automaton
from gridwright.grille.cracking.models.sentence import SentenceEnds
from gridwright.grille.cracking.searches.annealing import Flag
from gridwright.grille.cracking.searches.card import Card, Key
from gridwright.grille.cracking.searches.tape import Indices, Way, sheets_by_rows
from gridwright.grille.geometry import Shape

_ENOUGH_CELLS, _ENOUGH_SHEETS = 600, 3
# Splitting into words is slow, so it is kept for a few texts, near the best by their n-grams.
MOST_SPLIT, _SPLIT_WITHIN_BITS = 24, 24.0

# Priors against the rarer ways to write, in bits; enough to settle a tie.
_TURN_COSTS = {"counterclockwise": 0.5, "paper": 1.0, "flip": 3.0, "flip-sideways": 3.5}
_BACKWARDS_COST, _COLUMNS_COST, _CENTRE_COST = 5.0, 3.0, 3.0
# Under `paper`, writing backwards only reorders the quarters, so it needs a stronger prior.
_BACKWARDS_ON_PAPER_COST = 8.0
_MISSING_CRIB_COST = 20.0


class Reader(NamedTuple):
    """A way to take the pasted text as cells, and a language to read them in."""

    ciphertext: Ciphertext
    text: Symbols
    model: Model
    rivals: Sequence[Model]
    """All the languages that are tried."""
    cribs: Sequence[Symbols]
    guide: Automaton
    """The model's automaton, made to expect the cribs."""
    ends: SentenceEnds | None


class ScoredKey(NamedTuple):
    """A key, the message that it reads, and the evidence for both."""

    hypothesis: "Hypothesis"
    way: Way
    key: Key
    text: Symbols
    """The message in the sheets that are searched, turned round if it was written backwards."""
    length: int
    """Of the text without its padding."""
    gain: float
    """How much likelier the text is than the same letters shuffled, in bits."""
    evidence: float
    """The gain, with what the cribs prove, less the bits that the key could fit by chance."""
    has_cribs: bool
    """Whether the whole message holds every crib."""

    @property
    def score(self) -> float:
        """The evidence, scaled up from the sheets that are searched to all of them."""
        return self.evidence * len(self.hypothesis.reader.text) / len(self.hypothesis.text)

    @property
    def merit(self) -> float:
        """What keys are ranked by. A crib may be wrong, so lacking it is only a handicap."""
        return self.score - _MISSING_CRIB_COST * (not self.has_cribs)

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
    """A language, a shape, and ways to write that one search serves. Subclasses search."""

    reader: Reader
    shape: Shape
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

    @cached_property
    def card(self) -> Card:
        return Card.of(self.shape, self.ways[0].turn)

    @cached_property
    def orbits(self) -> int:
        return len(self.card.cells)

    @cached_property
    def sheets(self) -> int:
        """How many are searched. More would only take longer."""
        area = self.card.area
        return min(len(self.reader.text) // area, max(_ENOUGH_SHEETS, _ENOUGH_CELLS // area))

    @property
    def text(self) -> Symbols:
        return self.reader.text[: self.sheets * self.card.area]

    def is_like(self, other: "Hypothesis") -> bool:
        """Whether two hypotheses about one text have the same shape and ways."""
        return (self.shape, self.ways) == (other.shape, other.ways)

    def can_read(self, other: "Hypothesis") -> bool:
        """Whether the other's keys are keys of this hypothesis too."""
        same_cells = self.reader.ciphertext.cells == other.reader.ciphertext.cells
        return self.is_like(other) and self.fills_the_page == other.fills_the_page and same_cells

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

    def searched_order(self, way: Way, key: Key) -> Indices:
        """The part of `order` that is in the sheets that are searched."""
        order = self.order(way, key)
        return order[order < len(self.text)]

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
        reader, order = self.reader, self.searched_order(way, key)
        text = reader.text[order]
        words = words_of(reader.model, text)
        gain = self._shuffled_cost(text) - words.cost
        evidence = gain - self._key_cost(key) - _prior_cost(way) - _CENTRE_COST * bool(self.centre)
        is_whole = len(self.text) == len(reader.text)
        if reader.ends and is_whole:
            evidence += reader.ends.gain(order, words.padding)
        has_cribs = True
        if reader.cribs:
            evidence += crib_gain(reader.model, reader.cribs, text)
            whole = (text if is_whole else reader.text[self.order(way, key)]).tobytes()
            has_cribs = all(crib.tobytes() in whole for crib in reader.cribs)
        return ScoredKey(self, way, key, text, words.padding, gain, evidence, has_cribs)

    def order(self, way: Way, key: Key) -> Indices:
        """Where each character of the whole message, read the right way round, is in the text."""
        cells = message_cells(
            self.card.grille(key),
            way.turn,
            read_through=self.read_through,
            centre=self.centre,
            columns=way.columns,
        )
        order = np.add.outer(np.arange(0, len(self.reader.text), self.card.area), cells).ravel()
        return order[::-1] if way.backwards else order

    @cached_property
    def gain_as_it_stands(self) -> float:
        """What the rows of the sheets themselves gain as words, forwards or backwards."""
        text = self.text[sheets_by_rows(len(self.text), self.shape, self.ways[0]).ravel()]
        cost = min(words_of(self.reader.model, order).cost for order in (text, text[::-1].copy()))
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
        order = self.searched_order(self.ways[0], np.zeros(self.orbits, np.uint8))
        return shuffled_cost(self.reader.rivals, self.reader.text[order])


def _prior_cost(way: Way) -> float:
    backwards = _BACKWARDS_ON_PAPER_COST if way.turn == "paper" else _BACKWARDS_COST
    return _TURN_COSTS.get(way.turn, 0.0) + backwards * way.backwards + _COLUMNS_COST * way.columns
