"""`gridwright life parent` and `life find`: the searches that a SAT solver answers."""

import os
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

import click

from gridwright.cli.console import STANDARD_STREAM, note, progress_bar, write_lines
from gridwright.cli.options import timeout_option
from gridwright.cli.patterns import PATTERN_HELP, start_options, starting_pattern
from gridwright.cli.quantities import displacement, step_count, width_and_height
from gridwright.errors import NoSolution
from gridwright.text import counted

if TYPE_CHECKING:
    from gridwright.life.pattern import Pattern


@click.command(epilog=PATTERN_HELP)
@click.option(
    "--steps", metavar="K", type=step_count, default="1", help="How far back.  [default: 1]"
)
@click.option(
    "--margin",
    metavar="M",
    type=click.IntRange(min=0),
    default=2,
    help="On the plane: how far from the pattern's box a parent may lie, a step.  [default: 2]",
)
@start_options
@timeout_option
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=click.Path(readable=False),
    help="Write to OUT, as `life run` does.  [default: print RLE]",
)
def parent(
    steps: int, margin: int, timeout: float | None, output: str | None, **start: Any
) -> None:
    """Find a pattern that becomes PATTERN, or prove that there is none (exit code 1).

    \b
    Examples:
      gridwright life parent gosper-gun
      gridwright life parent life.in --steps 2 --timeout 60 -o earlier.rle
    """
    from gridwright.life import formats
    from gridwright.life.searches import parents

    path = None if output == STANDARD_STREAM else output
    if path is not None and os.path.splitext(path)[1].lower() not in formats.PICTURES:
        formats.writer_of(path)
    pattern = starting_pattern(**start)
    with progress_bar("round") as progress:
        found = parents.parent(
            pattern, steps=steps, margin=margin, timeout=timeout, progress=progress
        )
    if path is None:
        write_lines(found.to_rle().splitlines())
    else:
        found.save(path, note=note)


@click.command()
@click.option(
    "--size",
    metavar="WxH",
    type=width_and_height,
    required=True,
    help="The box that all phases fit.",
)
@click.option("--period", metavar="P", type=click.IntRange(min=1), default=1, help="[default: 1]")
@click.option(
    "--move",
    metavar="DX,DY",
    type=displacement,
    default="0,0",
    help="Cells right and down in one period.  [default: 0,0]",
)
@click.option(
    "--symmetry",
    metavar="S",
    default="C1",
    help="C2, C4, D2_+, D2_x, D4_+, D4_x or D8, or with Catagolue's suffix for the centre, "
    "such as C2_4.  [default: C1, which is none]",
)
@click.option("--rule", metavar="R", default="B3/S23", help="[default: B3/S23]")
@click.option(
    "--count",
    metavar="N",
    type=click.IntRange(1, 10**9),
    default=1,
    help="Up to N that differ by more than phase, place and orientation.  [default: 1]",
)
@timeout_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of RLE.")
def find(
    size: tuple[int, int], move: tuple[int, int], count: int, as_json: bool, **order: Any
) -> None:
    """Find still lifes, oscillators or ships in a box, or prove that there is none (exit code 1).

    \b
    Examples:
      gridwright life find --size 8x8 --period 3
      gridwright life find --size 16x5 --period 3 --move 0,1
      gridwright life find --size 7x7 --symmetry D8 --count 10
    """
    import json

    from gridwright.life.searches import boxes

    found: list[dict[str, str | None]] = []
    complete = False
    with progress_bar("round") as progress:
        patterns = boxes.find(*size, displacement=move, progress=progress, **order)
        try:
            for pattern in islice(patterns, count):
                found.append(_described(pattern, order["period"]))
                if not as_json:
                    write_lines(str(found[-1]["rle"]).splitlines())
            complete = len(found) < count
        finally:  # What was found before a time-out or Ctrl-C is still printed.
            if as_json:
                write_lines([json.dumps({"patterns": found, "complete": complete})])
    if not found:
        raise NoSolution(f"no such pattern fits a box of {size[0]}×{size[1]}")
    if complete:
        note(f"found {counted(len(found), 'pattern')}, and there is no other")


def _described(pattern: "Pattern", period: int) -> dict[str, str | None]:
    from gridwright.life.analysis.behaviour import identify

    code = identify(pattern, steps=period).apgcode
    return {"rle": replace(pattern, comments=(code,) if code else ()).to_rle(), "apgcode": code}
