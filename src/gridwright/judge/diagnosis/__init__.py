"""Why a program failed, in sentences that point at a line of its source."""

from gridwright.judge.diagnosis import checks, pitfalls, tracebacks
from gridwright.judge.shrinking import Failure
from gridwright.judge.trial import Trial


def hints(trial: Trial, failure: Failure, *, rebuild: bool = True) -> list[str]:
    """The likeliest cause first. A pitfall explains the whole failure, so it stands alone.

    Only with `rebuild` is anything compiled or run.
    """
    found = pitfalls.behind(trial, failure)
    if not found and trial.source and failure.outcome.exit_code:
        found = tracebacks.last_line(trial.source, failure.outcome.errors)
    if not found and rebuild:
        found = checks.findings(trial, failure.test)
    return found
