"""A program's scores by group, and one of its failures, shrunk and explained."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.judge import diagnosis
from gridwright.judge.diagnosis.evidence import Evidence
from gridwright.judge.shrinking import Failure, shrink
from gridwright.judge.suite import Case
from gridwright.judge.trial import Outcome, Trial, Verdict

Result = tuple[Case, Outcome]


class Counterexample(NamedTuple):
    """A failing input, with a right output for it and the hints."""

    number: int
    """The number of the test that it was shrunk from, counted from 1."""
    case: Case
    failure: Failure
    answer: str
    hints: list[str]
    demand: str
    """What the test's group asks for beyond the textbook solution, if anything."""


def explained(
    trial: Trial, results: Sequence[Result], index: int, *, thorough: bool
) -> Counterexample:
    """Explain a failed result. `thorough` shrinks it, and rebuilds the program with checks."""
    case, outcome = results[index]
    failure = shrink(trial, case, outcome) if thorough else Failure(case.text, outcome)
    answer = trial.assignment.answer_to(failure.test)
    passed = [test.text for test, result in results if result.verdict is Verdict.ACCEPTED]
    hints = diagnosis.hints(Evidence(trial, *failure, answer, passed), rebuild=thorough)
    demand = trial.assignment.demand_of(case.group)
    return Counterexample(index + 1, case, failure, answer, hints, demand)


def tally(results: Sequence[Result]) -> dict[str, tuple[int, int]]:
    """For each group, how many of its tests passed and how many it has."""
    counts: dict[str, tuple[int, int]] = {}
    for case, outcome in results:
        passed, total = counts.get(case.group, (0, 0))
        counts[case.group] = passed + (outcome.verdict is Verdict.ACCEPTED), total + 1
    return counts
