"""When a find is called convincing."""

from gridwright.grille.cracking.evidence import shuffled_cost, words_of
from gridwright.grille.cracking.theory import Find

_LEAST_EVIDENCE = 7.0
"""Bits. Over 100 to 1 by the bound in `evidence`, and shuffled squares stay far below the bound."""

_LEAST_GAIN_A_LETTER = 0.6
"""Bits. Prose gains 0.7 to 1.8; a key that is only partly right, or fits by luck, gains less."""


def is_convincing(find: Find) -> bool:
    """Whether luck cannot explain a find, and it reads as language up to its padding."""
    if find.evidence < _LEAST_EVIDENCE:
        return False
    length = words_of(find.theory.reader.model, find.text).padding
    return find.gain >= _LEAST_GAIN_A_LETTER * length and not reads_as_it_stands(find)


def is_promising(find: Find) -> bool:
    """Whether a find gains enough that part of its key may be right."""
    return find.gain >= _LEAST_GAIN_A_LETTER / 2 * len(find.text)


def reads_as_it_stands(find: Find) -> bool:
    """Whether the ciphertext is itself better language than the find. Any key finds words in it."""
    reader, text = find.theory.reader, find.theory.text
    cost = min(words_of(reader.model, order).cost for order in (text, text[::-1].copy()))
    return shuffled_cost(reader.rivals, text) - cost >= max(find.gain, _LEAST_EVIDENCE)
