"""A letter model of a language as an automaton, so that scoring a letter is one look-up.

A state is the longest run of recent symbols that was common in the sample: up to six in
familiar words, two or three in gibberish. That predicts better than a table of all 5-grams
and is smaller. `automaton[state, symbol]` is a move:

    bits 31..12  the next state
    bits 11..0   the gain, signed: log2(P(symbol | state) / P(symbol)), in 1/16 bit

State 0 is the empty context. A text's gains add up to how much likelier it is as language than as
independent letters.
"""

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.cracking.models.alphabet import SYMBOLS, Symbols
from gridwright.jit import inline, kernel

Automaton = NDArray[np.int32]

BIT = 16
"""One bit, in the units of a gain."""

_GAIN_BITS = 12
_GAIN_MASK = (1 << _GAIN_BITS) - 1
_GAIN_SIGN = 1 << (_GAIN_BITS - 1)

LONGEST_CONTEXT = 6
# Real text has names and forms that no word list holds, so each state is interpolated with the next
# shorter one: by a fixed share, and by a count for each symbol seen after it (Witten-Bell).
_BACKOFF_SHARE, _BACKOFF_PER_SYMBOL = 0.3, 8


@inline
def state_of(move: int) -> int:
    return move >> _GAIN_BITS


@inline
def gain_of(move: int) -> int:
    return ((move & _GAIN_MASK) ^ _GAIN_SIGN) - _GAIN_SIGN


def train(text: Symbols, common: int) -> Automaton:
    """The automaton whose states are the contexts seen `common` times."""
    contexts = np.zeros(len(text), np.int32)
    counts = _symbol_counts(text).astype(np.int32)[None, :]
    unigram = 2 ** -unigram_costs(text)
    chances, targets = unigram[None, :], np.zeros((1, SYMBOLS), np.int32)
    levels = []
    first = 0  # The number of this level's first state.
    for length in range(LONGEST_CONTEXT + 1):
        # Until here `targets` holds the moves of each state's next shorter context. The end of a
        # common context is common too, so those that are replaced lead to states of this level.
        parents, symbols = np.nonzero((counts >= common) & (length < LONGEST_CONTEXT))
        shorter = targets[parents, symbols] - first
        children = np.full(counts.shape, -1, np.int32)
        children[parents, symbols] = np.arange(len(parents))
        first += len(counts)
        targets[parents, symbols] = first + np.arange(len(parents))
        levels.append(pack(targets, np.rint(BIT * np.log2(chances / unigram))))
        if not len(parents):
            break
        counts = np.zeros((len(parents), SYMBOLS), np.int32)
        _count_longer_contexts(text, contexts, children, counts)
        chances, targets = _smoothed(counts, chances[shorter]), targets[shorter]
    return np.concatenate(levels)


def gains(automaton: Automaton, texts: Symbols) -> NDArray[np.float64]:
    """The gain of each symbol, in bits, in each row of `texts`."""
    result = np.empty(texts.shape, np.int32)
    _fill_gains(automaton, texts, result)
    return result / BIT


def unigram_costs(text: Symbols) -> NDArray[np.float64]:
    """Each symbol's cost in bits, by its share of a sample; never infinite."""
    counts = _symbol_counts(text) + len(text) * 1e-4
    costs: NDArray[np.float64] = np.log2(counts.sum() / counts)
    return costs


def _symbol_counts(text: Symbols) -> NDArray[np.intp]:
    """In parts, because `bincount` first copies its input to eight times the size."""
    parts = [np.bincount(part, minlength=SYMBOLS) for part in np.array_split(text, 100)]
    counts: NDArray[np.intp] = np.sum(parts, axis=0)
    return counts


def _smoothed(counts: NDArray[np.int32], shorter: NDArray[np.float64]) -> NDArray[np.float64]:
    seen = counts.sum(axis=1, keepdims=True)
    backoff = _BACKOFF_SHARE * seen + _BACKOFF_PER_SYMBOL * (counts > 0).sum(axis=1, keepdims=True)
    chances: NDArray[np.float64] = (counts + backoff * shorter) / (seen + backoff)
    return chances


def pack(targets: NDArray[np.integer], gains: NDArray[np.number]) -> Automaton:
    """The moves with these next states and gains."""
    return (targets.astype(np.int32) << _GAIN_BITS) | (gains.astype(np.int32) & _GAIN_MASK)


def unpack(moves: Automaton) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The next states and the gains of moves."""
    return moves >> _GAIN_BITS, ((moves & _GAIN_MASK) ^ _GAIN_SIGN) - _GAIN_SIGN


@kernel
def _count_longer_contexts(
    text: Symbols,
    contexts: NDArray[np.int32],
    children: NDArray[np.int32],
    counts: NDArray[np.int32],
) -> None:
    """Lengthen the context before each symbol, and count the symbol in it. -1 marks a rare one."""
    longer = -1
    for at in range(len(text)):
        context, symbol = contexts[at], text[at]
        contexts[at] = longer
        if longer >= 0:
            counts[longer, symbol] += 1
        longer = children[context, symbol] if context >= 0 else -1


@kernel
def _fill_gains(automaton: Automaton, texts: Symbols, result: NDArray[np.int32]) -> None:
    for row in range(len(texts)):
        state = 0
        for at in range(texts.shape[1]):
            move = automaton[state, texts[row, at]]
            state, result[row, at] = state_of(move), gain_of(move)
