"""All that the judge asks of a task, whether it is one of ours or a teacher's folder of tests."""

from collections.abc import Iterator
from typing import Protocol

from gridwright.judge.suite import Case


class Assignment(Protocol):
    """Several threads may use one at the same time."""

    @property
    def name(self) -> str: ...

    @property
    def probe(self) -> str:
        """The small test on which a program shows whether it uses files or the standard streams."""

    def answer_to(self, test: str) -> str:
        """A right output."""

    def fault_in(self, test: str, output: bytes) -> str | None:
        """Why an output is wrong, if it is."""

    def alternatives(self, case: Case) -> Iterator[str]:
        """New, smaller tests of its group, the smallest first. There may be none."""

    def cuts(self, case: Case, test: str) -> Iterator[str]:
        """Tests of the case's group, one step simpler than `test`. There may be none."""

    def demand_of(self, group: str) -> str:
        """A sentence on what a group asks for beyond the textbook solution; empty if nothing."""


def encoded(test: str) -> bytes:
    """A test as a program gets it. A teacher's own may hold bytes that are not UTF-8."""
    return test.encode(errors="surrogateescape")
