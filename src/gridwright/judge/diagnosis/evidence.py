"""What a diagnosis has to go on."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.judge.trial import Outcome, Trial, Verdict


class Evidence(NamedTuple):
    trial: Trial
    test: str
    """The input that the program failed."""
    outcome: Outcome
    answer: str
    passed: Sequence[str]
    """The inputs that it passed."""

    @property
    def output(self) -> str:
        return self.outcome.output.decode(errors="replace")

    @property
    def fails_probe(self) -> bool:
        """A mistake in how input is read or output is written shows even on the smallest test."""
        return self.trial.on_sample.verdict is not Verdict.ACCEPTED

    @property
    def output_is_short(self) -> bool:
        return len(self.output.split()) < len(self.answer.split())
