"""A plain hill climber for turning grilles, as the usual solvers are: the cracker's baseline.

It moves one hole, deciphers and scores the whole square again, and keeps the move unless the
score fell. When that has long stopped helping it starts afresh, in the next convention. To be
fair it is compiled, runs on every core, is told size and language, and has the cracker's model.
For each English square it gets the time that the cracker took. It draws docs/images/crack.svg.
"""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numba import njit

from benchmarks.crack import trials
from benchmarks.measure import Row
from benchmarks.puzzles import puzzle, quarters_ahead
from benchmarks.sablon_pages import orbits
from benchmarks.trials import Trial, chart, on_prose, share
from gridwright.cores import usable_cores
from gridwright.grille import Grille
from gridwright.grille.conventions import TURNS, Turn
from gridwright.grille.cracking.models import ngrams
from gridwright.grille.cracking.models.alphabet import fold
from gridwright.grille.cracking.models.model import load_models
from gridwright.grille.cracking.searches.card import Card

SIZES = (6, 8, 10, 12, 16, 20, 30, 50)
_IDLE_MOVES_AN_ORBIT = 12
_LETTERS_A_CALL = 200_000
_PAPER, _CLOCKWISE = TURNS.index("paper"), TURNS.index("clockwise")
# Plain Numba cannot link to the parts of our kernels, so it compiles their source.
state_of, gain_of = njit(ngrams.state_of.__wrapped__), njit(ngrams.gain_of.__wrapped__)


@on_prose
def rows() -> Iterator[Row]:
    climb(puzzle("en", 8, 0).ciphertext, 8, "en", 0)  # Compiles it.
    ours, plain = [], []
    for size in SIZES:
        done = trials("en", size)
        read = sum(trial.read for trial in done)
        climbed = sum(map(_reads, done))
        ours.append(read / len(done))
        plain.append(climbed / len(done))
        measured = f"{share(climbed, len(done))} read, against {read} by `crack`"
        yield Row(f"Plain hill climber, same time, {size}×{size}, English", measured)
    lines = {"gridwright grille crack": ours, "plain hill climber, same time": plain}
    title = "Squares of English prose read with no key and no message"
    chart("crack.svg", title, "Cells on a side of the square", SIZES, lines, "log")


def _reads(trial: Trial) -> bool:
    square = trial.puzzle
    found = climb(square.ciphertext, square.grille.size, square.language, trial.seconds)
    return quarters_ahead(square, *found) is not None


def climb(ciphertext: str, size: int, language: str, seconds: float) -> tuple[Grille, Turn]:
    """The best key met in so many seconds."""
    automaton = load_models([language], spaced=False)[0].automaton
    cells = np.array([[row * size + col for row, col in orbit] for orbit in orbits(size)])
    orbit_of, angle_of = np.divmod(np.argsort(cells.ravel()), 4)
    square = fold(ciphertext), cells, orbit_of, angle_of
    end = time.perf_counter() + seconds

    def restarts(thread: int) -> tuple[int, bytes, Turn]:
        random = np.random.default_rng(thread)
        tops = []
        while True:
            turn = TURNS[(thread + len(tops)) % len(TURNS)]
            key = random.integers(4, size=len(cells), dtype=np.uint8)
            idle = 0
            while idle < _IDLE_MOVES_AN_ORBIT * len(cells):
                moves = random.integers(3 * len(cells), size=_LETTERS_A_CALL // size**2)
                score, idle = _climb(automaton, square, TURNS.index(turn), key, moves, idle)
                if time.perf_counter() > end:
                    return max([*tops, (score, key.tobytes(), turn)])
            tops.append((score, key.tobytes(), turn))

    with ThreadPoolExecutor() as pool:
        _, key, turn = max(pool.map(restarts, range(usable_cores())))
    return Card((size, size), flips=False).grille(np.frombuffer(key, np.uint8)), turn


@njit(nogil=True)
def _climb(automaton, square, turn, key, moves, idle):
    """Try the moves on `key`. Returns its score, and the moves tried since that last rose."""
    message = np.empty_like(square[0])
    best = _score(automaton, square, turn, key, message)
    for move in moves:
        orbit = move // 3
        old = key[orbit]
        key[orbit] = (old + 1 + move % 3) % 4
        score = _score(automaton, square, turn, key, message)
        idle = 0 if score > best else idle + 1
        if score >= best:
            best = score
        else:
            key[orbit] = old
        if idle >= _IDLE_MOVES_AN_ORBIT * len(key):
            break
    return best, idle


@njit(nogil=True)
def _score(automaton, square, turn, key, message):
    text, cells, orbit_of, angle_of = square
    ends = np.arange(4) * len(key)
    for cell in range(len(text)):
        turns = (angle_of[cell] - key[orbit_of[cell]]) & 3
        if turn != _PAPER:
            quarter = turns if turn == _CLOCKWISE else -turns & 3
            message[ends[quarter]] = text[cell]
            ends[quarter] += 1
        elif turns == 0:
            for quarter in range(4):
                message[ends[quarter]] = text[cells[orbit_of[cell], (angle_of[cell] + quarter) & 3]]
                ends[quarter] += 1
    state = total = 0
    for symbol in message:
        move = automaton[state, symbol]
        state = state_of(move)
        total += gain_of(move)
    return total
