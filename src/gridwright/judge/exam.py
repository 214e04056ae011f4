"""The task, tests and limits that programs are judged on."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwright.judge.assignment import Assignment
from gridwright.judge.process import Limits
from gridwright.judge.suite import Case


class Exam(NamedTuple):
    assignment: Assignment
    cases: Sequence[Case]
    limits: Limits
    stem: str
    """Programs that use files open `stem`.in and `stem`.out."""
    seed: int | None
    """None unless the tests were generated."""
