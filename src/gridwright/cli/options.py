"""Arguments and options that several commands take."""

import click

from gridwright import tasks

task_argument = click.argument(
    "name", metavar="TASK", type=click.Choice(tasks.names(), case_sensitive=False)
)
file_argument = click.argument("file", required=False, type=click.Path(readable=False))
timeout_option = click.option(
    "--timeout",
    metavar="S",
    type=click.FloatRange(min=0),
    help="Give up after S seconds, with exit code 3.",
)
