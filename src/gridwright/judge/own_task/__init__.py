"""A task that is nothing but a teacher's folder or zip of tests."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from gridwright.errors import BadInput
from gridwright.judge.assignment import encoded
from gridwright.judge.building.builder import CompileError
from gridwright.judge.building.source import language_of
from gridwright.judge.exam import Exam
from gridwright.judge.own_task import words
from gridwright.judge.own_task.checker import Checker, not_built
from gridwright.judge.own_task.folder import Test, as_text, tests_in
from gridwright.judge.process import Limits
from gridwright.judge.process.scratch import scratch_folder
from gridwright.judge.suite import OWN, Case
from gridwright.judge.trial import Verdict, trial
from gridwright.language import _
from gridwright.progress import Note

Comparison = Callable[[str, bytes, str], str | None]
"""Takes a test, an output and the answer, and says why the output is wrong, if it is."""

# The solution only has to be right, so it may be slower and larger than a pupil's program.
_SOLUTION_ALLOWANCE = 5


class OwnTask:
    """An `Assignment` that knows its own tests and can make no others."""

    def __init__(self, name: str, answers: dict[str, str], compare: Comparison) -> None:
        self.name, self._answers, self._compare = name, answers, compare
        # An empty output would not show where a program writes.
        self.probe = min(answers, key=lambda test: (not answers[test].strip(), len(test)))

    def answer_to(self, test: str) -> str:
        return self._answers[test]

    def fault_in(self, test: str, output: bytes) -> str | None:
        answer = self._answers[test]
        return None if output == encoded(answer) else self._compare(test, output, answer)

    def alternatives(self, case: Case) -> Iterator[str]:
        return iter(())

    def cuts(self, case: Case, test: str) -> Iterator[str]:
        return iter(())

    def demand_of(self, group: str) -> str:
        return ""


@contextmanager
def own_exam(
    path: Path,
    limits: Limits,
    *,
    stem: str | None,
    solution: Path | None,
    checker: Path | None,
    handins: Path | None,
    note: Note,
) -> Iterator[Exam]:
    """The tests in `path`, apart from any in `handins`, each with an answer that can be trusted.

    Raises `BadInput` before any program is judged, if the tests, solution or checker are at fault.
    """
    with scratch_folder() as scratch, ExitStack() as stack:
        name = Path(os.path.abspath(path)).name if path.is_dir() else path.stem
        stem = stem or name
        tests = tests_in(path, scratch, handins, checked=checker is not None, note=note)
        compare: Comparison = words.first_difference
        if checker:
            built = stack.enter_context(closing(Checker(checker, scratch, tests)))
            compare = built.fault_in
        answers = _given_answers(tests, compare)
        if solution:
            _solve(solution, tests, answers, compare, limits, stem, note)
        if unanswered := next((test for test in tests if test.text not in answers), None):
            reason = _(
                "{file} has no answer: add {stem}.ok, .out or .ans, or name a --solution",
                file=path / unanswered.name,
                stem=Path(unanswered.name).stem,
            )
            raise BadInput(reason)
        if checker:
            built.verify(answers)
        cases = [Case(OWN, test.name, None, None, test.text) for test in tests]
        yield Exam(OwnTask(name, answers, compare), cases, limits, stem, None)


def _given_answers(tests: list[Test], compare: Comparison) -> dict[str, str]:
    first: dict[str, Test] = {}
    answers: dict[str, str] = {}
    for test in tests:
        if test.answer is not None:
            twin = first.setdefault(test.text, test)
            answer = answers.setdefault(test.text, test.answer)
            if answer != test.answer and compare(test.text, encoded(test.answer), answer):
                names = {"first": twin.name, "second": test.name}
                raise BadInput(_("{first} and {second} are one test with two answers", **names))
    return answers


def _solve(
    solution: Path,
    tests: list[Test],
    answers: dict[str, str],
    compare: Comparison,
    limits: Limits,
    stem: str,
    note: Note,
) -> None:
    """Judge the solution as any program. Where an answer is missing, its output becomes that."""
    given = set(answers)

    class Recording(OwnTask):
        def fault_in(self, test: str, output: bytes) -> str | None:
            if test in answers:
                return compare(test, output, answers[test])
            answers[test] = as_text(output)
            return None

    task = Recording(stem, {test.text: answers.get(test.text, "") for test in tests}, compare)
    roomy = limits._replace(
        seconds=_SOLUTION_ALLOWANCE * max(limits.seconds, Limits().seconds),
        memory_bytes=_SOLUTION_ALLOWANCE * max(limits.memory_bytes, Limits().memory_bytes),
    )
    # A bare name would be looked for on the PATH first.
    command = str(solution if language_of(solution) else solution.absolute())
    doubts, silent = [], True
    try:
        with trial(task, [command], roomy, stem=stem) as program:
            for test in tests:
                outcome = program.run(test.text)
                silent = silent and not outcome.output.strip()
                if outcome.verdict is Verdict.ACCEPTED:
                    continue
                values = {"file": solution, "test": test.name, "reason": outcome.reason}
                failure = _("the solution {file} fails {test}: {reason}", **values)
                if outcome.verdict is not Verdict.WRONG_ANSWER or test.text not in given:
                    raise BadInput(failure)
                doubts.append(failure)
    except CompileError as error:
        raise not_built(error) from None
    if silent:
        reason = _(
            "the solution {file} writes nothing to the standard output or to {stem}.out;"
            " if its files have other names, give --name",
            file=solution,
            stem=stem,
        )
        raise BadInput(reason)
    if doubts:
        note(_("{failure}; the answers that you gave are kept", failure=doubts[0]))
