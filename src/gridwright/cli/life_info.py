"""`gridwright life info`: say what a pattern is."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from gridwright.cli.console import progress_bar, write_lines
from gridwright.cli.options import timeout_option
from gridwright.cli.patterns import PATTERN_HELP, start_options, starting_pattern
from gridwright.cli.quantities import step_count
from gridwright.progress import Deadline

if TYPE_CHECKING:
    from gridwright.life.analysis.behaviour import Behaviour
    from gridwright.life.pattern import Pattern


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
    Also prints its population, bounding box and rule, and its apgcode if it has one.

    \b
    Examples:
      gridwright life info lwss
      gridwright life info acorn
      gridwright life info ship.rle --rule B36/S23 --steps 10^5 --json
    """
    import json
    from dataclasses import asdict

    from gridwright.life.analysis.behaviour import identify
    from gridwright.life.analysis.fate import fate_after

    pattern = starting_pattern(**start)
    deadline = Deadline(timeout)
    with progress_bar("step") as progress:
        behaviour = identify(pattern, steps=steps, timeout=timeout, progress=progress)
    with progress_bar("step") as progress:
        fate = fate_after(behaviour, pattern, steps, deadline.left(), progress)
    if as_json:
        write_lines([json.dumps({**_facts(pattern, behaviour), "fate": asdict(fate)})])
        return
    facts = [*_table(pattern, behaviour), ("fate", str(fate))]
    lines = [f"{name + ':':14}{fact}" for name, fact in facts if fact]
    objects = [(f"{one.count:12}", one.name, one.apgcode or "unnamed") for one in fate.objects]
    write_lines([*lines, *aligned(objects)])


def aligned(rows: Sequence[Sequence[str | None]]) -> Iterator[str]:
    """Rows as a table whose first column is flush right. An empty column is left out."""
    widths = [max(len(cell or "") for cell in column) for column in zip(*rows, strict=True)]
    for first, *others in rows:
        cells = zip(others, widths[1:], strict=True)
        rest = "".join(f"  {cell or '':{width}}" for cell, width in cells if width)
        yield f"{first:>{widths[0]}}{rest}".rstrip()


def _facts(pattern: "Pattern", behaviour: "Behaviour") -> dict[str, object]:
    return {
        "population": pattern.population,
        "bounding_box": pattern.box and pattern.box._asdict(),
        "rule": str(pattern.rule),
        "edge": pattern.edge,
        "size": pattern.size,
        "generation": pattern.generation,
        **vars(behaviour),
    }


def _table(pattern: "Pattern", behaviour: "Behaviour") -> list[tuple[str, object]]:
    box, grid = pattern.box, pattern.grid
    edges = "a torus" if pattern.edge == "wrap" else "dead edges"
    return [
        ("population", str(pattern.population)),
        ("bounding box", f"{box.width}x{box.height} at ({box.x}, {box.y})" if box else "none"),
        ("rule", str(pattern.rule)),
        ("dish", grid and f"{grid.width}x{grid.height}, {edges}"),
        ("generation", pattern.generation),
        ("kind", str(behaviour)),
        ("apgcode", behaviour.apgcode),
    ]
