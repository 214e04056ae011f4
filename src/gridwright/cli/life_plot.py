"""`gridwright life plot`: population against time."""

import os
from typing import Any

import click

from gridwright.cli.console import note, progress_bar, write_lines, writing
from gridwright.cli.options import timeout_option
from gridwright.cli.patterns import PATTERN_HELP, start_options, starting_pattern
from gridwright.cli.quantities import step_count
from gridwright.errors import BadInput

_PICTURES = ".svg", ".png"
_TABLES = "", ".csv", ".txt"


@click.command(epilog=PATTERN_HELP)
@click.option(
    "--steps", metavar="N", type=step_count, required=True, help="Such as 1000, 2^30 or 10^18."
)
@click.option(
    "--every",
    metavar="K",
    type=step_count,
    help="Steps between two counts.  [default: 1, or past 100,000 steps a power of two]",
)
@start_options
@timeout_option
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=click.Path(readable=False),
    help="Write to OUT: a .csv table, or a picture, .svg or .png.  [default: print CSV]",
)
def plot(
    steps: int, every: int | None, timeout: float | None, output: str | None, **start: Any
) -> None:
    """Give a pattern's population against time, as CSV or a picture.

    \b
    Examples:
      gridwright life plot r-pentomino --steps 1200 -o r.png
      gridwright life plot gosper-gun --steps 300 --every 30
    """
    from gridwright.life.analysis.population import default_gap, populations
    from gridwright.life.cells.state import full_rule

    extension = os.path.splitext(output or "")[1].lower()
    if extension not in _PICTURES + _TABLES:
        raise BadInput(f"{output}: {extension} is no format of a plot; expected .csv, .svg or .png")
    pattern = starting_pattern(**start)
    gap = default_gap(steps) if every is None else every
    if every is None and gap > 1:
        shown = gap if gap < 10**6 else f"2^{gap.bit_length() - 1}"
        note(f"counting every {shown} steps; --every changes that")
    with progress_bar("step") as progress:
        samples = populations(pattern, steps, gap, timeout=timeout, progress=progress)
    if extension in _TABLES:
        rows = (f"{generation},{population}" for generation, population in samples)
        write_lines(["generation,population", *rows], output)
        return
    from gridwright.draw.plot import write_plot

    with writing(output) as stream:
        write_plot(stream, extension, samples, f"Life, rule {full_rule(pattern)}")
