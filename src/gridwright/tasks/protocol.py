"""What the command line, the judge and the pages need of a task."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from gridwright.progress import Note, Progress
from gridwright.tasks.dice import Dice

Problem = TypeVar("Problem")
Answer = TypeVar("Answer")


class Kind(NamedTuple):
    """A family of tests that aims at one mistake."""

    summary: str
    sizes: range
    make: Callable[[int, Dice], str]
    """The text of a valid test of that size."""


class Task(Protocol[Problem, Answer]):
    """A task's package has these names. Importing it loads the standard library alone.

    So that `solve` starts quickly, `tasks.LAZY_NAMES` are imported only when they are used.

    Statements and exports take two of its files: `statement.md`, and `rules.py`, which defines
    `parse(test)` and `referee(test, output, answer)`. Both take bytes and raise `Fault`.
    Its sample and its solutions are in `examples`, under its name.
    """

    TITLE: str
    ORIGIN: str
    """Completes "The task comes from"."""
    USES_FILES: bool
    """Whether the contest's programs used `TASK.in` and `TASK.out`, not the standard streams."""
    ONE_RIGHT_OUTPUT: bool
    """Whether a judge with no checker can compare an output with the answer."""

    @property
    def KINDS(self) -> Mapping[str, Kind]:
        """The first is the default."""

    @property
    def SUITE(self) -> Mapping[str, Mapping[str, Sequence[int]]]:
        """For each group, the kinds of its tests, and for each kind their sizes."""

    @property
    def DEMANDS(self) -> Mapping[str, str]:
        """For each group that the textbook solution fails, what it asks for, as a message."""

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

    def validate(self, test: bytes, *, timeout: float | None = None) -> None:
        """Raise `Fault` at the first breach of the statement's layout, limits or guarantees."""

    def check(
        self,
        problem: Problem,
        output: bytes,
        *,
        timeout: float | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Raise `Fault`, with the reason, unless the output is a right answer."""

    def group_of(self, test: str) -> str | None:
        """The group of `SUITE` to which a valid test belongs, if any."""

    def smaller(self, test: str) -> Iterator[str]:
        """Valid tests that are simpler than this valid test, the largest reductions first."""

    def test_of(self, problem: Problem) -> str:
        """The input file that holds a problem, in the statement's exact layout."""
