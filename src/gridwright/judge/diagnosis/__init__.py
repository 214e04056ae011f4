"""Why a program failed, or may fail elsewhere, in sentences that point at a line of its source."""

from collections.abc import Sequence

from gridwright.judge.diagnosis import checks, pitfalls, reading, tracebacks, writing
from gridwright.judge.diagnosis.evidence import Evidence
from gridwright.judge.trial import Trial, Verdict

# Arrays overflow on the largest inputs, and each run under the sanitizers is slow.
_LARGEST_TESTS_CHECKED = 3


def hints(evidence: Evidence, *, rebuild: bool = True) -> list[str]:
    """The likeliest cause first. Only with `rebuild` is anything compiled or run.

    A cause that accounts for the whole failure stands alone.
    """
    trial, test, outcome = evidence[:3]
    if whole := pitfalls.behind(evidence) or writing.whole_cause(evidence):
        return whole
    found = [*reading.mistakes(evidence), *writing.overflow(evidence)]
    if outcome.exit_code and (thrown := tracebacks.last_line(trial, outcome.errors)):
        return found + thrown
    if rebuild:
        found += checks.findings(trial, test, too_slow=outcome.verdict is Verdict.TIME_LIMIT)
    return found


def warnings(trial: Trial, tests: Sequence[str], *, rebuild: bool = True) -> list[str]:
    """What could make a program that passed these tests fail on another judge."""
    largest = sorted(tests, key=len)[-_LARGEST_TESTS_CHECKED:]
    latent = checks.latent_faults(trial, [trial.assignment.probe, *largest]) if rebuild else []
    return latent + pitfalls.risks(trial)
