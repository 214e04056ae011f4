"""Run the benchmarks, or only the groups named, and print their tables."""

import os
from contextlib import nullcontext
from importlib import import_module

import click

from benchmarks.against import rows_at
from benchmarks.measure import ROOT, Row

# A group is a module here with a function `rows()`.
GROUPS = sorted(
    path.stem
    for path in (ROOT / "benchmarks").glob("[a-z]*.py")
    if "\ndef rows(" in path.read_text(encoding="utf-8")
)


def verdict(row: Row) -> str:
    return "" if row.met is None else f"  {'meets' if row.met else 'MISSES'}: {row.target}"


def comparison(ours: Row, theirs: Row | None) -> str:
    if theirs is None or theirs.work != ours.work:
        return "not run"
    if ours.seconds and theirs.seconds:
        return f"{theirs.measured}; now {ours.seconds / theirs.seconds:.2f}× its time"
    return theirs.measured


@click.command(help=__doc__)
@click.argument("groups", nargs=-1, type=click.Choice(GROUPS))
@click.option("--against", metavar="COMMIT", help="Also measure this commit, row by row in turns.")
def main(groups: tuple[str, ...], against: str | None) -> None:
    # Where this is set, every timed process would compile its imports again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    headings = ["Work", "Measured", *[against] * bool(against)]
    for group in groups or GROUPS:
        print(f"\n{group}\n\n| {' | '.join(headings)} |\n{'|---' * len(headings)}|", flush=True)
        with rows_at(against, group) if against else nullcontext() as theirs:
            for row in import_module(f"benchmarks.{group}").rows():
                cells = [row.work, row.measured]
                if theirs:
                    cells.append(comparison(row, next(theirs, None)))
                print(f"| {' | '.join(cells)} |{verdict(row)}", flush=True)


if __name__ == "__main__":
    main()
