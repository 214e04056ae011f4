"""What the command line, the judge and the pages need of a task."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

from gridwright.progress import Note, Progress

Problem = TypeVar("Problem")
Answer = TypeVar("Answer")


class Task(Protocol[Problem, Answer]):
    """A task's package has these names. Importing it loads the standard library alone."""

    def read(self, lines: Iterable[str], note: Note) -> Problem:
        """The problem in an input file, read forgivingly. Raises `BadInput`."""

    def solve(
        self,
        problem: Problem,
        note: Note,
        *,
        timeout: float | None = None,
        progress: Progress | None = None,
    ) -> Answer:
        """A right answer. Raises `NoSolution` or `Undecided`."""

    def write(self, answer: Answer) -> Iterator[str]:
        """The lines of the output file, without their ends."""
