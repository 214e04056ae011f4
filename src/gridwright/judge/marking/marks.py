"""Judging a class's programs side by side, with the tests and their answers made once."""

import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from gridwright.cores import usable_cores
from gridwright.errors import BadInput
from gridwright.judge.assignment import Assignment
from gridwright.judge.building.builder import CompileError
from gridwright.judge.building.headers import Headers
from gridwright.judge.building.source import Source, language_of
from gridwright.judge.counterexample import tally
from gridwright.judge.judging import judged
from gridwright.judge.marking import feedback
from gridwright.judge.marking.pupils import Pupil
from gridwright.judge.process import Limits
from gridwright.judge.suite import SAMPLE, Case
from gridwright.judge.trial import Batch, Verdict, scratch_folder
from gridwright.language import _
from gridwright.progress import Note

# Bounds memory: each worker may run a compiler, or a program at the memory limit.
_MOST_WORKERS = 8
# On Windows, Ctrl-C is seen only between waits.
_WAIT_SECONDS = 0.2


class Exam(NamedTuple):
    """The task, tests and limits, which are the same for every pupil."""

    assignment: Assignment
    cases: Sequence[Case]
    limits: Limits
    stem: str


class Mark(NamedTuple):
    pupil: Pupil
    verdict: Verdict
    passed: int
    total: int
    """Tests, the sample aside."""
    reason: str = ""
    hints: Sequence[str] = ()
    details: feedback.Details | None = None

    @property
    def points(self) -> int | None:
        """None if the fault is not the pupil's, as when a compiler is missing."""
        return None if self.verdict is Verdict.NOT_MARKED else 100 * self.passed // self.total


def marks(
    exam: Exam, folder: Path, pupils: Sequence[Pupil], *, thorough: bool, note: Note
) -> Generator[Mark, None, None]:
    """Each pupil's mark, in their order. Closing the generator ends the programs that are running.

    Only if `thorough` is each failure shrunk and traced to its line, which takes far longer.
    """
    with scratch_folder() as scratch, ThreadPoolExecutor(_workers()) as pool:
        batch = Batch(folder, Headers(_sources(pupils), scratch), threading.Event())
        try:
            pending = deque(pool.submit(_mark, exam, batch, thorough, pupil) for pupil in pupils)
            while pending:
                if not wait([pending[0]], _WAIT_SECONDS).done:
                    continue
                mark = pending.popleft().result()
                if mark.verdict is Verdict.NOT_MARKED:
                    note(mark.reason)
                yield mark
        finally:
            batch.stop.set()
            pool.shutdown(cancel_futures=True)


def _workers() -> int:
    """Two programs on one core's two threads would each be charged more time than alone."""
    return min(usable_cores(), psutil.cpu_count(logical=False) or 1, _MOST_WORKERS)


def _sources(pupils: Sequence[Pupil]) -> Iterator[Source]:
    for pupil in pupils:
        if pupil.program and language_of(pupil.program):
            with suppress(OSError, BadInput):
                yield Source(pupil.program)


def _mark(exam: Exam, batch: Batch, thorough: bool, pupil: Pupil) -> Mark:
    total = sum(case.group != SAMPLE for case in exam.cases)
    if pupil.program is None:
        return Mark(pupil, Verdict.NO_PROGRAM, 0, total, _("the folder holds no program"))
    task, cases, limits, stem = exam
    try:
        found = judged(
            task, [str(pupil.program)], cases, limits, stem=stem, batch=batch, thorough=thorough
        )
    except CompileError as error:
        why = error.first_error, error.hints, feedback.details_of(error)
        return Mark(pupil, Verdict.COMPILE_ERROR, 0, total, *why)
    except (BadInput, OSError) as error:
        return Mark(pupil, Verdict.NOT_MARKED, 0, total, str(error))
    passed = sum(counts[0] for group, counts in tally(found.results).items() if group != SAMPLE)
    example = found.counterexample
    verdict, reason = example.failure.outcome[:2] if example else (Verdict.ACCEPTED, "")
    details = feedback.details_of(found) if thorough else None
    return Mark(pupil, verdict, passed, total, reason, found.hints, details)
