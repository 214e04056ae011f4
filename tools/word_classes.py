"""Makes a language's table of word classes: `python -m tools.word_classes CODE TEXT...`.

The classes are found by the exchange algorithm (Kneser and Ney, 1993): each member in turn moves to
the class that makes the class bigrams likeliest. No TEXT may be prose that `crack` is measured on.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
import wordfreq

from gridwright.grille.cracking.models.alphabet import LETTERS, fold
from gridwright.grille.cracking.models.word_classes import LONGEST_ENDING, TABLES

WORDS, ENDINGS, CLASSES, PASSES = 1000, 150, 48, 6
FEWEST_SIGHTINGS = 4
SMOOTHING, PRIOR_PAIRS = 0.05, 2
"""The share of pairs that follow no rule; and the sightings that every two classes start with."""
WEIGHT = 0.8
"""Shrinks the gains, since they are counted in few authors."""


def spelt(word: str) -> str:
    """A word as the cracker sees it."""
    return "".join(chr(ord("a") + it) for it in fold(word.replace("œ", "oe")) if it < LETTERS)


def as_members(tokens: list[str], language: str) -> list[str]:
    """For each word: itself, if it is common in the text and in wordfreq, or what stands for it."""
    spellings = {token: spelt(token) for token in set(tokens)}
    words = [spellings[token] for token in tokens if spellings[token]]
    counts, shares = Counter(words), Counter()
    for token, word in sorted(spellings.items()):
        shares[word] += wordfreq.word_frequency(token, language)
    seen = [word for word in counts if counts[word] >= FEWEST_SIGHTINGS]
    listed = set(sorted(seen, key=lambda word: -counts[word] * shares[word])[:WORDS])
    others = [word for word in counts if word not in listed and len(word) >= LONGEST_ENDING]
    usual = dict(Counter(end for word in others for end in endings(word)).most_common(ENDINGS))

    def member(word: str) -> str:
        if word in listed:
            return word
        if len(word) < LONGEST_ENDING:
            return "?" * len(word)
        return next(filter(usual.get, endings(word)), "-")

    return list(map(member, words))


def endings(word: str) -> list[str]:
    """Longest first."""
    return [f"-{word[-length:]}" for length in range(LONGEST_ENDING, 0, -1)]


def likelihood(pairs: np.ndarray) -> float:
    """Of a text with these counts of class bigrams, less a constant."""
    together, alone = pairs[pairs > 0], pairs.sum(axis=1) + 1e-9
    return together @ np.log(together) - 2 * alone @ np.log(alone)


def exchange(bigrams: np.ndarray) -> np.ndarray:
    """By member and class: 1 if it is in it."""
    one = np.eye(CLASSES)
    homes = one[np.minimum(np.arange(len(bigrams)), CLASSES - 1)]
    for member in list(range(len(bigrams))) * PASSES:
        homes[member] = 0
        rest = homes.T @ bigrams @ homes
        after, before = bigrams[member] @ homes, bigrams[:, member] @ homes
        options = [
            rest + np.outer(home, after + home * bigrams[member, member]) + np.outer(before, home)
            for home in one
        ]
        homes[member] = one[np.argmax([likelihood(pairs) for pairs in options])]
    return homes


def main(language: str, *sources: str) -> None:
    written = "\n".join(Path(source).read_text(encoding="utf-8") for source in sources)
    members = as_members(wordfreq.tokenize(written.replace("’", "'"), language), language)
    names = [name for name, _ in Counter([*members, "-"]).most_common()]
    numbers = {name: number for number, name in enumerate(names)}
    text = [numbers[member] for member in members]
    bigrams = np.zeros((len(names), len(names)))
    np.add.at(bigrams, (text[:-1], text[1:]), 1)
    homes = exchange(bigrams)
    pairs = homes.T @ bigrams @ homes
    by_chance = np.outer(pairs.sum(axis=1), pairs.sum(axis=0)) / pairs.sum()
    ratios = (pairs + PRIOR_PAIRS) / (by_chance + PRIOR_PAIRS)
    gains = WEIGHT * np.log2((1 - SMOOTHING) * ratios + SMOOTHING)
    with (TABLES / f"{language}.txt").open("w", encoding="utf-8") as table:
        for inside, row in zip(homes.T, gains, strict=True):
            print(*(names[number] for number in np.flatnonzero(inside)), file=table)
            print(*np.rint(10 * row).astype(int), file=table)


if __name__ == "__main__":
    main(*sys.argv[1:])
