"""How often and how fast `grille.crack` reads a full square.

The squares are seeded grilles over novels that the models never saw (`puzzles`), in the three
conventions by turns. The cracker is told the language, but neither the size nor the direction.
A square is read if the first candidate puts 95% of the cells in their true quarter, whichever
quarter it starts with. Times are wall times of the library call, with models and kernels loaded.
Published ciphertexts go through the whole command, with no option but --json.
"""

import json
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import DATA, GRIDWRIGHT, Row, run_process
from benchmarks.puzzles import puzzle
from benchmarks.trials import Trial, on_prose, read_row, share_row, squares_of, trial
from gridwright.grille.languages import LANGUAGES, USUAL_LANGUAGES

RECORDS = DATA / "grille" / "ciphertexts.json"


class Goal(NamedTuple):
    size: int
    languages: tuple[str, ...]
    percent: int
    seconds: float | None


GOALS = [
    Goal(8, USUAL_LANGUAGES, 90, None),
    Goal(12, USUAL_LANGUAGES, 90, None),
    Goal(20, USUAL_LANGUAGES, 95, 5),
    Goal(30, USUAL_LANGUAGES, 95, 5),
    Goal(50, ("en", "de"), 90, 30),
]


@on_prose
def rows() -> Iterator[Row]:
    for goal in GOALS:
        for language in goal.languages:
            work = f"{goal.size}×{goal.size}, {LANGUAGES[language]}"
            yield read_row(work, trials(language, goal.size), goal.percent, goal.seconds)
    yield from _confidence_rows()
    yield from _record_rows()


@cache
def _trial(language: str, size: int, number: int) -> Trial:
    return trial(puzzle(language, size, number), number)


def trials(language: str, size: int) -> list[Trial]:
    return [_trial(language, size, number) for number in range(squares_of(size))]


def _confidence_rows() -> Iterator[Row]:
    every = [done for goal in GOALS for code in goal.languages for done in trials(code, goal.size)]
    read = [done for done in every if done.read]
    yield share_row("All the squares read", [done.convincing for done in read], "convincing", 90)
    large = [done for done in every if done.puzzle.grille.size >= 12]
    confirmed = [done.confirmed for done in large if done.read]
    yield share_row("Those from 12×12 up", confirmed, "confirmed", 90)
    wrong = [done.confirmed for done in large if not done.read]
    yield Row("The squares not read, from 12×12 up", f"{sum(wrong)} of {len(wrong)} confirmed")


def _record_rows() -> Iterator[Row]:
    for record in json.loads(RECORDS.read_text(encoding="utf-8")):
        if len(record["ciphertext"]) < 64:
            continue
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "secret.txt")
            file.write_text(record["ciphertext"], encoding="utf-8")
            done = run_process([GRIDWRIGHT, "grille", "crack", file, "--json"], check=False)
        candidates = json.loads(done.stdout)["candidates"] if done.stdout else []
        texts = [candidate["plaintext"] for candidate in candidates]
        rank = texts.index(record["plaintext"]) + 1 if record["plaintext"] in texts else None
        worst = 1 if record["name"] == "schmeh-20x20" else 4
        yield Row(
            f"`{record['name']}`, whole command, no option"
            + " (plaintext model-labelled)" * (record["plaintext_is"] == "model-labelled"),
            f"{f'candidate {rank}' if rank else 'not found'}, {done.seconds:.1f} s",
            f"{'first' if worst == 1 else 'among the first four'}, under 15 s",
            rank is not None and rank <= worst and done.seconds < 15,
            done.seconds,
        )
