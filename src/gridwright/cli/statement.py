"""`gridwright statement`."""

from pathlib import Path

import click

from gridwright import tasks
from gridwright.cli.console import STANDARD_STREAM, note, write_lines
from gridwright.cli.language import language_option
from gridwright.cli.options import task_argument
from gridwright.errors import BadInput
from gridwright.language import _

MOST_EXERCISES = 100


@click.command()
@task_argument
@click.option(
    "--exercises",
    "count",
    metavar="N",
    type=click.IntRange(0, MOST_EXERCISES),
    default=0,
    help="Add N small inputs to do by hand, and their answers on a separate sheet.",
)
@click.option(
    "--seed", metavar="S", type=int, help="Picks the exercises. Random by default, and then noted."
)
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    required=True,
    help="A name that ends in .html or .md, or - for Markdown on standard output.",
)
@language_option
def statement(name: str, count: int, seed: int | None, output: str) -> None:
    """Write a task's statement as one page to print, with a picture of the sample.

    \b
    Examples:
      gridwright statement cifru --lang ro -o cifru.html
      gridwright statement life --lang hu --exercises 6 -o life.html
    """
    import secrets

    from gridwright.draw import statements
    from gridwright.judge import examples
    from gridwright.judge.process import MB, Limits
    from gridwright.judge.suite import answer_to
    from gridwright.tasks.statement import statement_of

    suffix = ".md" if output == STANDARD_STREAM else Path(output).suffix.lower()
    render = {".html": statements.as_html, ".md": statements.as_markdown}.get(suffix)
    if render is None:
        raise BadInput(_("{path}: expected a name that ends in .html or .md", path=output))
    text = statement_of(
        name,
        examples.sample(name),
        console=not tasks.find(name).USES_FILES,
        seconds=Limits().seconds,
        megabytes=Limits().memory_bytes // MB,
        groups=tasks.find(name).SUITE,
    )
    chosen = secrets.randbelow(10**9) if seed is None else seed
    exercises = statements.exercises(name, count, chosen, answer_to) if count else None
    write_lines(render(text, exercises).splitlines(), output)
    if count and seed is None:
        note(_("the seed is {seed}", seed=chosen))
