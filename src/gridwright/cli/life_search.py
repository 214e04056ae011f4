"""`gridwright life search`: a census of random soups."""

import os
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING

import click

from gridwright.cli.console import note, progress_bar, write_lines
from gridwright.cli.quantities import step_count
from gridwright.progress import Progress
from gridwright.text import aligned, counted

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from gridwright.life.searches.soups.search import Census, Search

_CHECKPOINT_SECONDS = 10


@click.command()
@click.option("--soups", metavar="N", type=step_count, required=True, help="Such as 10000 or 10^6.")
@click.option(
    "--seed", metavar="S", type=click.IntRange(min=0), help="Which soups.  [default: random]"
)
@click.option("--rule", metavar="R", help="Such as B36/S23.  [default: B3/S23]")
@click.option("--symmetry", metavar="S", help="Catagolue's, such as C2_4 or D8_1.  [default: C1]")
@click.option("--checkpoint", metavar="FILE", help="Save the search here, and go on from here.")
@click.option("--scheduler", metavar="ADDRESS", help="Run the soups on this Dask cluster.")
@click.option(
    "--threads", metavar="N", type=click.IntRange(min=1), help="[default: one for each core]"
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def search(
    soups: int,
    seed: int | None,
    rule: str | None,
    symmetry: str | None,
    checkpoint: str | None,
    scheduler: str | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """Run N random 16x16 soups until they settle, and count the objects that they leave.

    The rarest come first, each with a soup that leaves it. That soup's name is a PATTERN for the
    other commands. Ctrl-C or `kill` prints the census so far.

    \b
    Examples:
      gridwright life search --soups 10000 --seed 1
      gridwright life search --soups 10^6 --rule B36/S23 --json
      gridwright life search --soups 10^9 --symmetry D8_1 --checkpoint hunt.json
    """
    from gridwright.life.searches.soups.checkpoint import resume, save
    from gridwright.life.searches.soups.search import USUAL_WORKERS, Search

    if checkpoint is not None and os.path.exists(checkpoint):
        job = resume(checkpoint, soups, seed, rule, symmetry)
        note(f"going on from {counted(job.census().soups, 'soup')} in {checkpoint}")
    else:
        rule, symmetry = "B3/S23" if rule is None else rule, "C1" if symmetry is None else symmetry
        job = Search(soups, seed, rule, symmetry)

    with _cluster(scheduler) as remote:
        executor = None
        if remote:
            executor, cores = remote
            threads = threads or max(cores, USUAL_WORKERS)  # More workers may join.
            if not cores:
                note("the cluster has no workers yet; waiting for them")
        if checkpoint is not None:
            save(checkpoint, job.census())  # Keeps a drawn seed, and tries the path, at once.
        try:
            with progress_bar("soup") as progress, _saving(job, checkpoint, progress) as report:
                job.run(threads, executor, report)
        finally:
            _write(job.census(), as_json)


def _cluster(address: str | None) -> AbstractContextManager["tuple[Executor, int] | None"]:
    if address is None:
        return nullcontext()
    from gridwright.life.searches.soups.cluster import connected

    return connected(address)


@contextmanager
def _saving(job: "Search", path: str | None, progress: Progress) -> Iterator[Progress]:
    """A callback that also saves the checkpoint, now and then and however the block ends."""
    from gridwright.life.searches.soups.checkpoint import save

    if path is None:
        yield progress
        return
    saved_at = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal saved_at
        progress(done, total)
        if time.monotonic() - saved_at >= _CHECKPOINT_SECONDS:
            save(path, job.census())
            saved_at = time.monotonic()

    try:
        yield report
    finally:
        save(path, job.census())


def _write(census: "Census", as_json: bool) -> None:
    import json

    from gridwright.life.searches.soups import checkpoint

    write_lines([json.dumps(checkpoint.as_json(census))] if as_json else _summary(census))


def _summary(census: "Census") -> Iterator[str]:
    objects = counted(sum(find.count for find in census.objects), "object")
    kinds = counted(len(census.objects), "kind")
    soups = counted(census.soups, "soup" if census.symmetry == "C1" else f"{census.symmetry} soup")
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
