"""`gridwright export`."""

import re
from pathlib import Path

import click

from gridwright.cli.console import STANDARD_STREAM, note, write_lines
from gridwright.cli.limits import group_option, limits_of, memory_limit_option, time_limit_option
from gridwright.cli.options import task_argument
from gridwright.errors import BadInput
from gridwright.text import counted


@click.command()
@task_argument
@click.option(
    "--to",
    required=True,
    type=click.Choice(["kattis", "kattis-legacy", "kilonova"], case_sensitive=False),
    help="The package's format.",
)
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    required=True,
    help="A folder, or a name that ends in .zip. Kilonova's is always a zip archive.",
)
@click.option("--seed", metavar="S", type=int, help="Random by default. Keep it from your pupils.")
@time_limit_option
@memory_limit_option
@click.option(
    "--io",
    type=click.Choice(["console", "files"], case_sensitive=False),
    default="console",
    help="Programs use the standard streams (the default), or TASK.in and TASK.out.",
)
@group_option
def export(
    name: str,
    to: str,
    output: str,
    seed: int | None,
    time_limit: float | None,
    memory_limit: int | None,
    io: str,
    groups: tuple[str, ...],
) -> None:
    """Write a package for a real judge: statement, tests, checker, validator and solutions.

    `kattis` is the 2025-09 format, for BAPCtools; `kattis-legacy` is for problemtools and
    DOMjudge. PATH may be new, empty, or an earlier export that nobody has edited.

    \b
    Examples:
      gridwright export sablon --to kattis -o sablon
      gridwright export cifru --to kilonova --io files -o cifru.zip
    """
    import secrets

    from gridwright.judge.export import LAYOUTS, saving
    from gridwright.judge.export.package import gather

    layout, path, limits = LAYOUTS[to], Path(output), limits_of(time_limit, memory_limit)
    zipped = layout.always_zipped or path.suffix.lower() == ".zip"
    if output == STANDARD_STREAM:
        raise BadInput("a package cannot go to standard output: name a folder or a .zip file")
    if io == "files" and layout.console_only:
        raise BadInput(f"a {to} package has console I/O only: leave out --io files")
    saving.check_free(path, zipped=zipped)
    seed = secrets.randbits(64) if seed is None else seed
    package = gather(
        name, seed=seed, limits=limits, console=io == "console", groups=groups, note=note
    )
    saving.save(layout.files(package, path), path, zipped=zipped)
    if not zipped and not re.fullmatch("[a-z0-9]+", path.resolve().name):
        note("Kattis tools want the folder's name in small letters and digits only")
    tests = ", ".join(
        f"{sum(case.group == group for case, _ in package.tests)} {group}"
        for group in package.groups
    )
    solutions = (
        f"{len(package.accepted)} accepted and {counted(len(package.wrong), 'wrong solution')}"
    )
    write_lines([f"wrote {output}: the sample, {tests} tests, {solutions}", f"seed: {seed}"])
