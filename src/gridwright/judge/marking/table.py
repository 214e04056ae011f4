"""The table of marks: on the screen, as CSV and as JSON."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from gridwright.judge.exam import Exam
from gridwright.judge.marking.marks import Mark
from gridwright.judge.marking.pupils import Pupil
from gridwright.judge.printing import printable
from gridwright.judge.report import limits_as_json
from gridwright.language import ENGLISH, _, english, joined, spoken

Row = Sequence[str | float | None]

COLUMNS = ("pupil", "points", "verdict", "passed", "tests", "file", "reason", "hint")
# Where a cell starts, or would if Excel split the line at the other separator.
_FORMULA = re.compile(r"(^|[;,])(?=[\s\"]*[-=+@])")


def head(pupils: Sequence[Pupil]) -> str:
    return _line(pupils, "", _("Pupil"), _("Points"), _("Verdict"))


def line(pupils: Sequence[Pupil], number: int, mark: Mark) -> str:
    """A row for the screen, which also tells how far the marking has come."""
    points = "" if mark.points is None else str(mark.points)
    return _line(pupils, f"{number}/{len(pupils)}", mark.pupil.name, points, _(mark.verdict.value))


def _line(pupils: Sequence[Pupil], count: str, name: str, points: str, verdict: str) -> str:
    counts = 2 * len(str(len(pupils))) + 1
    names = max(len(_("Pupil")), *(len(pupil.name) for pupil in pupils))
    return f"{count:>{counts}}  {name:{names}}  {points:>{max(len(_('Points')), 3)}}  {verdict}"


def row(mark: Mark) -> Row:
    """The values of `COLUMNS`. The verdict is in English, so that formulas can count it."""
    counts = mark.passed, mark.total
    words = mark.reason, joined("; ", mark.hints)
    return mark.pupil.name, mark.points, mark.verdict.value, *counts, mark.file, *words


def as_json(exam: Exam, marks: Sequence[Mark]) -> dict[str, Any]:
    in_english = (
        [english(cell) if isinstance(cell, str) else cell for cell in row(mark)] for mark in marks
    )
    pupils = [dict(zip(COLUMNS, cells, strict=True)) for cells in in_english]
    return {
        "task": exam.assignment.name,
        "seed": exam.seed,
        **limits_as_json(exam.limits),
        "pupils": pupils,
    }


def as_csv(marks: Sequence[Mark]) -> bytes:
    """Excel needs the byte-order mark, and splits at `;` where `,` marks decimals."""
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter="," if spoken() == ENGLISH else ";")
    writer.writerow(COLUMNS)
    for cells in map(row, marks):
        writer.writerow(
            _FORMULA.sub(r"\1'", printable(cell)) if isinstance(cell, str) else cell
            for cell in cells
        )
    return stream.getvalue().encode("utf-8-sig")
