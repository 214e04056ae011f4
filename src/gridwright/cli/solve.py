"""`gridwright solve`."""

import click

from gridwright import tasks, text
from gridwright.cli.console import note, progress_bar, reading, write_lines
from gridwright.cli.options import file_argument, task_argument, timeout_option
from gridwright.cli.statement_files import uses_statement_files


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
    by_statement = file is None and uses_statement_files(name)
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
