"""A language's words from wordfreq."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.cracking.models.alphabet import GAP, OTHER, SYMBOLS, Symbols, fold
from gridwright.grille.languages import script_of, written_in

LONGEST_WORD = 24
BLANK = SYMBOLS
"""Fills the rest of a word's row."""

_RAREST = 680  # wordfreq's centibels: a word in six million.
_LIGATURES = {"œ": "oe", "æ": "ae"}
_UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue"}


class Vocabulary(NamedTuple):
    """One row of symbols for each word, and its share of all words."""

    words: Symbols
    shares: NDArray[np.float64]


def vocabulary(language: str, spaced: bool) -> Vocabulary:
    """The words of a language. Their apostrophes stay, as gaps, only in `spaced` text."""
    import wordfreq

    bands = wordfreq.read_cBpack(wordfreq.available_languages()[language])[:_RAREST]
    listed = "\n".join(word for band in bands for word in band)
    other_script = "CYRILLIC" if written_in(language) == "LATIN" else "LATIN"
    foreign = (char for char in set(listed) if char.isalpha() and script_of(char) == other_script)
    listed = _respelt(listed, _LIGATURES | dict.fromkeys(foreign, "0"))
    words = word_rows(listed.split("\n"))
    shares = np.repeat(10 ** (np.arange(len(bands)) / -100), [len(band) for band in bands])
    if language == "de":  # Ä is written both as A and as AE.
        words = np.concatenate([words, word_rows(_respelt(listed, _UMLAUTS).split("\n"))])
        shares = np.tile(shares, 2)
    native = ~(words == OTHER).any(axis=1) & (words[:, 0] < GAP) & (words[:, -1] == BLANK)
    words, shares = words[native], shares[native]
    if not spaced:
        words[words == GAP] = BLANK
        words = np.take_along_axis(words, np.argsort(words == BLANK, axis=1, stable=True), axis=1)
    return Vocabulary(words, shares / shares.sum())


def _respelt(text: str, spellings: dict[str, str]) -> str:
    """As `str.translate`, which is many times slower on a long text that is not ASCII."""
    for letter, spelling in spellings.items():
        text = text.replace(letter, spelling)
    return text


def word_list(known: Vocabulary) -> Symbols:
    """Each word once, however common, with a gap after it."""
    rows = known.words.copy()
    rows[:, -1] = GAP
    text: Symbols = rows[rows != BLANK]
    return text


def word_rows(words: list[str]) -> Symbols:
    """A row for each word. One that is too long fills its row."""
    width = LONGEST_WORD + 1
    clipped = [word[:width] for word in words]
    lengths = np.array([len(word) for word in clipped])
    rows = np.full((len(words), width), BLANK, np.uint8)
    rows[np.arange(width) < lengths[:, None]] = fold("".join(clipped))
    return rows
