"""The table of marks: on the screen, for a spreadsheet, and as JSON."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from gridwright.errors import BadInput
from gridwright.judge.marking.marks import Exam, Mark
from gridwright.judge.marking.pupils import Pupil
from gridwright.judge.printing import printable
from gridwright.judge.report import limits_as_json
from gridwright.language import ENGLISH, _, english, joined, spoken

Row = Sequence[str | int | None]

COLUMNS = ("pupil", "points", "verdict", "passed", "tests", "file", "reason", "hint")
_WIDEST_COLUMN = 60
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


def row(mark: Mark, folder: Path) -> Row:
    """The values of `COLUMNS`. The verdict is in English, so that formulas can count it."""
    file = (
        printable(mark.pupil.program.relative_to(folder).as_posix()) if mark.pupil.program else ""
    )
    counts = mark.passed, mark.total
    words = mark.reason, joined("; ", mark.hints)
    return mark.pupil.name, mark.points, mark.verdict.value, *counts, file, *words


def as_json(exam: Exam, seed: int | None, rows: Sequence[Row]) -> dict[str, Any]:
    in_english = (
        [english(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    pupils = [dict(zip(COLUMNS, row, strict=True)) for row in in_english]
    return {
        "task": exam.assignment.name,
        "seed": seed,
        **limits_as_json(exam.limits),
        "pupils": pupils,
    }


def format_of(path: str) -> Callable[[Sequence[Row]], bytes]:
    """What makes the bytes of a file of that name."""
    formats = {".csv": _csv, ".xlsx": _workbook}
    if (suffix := Path(path).suffix.lower()) not in formats:
        raise BadInput(_("{file} has to end in .xlsx or .csv", file=path))
    return formats[suffix]


def _csv(rows: Sequence[Row]) -> bytes:
    """Excel needs the byte-order mark, and splits at `;` where `,` marks decimals."""
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter="," if spoken() == ENGLISH else ";")
    writer.writerow(COLUMNS)
    for row in rows:
        writer.writerow(
            _FORMULA.sub(r"\1'", printable(cell)) if isinstance(cell, str) else cell for cell in row
        )
    return stream.getvalue().encode("utf-8-sig")


def _workbook(rows: Sequence[Row]) -> bytes:
    import xlsxwriter

    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        sheet = book.add_worksheet("marks")
        sheet.write_row(0, 0, COLUMNS, book.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if isinstance(cell, int):
                    sheet.write_number(number, column, cell)
                elif cell:
                    sheet.write_string(number, column, printable(cell))
        for column, cells in enumerate(zip(COLUMNS, *rows, strict=True)):
            widest = max(len(str(cell)) for cell in cells)
            sheet.set_column(column, column, min(widest + 3, _WIDEST_COLUMN))
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows), len(COLUMNS) - 1)
    return stream.getvalue()
