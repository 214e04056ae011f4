"""What the cracker's benchmarks share: one try at a puzzle, rows that sum tries up, and charts."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from pathlib import Path
from statistics import median
from typing import NamedTuple

import gridwright
from benchmarks.measure import Row
from benchmarks.puzzles import PROSE, Puzzle, puzzle, quarters_ahead
from gridwright import Undecided
from gridwright.grille import crack


class Trial(NamedTuple):
    puzzle: Puzzle
    quarters_ahead: int | None
    convincing: bool
    confirmed: bool
    seconds: float

    @property
    def read(self) -> bool:
        return self.quarters_ahead is not None


def on_prose(rows: Callable[[], Iterator[Row]]) -> Callable[[], Iterator[Row]]:
    """A group's rows, measured with models and kernels loaded, if the test prose is there."""

    @wraps(rows)
    def checked() -> Iterator[Row]:
        if not PROSE.exists():
            yield Row("Cracking", "skipped: no test prose; GRIDWRIGHT_DATA names its folder")
            return
        crack(puzzle("en", 8, 0).ciphertext, timeout=None)
        yield from rows()

    return checked


def trial(square: Puzzle, seed: int, **options) -> Trial:
    """The cracker is told the language, unless the `options` unset it, and nothing else."""
    started = time.perf_counter()
    try:
        result = crack(square.ciphertext, seed=seed, **{"language": square.language} | options)
    except Undecided:
        return Trial(square, None, False, False, time.perf_counter() - started)
    seconds = time.perf_counter() - started
    best = result.candidates[0]
    misread = best.reversed or getattr(best, "columns", False) != square.columns
    ahead = None if misread else quarters_ahead(square, best.grille, best.turn)
    return Trial(square, ahead, result.convincing, result.confirmed, seconds)


def squares_of(size: int) -> int:
    """Small squares are cheap and fail more often, so there are more of them."""
    return 60 if size <= 8 else 30 if size <= 12 else 21


def read_row(work: str, done: Sequence[Trial], percent: int, within: float | None = None) -> Row:
    read = sum(trial.read for trial in done)
    seconds = median(trial.seconds for trial in done)
    return Row(
        work,
        f"{share(read, len(done))} read, median {seconds:.2f} s",
        f"{percent}% read" + (f", median under {within} s" if within else ""),
        100 * read >= percent * len(done) and (not within or seconds < within),
        seconds,
    )


def share_row(work: str, results: Sequence[bool], what: str, percent: int) -> Row:
    part, whole = sum(results), len(results)
    return Row(work, f"{share(part, whole)} {what}", f"{percent}%", 100 * part >= percent * whole)


def share(part: int, whole: int) -> str:
    fraction = 1 if part == whole else min(part / whole, 0.99)  # Only all of them reads as 100%.
    return f"{part} of {whole} ({fraction:.0%})"


def chart(
    name: str,
    title: str,
    across: str,
    places: Sequence[int],
    lines: dict[str, list[float]],
    scale: str,
) -> None:
    """Draw two lines of shares read into docs/images of the checkout that was measured."""
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.add_subplot()
    styles = ("o-", "#0b62a4"), ("s--", "#c1571a")
    for (label, shares), (marks, colour) in zip(lines.items(), styles, strict=True):
        axes.plot(places, shares, marks, color=colour, label=label)
    axes.set_xscale(scale)
    axes.set_xticks(places, list(map(str, places)))
    axes.minorticks_off()
    axes.set_ylim(-0.04, 1.04)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_title(title, loc="left")
    axes.set(xlabel=across, ylabel="Share read")
    axes.grid(axis="y", color="0.9")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="center right")
    images = Path(gridwright.__file__).parents[2] / "docs" / "images"
    with matplotlib.rc_context({"svg.hashsalt": "crack"}):  # The same data give the same file.
        figure.savefig(images / name, metadata={"Date": None, "Creator": None})
