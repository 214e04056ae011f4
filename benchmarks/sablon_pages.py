"""Seeded pages on which a grille is hard to recover, with messages that fit or may not."""

import random
from collections.abc import Callable
from string import ascii_uppercase

from gridwright.grille.cipher import decipher
from gridwright.grille.conventions import Turn
from gridwright.grille.key import Grille, orbit, orbits

Family = Callable[[int, random.Random], list[str]]


def letters(*weights: int) -> Family:
    alphabet = ascii_uppercase[: len(weights)]
    return lambda size, source: [
        "".join(source.choices(alphabet, weights, k=size)) for _ in range(size)
    ]


def pattern(shade: Callable[[int, int, int], int]) -> Family:
    return lambda size, _: [
        "".join("AB"[shade(row, col, size) % 2] for col in range(size)) for row in range(size)
    ]


def symmetric(twins: Callable[[int, int, int], list[tuple[int, int]]]) -> Family:
    """Two letters at random, the same in a cell and its twins."""

    def page(size: int, source: random.Random) -> list[str]:
        rows = letters(1, 1)(size, source)
        firsts = [
            [min([(row, col), *twins(row, col, size)]) for col in range(size)]
            for row in range(size)
        ]
        return ["".join(rows[row][col] for row, col in line) for line in firsts]

    return page


RANDOM: dict[str, Family] = {
    "two letters": letters(1, 1),
    "three letters": letters(1, 1, 1),
    "four letters": letters(1, 1, 1, 1),
    "skewed 80:20": letters(80, 20),
    "skewed 90:10": letters(90, 10),
    "skewed 95:5": letters(95, 5),
    "skewed 98:1:1": letters(98, 1, 1),
    "skewed 99:1": letters(99, 1),
}
REGULAR: dict[str, Family] = {
    "checkerboard": pattern(lambda row, col, size: row + col),
    "row stripes": pattern(lambda row, col, size: row),
    "column stripes": pattern(lambda row, col, size: col),
    "frames": pattern(lambda row, col, size: min(row, col, size - 1 - row, size - 1 - col)),
    "quarter-turn symmetry": symmetric(lambda row, col, size: list(orbit((row, col), size))),
    "half-turn symmetry": symmetric(lambda row, col, size: [(size - 1 - row, size - 1 - col)]),
    "mirror symmetry": symmetric(lambda row, col, size: [(row, size - 1 - col)]),
}
FULL_ALPHABET = letters(*[1] * 26)


def planted(rows: list[str], holes: int, source: random.Random, turn: Turn = "paper") -> str:
    """The message that a random grille with that many holes reads."""
    size = len(rows)
    grille = Grille(size, [source.choice(cells) for cells in source.sample(orbits(size), holes)])
    return decipher("".join(rows), grille, turn)


def disturbed(message: str, source: random.Random) -> str:
    """A `paper` message with some holes exchanged, sorted or altered, so that it may not fit."""
    count = len(message) // 4
    needs = [message[hole::count] for hole in range(count)]
    first, last = sorted(source.sample(range(count), 2))
    match source.randrange(4):
        case 0:
            needs[first] = source.choice(needs)
        case 1:
            needs.insert(first, needs.pop(last))
        case 2:
            needs[first:last] = source.sample(needs[first:last], last - first)
        case 3:
            run = slice(first, first + count // 5)
            needs[run] = sorted(needs[run])
    return "".join(need[quarter] for quarter in range(4) for need in needs)
