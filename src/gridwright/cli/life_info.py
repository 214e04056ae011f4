"""`gridwright life info`: say what a pattern is."""

from typing import Any

import click

from gridwright.cli.console import progress_bar, write_lines
from gridwright.cli.options import timeout_option
from gridwright.cli.patterns import PATTERN_HELP, start_options, starting_pattern
from gridwright.cli.quantities import step_count


@click.command(epilog=PATTERN_HELP)
@click.option(
    "--steps",
    metavar="N",
    type=step_count,
    help="How far to look.  [default: 10000 for the kind and 2^18 for the fate, or fewer if the "
    "pattern is or grows large]",
)
@start_options
@timeout_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def info(steps: int | None, timeout: float | None, as_json: bool, **start: Any) -> None:
    """Say what a pattern is, and what it becomes.

    Its kind is a still life, an oscillator, a spaceship or one that dies. Its fate is its lifespan
    and the objects that it leaves; or that it is a gun, a puffer or a rake, and what it gives off.
    Also prints its population, bounding box and rule, and for one that repeats its apgcode, speed,
    mod, heat, volatility, range of populations and range of rules.

    \b
    Examples:
      gridwright life info lwss
      gridwright life info acorn
      gridwright life info ship.rle --rule B36/S23 --steps 10^5 --json
    """
    import json

    from gridwright.life.analysis.report import report

    pattern = starting_pattern(**start)
    with progress_bar("step") as progress:
        found = report(pattern, steps=steps, timeout=timeout, progress=progress)
    write_lines([json.dumps(found.as_json())] if as_json else found.lines())
