"""Seeded turning-grille puzzles over prose, and the measure of how well one was read."""

import random
import re
import string
import unicodedata
from bisect import bisect_right
from functools import cache
from itertools import accumulate
from typing import Literal, NamedTuple

from benchmarks.measure import DATA
from gridwright.grille import Grille, encrypt, new
from gridwright.grille.conventions import TURNS, Turn, message_cells

PROSE = DATA / "prose"
READ_SHARE = 0.95
FLIPS = ("flip", "flip-sideways")  # Spelt out, so that `--against` runs on commits that lack them.

Filler = Literal["uniform", "prose"]


class Puzzle(NamedTuple):
    language: str
    grille: Grille
    turn: Turn
    message: str
    ciphertext: str
    columns: bool = False


@cache
def prose(language: str) -> tuple[str, list[int]]:
    """A language's test text in capitals without accents, and where its words start."""
    text = (PROSE / f"{language}.txt").read_text(encoding="utf-8").upper()
    if language == "ru":
        words = [re.sub("[^А-ЯЁ]", "", word) for word in text.split()]
    else:
        text = unicodedata.normalize("NFKD", text.replace("Œ", "OE"))
        words = [re.sub("[^A-Z]", "", word) for word in text.split()]
    return "".join(words), sorted({0, *accumulate(map(len, words))})


def puzzle(
    language: str, size: int, number: int, series: str = "benchmark", *, read_through: bool = False
) -> Puzzle:
    """One square of prose, from the start of a word to wherever the square is full.

    Puzzles take the three conventions in turn or, if read through, the two in which a grille turns.
    """
    source = random.Random(f"{series} {language} {size} {number}")
    message = _passage(language, size**2, source)
    turns = [turn for turn in TURNS if turn != "paper" or not read_through]
    grille, turn = new(size, seed=source.getrandbits(64)), turns[number % len(turns)]
    secret = encrypt(message, grille, turn=turn, read_through=read_through)
    return Puzzle(language, grille, turn, message, secret)


def flipped(
    language: str, shape: tuple[int, int], number: int, series: str = "benchmark"
) -> Puzzle:
    """One sheet of prose under a card that is flipped, in the two orders by turns."""
    source = random.Random(f"{series} flipped {language} {shape} {number}")
    message, turn = _passage(language, shape[0] * shape[1], source), FLIPS[number % 2]
    grille = new(shape, turn=turn, seed=source.getrandbits(64))
    return Puzzle(language, grille, turn, message, encrypt(message, grille, turn=turn))


def by_columns(language: str, size: int, number: int, series: str = "benchmark") -> Puzzle:
    """A `puzzle` whose square was copied off by columns."""
    square = puzzle(language, size, number, f"{series} columns")
    secret = "".join(square.ciphertext[column::size] for column in range(size))
    return square._replace(ciphertext=secret, columns=True)


def hidden(size: int, holes: int, filler: Filler, number: int, series: str = "benchmark") -> Puzzle:
    """English prose under a partial grille, on a page of filler."""
    source = random.Random(f"{series} hidden {size} {holes} {filler} {number}")
    message = _passage("en", 4 * holes, source)
    grille, turn = new(size, holes=holes, seed=source.getrandbits(64)), TURNS[number % len(TURNS)]
    page = list(filler_page(size, filler, source))
    for cell, letter in zip(message_cells(grille, turn), message, strict=True):
        page[cell] = letter
    return Puzzle("en", grille, turn, message, "".join(page))


def filler_page(size: int, filler: Filler, source: random.Random) -> str:
    """Letters that are all equally likely, or as likely as in English prose."""
    letters = string.ascii_uppercase if filler == "uniform" else prose("en")[0]
    return "".join(source.choices(letters, k=size**2))


def _passage(language: str, length: int, source: random.Random) -> str:
    letters, starts = prose(language)
    start = source.choice(starts[: bisect_right(starts, len(letters) - length)])
    return letters[start : start + length]


def shuffled(language: str, size: int, number: int, series: str = "benchmark") -> str:
    """The letters of one square of prose, in random order."""
    letters = list(puzzle(language, size, number, f"{series} shuffled").message)
    random.Random(f"{series} {number}").shuffle(letters)
    return "".join(letters)


def quarters_ahead(puzzle: Puzzle, grille: Grille, turn: Turn) -> int | None:
    """With which quarter of the message a key starts, or None if it does not read the square.

    It reads the square if, from that start on, it puts 95% of the cells in their true quarter. The
    cells are those that either key shows.
    """
    if _card(grille, turn) != _card(puzzle.grille, puzzle.turn):
        return None
    true, found = _quarters(puzzle.grille, puzzle.turn), _quarters(grille, turn)
    for ahead in range(4):
        moved = [
            quarter ^ ahead if turn in FLIPS else (quarter + ahead) % 4 for quarter in range(4)
        ]
        right = sum(moved[quarter] == true.get(cell) for cell, quarter in found.items())
        if right >= READ_SHARE * len(true | found):
            return ahead
    return None


def _card(grille: Grille, turn: Turn) -> tuple:
    """What a right key has in common with the true one."""
    return len(grille.rows), len(grille.rows[0]), turn == "paper", turn in FLIPS


def _quarters(grille: Grille, turn: Turn) -> dict[int, int]:
    return {cell: at // len(grille.holes) for at, cell in enumerate(message_cells(grille, turn))}
