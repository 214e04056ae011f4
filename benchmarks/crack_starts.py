"""How often the first candidate starts with the message's first quarter.

A square that is not read at all counts against it. The shares are near their target, so the sample
is larger than that of `crack`, whose squares it includes.
"""

from collections.abc import Iterator

from benchmarks.measure import Row
from benchmarks.puzzles import puzzle
from benchmarks.trials import on_prose, trial
from gridwright.grille.languages import LANGUAGES, USUAL_LANGUAGES

SIZES, SQUARES = (8, 12, 20), 120


@on_prose
def rows() -> Iterator[Row]:
    for language in USUAL_LANGUAGES:
        right = [
            trial(puzzle(language, size, number), number).quarters_ahead == 0
            for size in SIZES
            for number in range(SQUARES)
        ]
        work = f"8×8, 12×12 and 20×20, {LANGUAGES[language]}"
        share = sum(right) / len(right)
        measured = f"{sum(right)} of {len(right)} ({share:.1%}) read from the right quarter"
        yield Row(work, measured, "95%", share >= 0.95)
