"""Judging one program from start to end, reporting as it goes."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gridwright.judge import report
from gridwright.judge.assignment import Assignment
from gridwright.judge.building.builder import CompileError
from gridwright.judge.counterexample import Counterexample, Result, explained
from gridwright.judge.diagnosis import pitfalls
from gridwright.judge.process import Limits
from gridwright.judge.shrinking import first_failure
from gridwright.judge.suite import Case
from gridwright.judge.trial import Batch, Trial, Verdict, trial
from gridwright.language import _
from gridwright.progress import Note


class Judging(NamedTuple):
    trial: Trial
    """It has ended, and can run no more."""
    results: list[Result]
    counterexample: Counterexample | None


def judged(
    assignment: Assignment,
    command: Sequence[str],
    cases: Sequence[Case],
    limits: Limits,
    *,
    stem: str | None = None,
    batch: Batch | None = None,
    thorough: bool = True,
    show: Callable[[Iterable[str]], None] | None = None,
    waiting: Note | None = None,
) -> Judging:
    """`show` gets the report's lines as they are known. Raises `CompileError`."""
    show = show or (lambda lines: None)
    table, example = report.Table(cases), None
    results: list[Result] = []
    try:
        with trial(assignment, command, limits, stem=stem, batch=batch) as program:
            show([report.heading(program), "", table.head])
            for result in program.run_all(cases):
                results.append(result)
                show([table.row(len(results), *result)])
            show(["", *report.scores(results)])
            if (index := first_failure([result[1] for result in results])) is not None:
                if waiting:
                    waiting(_("looking for a smaller input that fails"))
                example = explained(program, results, index, thorough=thorough)
    except CompileError as error:
        raise pitfalls.with_hints(error) from None
    if example:
        show(report.explanation(example))
    else:
        show([*pitfalls.risks(program), report.verdict_line(Verdict.ACCEPTED)])
    return Judging(program, results, example)
