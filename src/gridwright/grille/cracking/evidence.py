"""How much likelier a text is as language than as its own letters shuffled, in bits.

Shuffled letters reach a gain of g bits under some one of K keys with a chance of at most about
K / 2^g. So a gain beyond the key's own bits is evidence, and no shuffled control need be cracked.
"""

from collections.abc import Sequence
from math import lgamma, log

import numpy as np

from gridwright.grille.cracking.alphabet import LETTERS, SYMBOLS, Symbols
from gridwright.grille.cracking.models import Model
from gridwright.grille.cracking.ngrams import gains
from gridwright.grille.cracking.words import Costs, Split, split

# How firmly a language's letter frequencies are believed: as if seen in so many letters.
_FIRMNESS = (1, 30, 300, 30_000)
_EVEN_MIX = np.where(np.arange(SYMBOLS) < LETTERS, 1 / LETTERS, 1e-4)


def words_of(model: Model, text: Symbols) -> Split:
    """The likeliest words of a text, and with them the bits that it costs as language."""
    return split(model.lexicon, text, letter_costs(model, text), model.spaced)


def letter_costs(model: Model, text: Symbols) -> Costs:
    """The bits that each symbol costs after those before it."""
    costs: Costs = model.loose_costs[text] - gains(model.automaton, text[None, :])[0]
    return costs


def shuffled_cost(models: Sequence[Model], text: Symbols) -> float:
    """The bits that a text costs if its order means nothing, whatever its mix of letters."""
    counts = np.bincount(text, minlength=SYMBOLS).tolist()
    mixes = [2**-model.loose_costs for model in models] + [_EVEN_MIX]
    return min(
        _dirichlet_cost(counts, (firmness * mix).tolist())
        for mix in mixes
        for firmness in _FIRMNESS
    )


def _dirichlet_cost(counts: list[int], prior: list[float]) -> float:
    """The cost of symbols whose frequencies are learnt while they are read."""
    nats = lgamma(sum(prior) + sum(counts)) - lgamma(sum(prior))
    nats -= sum(lgamma(p + count) - lgamma(p) for p, count in zip(prior, counts, strict=True))
    return nats / log(2)
