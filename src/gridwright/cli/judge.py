"""`gridwright judge`."""

import os
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import click

from gridwright.cli import NO
from gridwright.cli.console import note, write_lines
from gridwright.cli.limits import group_option, limits_of, memory_limit_option, time_limit_option
from gridwright.cli.options import task_argument
from gridwright.errors import BadInput


@click.command()
@task_argument
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@time_limit_option
@memory_limit_option
@group_option
@click.option("--seed", metavar="S", type=int, default=0, help="Other tests of the same kinds.")
@click.option("--save", metavar="DIR", help="Write the small failing input as DIR/TASK.in.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
def judge(
    name: str,
    command: tuple[str, ...],
    time_limit: float | None,
    memory_limit: int | None,
    groups: tuple[str, ...],
    seed: int,
    save: str | None,
    as_json: bool,
) -> None:
    """Run a program on a task's tests, and find a small input that breaks it.

    COMMAND is any command, or a lone .py, .c or .cpp file. It may use the standard streams, or
    TASK.in and TASK.out. Exits 0 only if every test passes. This is no sandbox: the program can
    do whatever you can.

    \b
    Examples:
      gridwright judge sablon -- solution.cpp
      gridwright judge life --time-limit 5 --save . -- python3 life.py
    """
    import json

    from gridwright.judge import report
    from gridwright.judge.shrinking import first_failure, shrink
    from gridwright.judge.suite import answer_to, suite
    from gridwright.judge.trial import trial

    def show(lines: Iterable[str]) -> None:
        if not as_json:
            write_lines(lines)

    limits = limits_of(time_limit, memory_limit)
    if save is not None and os.path.exists(save) and not os.path.isdir(save):
        raise BadInput(f"{save} is not a folder: --save writes {name}.in into one")
    cases = suite(name, seed=seed, groups=groups)
    results: list[report.Result] = []
    exhibit = None
    with _cleaning_up_when_killed(), trial(name, command, limits) as program:
        show(report.heading(program))
        for result in program.run_all(cases):
            results.append(result)
            show([report.row(len(results), *result)])
        show(report.scores(results))
        if (index := first_failure([outcome for _, outcome in results])) is not None:
            if sys.stderr and sys.stderr.isatty():
                note("looking for a smaller input that fails")
            failure = shrink(program, *results[index])
            exhibit = report.Exhibit(index + 1, failure, answer_to(name, failure.test))
    show(report.explanation(exhibit) if exhibit else ["accepted"])
    if as_json:
        write_lines([json.dumps(report.as_json(program, results, exhibit), indent=2)])
    if exhibit:
        if save is not None:
            _save(exhibit.failure.test, save, f"{name}.in")
        sys.exit(NO)


def _save(test: str, folder: str, file: str) -> None:
    os.makedirs(folder or os.curdir, exist_ok=True)
    path = os.path.join(folder, file)
    write_lines(test.splitlines(), path, backup=f"{path}.bak")
    note(f"saved the input as {path}")


@contextmanager
def _cleaning_up_when_killed() -> Iterator[None]:
    """Turn `kill` and a closed terminal into an exit, so that the scratch folder is removed."""
    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    caught = [ending for ending in endings if signal.getsignal(ending) == signal.SIG_DFL]

    def leave(number: int, _frame: object) -> None:
        # `timeout` and a closing terminal each signal twice; the second must not stop the cleaning.
        for ending in caught:
            signal.signal(ending, lambda *_: None)
        sys.exit(128 + number)

    for ending in caught:
        signal.signal(ending, leave)
    try:
        yield
    finally:
        for ending in caught:
            signal.signal(ending, signal.SIG_DFL)
