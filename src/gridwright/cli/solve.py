"""`gridwright solve`."""

import os
import stat
import sys

import click

from gridwright import tasks, text
from gridwright.cli.console import note, progress_bar, reading, write_lines
from gridwright.cli.options import file_argument, task_argument, timeout_option
from gridwright.errors import BadInput


@click.command()
@task_argument
@file_argument
@click.option("-o", "--output", metavar="OUT", help="Write the answer here.")
@timeout_option
def solve(name: str, file: str | None, output: str | None, timeout: float | None) -> None:
    """Solve a task: sablon, life or cifru.

    Reads FILE or standard input. If nothing is piped in and TASK.in is in this folder, reads
    that and writes TASK.out.

    \b
    Examples:
      gridwright solve sablon examples/sablon.in
      gridwright solve life dish.txt -o after.txt --timeout 60
      gridwright solve cifru
    """
    task = tasks.find(name)
    by_statement = file is None and _uses_statement_files(name)
    if by_statement:
        file = f"{name}.in"
    with reading(file) as stream:
        problem = task.read(text.lines(stream), note)
    with progress_bar("step") as progress:
        answer = task.solve(problem, note, timeout=timeout, progress=progress)
    if by_statement and output is None:
        write_lines(task.write(answer), f"{name}.out", backup=f"{name}.out.bak")
        note(f"read {file} and wrote {name}.out")
    else:
        write_lines(task.write(answer), output)
        if by_statement:
            note(f"read {file}")


def _uses_statement_files(name: str) -> bool:
    """Whether to read `TASK.in`: nothing is piped in, and the file is here."""
    at_keyboard = sys.stdin is not None and sys.stdin.isatty()
    if not at_keyboard and not _input_is_null_device():
        return False
    if os.path.exists(f"{name}.in"):
        return True
    if os.path.exists(f"{name}.in.txt"):
        raise BadInput(
            f"{name}.in is not here, but {name}.in.txt is: rename it, or give it as FILE"
        )
    if not at_keyboard:
        raise BadInput(f"no input: give a FILE, pipe one in, or put {name}.in in this folder")
    return False


def _input_is_null_device() -> bool:
    if sys.stdin is None:
        return True
    try:
        status = os.fstat(sys.stdin.fileno())
        return stat.S_ISCHR(status.st_mode) and os.path.samestat(status, os.stat(os.devnull))
    except OSError:
        return False
