"""`gridwright life`: run a pattern, or say what it is."""

import os
from typing import TYPE_CHECKING, Any

import click

from gridwright.cli.console import STANDARD_STREAM, note, progress_bar, write_lines, writing
from gridwright.cli.life_info import info
from gridwright.cli.life_plot import plot
from gridwright.cli.life_sat import find, parent
from gridwright.cli.life_search import search
from gridwright.cli.life_view import view
from gridwright.cli.options import timeout_option
from gridwright.cli.patterns import PATTERN_HELP, start_options, starting_pattern
from gridwright.cli.quantities import pixels_per_cell, step_count
from gridwright.files import forget_input
from gridwright.progress import Dropped

if TYPE_CHECKING:
    from fractions import Fraction

    from gridwright.life.pattern import Pattern


@click.group()
def life() -> None:
    """Run any Life pattern for any number of steps, or find out what it is.

    \b
    Examples:
      gridwright life run glider --steps 4
      gridwright life info pulsar
    """


@life.command(epilog=PATTERN_HELP)
@click.option(
    "--steps",
    metavar="N",
    type=step_count,
    required=True,
    help="Such as 1000, 2^30 or 10^18. With 0, the pattern is only converted.",
)
@start_options
@click.option("--population", is_flag=True, help="Print the number of live cells instead.")
@click.option(
    "--threads", metavar="N", type=click.IntRange(min=1), help="[default: one for each core]"
)
@click.option(
    "--memory", metavar="MB", type=click.IntRange(min=1), help="The most that the run may use."
)
@timeout_option
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=click.Path(readable=False),
    help="Write to OUT: .rle, .cells, .lif or .mc, each also .gz; or a picture, .png, .svg or "
    "an animated .gif.  [default: print RLE]",
)
@click.option(
    "--scale",
    metavar="S",
    type=pixels_per_cell,
    help="Pixels a cell in a picture, such as 8 or 1/16.  [default: to fit the screen]",
)
@click.option(
    "--frames",
    metavar="N",
    type=click.IntRange(min=2),
    help="Frames in a .gif.  [default: every step, or every 2nd, 4th... for 151 at most]",
)
def run(
    steps: int,
    population: bool,
    threads: int | None,
    memory: int | None,
    timeout: float | None,
    output: str | None,
    scale: "Fraction | None",
    frames: int | None,
    **start: Any,
) -> None:
    """Run a pattern for N steps, and write the result.

    \b
    Examples:
      gridwright life run acorn --steps 10^18 --population
      gridwright life run --soup 64x64 --seed 1 --edge wrap --steps 500 -o ash.rle
      gridwright life run breeder.lif --steps 0 -o breeder.mc
      gridwright life run gosper-gun --steps 120 -o gun.gif
    """
    from gridwright.life import formats

    path = None if output == STANDARD_STREAM else output
    extension = os.path.splitext(path or "")[1].lower()
    if scale is not None and extension not in formats.PICTURES:
        raise click.UsageError("--scale is for a picture: give -o with .png, .svg or .gif")
    if frames is not None and extension != ".gif":
        raise click.UsageError("--frames is for an animation: give -o with .gif")
    limits: dict[str, Any] = {"threads": threads, "memory": memory, "timeout": timeout}
    if path is not None and extension in formats.PICTURES:
        from gridwright.life.drawing import draw

        pattern, options = starting_pattern(**start), {"scale": scale, "frames": frames, **limits}
        with progress_bar("step") as progress:
            pattern = draw(pattern, steps, path, progress=progress, note=note, **options)
        if population:
            write_lines([str(pattern.population)])
        return
    if path is not None:
        formats.writer_of(path)
    notes: list[str] = []
    pattern = starting_pattern(**start, noted=notes)
    with progress_bar("step") as progress:
        pattern = pattern.advance(steps, progress=progress, **limits)
    _write(pattern, path, population, whole=not any(isinstance(each, Dropped) for each in notes))


def _write(pattern: "Pattern", path: str | None, population: bool, *, whole: bool) -> None:
    """Write to `path`, or print. If nothing was dropped in reading (`whole`), keep no backup."""
    from gridwright.life import formats

    # OUT takes the population, unless its name asks for the pattern itself.
    saved = path is not None and (not population or formats.extension_of(path) in formats.WRITERS)
    if saved:
        if whole:
            forget_input(str(path))
        formats.save(pattern, str(path), note)
    if population:
        write_lines([str(pattern.population)], None if saved else path)
    elif not saved:
        with writing(None) as stream:
            stream.writelines(formats.rle.write(pattern, note))


life.add_command(find)
life.add_command(info)
life.add_command(parent)
life.add_command(plot)
life.add_command(search)
life.add_command(view)
