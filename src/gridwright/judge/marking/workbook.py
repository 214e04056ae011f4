"""The marks as a workbook: the table itself, then a sheet of details in the teacher's language."""

import io
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import xlsxwriter

from gridwright import __version__
from gridwright.judge.exam import Exam
from gridwright.judge.marking.marks import Mark
from gridwright.judge.marking.table import COLUMNS, Row, row
from gridwright.judge.printing import printable
from gridwright.judge.process import MB
from gridwright.judge.suite import OWN, SAMPLE, Case
from gridwright.judge.trial import Verdict
from gridwright.language import _, joined

_WIDEST_COLUMN = 60


def workbook(exam: Exam, marks: Sequence[Mark], files: Mapping[str, str]) -> bytes:
    """`files` are the teacher's tests, solution and checker, by the argument that named each."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True})
        sheet = book.add_worksheet("marks")
        _write_table(sheet, 0, COLUMNS, [row(mark) for mark in marks], bold)
        sheet.freeze_panes(1, 1)

        # Translators: a sheet's name; at most 31 characters, and none of []:*?/\
        sheet = book.add_worksheet(_("details"))
        settings = list(_settings(exam, files))
        for number, (label, value) in enumerate(settings):
            sheet.write_string(number, 0, label, bold)
            sheet.write_string(number, 1, printable(value))
        top = len(settings) + 1
        details = [_details(exam, mark) for mark in marks]
        _write_table(sheet, top, _headings(exam), details, bold, [label for label, _v in settings])
        sheet.freeze_panes(0, 1)
        _colour_verdicts(book, sheet, exam, top + 1, len(marks))
    return stream.getvalue()


def _settings(exam: Exam, files: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """All that it takes to repeat the marks. As text, since Excel would round a long seed."""
    yield _("Task name"), exam.assignment.name
    if exam.seed is not None:
        yield _("Seed"), str(exam.seed)
        yield _("Groups"), ", ".join(_group_sizes(exam))
    yield _("Time limit (s)"), f"{exam.limits.seconds:.15g}"
    yield _("Memory limit (MB)"), str(exam.limits.memory_bytes // MB)
    yield _("Files"), f"{exam.stem}.in, {exam.stem}.out"
    yield from files.items()
    yield "Gridwright", __version__


def _group_sizes(exam: Exam) -> Counter[str]:
    return Counter(case.group for case in exam.cases if case.group != SAMPLE)


def _headings(exam: Exam) -> list[str]:
    sizes = _group_sizes(exam)
    groups = [
        _(
            "Points: {group} (of {most:g})",
            group=_("your tests") if group == OWN else group,
            most=_points(size, sizes.total()),
        )
        for group, size in sizes.items()
    ]
    tests = [_test_heading(number, case) for number, case in enumerate(exam.cases, 1)]
    return [
        _("Pupil"),
        _("Points"),
        _("Verdict"),
        *groups,
        *tests,
        _("File"),
        _("Reason"),
        _("Hint"),
    ]


def _test_heading(number: int, case: Case) -> str:
    """Numbered as `judge` numbers it."""
    names = {OWN: case.kind, SAMPLE: _("the sample")}
    return f"{number}: {names.get(case.group, case.group)}"


def _details(exam: Exam, mark: Mark) -> Row:
    results = zip(exam.cases, mark.verdicts, strict=False)
    passed = Counter(case.group for case, verdict in results if verdict is Verdict.ACCEPTED)
    groups = [
        None if mark.points is None else _points(passed[group], mark.total)
        for group in _group_sizes(exam)
    ]
    tests = [_(verdict.value) for verdict in mark.verdicts] or [""] * len(exam.cases)
    words = mark.file, mark.reason, joined("; ", mark.hints)
    return mark.pupil.name, mark.points, _(mark.verdict.value), *groups, *tests, *words


def _points(tests: int, total: int) -> float:
    return round(100 * tests / total, 1)


def _colour_verdicts(book: Any, sheet: Any, exam: Exam, top: int, pupils: int) -> None:
    left = 3 + len(_group_sizes(exam))
    area = top, left, top + pupils - 1, left + len(exam.cases) - 1
    right, wrong = (book.add_format({"bg_color": colour}) for colour in ("#E2F4E5", "#FBE3E0"))
    accepted = {"type": "cell", "criteria": "==", "value": f'"{_(Verdict.ACCEPTED.value)}"'}
    sheet.conditional_format(*area, {**accepted, "format": right, "stop_if_true": True})
    sheet.conditional_format(*area, {"type": "no_blanks", "format": wrong})


def _write_table(
    sheet: Any, top: int, head: Row, rows: Sequence[Row], bold: Any, labels: Sequence[str] = ()
) -> None:
    """Text is written as text, so that none of it can be a formula. `labels` share column A."""
    for number, cells in enumerate([head, *rows]):
        for column, cell in enumerate(cells):
            if isinstance(cell, int | float):
                sheet.write_number(top + number, column, cell)
            elif cell:
                sheet.write_string(top + number, column, printable(cell), None if number else bold)
    for column, cells in enumerate(zip(head, *rows, strict=True)):
        widest = max(len(str(cell)) for cell in (*cells, *(() if column else labels)))
        sheet.set_column(column, column, min(widest + 3, _WIDEST_COLUMN))
    sheet.autofilter(top, 0, top + len(rows), len(head) - 1)
