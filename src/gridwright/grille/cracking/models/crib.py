"""Words known to be in the message: a model that expects them, and what finding them proves."""

from collections import Counter
from collections.abc import Sequence
from math import log2

import numpy as np
from numpy.typing import NDArray

from gridwright.errors import BadInput
from gridwright.grille.cracking.models.alphabet import GAP, SYMBOLS, Symbols, fold, symbol
from gridwright.grille.cracking.models.evidence import letter_costs
from gridwright.grille.cracking.models.model import Model
from gridwright.grille.cracking.models.ngrams import BIT, Automaton, pack, unpack
from gridwright.text import quote, tidy

LONGEST_CRIB, MOST_CRIBS = 200, 10

# What each of the crib's letters costs at most, in bits, once those before it have been read.
_FIRST_COSTS, _LATER_COST = (np.inf, 4.0, 2.0), 0.5
_WHOLE_CRIB_GAIN = 8.0


def checked_cribs(crib: str | Sequence[str] | None) -> list[str]:
    """No crib, one, or several, as a list."""
    cribs = [] if crib is None else list(crib) if isinstance(crib, list | tuple) else [crib]
    if len(cribs) > MOST_CRIBS:
        raise BadInput(f"there are {len(cribs)} cribs, expected at most {MOST_CRIBS}")
    texts = [it for it in cribs if isinstance(it, str) and len(it) <= LONGEST_CRIB]
    if len(texts) < len(cribs):
        raise BadInput(f"expected the crib as a text of at most {LONGEST_CRIB} characters")
    return list(dict.fromkeys(texts))


def crib_symbols(crib: str, text: Symbols, spaced: bool) -> Symbols:
    """The crib as it would stand in the message: without the gaps that the ciphertext lacks."""
    written = (" " if spaced else "").join(tidy(crib).split())
    if GAP not in text:
        written = "".join(char for char in written if symbol(char) != GAP)
    if not any(map(str.isalnum, written)):
        raise BadInput(f"the crib is {quote(crib)}, expected a word of the message")
    spare = Counter(text.tolist())
    for char in written:
        spare[symbol(char)] -= 1
        if spare[symbol(char)] < 0:
            raise BadInput(f"the crib {quote(crib)} has more of {char!r} than the ciphertext has")
    return fold(written)


def crib_gain(model: Model, cribs: Sequence[Symbols], text: Symbols) -> float:
    """What the cribs in a text prove, in bits: their letters' cost, less that of their places.

    A letter counts once, however many cribs it is in.
    """
    uncounted, total = np.ones(len(text), np.bool_), 0.0
    for crib in sorted(cribs, key=len, reverse=True):
        if (start := text.tobytes().find(crib.tobytes())) >= 0:
            new = uncounted[start : start + len(crib)]
            total += max(0.0, float(letter_costs(model, crib)[new].sum()) - log2(len(text)))
            new[:] = False
    return total


def expecting(model: Model, cribs: Sequence[Symbols]) -> Automaton:
    """The model's automaton, with higher gains along each crib."""
    automaton = model.automaton
    for crib in cribs:
        automaton = _extended(automaton, model.unigram_costs, crib)
    return automaton


def _extended(automaton: Automaton, unigram_costs: NDArray[np.float64], crib: Symbols) -> Automaton:
    """The product of an automaton and a crib's matcher.

    A new state pairs an old one with the number of the crib's symbols just read. Layer n holds
    the old states that can follow n of them, so the layers shrink quickly to one state each.
    """
    targets, gains = unpack(automaton)
    layers = [np.arange(len(targets))]
    for expected in crib:
        layers.append(np.unique(targets[layers[-1], expected]))
    firsts = np.cumsum([0, *map(len, layers)])
    matched_next = _matcher(crib)
    moves = []
    for matched, states in enumerate(layers):
        new_targets, new_gains = targets[states], gains[states]
        for read in np.flatnonzero(matched_next[matched]):
            layer = matched_next[matched, read]
            places = np.searchsorted(layers[layer], new_targets[:, read])
            new_targets[:, read] = firsts[layer] + places
        if matched < len(crib):
            read = crib[matched]
            cost = _FIRST_COSTS[matched] if matched < len(_FIRST_COSTS) else _LATER_COST
            least = BIT * (unigram_costs[read] - cost)
            bonus = BIT * _WHOLE_CRIB_GAIN * (matched == len(crib) - 1)
            new_gains[:, read] = np.maximum(new_gains[:, read], least) + bonus
        moves.append(pack(new_targets, new_gains))
    return np.concatenate(moves)


def _matcher(crib: Symbols) -> NDArray[np.int64]:
    """Knuth, Morris and Pratt's table: by symbols matched and next symbol, those matched then."""
    table = np.zeros((len(crib) + 1, SYMBOLS), np.int64)
    fallback = 0
    for matched, expected in enumerate(crib):
        table[matched] = table[fallback]
        fallback = table[fallback, expected]
        table[matched, expected] = matched + 1
    table[-1] = table[fallback]
    return table
