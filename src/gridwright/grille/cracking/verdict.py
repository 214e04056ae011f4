"""When a find is convincing, as language, and when it holds throughout, as the whole message."""

from math import log2

import numpy as np

from gridwright.grille.cracking.models.ngrams import gains
from gridwright.grille.cracking.searches.crossover import agreement
from gridwright.grille.cracking.searches.hypothesis import Find

_LEAST_EVIDENCE = 7.0
"""Bits. Over 100 to 1 by the bound in `evidence`, and shuffled squares stay far below the bound."""

_LEAST_GAIN_A_LETTER = 0.6
"""Bits. Prose gains 0.7 to 1.8; a key that is only partly right, or fits by luck, gains less."""

_MOST_WRONG = 0.05
"""The share of its holes that a confirmed key may have wrong."""
_CLEAR_LEAD, _FIRM_HOLE = 10.0, 6.0
"""Bits: over every other key that was found, and over the other places of one hole."""
_CLEAR_WAY = 5.0
"""Bits, over the same key turned the other way, which exchanges two quarters."""
_WORST_STRETCH = 12.0
"""Bits. A name or a foreign word loses less; a longer text is allowed more."""


def is_convincing(find: Find) -> bool:
    """Whether luck cannot explain a find, and it reads as language up to its padding."""
    if find.evidence < _LEAST_EVIDENCE:
        return False
    return find.gain >= _LEAST_GAIN_A_LETTER * find.length and not reads_as_it_stands(find)


def is_promising(find: Find) -> bool:
    """Whether a find gains enough that part of its key may be right."""
    if not find.theory.fills_the_page:  # A few cells that spell words can be found on any page.
        return find.evidence > 0
    return find.gain >= _LEAST_GAIN_A_LETTER / 2 * len(find.text)


def reads_as_it_stands(find: Find) -> bool:
    """Whether the ciphertext is itself better language than the find. Any key finds words in it."""
    return find.theory.gain_as_it_stands >= max(find.gain, _LEAST_EVIDENCE)


def doubt(finds: list[Find]) -> str | None:
    """What speaks against the best find's being right throughout, if anything does."""
    best = finds[0]
    rivals = (find for find in finds if find.score > best.score - _CLEAR_LEAD)
    if not all(_is_nearly(best, rival) for rival in rivals):
        return "there is too little evidence, for another key reads nearly as well"
    if any(find.way != best.way and find.score > best.score - _CLEAR_WAY for find in finds):
        return "turning the other way gives its quarters in an order that reads nearly as well"
    if np.mean(best.theory.margins(best) < _FIRM_HOLE) > _MOST_WRONG:
        return "there is too little evidence for some of its holes"
    if _worst_stretch(best) > _WORST_STRETCH + 2 * log2(len(best.text)):
        return "a stretch of it does not read"
    return None


def _is_nearly(find: Find, other: Find) -> bool:
    """Whether two finds have the same key, but for a turn and very few holes."""
    same_size = find.theory.size == other.theory.size
    return same_size and agreement(find.key, other.key) >= 1 - _MOST_WRONG


def _worst_stretch(find: Find) -> float:
    """The most bits that any run of the text loses, by its n-grams."""
    gained = np.cumsum([0, *gains(find.theory.reader.guide, find.text[None, :])[0, : find.length]])
    return float((np.maximum.accumulate(gained) - gained).max())
