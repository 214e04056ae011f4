"""Judging one program from start to end, reporting as it goes."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from gridwright.judge import diagnosis, report
from gridwright.judge.assignment import Assignment
from gridwright.judge.building.builder import CompileError
from gridwright.judge.counterexample import Counterexample, Result, explained
from gridwright.judge.diagnosis.compile_errors import with_hints
from gridwright.judge.process import Limits
from gridwright.judge.shrinking import failure_to_show
from gridwright.judge.suite import Case
from gridwright.judge.trial import Batch, Trial, trial
from gridwright.language import _
from gridwright.progress import Note


class Judging(NamedTuple):
    trial: Trial
    """It has ended, and can run no more."""
    results: list[Result]
    counterexample: Counterexample | None
    warnings: list[str]
    """For a program that passed every test."""

    @property
    def hints(self) -> list[str]:
        return self.counterexample.hints if self.counterexample else self.warnings


def judged(
    assignment: Assignment,
    command: Sequence[str],
    cases: Sequence[Case],
    limits: Limits,
    *,
    stem: str | None = None,
    batch: Batch | None = None,
    parts: Sequence[Path] = (),
    thorough: bool = True,
    show: Callable[[Iterable[str]], None] | None = None,
    waiting: Note | None = None,
) -> Judging:
    """`show` gets the report's lines as they are known. Raises `CompileError`.

    `thorough` shrinks a failure, and rebuilds any program with checks.
    """
    show = show or (lambda lines: None)
    table, example = report.Table(cases), None
    results: list[Result] = []
    warnings: list[str] = []
    try:
        with trial(assignment, command, limits, stem=stem, batch=batch, parts=parts) as program:
            show([report.heading(program), "", table.head])
            for result in program.run_all(cases):
                results.append(result)
                show([table.row(len(results), *result)])
            show(["", *report.scores(results)])
            if (index := failure_to_show(results)) is None:
                tests = [case.text for case in cases]
                warnings = diagnosis.warnings(program, tests, rebuild=thorough)
            else:
                if waiting:
                    waiting(_("looking for a smaller input that fails"))
                example = explained(program, results, index, thorough=thorough)
    except CompileError as error:
        raise with_hints(error) from None
    show(report.explanation(example) if example else report.acceptance(warnings))
    return Judging(program, results, example, warnings)
