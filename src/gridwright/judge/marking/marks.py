"""Judging a class's programs side by side, with the tests and their answers made once."""

import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import NamedTuple

import psutil

from gridwright.cores import usable_cores
from gridwright.errors import BadInput
from gridwright.judge.building.builder import CompileError
from gridwright.judge.building.headers import Headers
from gridwright.judge.building.source import Source, language_of
from gridwright.judge.exam import Exam
from gridwright.judge.judging import judged
from gridwright.judge.marking import feedback
from gridwright.judge.marking.handins import File, reason_of
from gridwright.judge.marking.pupils import Class, Pupil, not_programs
from gridwright.judge.marking.versions import Version
from gridwright.judge.own_task.checker import CheckerFailure
from gridwright.judge.process.scratch import scratch_folder
from gridwright.judge.suite import SAMPLE
from gridwright.judge.trial import Batch, Verdict
from gridwright.language import _, joined, ngettext
from gridwright.progress import Note

# Bounds memory: each worker may run a compiler, or a program at the memory limit.
_MOST_WORKERS = 8
# On Windows, Ctrl-C is seen only between waits.
_WAIT_SECONDS = 0.2


class Mark(NamedTuple):
    pupil: Pupil
    file: str
    """The one that the mark is for, as the teacher sees it."""
    verdict: Verdict
    passed: int
    total: int
    """Tests, the sample aside."""
    reason: str = ""
    hints: Sequence[str] = ()
    verdicts: Sequence[Verdict] = ()
    """One for each of the exam's tests; none if nothing ran."""
    details: feedback.Details | None = None

    @property
    def points(self) -> int | None:
        """None if the fault is not the pupil's, as when a compiler is missing."""
        return None if self.verdict is Verdict.NOT_MARKED else 100 * self.passed // self.total


def marks(exam: Exam, marked: Class, *, thorough: bool, note: Note) -> Generator[Mark, None, None]:
    """Each pupil's mark, in their order. Closing the generator ends the programs that are running.

    Only if `thorough` is each failure shrunk and traced to its line, which takes far longer.
    """
    with scratch_folder() as scratch, ThreadPoolExecutor(_workers()) as pool:
        batch = Batch(marked.folder, Headers(_sources(marked), scratch), threading.Event())
        marker = _Marker(exam, batch, thorough)
        try:
            pending = deque(pool.submit(marker.best_of, pupil) for pupil in marked.pupils)
            while pending:
                if not wait([pending[0]], _WAIT_SECONDS).done:
                    continue
                mark, remarks = pending.popleft().result()
                for remark in remarks:
                    note(remark)
                yield mark
        finally:
            batch.stop.set()
            pool.shutdown(cancel_futures=True)


def _workers() -> int:
    """Two programs on one core's two threads would each be charged more time than alone."""
    return min(usable_cores(), psutil.cpu_count(logical=False) or 1, _MOST_WORKERS)


def _sources(marked: Class) -> Iterator[Source]:
    for pupil in marked.pupils:
        for version in pupil.versions[:1]:
            if language_of(version.main):
                with suppress(OSError, BadInput):
                    yield Source(version.main)


class _Marker:
    def __init__(self, exam: Exam, batch: Batch, thorough: bool) -> None:
        self._exam, self._batch, self._thorough = exam, batch, thorough
        self._total = sum(case.group != SAMPLE for case in exam.cases)

    def best_of(self, pupil: Pupil) -> tuple[Mark, list[str]]:
        """The mark that counts, and what the teacher should know about it."""
        several = len(pupil.versions) > 1
        tried: list[Mark] = []
        for version in pupil.versions:
            tried.append(self._mark(pupil, version, thorough=self._thorough and not several))
            if tried[-1].verdict is Verdict.ACCEPTED:
                break
        found = tried + [self._unopened(pupil, file) for file in pupil.unopened]
        if not found:
            reason = _("the folder holds no program")
            mark = Mark(pupil, "", Verdict.NO_PROGRAM, 0, self._total, reason)
            return mark, [not_programs([file.name for file in pupil.files])] if pupil.files else []
        best = max(found, key=_rank)
        remarks = [_why_not(mark) for mark in found if mark.verdict is Verdict.NOT_MARKED]
        if best.verdict is Verdict.NOT_MARKED:
            return best, remarks
        if several and self._thorough:
            best = self._mark(pupil, pupil.versions[tried.index(best)], thorough=True)
        if (programs := len({version.file for version in pupil.versions})) > 1:
            remark = ngettext(
                "{pupil} has {n} program; the best is {file}",
                "{pupil} has {n} programs; the best is {file}",
                programs,
                pupil=pupil.name,
                file=best.file,
            )
            remarks.append(remark)
        return best, remarks

    def _unopened(self, pupil: Pupil, file: File) -> Mark:
        reason = joined(": ", [file.name, file.fault])
        return Mark(pupil, file.name, Verdict.NOT_MARKED, 0, self._total, reason)

    def _mark(self, pupil: Pupil, version: Version, *, thorough: bool) -> Mark:
        exam = self._exam
        mark = Mark(pupil, version.file, Verdict.NOT_MARKED, 0, self._total)
        try:
            judging = judged(
                exam.assignment,
                [str(version.main)],
                exam.cases,
                exam.limits,
                stem=exam.stem,
                parts=version.parts,
                batch=self._batch,
                thorough=thorough,
            )
        except CompileError as error:
            return mark._replace(
                verdict=Verdict.COMPILE_ERROR,
                reason=error.first_error,
                hints=error.hints,
                details=feedback.details_of(error) if thorough else None,
            )
        except CheckerFailure:
            raise
        except (BadInput, OSError) as error:
            return mark._replace(reason=reason_of(error))
        failure = judging.counterexample and judging.counterexample.failure.outcome
        return mark._replace(
            verdict=failure.verdict if failure else Verdict.ACCEPTED,
            passed=sum(
                case.group != SAMPLE and outcome.verdict is Verdict.ACCEPTED
                for case, outcome in judging.results
            ),
            reason=failure.reason if failure else "",
            hints=judging.hints,
            verdicts=[outcome.verdict for _case, outcome in judging.results],
            details=feedback.details_of(judging) if thorough else None,
        )


def _why_not(mark: Mark) -> str:
    """The reason for `not marked`, as a note that shows whose work it is."""
    return mark.reason if mark.reason.startswith(mark.file) else f"{mark.file}: {mark.reason}"


def _rank(mark: Mark) -> tuple[int, ...]:
    """Points first. Work that we could not mark comes before a 0, which it might have beaten."""
    verdict = mark.verdict
    return (
        mark.passed,
        verdict is Verdict.ACCEPTED,
        verdict is Verdict.NOT_MARKED,
        len(mark.verdicts),
    )
