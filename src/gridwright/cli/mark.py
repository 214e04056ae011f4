"""`gridwright mark`."""

import json
import os
import re
import secrets
import stat
import sys
from contextlib import closing
from pathlib import Path

import click

from gridwright.cli.console import note, progress_bar, write_lines, writing
from gridwright.cli.language import language_option
from gridwright.cli.limits import (
    group_option,
    limits_of,
    memory_limit_option,
    name_option,
    tests_option,
    time_limit_option,
)
from gridwright.cli.options import task_argument
from gridwright.language import _


@click.command()
@task_argument
@click.argument("folder", type=click.Path(readable=False, path_type=Path))
@click.option("-o", "--output", metavar="MARKS", help="Write the table to this .xlsx or .csv file.")
@click.option("--feedback", metavar="DIR", help="Write a page for each pupil into this folder.")
@time_limit_option
@memory_limit_option
@group_option
@tests_option
@name_option
@click.option("--seed", metavar="S", type=int, help="Random by default, and then named in a note.")
@click.option("--json", "as_json", is_flag=True, help="Print the table as JSON.")
@language_option
def mark(
    name: str,
    folder: Path,
    output: str | None,
    feedback: str | None,
    time_limit: float | None,
    memory_limit: int | None,
    groups: tuple[str, ...],
    tests: str | None,
    stem: str | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Judge a class's programs, and make a table of marks.

    Each source file in FOLDER, and each subfolder, is one pupil. Points are the percentage of
    tests passed. This is no sandbox: the programs can do whatever you can.

    \b
    Examples:
      gridwright mark cifru 6B -o marks.xlsx
      gridwright mark sablon 7A -o note.csv --feedback pagini --lang ro
    """
    from gridwright.judge.contest_task import ContestTask
    from gridwright.judge.marking import table
    from gridwright.judge.marking.feedback import page
    from gridwright.judge.marking.marks import Exam, marks
    from gridwright.judge.marking.pupils import pupils_in
    from gridwright.judge.own_tests import chosen_tests

    limits, stem = limits_of(time_limit, memory_limit), stem or name
    encoded = None if output is None else table.format_of(output)
    own = [Path(path) for path in (output, feedback, tests) if path]
    pupils = pupils_in(folder, names=(name, stem), skipped=own, note=note)
    chosen = secrets.randbelow(10**9) if seed is None else seed
    cases = chosen_tests(name, tests, seed=chosen, groups=groups, note=note)
    _make_room(output, feedback)
    if seed is None and tests is None:
        note(_("the seed is {seed}", seed=chosen))
    exam, rows = Exam(ContestTask(name, cases), cases, limits, stem), []
    note(_("this is no sandbox: the pupils' programs can do whatever you can"))
    if not as_json:
        write_lines([table.head(pupils)])
    with (
        progress_bar(_("pupil")) as progress,
        closing(marks(exam, folder, pupils, thorough=feedback is not None, note=note)) as given,
    ):
        for found in given:
            rows.append(table.row(found, folder))
            if feedback is not None:
                file = re.sub(r'[\\/:*?"<>|]', lambda at: f"%{ord(at[0]):02X}", found.pupil.name)
                with writing(os.path.join(feedback, f"{file}.html")) as stream:
                    stream.write(page(name, found, str(rows[-1][5])).encode(errors="replace"))
            if not as_json:
                write_lines([table.line(pupils, len(rows), found)])
            if as_json or not sys.stdout.isatty():
                progress(len(rows), len(pupils))
    if as_json:
        write_lines([json.dumps(table.as_json(exam, None if tests else chosen, rows), indent=2)])
    if encoded:
        with writing(output) as stream:
            stream.write(encoded(rows))
        note(_("wrote the marks to {file}", file=output))
    if feedback is not None:
        note(_("wrote a page for each pupil in {folder}", folder=feedback))


def _make_room(output: str | None, feedback: str | None) -> None:
    """Fail now, and not after all the marking, if the results have nowhere to go."""
    if feedback is not None:
        os.makedirs(feedback or os.curdir, exist_ok=True)
    if output is None:
        return
    try:
        mode = os.stat(output).st_mode
    except FileNotFoundError:
        if not os.path.isdir(os.path.dirname(os.path.realpath(output))):
            raise
        return
    if stat.S_ISREG(mode) or stat.S_ISDIR(mode):
        open(output, "ab").close()  # Windows refuses this while Excel has the file open.
