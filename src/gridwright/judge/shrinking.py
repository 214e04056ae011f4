"""The search for a small test on which a program fails as it did on a larger one."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gridwright import tasks
from gridwright.judge.own_tests import breach_in
from gridwright.judge.suite import OWN, Case, generate
from gridwright.judge.trial import Outcome, Trial, Verdict
from gridwright.progress import Deadline

SECONDS = 10.0

# How many new tests of each kind are tried at each size. The larger sizes are for faults that need
# room, such as an overflow; they are odd, which every kind of more than one size allows.
_FRESH_SEEDS = {1: 4, 2: 4, 3: 4, 4: 4, 5: 4, 9: 1, 15: 1, 25: 1}
# A sample has no stated size, but it is small.
_SAMPLE_SIZE = 6


class Failure(NamedTuple):
    test: str
    outcome: Outcome


def first_failure(outcomes: Sequence[Outcome]) -> int | None:
    """Which outcome to shrink: the first failure. Time limits come last, being slow to repeat."""
    failed = [
        (outcome.verdict in (Verdict.TIME_LIMIT, Verdict.SKIPPED), index)
        for index, outcome in enumerate(outcomes)
        if outcome.verdict is not Verdict.ACCEPTED
    ]
    return min(failed)[1] if failed else None


def shrink(trial: Trial, case: Case, outcome: Outcome, *, seconds: float = SECONDS) -> Failure:
    """The simplest valid test found, in about that time, that gets the same verdict.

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

    fresh = _fresh(trial.name, below=case.size or _SAMPLE_SIZE)
    first_failing(test for test in fresh if case.group != OWN or len(test) < len(case.text))
    if best.test == case.text and case.group == OWN and breach_in(trial.name, case.text):
        return best
    smaller = tasks.find(trial.name).smaller
    # Cuts that did not work seldom work after the next one, so each pass goes on where it was.
    skipped = 0
    while deadline.left():
        index = first_failing(islice(smaller(best.test), skipped, None))
        if index is None and not skipped:
            break
        skipped = 0 if index is None else skipped + index
    return best


def _fresh(name: str, below: int) -> Iterator[str]:
    task = tasks.find(name)
    # Sizes below the suite's smallest are edge cases that no pupil is marked on.
    least = min(min(sizes) for kinds in task.SUITE.values() for sizes in kinds.values())
    for size, seeds in _FRESH_SEEDS.items():
        for seed in range(seeds if least <= size < below else 0):
            for kind, recipe in task.KINDS.items():
                if size in recipe.sizes:
                    yield generate(name, kind=kind, size=size, seed=seed)
