"""Which kinds of word follow which: a class bigram model (Brown and others, 1992).

Word frequencies alone tie when the quarters of a message, cut between words, are put in another
order. A language's table in `classes/` has two lines for each class: its members, then what each
class gains by following it, in tenths of a bit. tools/word_classes.py makes the tables.

A member is a word, or stands for words that are not listed: `?` and `??` for those of one and two
letters, and `-ing` for longer ones with that ending and no longer listed one.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.grille.cracking.models.alphabet import GAP, SYMBOLS, Symbols, fold
from gridwright.grille.cracking.models.vocabulary import BLANK, word_rows

TABLES = Path(__file__).with_name("classes")
LONGEST_ENDING = 3

_ONE_CLASS = "-\n0"


class WordClasses(NamedTuple):
    listed: dict[bytes, int]
    """By a word's row of symbols."""
    by_ending: NDArray[np.uint8]
    """By a word's last three symbols. Gaps stand before a shorter word."""
    gains: NDArray[np.float64]
    """In bits, by a word's class and the next one's. A last row of zeros is for the first word."""

    def of(self, words: Symbols) -> NDArray[np.uint8]:
        """The class of each row."""
        ends = (words == BLANK).argmax(axis=1)[:, None] + np.arange(LONGEST_ENDING)
        led = np.pad(words, ((0, 0), (LONGEST_ENDING, 0)), constant_values=GAP)
        guesses = self.by_ending[*np.take_along_axis(led, ends, axis=1).T].tolist()
        return np.fromiter(map(self.listed.get, map(bytes, words), guesses), np.uint8)


def word_classes(language: str) -> WordClasses:
    """A language that has no table has all its words in one class."""
    path = TABLES / f"{language}.txt"
    return parse_classes(path.read_text(encoding="utf-8") if path.exists() else _ONE_CLASS)


def parse_classes(table: str) -> WordClasses:
    lines = table.splitlines()
    members = {name: kind for kind, line in enumerate(lines[::2]) for name in line.split()}
    by_ending = np.zeros((SYMBOLS,) * LONGEST_ENDING, np.uint8)
    for name in sorted((name for name in members if name.startswith("-")), key=len):
        by_ending[..., *fold(name[1:])] = members[name]
    for name, gaps in ("??", [GAP]), ("?", [GAP, GAP]):
        by_ending[*gaps] = members.get(name, members["-"])
    words = list(filter(str.isalpha, members))
    listed = {bytes(row): members[word] for word, row in zip(words, word_rows(words), strict=True)}
    gains = np.array([line.split() for line in lines[1::2]], np.float64) / 10
    return WordClasses(listed, by_ending, np.pad(gains, ((0, 1), (0, 0))))
