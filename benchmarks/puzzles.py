"""Seeded turning-grille puzzles over prose, and the measure of how well one was read."""

import random
import re
import unicodedata
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from benchmarks.measure import DATA
from gridwright.grille import Grille, encrypt, new
from gridwright.grille.conventions import TURNS, Turn, message_cells

PROSE = DATA / "prose"
READ_SHARE = 0.95


class Puzzle(NamedTuple):
    language: str
    grille: Grille
    turn: Turn
    message: str
    ciphertext: str


@cache
def prose(language: str) -> tuple[str, list[int]]:
    """A language's test text in the letters A to Z, and where its words start."""
    text = (PROSE / f"{language}.txt").read_text(encoding="utf-8").upper()
    text = unicodedata.normalize("NFKD", text.replace("Œ", "OE"))
    words = [re.sub("[^A-Z]", "", word) for word in text.split()]
    return "".join(words), sorted({0, *accumulate(map(len, words))})


def puzzle(language: str, size: int, number: int, series: str = "benchmark") -> Puzzle:
    """One square of prose, from the start of a word to wherever the square is full.

    Puzzles take the three conventions in turn.
    """
    source = random.Random(f"{series} {language} {size} {number}")
    letters, starts = prose(language)
    start = source.choice([start for start in starts if start + size**2 <= len(letters)])
    message = letters[start : start + size**2]
    grille, turn = new(size, seed=source.getrandbits(64)), TURNS[number % len(TURNS)]
    return Puzzle(language, grille, turn, message, encrypt(message, grille, turn=turn))


def shuffled(language: str, size: int, number: int, series: str = "benchmark") -> str:
    """The letters of one square of prose, in random order."""
    letters = list(puzzle(language, size, number, f"{series} shuffled").message)
    random.Random(f"{series} {number}").shuffle(letters)
    return "".join(letters)


def quarters_ahead(puzzle: Puzzle, grille: Grille, turn: Turn) -> int | None:
    """With which quarter of the message a key starts, or None if it does not read the square.

    It reads the square if, from that start on, it puts 95% of the cells in their true quarter.
    """
    if grille.size != puzzle.grille.size or (turn == "paper") != (puzzle.turn == "paper"):
        return None
    true, found = _quarters(puzzle.grille, puzzle.turn), _quarters(grille, turn)
    for ahead in range(4):
        right = sum((found[cell] + ahead) % 4 == quarter for cell, quarter in true.items())
        if right >= READ_SHARE * len(true):
            return ahead
    return None


def _quarters(grille: Grille, turn: Turn) -> dict[int, int]:
    return {cell: at // len(grille.holes) for at, cell in enumerate(message_cells(grille, turn))}
