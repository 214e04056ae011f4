"""`gridwright life search`: a census of random soups."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from gridwright.cli.console import progress_bar, write_lines
from gridwright.cli.quantities import step_count
from gridwright.text import aligned, counted

if TYPE_CHECKING:
    from gridwright.life.searches.soups.search import Census


@click.command()
@click.option("--soups", metavar="N", type=step_count, required=True, help="Such as 10000 or 10^6.")
@click.option(
    "--seed", metavar="S", type=click.IntRange(min=0), help="Which soups.  [default: random]"
)
@click.option("--rule", metavar="R", default="B3/S23", show_default=True, help="Such as B36/S23.")
@click.option(
    "--threads", metavar="N", type=click.IntRange(min=1), help="[default: one for each core]"
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def search(soups: int, seed: int | None, rule: str, threads: int | None, as_json: bool) -> None:
    """Run N random 16x16 soups until they settle, and count the objects that they leave.

    The rarest come first, each with a soup that leaves it. That soup's name is a PATTERN for the
    other commands. Ctrl-C prints the census so far.

    \b
    Examples:
      gridwright life search --soups 10000 --seed 1
      gridwright life search --soups 10^6 --rule B36/S23 --json
    """
    from gridwright.life.searches.soups.search import Search

    job = Search(soups, seed, rule)
    try:
        with progress_bar("soup") as progress:
            job.run(threads, None, progress)
    except KeyboardInterrupt:
        _write(job.census(), as_json)
        raise
    _write(job.census(), as_json)


def _write(census: "Census", as_json: bool) -> None:
    import json
    from dataclasses import asdict

    facts = {**vars(census), "rule": str(census.rule), "objects": [*map(asdict, census.objects)]}
    write_lines([json.dumps(facts)] if as_json else _summary(census))


def _summary(census: "Census") -> Iterator[str]:
    objects = counted(sum(find.count for find in census.objects), "object")
    kinds = counted(len(census.objects), "kind")
    soups = counted(census.soups, "soup")
    yield f"{soups} of seed {census.seed} under {census.rule}: {objects} of {kinds}"
    if census.objects:
        yield ""
        finds = reversed(census.objects)
        yield from aligned([(str(f.count), f.soup, f.name, f.apgcode or "unnamed") for f in finds])
    growing = set(census.growing)
    unknown = [soup for soup in census.unsettled if soup not in growing]
    for title, listed in (("Growing for ever", census.growing), ("Not seen to settle", unknown)):
        if listed:
            yield f"\n{title}, and not counted:"
            yield from (f"  {soup}" for soup in listed)
