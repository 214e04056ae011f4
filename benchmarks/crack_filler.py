"""Pages of filler alone, with no option and no time limit, so that every further search runs."""

from collections.abc import Iterator

from benchmarks.crack_noise import filler_pages, noise_row
from benchmarks.measure import Row
from benchmarks.trials import on_prose


@on_prose
def rows() -> Iterator[Row]:
    pages = [(None, page) for page in filler_pages()]
    yield noise_row(f"Filler alone, {len(pages)} pages, 8×8 and 10×10, no option", pages)
