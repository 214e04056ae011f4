"""How much likelier a text is as language than as its own letters shuffled, in bits.

Shuffled letters reach a gain of g bits under some one of K keys with a chance of at most about
K / 2^g. So a gain beyond the key's own bits is evidence, and no shuffled control need be cracked.
"""

from collections.abc import Sequence
from math import lgamma, log

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.cracking.models.alphabet import LETTERS, SYMBOLS, Symbols, symbol
from gridwright.grille.cracking.models.model import Model
from gridwright.grille.cracking.models.ngrams import gains
from gridwright.grille.cracking.models.words import Costs, Split, split

# Of the Dirichlet priors: a mix of symbols is believed as if it had been seen in so many.
_CONCENTRATIONS = np.array([1.0, 30, 300, 30_000])
_EVEN_MIX = np.full(LETTERS, 1 / LETTERS)
# The shares of letters, gaps and other symbols: with no gaps, with stops, and with spaces.
_KIND_MIXES = np.array([[1 - gaps, gaps, 1e-4] for gaps in (1e-4, 0.01, 0.19)])

FILLER_SHARES = np.linspace(0, 1, 21)
_STRAY_SHARE, _FAR_LIKELIER = 0.1, 3.0
"""Names give prose itself this share of random-looking letters; and the bits that prove more."""


def words_of(model: Model, text: Symbols) -> Split:
    """The likeliest words of a text, and with them the bits that it costs as language."""
    return split(model.lexicon, text, letter_costs(model, text), model.spaced)


def letter_costs(model: Model, text: Symbols) -> Costs:
    """The bits that each symbol costs after those before it."""
    costs: Costs = model.unigram_costs[text] - gains(model.automaton, text[None, :])[0]
    return costs


def shuffled_cost(models: Sequence[Model], text: Symbols) -> float:
    """The bits that a text costs if its order means nothing, whatever its mix of letters."""
    return cost_of_counts(models, np.bincount(text, minlength=SYMBOLS))


def cost_of_counts(models: Sequence[Model], counts: NDArray[np.int64]) -> float:
    """The same for a text with so many of each symbol: which cells hold letters, then which."""
    letters = counts[:LETTERS]
    mixes = np.array([2 ** -model.unigram_costs[:LETTERS] for model in models] + [_EVEN_MIX])
    kinds = np.array([letters.sum(), *counts[LETTERS:]])
    return _dirichlet_cost(kinds, _KIND_MIXES) + _dirichlet_cost(letters, mixes)


def mixture_gains(model: Model, text: Symbols) -> Costs:
    """For each of `FILLER_SHARES`: how much likelier the letters are if so many are random ones.

    X is left out, as it may be padding.
    """
    kept = np.arange(LETTERS) != symbol("x")
    counts = np.bincount(text, minlength=SYMBOLS)[:LETTERS][kept]
    usual = 2 ** -model.unigram_costs[:LETTERS][kept]
    ratios = usual.mean() / usual
    result: Costs = np.log2(1 + np.outer(FILLER_SHARES, ratios - 1)) @ counts
    return result


def has_random_letters(model: Model, text: Symbols) -> bool:
    """Whether a good part of a text is far likelier as random letters than as the language's."""
    gained = mixture_gains(model, text)
    return bool(gained.max() - gained[FILLER_SHARES <= _STRAY_SHARE].max() > _FAR_LIKELIER)


def _dirichlet_cost(counts: NDArray[np.int64], mixes: NDArray[np.float64]) -> float:
    """The Dirichlet-multinomial cost of symbols with these counts, under the best of the priors."""
    priors = _CONCENTRATIONS[:, None, None] * mixes / mixes.sum(axis=1, keepdims=True)
    each = (_lgamma(priors + counts) - _lgamma(priors)).sum(axis=2)
    whole = _lgamma(_CONCENTRATIONS + counts.sum()) - _lgamma(_CONCENTRATIONS)
    return float((whole[:, None] - each).min() / log(2))


def _lgamma(values: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.fromiter(map(lgamma, values.ravel().tolist()), float).reshape(values.shape)
