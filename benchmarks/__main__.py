"""Run the benchmarks and print their tables; `--write` puts them in docs/performance.md."""

import os
import re
from importlib import import_module

import click

from benchmarks.measure import ROOT, Row

# Each is a module here with a function `rows()`.
GROUPS = [
    *("solve", "sablon", "sablon_uneven"),
    *("dish", "soups", "hashlife", "stepping", "reading", "workbench", "census"),
    *("crack", "crack_starts", "crack_variants", "crack_holes"),
    *("crack_noise", "crack_timeouts", "climber"),
    *("judge", "mark", "pages"),
]
PAGE = ROOT / "docs" / "performance.md"
HEADER = "| Work | Measured |\n|---|---|"


def table_line(row: Row) -> str:
    return f"| {row.work} | {row.measured} |"


def verdict(row: Row) -> str:
    """Printed beside a row, for whoever is tuning, and kept out of the manual."""
    return "" if row.met is None else f"  {'meets' if row.met else 'MISSES'}: {row.target}"


def replace_table(group: str, table: str) -> None:
    marked = re.compile(rf"(?<=<!-- {group} -->\n).*?(?=<!-- end -->)", re.DOTALL)
    page, found = marked.subn(lambda _: f"{table}\n", PAGE.read_text(encoding="utf-8"), count=1)
    if not found:
        raise click.ClickException(f"{PAGE.name} has no place marked for {group}")
    PAGE.write_text(page, encoding="utf-8")


@click.command(help=__doc__)
@click.argument("groups", nargs=-1, type=click.Choice(GROUPS))
@click.option("--write", is_flag=True, help="Replace the tables in docs/performance.md.")
def main(groups: tuple[str, ...], write: bool) -> None:
    # Where this is set, every timed process would compile its imports again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for group in groups or GROUPS:
        print(f"\n{group}\n\n{HEADER}", flush=True)
        lines = [HEADER]
        for row in import_module(f"benchmarks.{group}").rows():
            lines.append(table_line(row))
            print(lines[-1] + verdict(row), flush=True)
        if write:
            replace_table(group, "\n".join(lines))


if __name__ == "__main__":
    main()
