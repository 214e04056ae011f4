"""When a key is convincing, as language, and when it holds throughout, as the whole message."""

from math import log2

import numpy as np

from gridwright.grille.cracking.models.ngrams import gains
from gridwright.grille.cracking.searches.crossover import agreement
from gridwright.grille.cracking.searches.hypothesis import ScoredKey

_LEAST_EVIDENCE = 7.0
"""Bits: odds of over 100 to 1 against luck, by the bound in `models.evidence`."""

_LEAST_GAIN_A_LETTER = 0.6
"""Bits. Prose gains 0.7 to 1.8; a key that is only partly right, or fits by luck, gains less."""
_MOST_GAIN_WHEN_FOREIGN = 0.85
"""Bits a letter. Italian gains up to 0.8 as French; nearly all prose gains more as what it is."""

_MOST_WRONG = 0.05
"""The share of its holes that a confirmed key may have wrong."""
_CLEAR_LEAD, _FIRM_HOLE = 10.0, 6.0
"""Bits: over every other key that was found, and over the other places of one hole."""
_CLEAR_WAY = 5.0
"""Bits, over the same key turned the other way, which exchanges two quarters."""
_WORST_STRETCH = 12.0
"""Bits. A name or a foreign word loses less; a longer text is allowed more."""


def is_convincing(found: ScoredKey) -> bool:
    """Whether luck cannot explain a key, and it reads as language up to its padding."""
    if found.evidence < _LEAST_EVIDENCE:
        return False
    return found.gain >= _LEAST_GAIN_A_LETTER * found.length and not reads_as_it_stands(found)


def is_promising(found: ScoredKey) -> bool:
    """Whether a key gains enough that part of it may be right."""
    if not found.hypothesis.fills_the_page:  # On any page, some few cells spell words.
        return found.evidence > 0
    return found.gain >= _LEAST_GAIN_A_LETTER / 2 * len(found.text)


def may_be_foreign(found: ScoredKey) -> bool:
    """Whether a convincing key gains so little that it may read a kindred language."""
    return found.gain < _MOST_GAIN_WHEN_FOREIGN * found.length


def reads_as_it_stands(found: ScoredKey) -> bool:
    """Whether the ciphertext is itself better language than what the key reads in it."""
    return found.hypothesis.gain_as_it_stands >= max(found.gain, _LEAST_EVIDENCE)


def objection(keys: list[ScoredKey]) -> str | None:
    """What speaks against the best key's being right throughout, if anything does."""
    best = keys[0]
    rivals = (found for found in keys if found.merit > best.merit - _CLEAR_LEAD)
    if not all(_is_nearly(best, rival) for rival in rivals):
        return "there is too little evidence, for another key reads nearly as well"
    if any(found.way != best.way and found.merit > best.merit - _CLEAR_WAY for found in keys):
        moving = "flipping" if best.hypothesis.card.flips else "turning"
        return f"{moving} the other way gives its quarters in an order that reads nearly as well"
    if np.mean(best.hypothesis.margins(best) < _FIRM_HOLE) > _MOST_WRONG:
        return "there is too little evidence for some of its holes"
    if _worst_stretch(best) > _WORST_STRETCH + 2 * log2(len(best.text)):
        return "a stretch of it does not read"
    return None


def _is_nearly(found: ScoredKey, other: ScoredKey) -> bool:
    """Whether two keys are the same, but for a turn and very few holes."""
    card = found.hypothesis.card
    if card != other.hypothesis.card:
        return False
    return agreement(card, found.key, other.key) >= 1 - _MOST_WRONG


def _worst_stretch(found: ScoredKey) -> float:
    """The most bits that any run of the text loses, by its n-grams."""
    each = gains(found.hypothesis.reader.guide, found.text[None, :])[0, : found.length]
    gained = np.cumsum([0, *each])
    return float((np.maximum.accumulate(gained) - gained).max())
