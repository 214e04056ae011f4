"""Cracking partial grilles, read-through ciphertexts, Cyrillic and the largest square."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import GRIDWRIGHT, ROOT, Row, run_process
from benchmarks.puzzles import hidden, puzzle
from benchmarks.trials import on_prose, read_row, squares_of, trial

PARTIAL = ((10, 15), (10, 20), (16, 30))
PAGES, LARGEST_SQUARES, SAMPLE_RUNS = 30, 18, 3


@on_prose
def rows() -> Iterator[Row]:
    yield _sample_row()
    for size, holes in PARTIAL:
        done = [trial(hidden(size, holes, "uniform", number), number) for number in range(PAGES)]
        yield read_row(f"{size}×{size} with {holes} holes, uniform filler, English", done, 90, 5)
    squares = [puzzle("en", 12, number, read_through=True) for number in range(squares_of(12))]
    done = [trial(square, seed, read_through=True) for seed, square in enumerate(squares)]
    yield read_row("12×12, read through, English", done, 90)
    for size in 8, 12:
        done = [trial(puzzle("ru", size, number), number) for number in range(squares_of(size))]
        yield read_row(f"{size}×{size}, Russian", done, 90)
    done = [trial(puzzle("en", 100, number), number) for number in range(LARGEST_SQUARES)]
    yield read_row("100×100, English, within the default timeout", done, 100)


def _sample_row() -> Row:
    message, _, *page = (ROOT / "examples" / "sablon.in").read_text(encoding="utf-8").splitlines()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "page.txt")
        file.write_text("\n".join(page), encoding="utf-8")
        command = [GRIDWRIGHT, "grille", "crack", file]
        _warming, *runs = (run_process(command, check=False) for _ in range(1 + SAMPLE_RUNS))
    first = sum(run.stdout.startswith(f"{message}\n".encode()) for run in runs)
    seconds = max(run.seconds for run in runs)
    return Row(
        "The ten rows of the sablon sample, whole command, no option",
        f"first in {first} of {len(runs)} runs, within {seconds:.1f} s",
        "first, within 5 s",
        first == len(runs) and seconds < 5,
    )
