"""Seeded pages on which a grille is hard to recover, with messages that fit or may not."""

import math
import random
from collections.abc import Callable
from string import ascii_uppercase
from typing import NamedTuple

from gridwright.grille.cipher import decipher
from gridwright.grille.conventions import Turn
from gridwright.grille.key import Grille
from gridwright.tasks.sablon.rules import orbit

Family = Callable[[int, random.Random], list[str]]


def orbits(size: int) -> list[list[tuple[int, int]]]:
    return [orbit(row, col, size) for row in range(size // 2) for col in range((size + 1) // 2)]


def letters(*weights: int) -> Family:
    alphabet = ascii_uppercase[: len(weights)]
    return lambda size, source: [
        "".join(source.choices(alphabet, weights, k=size)) for _ in range(size)
    ]


def pattern(shade: Callable[[int, int, int], int], cycle: str = "AB") -> Family:
    return lambda size, _: [
        "".join(cycle[shade(row, col, size) % len(cycle)] for col in range(size))
        for row in range(size)
    ]


def frame(row: int, col: int, size: int) -> int:
    return min(row, col, size - 1 - row, size - 1 - col)


def from_middle(line: int, size: int) -> int:
    return abs(2 * line - size + 1) // 2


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
    "frames": pattern(frame),
    "quarter-turn symmetry": symmetric(lambda row, col, size: orbit(row, col, size)),
    "half-turn symmetry": symmetric(lambda row, col, size: [(size - 1 - row, size - 1 - col)]),
    "mirror symmetry": symmetric(lambda row, col, size: [(row, size - 1 - col)]),
}
PAGES: dict[str, Family] = REGULAR | {
    "every third diagonal": pattern(lambda row, col, size: row + col, "BAA"),
    "every fourth diagonal": pattern(lambda row, col, size: row + col, "BAAA"),
    "every fifth diagonal": pattern(lambda row, col, size: row + col, "BAAAA"),
    "wide diagonals": pattern(lambda row, col, size: row - col, "AABB"),
    "diagonals of three letters": pattern(lambda row, col, size: row + col, "ABC"),
    "every third row": pattern(lambda row, col, size: row, "BAA"),
    "every fourth column": pattern(lambda row, col, size: col, "BAAA"),
    "frames of three letters": pattern(frame, "ABC"),
    "frames of four letters": pattern(frame, "ABCD"),
    "wide frames": pattern(frame, "AABB"),
    "diamonds": pattern(
        lambda row, col, size: from_middle(row, size) + from_middle(col, size), "ABC"
    ),
    "large checks": pattern(lambda row, col, size: row // 2 + col // 2),
    "dots": pattern(lambda row, col, size: row * col),
    "lattice": pattern(lambda row, col, size: row * col, "BAA"),
    "knight's moves": pattern(lambda row, col, size: row + 2 * col, "BAAAA"),
    "bricks": pattern(lambda row, col, size: 2 * row + col, "BAAA"),
    "skewed 95:5": RANDOM["skewed 95:5"],
}

# Holes go first where the score is low. Both coordinates run from 0 to 1.
SPREADS: dict[str, Callable[[float, float], float]] = {
    "even": lambda y, x: 0,
    "top": lambda y, x: y,
    "bottom": lambda y, x: -y,
    "top half": lambda y, x: (y > 0.5) / 2,
    "left": lambda y, x: x,
    "middle rows": lambda y, x: abs(2 * y - 1),
    "end rows": lambda y, x: -abs(2 * y - 1),
    "rim": lambda y, x: -max(abs(2 * y - 1), abs(2 * x - 1)),
    "centre": lambda y, x: math.hypot(2 * y - 1, 2 * x - 1),
    "corner": lambda y, x: math.hypot(y, x),
    "diagonal": lambda y, x: abs(y - x),
    "opposite quarters": lambda y, x: ((y < 0.5) == (x < 0.5)) / 2,
    "two bands": lambda y, x: 2 * y % 1,
    "three bands": lambda y, x: math.cos(6 * math.pi * y) / 2,
    "thin bands": lambda y, x: 7 * y % 1,
    "upright bands": lambda y, x: 3 * x % 1,
    "slanting bands": lambda y, x: 2 * (y + x) % 1,
}
NOISES = (0.05, 0.15, 0.3, 0.5, 0.8)
MOST_HOLES = 250
LATTICES = [(2, 5, 2), (4, 17, 1), (5, 13, 1), (3, 10, 5), (5, 13, 2)]


class Planted(NamedTuple):
    name: str
    message: str
    rows: list[str]


def uneven(seed: object) -> Planted:
    """A regular page within the statement's limits, under a nearly full and uneven grille."""
    source = random.Random(f"uneven {seed}")
    page, spread = source.choice(list(PAGES)), source.choice(list(SPREADS))
    size = source.randint(24, 32) if source.random() < 0.85 else source.randint(33, 50)
    holes = min(size * size // 4, MOST_HOLES) - source.choice([0, 0, 0, 1, 3, 8])
    rows = PAGES[page](size, source)
    grille = spread_grille(size, holes, spread, source)
    name = f"{page}, {spread}, N = {size}, {holes} holes, seed {seed}"
    return Planted(name, decipher("".join(rows), grille, "paper"), rows)


def lattice(seed: object) -> Planted:
    """A page with B where (row + a·column) mod m < w, under a nearly full and uneven grille.

    A quarter turn only shifts such a lattice, so a hole's four letters say little of its place.
    """
    source = random.Random(f"lattice {seed}")
    (a, m, w), size = source.choice(LATTICES), source.randint(30, 32)
    rows = pattern(lambda row, col, size: row + a * col, "B" * w + "A" * (m - w))(size, source)
    spread = source.choice(list(SPREADS))
    grille = spread_grille(size, min(size * size // 4, MOST_HOLES), spread, source)
    name = f"lattice {a, m, w}, {spread}, N = {size}, seed {seed}"
    return Planted(name, decipher("".join(rows), grille, "paper"), rows)


def spread_grille(size: int, holes: int, spread: str, source: random.Random) -> Grille:
    """Take cells in the order of a noisy score, skipping the orbits that have a hole."""
    score, noise = SPREADS[spread], source.choice(NOISES)
    best = [
        min((source.gauss(score(row / size, col / size), noise), (row, col)) for row, col in cells)
        for cells in orbits(size)
    ]
    return Grille(size, [cell for _, cell in sorted(best)[:holes]])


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
