"""Splitting a text into words, which both ranks candidates and puts their spaces back.

Letter n-grams cannot tell where a message starts, but words can: a message starts with a whole
word, and ends with a word, the start of one, or padding. Costs are in bits: -log2 of a chance.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.cracking.models.alphabet import GAP, LETTERS, SYMBOLS, Symbols, symbol
from gridwright.grille.cracking.models.ngrams import (
    BIT,
    Automaton,
    gain_of,
    state_of,
    train,
    unigram_costs,
)
from gridwright.grille.cracking.models.vocabulary import BLANK, LONGEST_WORD, Vocabulary, word_list
from gridwright.grille.cracking.models.word_classes import WordClasses
from gridwright.jit import inline, kernel

Costs = NDArray[np.float64]

_NEVER = 1e9
_NEGLIGIBLE = 12.0  # A reading that costs so much more adds nothing to another.
_HOPELESS = 24.0  # An unknown word that falls so far behind is given up.
_COMMON_SPELLING = 12
UNKNOWN_WORD = 4.0  # On top of its spelling.
_MISSING_SPACE = 6.0  # Between two words, in a text that has spaces.
CUT_WORD = 0.3
_PADDING_WITH_X, _PADDING_WITH_ANOTHER, _PADDING_AT_RANDOM = 4.0, 10.0, 7.0
_RANDOM_LETTER = float(np.log2(LETTERS))
_X = symbol("x")


class Lexicon(NamedTuple):
    """A trie of words. Node 0 is its root, and a node's children are numbered in a run."""

    first_child: NDArray[np.int32]
    last_symbol: Symbols
    word_cost: NDArray[np.float32]
    prefix_cost: NDArray[np.float32]
    """Of all the longer words with this prefix, together."""
    word_class: NDArray[np.uint8]
    ending_class: NDArray[np.uint8]
    order_gains: Costs
    """This and `ending_class` are `WordClasses.gains` and `by_ending`."""
    spelling: Automaton
    """How the language's words look, to cost those that are not in the trie."""
    unigram_costs: Costs
    """The costs that the gains of `spelling` are relative to."""


class _Prefixes(NamedTuple):
    """By length: what the prefix costs, in all its readings, and its likeliest last word."""

    costs: Costs
    least: Costs
    """What it costs in the readings that end with that word."""
    start: NDArray[np.int32]
    word_class: NDArray[np.uint8]


class _Begun(NamedTuple):
    """The words that the next letter may continue."""

    start: NDArray[np.int64]
    node: NDArray[np.int64]
    """-1 for one that has left the trie."""
    state: NDArray[np.int64]
    """Of the spelling automaton."""
    before: Costs
    spelt: Costs
    """What the text before it costs, and what it costs so far as an unknown word."""


class Split(NamedTuple):
    cost: float
    starts: list[int]
    """Where each word, each character that is not a letter, and the padding start."""
    padding: int
    """Where the padding starts; the text's length if it has none."""


def build_lexicon(known: Vocabulary, classes: WordClasses) -> Lexicon:
    """The trie of a vocabulary, built one depth at a time."""
    words, shares = known
    nodes, kinds = np.zeros(len(words), np.int64), classes.of(words)
    # A node is its edge, `parent * SYMBOLS + symbol`. The root's comes before all others.
    edges = [np.array([-1])]
    whole: list[NDArray[np.number]] = [np.zeros(1)]
    begun: list[NDArray[np.number]] = [np.ones(1)]
    word_class = [np.zeros(1, np.uint8)]
    for depth in range(LONGEST_WORD):
        level, nodes = np.unique(nodes * SYMBOLS + words[:, depth], return_inverse=True)
        ends = words[:, depth + 1] == BLANK
        whole.append(np.bincount(nodes, shares * ends, len(level)))
        begun.append(np.bincount(nodes, shares * ~ends, len(level)))
        word_class.append(np.zeros(len(level), np.uint8))
        word_class[-1][nodes[ends]] = kinds[ends]
        words, shares, kinds = words[~ends], shares[~ends], kinds[~ends]
        nodes = nodes[~ends] + sum(map(len, edges))
        edges.append(level)
    parents, symbols = np.divmod(np.concatenate(edges), SYMBOLS)
    first_child = np.searchsorted(parents, np.arange(len(parents) + 1))
    with np.errstate(divide="ignore"):
        costs = [-np.log2(np.concatenate(part), dtype=np.float32) for part in (whole, begun)]
    listed = word_list(known)
    trie = first_child.astype(np.int32), symbols.astype(np.uint8), costs[0], costs[1]
    order = np.concatenate(word_class), classes.by_ending, classes.gains
    return Lexicon(*trie, *order, train(listed, _COMMON_SPELLING), unigram_costs(listed))


def split(lexicon: Lexicon, text: Symbols, letter_costs: Costs, spaced: bool) -> Split:
    """A text's cost as words, summed over its splits by the forward algorithm, and the best split.

    A word is taken to follow the likeliest of those that end before it. A symbol that is not a
    letter costs its `letter_costs`. Takes O(length × longest word); tested against a recursion.
    """
    places = len(text) + 1
    costs, previous = np.full(places, _NEVER), np.zeros(places, np.int32)
    costs[0] = 0
    # A message written backwards has its padding in front.
    if (head := int(np.argmax(text != _X))) > 1:
        costs[head] = _PADDING_WITH_ANOTHER
    no_word = np.full(places, len(lexicon.order_gains) - 1, np.uint8)
    prefixes = _Prefixes(costs, costs.copy(), previous, no_word)
    begun = _Begun(*np.empty((3, LONGEST_WORD), np.int64), *np.empty((2, LONGEST_WORD)))
    _read_prefixes(lexicon, text, letter_costs, _MISSING_SPACE * spaced, prefixes, begun)
    tails = _padding_costs(text)
    padding = int(np.argmin(costs + tails))
    starts = [padding]
    while starts[-1]:
        starts.append(int(previous[starts[-1]]))
    starts = [start for start in reversed(starts) if start < len(text)]
    return Split(float(costs[padding] + tails[padding]), starts, padding)


def _padding_costs(text: Symbols) -> Costs:
    """For each place, the cost of all from there on as padding: one character, or nulls."""
    costs = _PADDING_AT_RANDOM + _RANDOM_LETTER * np.arange(len(text), -1, -1)
    others = np.flatnonzero(text != text[-1])
    run = others[-1] + 1 if len(others) else 0
    costs[run:] = _PADDING_WITH_X if text[-1] in (_X, GAP) else _PADDING_WITH_ANOTHER
    costs[-1] = 0
    return costs


@kernel
def _read_prefixes(
    lexicon: Lexicon,
    text: Symbols,
    letter_costs: Costs,
    missing_space: float,
    prefixes: _Prefixes,
    begun: _Begun,
) -> None:
    count, third, second, last = 0, GAP, GAP, GAP
    for at in range(len(text)):
        third, second, last = second, last, int(np.int64(text[at]))
        if last >= LETTERS:
            cost = prefixes.costs[at] + letter_costs[at]
            _offer(prefixes, at, at + 1, cost, prefixes.word_class[at])
            count = 0
            continue
        before = prefixes.costs[at] + (missing_space if second < LETTERS else 0.0)
        _keep(begun, count, at, 0, state_of(lexicon.spelling[0, GAP]), before, UNKNOWN_WORD)
        words, count = count + 1, 0
        for word in range(words):
            start, node, before = begun.start[word], begun.node[word], begun.before[word]
            if node < 0 and before + begun.spelt[word] > prefixes.costs[at] + _HOPELESS:
                continue
            state, spelt = _spell(lexicon, begun.state[word], last)
            spelt += begun.spelt[word]
            node = _child(lexicon, node, last) if node >= 0 else -1
            if node >= 0 and lexicon.word_cost[node] < _NEVER:
                cost, kind = lexicon.word_cost[node], lexicon.word_class[node]
            else:
                cost = spelt + _spell(lexicon, state, GAP)[1]
                ending = third if start < at - 1 else GAP, second if start < at else GAP, last
                kind = lexicon.ending_class[ending]
            cost -= lexicon.order_gains[prefixes.word_class[start], kind]
            _offer(prefixes, start, at + 1, before + cost, kind)
            if at + 1 == len(text):
                cut = min(spelt, lexicon.prefix_cost[node]) if node >= 0 else spelt
                _offer(prefixes, start, at + 1, before + cut + CUT_WORD, kind)
            if at + 1 - start < LONGEST_WORD:
                _keep(begun, count, start, node, state, before, spelt)
                count += 1


@inline
def _keep(
    begun: _Begun, word: int, start: int, node: int, state: int, before: float, spelt: float
) -> None:
    begun.start[word], begun.node[word], begun.state[word] = start, node, state
    begun.before[word], begun.spelt[word] = before, spelt


@inline
def _spell(lexicon: Lexicon, state: int, last: int) -> tuple[int, float]:
    """The next state and the cost of one more symbol in an unknown word."""
    move = lexicon.spelling[state, last]
    return state_of(move), lexicon.unigram_costs[last] - gain_of(move) / BIT


@inline
def _offer(prefixes: _Prefixes, start: int, end: int, cost: float, word_class: int) -> None:
    """Add the readings that end with one word."""
    if cost < prefixes.least[end]:
        prefixes.least[end], prefixes.start[end], prefixes.word_class[end] = cost, start, word_class
    apart = abs(cost - prefixes.costs[end])
    prefixes.costs[end] = min(cost, prefixes.costs[end])
    if apart < _NEGLIGIBLE:
        prefixes.costs[end] -= math.log(1 + math.exp(-apart * math.log(2))) / math.log(2)


@inline
def _child(lexicon: Lexicon, node: int, last: int) -> int:
    for child in range(lexicon.first_child[node], lexicon.first_child[node + 1]):
        if lexicon.last_symbol[child] == last:
            return child
    return -1
