"""`gridwright validate`, `check` and `generate`: one test at a time."""

import sys
from collections.abc import Iterator
from typing import IO

import click

from gridwright import tasks, text
from gridwright.cli import NO
from gridwright.cli.console import STANDARD_STREAM, note, progress_bar, reading, write_lines
from gridwright.cli.options import file_argument, task_argument, timeout_option
from gridwright.errors import BadInput
from gridwright.tasks.referee import Fault

# Far more than any valid test, so the first breach of a longer file lies within it.
_LONGEST_TEST = 1 << 22
# A right output is about as long as its input. This leaves room for UTF-16, CRLF and blanks.
_OUTPUT_TO_INPUT, _SPARE_OUTPUT = 8, 1 << 25


@click.command()
@task_argument
@file_argument
@timeout_option
def validate(name: str, file: str | None, timeout: float | None) -> None:
    """Say whether a test keeps the statement's limits, guarantees and exact layout.

    Exits 0 if it does, or names the first breach and exits 1. Reads standard input if no FILE
    is given.

    \b
    Example:
      gridwright validate sablon sablon.in
    """
    with reading(file) as stream:
        test = stream.read(_LONGEST_TEST)
    try:
        tasks.find(name).validate(test, timeout=timeout)
    except Fault as fault:
        write_lines([f"invalid: {fault}"])
        sys.exit(NO)
    write_lines(["valid"])


@click.command()
@task_argument
@click.argument("test", metavar="INPUT", type=click.Path(readable=False))
@click.argument("output", type=click.Path(readable=False))
@click.argument("answer", required=False, type=click.Path(readable=False))
@timeout_option
def check(name: str, test: str, output: str, answer: str | None, timeout: float | None) -> None:
    """Say whether OUTPUT is a right answer to INPUT, and if not, why.

    Exits 0 for any right answer and 1 for a wrong one. ANSWER is the judge's own answer file,
    which tools such as `oj test` pass. The verdict does not rest on it; a note says if it is wrong.

    \b
    Example:
      gridwright check cifru cifru.in cifru.out
    """
    if [test, output, answer].count(STANDARD_STREAM) > 1:
        raise BadInput("only one of the files can be standard input")
    task = tasks.find(name)
    longest = _SPARE_OUTPUT

    def measured(stream: IO[bytes]) -> Iterator[str]:
        nonlocal longest
        for line in text.lines(stream):
            longest += _OUTPUT_TO_INPUT * len(line)
            yield line

    def fault_in(content: bytes) -> str | None:
        if len(content) > longest:
            return "the output is far longer than any right one"
        try:
            with progress_bar("step") as progress:
                task.check(problem, content, timeout=timeout, progress=progress)
        except Fault as fault:
            return str(fault)
        return None

    with reading(test) as stream:
        problem = task.read(measured(stream), note)
    given = _start_of(output, longest + 1)
    model = given if answer is None else _start_of(answer, longest + 1)
    reason = fault_in(given)
    if answer is not None and (model_reason := reason if model == given else fault_in(model)):
        note(f"the answer file {answer} is itself wrong: {model_reason}")
    write_lines([f"wrong answer: {reason}" if reason else "accepted"])
    if reason:
        sys.exit(NO)


def _start_of(path: str, most: int) -> bytes:
    with reading(path) as stream:
        return stream.read(most)


@click.command()
@task_argument
@click.option("--size", metavar="N", type=int, help="The side of the grid; about 10 by default.")
@click.option("--seed", metavar="S", type=int, help="Random by default, and then named in a note.")
@click.option("--kind", metavar="KIND", help="What the test aims at; `random` by default.")
@click.option("--list", "listing", is_flag=True, help="List the task's kinds and their sizes.")
@click.option("-o", "--output", metavar="OUT", help="Write to this file.")
def generate(
    name: str,
    size: int | None,
    seed: int | None,
    kind: str | None,
    listing: bool,
    output: str | None,
) -> None:
    """Print a valid test. The same options give the same bytes on every machine.

    \b
    Examples:
      gridwright generate sablon --list
      gridwright generate sablon --kind few-letters --size 6 --seed 1
    """
    import secrets

    from gridwright.judge import suite

    if listing:
        kinds = tasks.find(name).KINDS.items()
        rows = (f"{kind:13}{suite.spelled(of.sizes):15}{of.summary}" for kind, of in kinds)
        write_lines([f"{'Kind':13}{'Sizes':15}Tests", *rows], output)
        return
    chosen = secrets.randbelow(10**9) if seed is None else seed
    test = suite.generate(name, kind=kind and kind.lower(), size=size, seed=chosen)
    if seed is None:
        note(f"the seed is {chosen}")
    write_lines(test.splitlines(), output)
