"""The search for a small test on which a program fails as it did on a larger one."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gridwright.judge.suite import OWN, STRICT, Case
from gridwright.judge.trial import Outcome, Trial, Verdict
from gridwright.progress import Deadline

SECONDS = 10.0
_SLOW_VERDICTS = (Verdict.TIME_LIMIT, Verdict.SKIPPED)


class Failure(NamedTuple):
    test: str
    outcome: Outcome


def failure_to_show(results: Sequence[tuple[Case, Outcome]]) -> int | None:
    """The index of the failure that a pupil should mend first.

    That is one outside the strict group, if there is any. Of a teacher's tests it is the smallest;
    of ours the first, but time limits come last, being slow to repeat.
    """
    failed = [
        (
            case.group == STRICT,
            len(case.text) if case.group == OWN else outcome.verdict in _SLOW_VERDICTS,
            index,
        )
        for index, (case, outcome) in enumerate(results)
        if outcome.verdict is not Verdict.ACCEPTED
    ]
    return min(failed)[-1] if failed else None


def shrink(trial: Trial, case: Case, outcome: Outcome, *, seconds: float = SECONDS) -> Failure:
    """The simplest valid test found, in about that time, of the same group and verdict.

    Cutting a test down can end at a size where no one cut keeps the failure. So new tests of
    smaller sizes are tried first, and the first of them that fails is the one cut down.
    """
    deadline = Deadline(seconds)
    best = Failure(case.text, outcome)
    tried = {case.text}

    def first_failing(tests: Iterator[str]) -> int | None:
        nonlocal best
        for index, test in enumerate(tests):
            if not deadline.left():
                break
            if test not in tried:
                tried.add(test)
                found = trial.run(test)
                if found.verdict is outcome.verdict:
                    best = Failure(test, found)
                    return index
        return None

    first_failing(trial.assignment.alternatives(case))
    # Cuts that did not work seldom work after the next one, so each pass goes on where it was.
    skipped = 0
    while deadline.left():
        index = first_failing(islice(trial.assignment.cuts(case, best.test), skipped, None))
        if index is None and not skipped:
            break
        skipped = 0 if index is None else skipped + index
    return best
