"""A long text drawn from a language's words, to count n-grams in."""

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.cracking.models.alphabet import GAP, Symbols
from gridwright.grille.cracking.models.vocabulary import BLANK, Vocabulary, word_rows
from gridwright.grille.cracking.models.word_classes import WordClasses

_SAMPLE_WORDS = 2_000_000
_CHAIN_LENGTH, _BALANCING_ROUNDS = 500, 30
# What wordfreq's lists lack: numbers, and the runs that pad a message.
_EXTRAS = {"0": 1e-3, "00": 1e-3, "0000": 1e-3, "x": 5e-4, "x" * 12: 3e-5, " " * 12: 3e-5}
# The chances of no, one and two gaps after a word. Text without spaces may still have stops.
_GAPS = {False: (0.97, 0.027, 0.003), True: (0.01, 0.87, 0.12)}


def sample(known: Vocabulary, classes: WordClasses, spaced: bool) -> Symbols:
    """The same two million words on every call: each as often as its share, in a likely order."""
    random = np.random.default_rng(0)
    words = np.concatenate([known.words, word_rows(list(_EXTRAS))])
    shares = np.concatenate([known.shares, list(_EXTRAS.values())])
    counts = np.diff((np.cumsum(shares) * _SAMPLE_WORDS).astype(np.int64), prepend=0)
    drawn = random.permutation(np.repeat(np.arange(len(words)), counts))
    drawn = drawn[likely_order(classes.of(words)[drawn], classes.gains[:-1], random)]
    padded = np.pad(words, ((0, 0), (0, 2)), constant_values=BLANK)
    parts = np.array_split(drawn, 100)  # Each fits in the processor's cache.
    return np.concatenate([_joined(padded.take(part, axis=0), spaced, random) for part in parts])


def _joined(rows: Symbols, spaced: bool, random: np.random.Generator) -> Symbols:
    """The words of `rows` in a line. Their last two columns are blank, to take the gaps."""
    gaps = random.choice(3, len(rows), p=_GAPS[spaced])
    rows[gaps > 0, -1] = GAP
    rows[gaps > 1, -2] = GAP
    text: Symbols = rows[rows != BLANK]
    return text


def likely_order(
    kinds: NDArray[np.uint8], gains: NDArray[np.float64], random: np.random.Generator
) -> NDArray[np.intp]:
    """A permutation of shuffled words, in which their classes follow each other as `gains` say.

    Markov chains, run side by side, choose a class for each place, and the words are dealt to them.
    """
    shares = (np.bincount(kinds, minlength=len(gains)) + 1) / len(kinds)
    pairs = 2**gains * np.outer(shares, shares)
    for _ in range(_BALANCING_ROUNDS):  # Sinkhorn's scaling: each class must keep its share.
        pairs *= shares / pairs.sum(axis=0)
        pairs *= (shares / pairs.sum(axis=1))[:, None]
    bounds = np.cumsum(pairs / shares[:, None], axis=1)[:, :-1]
    steps = [kinds[::_CHAIN_LENGTH]]
    while len(steps) < _CHAIN_LENGTH:
        dice = random.random((len(steps[-1]), 1))
        steps.append((bounds[steps[-1]] < dice).sum(axis=1, dtype=np.uint8))
    wanted = np.stack(steps, axis=1).ravel()[: len(kinds)]
    order = np.empty(len(kinds), np.intp)
    order[np.argsort(wanted, kind="stable")] = np.argsort(kinds, kind="stable")
    return order
