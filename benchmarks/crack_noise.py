"""How often the cracker sees a message where there is none. No search has a time limit."""

import random
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.measure import Row
from benchmarks.puzzles import filler_page, shuffled
from benchmarks.trials import on_prose
from gridwright.grille import crack
from gridwright.grille.languages import USUAL_LANGUAGES

FILLER_PAGES, FILLER_SIZES = 200, (8, 10)
SHUFFLED_SIZES = (8, 10, 12, 16, 20)


@on_prose
def rows() -> Iterator[Row]:
    pages = [("en", page) for page in filler_pages()]
    yield noise_row("Filler alone, 8×8 and 10×10, of both kinds, English", pages)
    squares = [
        (language, shuffled(language, size, number))
        for language in USUAL_LANGUAGES
        for size in SHUFFLED_SIZES
        for number in range(4)
    ]
    yield noise_row("Shuffled prose, 8×8 to 20×20, five languages", squares)


def filler_pages() -> list[str]:
    source = random.Random("benchmark filler")
    kinds = [(size, filler) for size in FILLER_SIZES for filler in ("uniform", "prose")]
    return [filler_page(*kind, source) for kind in kinds * (FILLER_PAGES // len(kinds))]


def noise_row(work: str, pages: list[tuple[str | None, str]]) -> Row:
    fooled, seconds = 0, []
    for language, page in pages:
        started = time.perf_counter()
        fooled += crack(page, language=language, seed=0, timeout=None).convincing
        seconds.append(time.perf_counter() - started)
    times = f"given up after a median of {median(seconds):.1f} s, within {max(seconds):.1f} s"
    measured = f"{fooled} of {len(pages)} called convincing; {times}"
    return Row(work, measured, "at most 2, within 15 s", fooled <= 2 and max(seconds) < 15)
