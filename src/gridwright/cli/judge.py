"""`gridwright judge`."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import click

from gridwright.cli import NO
from gridwright.cli.console import note, write_lines, writing
from gridwright.cli.exam import ExamOptions, exam_options
from gridwright.cli.language import language_option
from gridwright.errors import BadInput
from gridwright.language import _


@click.command()
@exam_options
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option("--seed", metavar="S", type=int, default=0, help="Other tests of the same kinds.")
@click.option("--save", metavar="DIR", help="Write the small failing input as DIR/TASK.in.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@language_option
def judge(
    command: tuple[str, ...], seed: int, save: str | None, as_json: bool, **chosen: Any
) -> None:
    """Run a program on a task's tests, and find a small input that breaks it.

    Name a task, or a folder or zip of your own TESTS: files NAME.in, with NAME.ok, .out or .ans.
    COMMAND is any command, or a .cpp, .c, .py, .pas, .java or .cs file and the rest of its project.
    It may use the standard streams, or TASK.in and TASK.out. Exits 0 only if every test passes.
    This is no sandbox: the program can do whatever you can.

    \b
    Examples:
      gridwright judge sablon -- solution.cpp
      gridwright judge cifru --name cifru1 --lang ro -- main.cpp
      gridwright judge life --time-limit 5 --save . -- python3 life.py
      gridwright judge primes --checker check.py -- main.cpp sieve.cpp
    """
    from gridwright.judge import report
    from gridwright.judge.assignment import encoded
    from gridwright.judge.building.builder import CompileError
    from gridwright.judge.judging import judged

    command, parts = _as_project(command)
    with ExamOptions(**chosen).exam(seed) as (task, cases, limits, stem, _seed):
        file = f"{stem}.in"
        if save is not None and os.path.exists(save) and not os.path.isdir(save):
            raise BadInput(
                _("{path} is not a folder: --save writes {file} into one", path=save, file=file)
            )
        try:
            show = None if as_json else write_lines
            found = judged(
                task, command, cases, limits, stem=stem, parts=parts, show=show, waiting=_waiting
            )
        except CompileError as error:
            if as_json:
                write_lines(
                    [json.dumps(report.refusal_as_json(task.name, limits, error), indent=2)]
                )
            raise
    if as_json:
        write_lines([json.dumps(report.as_json(*found), indent=2)])
    if found.counterexample:
        if save is not None:
            _save(encoded(found.counterexample.failure.test), save, file)
        sys.exit(NO)


def _as_project(command: tuple[str, ...]) -> tuple[tuple[str, ...], list[Path]]:
    """A command that only lists files to compile, as its first file and the other parts."""
    from gridwright.judge.building.source import Language, language_of

    main, *parts = map(Path, command)
    compiled = language_of(main) not in (None, Language.PYTHON)
    return (command[:1], parts) if compiled and all(map(os.path.isfile, parts)) else (command, [])


def _waiting(message: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        note(message)


def _save(test: bytes, folder: str, file: str) -> None:
    os.makedirs(folder or os.curdir, exist_ok=True)
    path = os.path.join(folder, file)
    with writing(path, backup=f"{path}.bak") as stream:
        stream.write(test)
    note(_("saved the input as {path}", path=path))
