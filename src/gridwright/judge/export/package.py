"""What a package holds, whichever judge it is for."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from gridwright import tasks
from gridwright.errors import BadInput
from gridwright.judge import examples
from gridwright.judge.contest_task import ContestTask
from gridwright.judge.process import MB, Limits
from gridwright.judge.suite import SAMPLE, Case, answer_to, suite
from gridwright.judge.trial import trial
from gridwright.language import _
from gridwright.progress import Note
from gridwright.tasks.statement import Statement, statement_of
from gridwright.text import series

Files = dict[str, str]
"""The text of each file, by its path with forward slashes."""

_CAUGHT_BY = re.compile(r"^(?:#|//) Caught by: (.*)$", re.MULTILINE)
_PYTHON_FILES = """\
import sys

sys.stdin, sys.stdout = open("{name}.in"), open("{name}.out", "w")

{source}"""
_CPP_FILES = """\
{source}
#include <cstdio>
bool uses_files = std::freopen("{name}.in", "r", stdin) && std::freopen("{name}.out", "w", stdout);
"""
_WITH_FILES = {".py": _PYTHON_FILES, ".cpp": _CPP_FILES}


class Package(NamedTuple):
    name: str
    seed: int
    limits: Limits
    console: bool
    """Whether programs use the standard streams, and not `TASK.in` and `TASK.out`."""
    tests: list[tuple[Case, str]]
    """Each test and a right output, the sample first and then group by group."""
    accepted: Files
    wrong: Files
    page: str = ""
    """The statement as an HTML page. The caller adds it, as drawing is not this layer's job."""

    @property
    def groups(self) -> list[str]:
        return list(
            dict.fromkeys(case.group for case, _answer in self.tests if case.group != SAMPLE)
        )

    def statement(self) -> Statement:
        return statement_of(
            self.name,
            examples.sample(self.name),
            console=self.console,
            seconds=self.limits.seconds,
            megabytes=self.limits.memory_bytes // MB,
            groups=self.groups,
        )

    def source(self) -> str:
        return _("After {origin}", origin=_(tasks.find(self.name).ORIGIN))

    def summary(self) -> str:
        sizes = Counter(case.group for case, _answer in self.tests)
        return _(
            "{tests} tests, {accepted} accepted and {wrong} wrong solutions",
            tests=series([f"{sizes[group]} {group}" for group in self.groups]),
            accepted=len(self.accepted),
            wrong=len(self.wrong),
        )


class Layout(NamedTuple):
    """How one judge wants a package."""

    files: Callable[[Package, Path], Files]
    """The package's files, given where they will be saved."""
    always_zipped: bool = False
    console_only: bool = False
    runs_checker: bool = True
    """Whether the judge runs the package's checker without being set up to."""
    python_factor: int = 1
    """What the judge multiplies the time limit by for a program in Python."""

    @property
    def usual_seconds(self) -> float:
        """The time limit that, once multiplied, gives Python our default limit."""
        return Limits().seconds / self.python_factor


def gather(
    name: str,
    layout: Layout,
    *,
    seed: int,
    limits: Limits,
    console: bool,
    groups: Collection[str],
    note: Note,
) -> Package:
    """The tests of these groups (or of all), and the solutions that they accept and reject."""
    cases = suite(name, seed=seed, groups=groups)
    present = list(dict.fromkeys(case.group for case in cases))
    tests = [
        (case, examples.sample(name)[1] if group == SAMPLE else answer_to(name, case.text))
        for group in present
        for case in cases
        if case.group == group
    ]
    right = examples.solutions(name, "accepted")
    # The usual limits leave every right solution a wide margin. Tighter ones have to be tried.
    if limits.seconds < layout.usual_seconds or limits.memory_bytes < Limits().memory_bytes:
        own = {".py": limits._replace(seconds=limits.seconds * layout.python_factor)}
        right = [
            path for path in right if _within(own.get(path.suffix, limits), path, name, cases, note)
        ]
        if not right:
            raise BadInput(_("no right solution passes within these limits: raise them"))
    wrong = [
        path for path in examples.solutions(name, "wrong_answer") if caught_by(path) & set(present)
    ]
    accepted, rejected = (_sources(paths, name, console) for paths in (right, wrong))
    return Package(name, seed, limits, console, tests, accepted, rejected)


def caught_by(solution: Path) -> set[str]:
    """The groups that a wrong solution fails, as its `Caught by:` comment lists them."""
    listed = _CAUGHT_BY.search(solution.read_text("utf-8"))
    return set(listed[1].split(", ")) if listed else set()


def _sources(solutions: Sequence[Path], name: str, console: bool) -> Files:
    sources = {}
    for path in solutions:
        frame = "{source}" if console else _WITH_FILES[path.suffix]
        sources[path.name] = frame.format(name=name, source=path.read_text("utf-8"))
    return sources


def _within(limits: Limits, solution: Path, name: str, cases: Sequence[Case], note: Note) -> bool:
    """Whether a right solution passes every test on this machine. If not, a note says why."""
    try:
        with trial(ContestTask(name), [str(solution)], limits) as program:
            reasons = (found.reason for _case, found in program.run_all(cases))
            reason = next(filter(None, reasons), "")
    except BadInput:
        reason = _("it cannot be compiled here, so it was not timed")
    if reason:
        note(_("left out {file}: {reason}", file=solution.name, reason=reason))
    return not reason
