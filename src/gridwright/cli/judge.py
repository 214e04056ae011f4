"""`gridwright judge`."""

import json
import os
import sys

import click

from gridwright.cli import NO
from gridwright.cli.console import note, write_lines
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
from gridwright.errors import BadInput
from gridwright.language import _


@click.command()
@task_argument
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@time_limit_option
@memory_limit_option
@group_option
@tests_option
@name_option
@click.option("--seed", metavar="S", type=int, default=0, help="Other tests of the same kinds.")
@click.option("--save", metavar="DIR", help="Write the small failing input as DIR/TASK.in.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@language_option
def judge(
    name: str,
    command: tuple[str, ...],
    time_limit: float | None,
    memory_limit: int | None,
    groups: tuple[str, ...],
    tests: str | None,
    stem: str | None,
    seed: int,
    save: str | None,
    as_json: bool,
) -> None:
    """Run a program on a task's tests, and find a small input that breaks it.

    COMMAND is any command, or a lone .cpp, .c, .py, .pas, .java or .cs file. It may use the
    standard streams, or TASK.in and TASK.out. Exits 0 only if every test passes. This is no
    sandbox: the program can do whatever you can.

    \b
    Examples:
      gridwright judge sablon -- solution.cpp
      gridwright judge cifru --name cifru1 --lang ro -- main.cpp
      gridwright judge life --time-limit 5 --save . -- python3 life.py
    """
    from gridwright.judge import report
    from gridwright.judge.building.builder import CompileError
    from gridwright.judge.contest_task import ContestTask
    from gridwright.judge.judging import judged
    from gridwright.judge.own_tests import chosen_tests

    limits, stem = limits_of(time_limit, memory_limit), stem or name
    file = f"{stem}.in"
    if save is not None and os.path.exists(save) and not os.path.isdir(save):
        raise BadInput(
            _("{path} is not a folder: --save writes {file} into one", path=save, file=file)
        )
    cases = chosen_tests(name, tests, seed=seed, groups=groups, note=note)
    try:
        show = None if as_json else write_lines
        found = judged(
            ContestTask(name), command, cases, limits, stem=stem, show=show, waiting=_waiting
        )
    except CompileError as error:
        if as_json:
            write_lines([json.dumps(report.refusal_as_json(name, limits, error), indent=2)])
        raise
    if as_json:
        write_lines([json.dumps(report.as_json(*found), indent=2)])
    if found.counterexample:
        if save is not None:
            _save(found.counterexample.failure.test, save, file)
        sys.exit(NO)


def _waiting(message: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        note(message)


def _save(test: str, folder: str, file: str) -> None:
    os.makedirs(folder or os.curdir, exist_ok=True)
    path = os.path.join(folder, file)
    write_lines(test.splitlines(), path, backup=f"{path}.bak")
    note(_("saved the input as {path}", path=path))
