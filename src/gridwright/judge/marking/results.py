"""Saving the table and the pages, which must not take the place of anybody's work."""

import os
import re
import stat
from collections.abc import Mapping, Sequence
from pathlib import Path

from gridwright.errors import BadInput
from gridwright.files import replacing
from gridwright.judge.exam import Exam
from gridwright.judge.marking import feedback, table
from gridwright.judge.marking.contents import TABLE, is_page
from gridwright.judge.marking.handins import reason_of
from gridwright.judge.marking.marks import Mark
from gridwright.judge.marking.pupils import Class, Pupil
from gridwright.language import _
from gridwright.progress import Note

# Escapes in a name bring backslashes, and a shared drive may be Windows's whatever this system is.
# `%` is escaped too, so that no two pupils get one page.
_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|%]')


def check_format(output: str) -> None:
    if Path(output).suffix.lower() not in (".csv", ".xlsx"):
        raise BadInput(_("{file} has to end in .xlsx or .csv", file=output))


def table_bytes(output: str, exam: Exam, marks: Sequence[Mark], files: Mapping[str, str]) -> bytes:
    """The table in the format that its name asks for. `files` are the teacher's, by argument."""
    if Path(output).suffix.lower() == ".csv":
        return table.as_csv(marks)
    from gridwright.judge.marking.workbook import workbook

    return workbook(exam, marks, files)


def check_table(output: str, marked: Class, inputs: Sequence[Path]) -> None:
    """Fail now, and not after all the marking, if the table cannot or must not be written."""
    try:
        status = os.stat(output)
    except FileNotFoundError:
        if not os.path.isdir(os.path.dirname(os.path.realpath(output))):
            raise
        return
    files = (file.path for pupil in marked.pupils for file in pupil.files)
    work = [path for path in files if not TABLE.fullmatch(path.name)]
    for path in *work, *inputs:
        if _identity(path) == (status.st_dev, status.st_ino):
            raise BadInput(_("{file} leads to {other}: name another file", file=output, other=path))
    if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode):
        open(output, "ab").close()  # Windows refuses this while Excel has the file open.


def reserved(output: str | None, pages: str | None) -> list[Path]:
    """The table, and an empty folder for the pages. In a class's folder they are nobody's work."""
    paths = [Path(output)] if output and TABLE.fullmatch(os.path.realpath(output)) else []
    if pages and os.path.isdir(pages) and not os.listdir(pages):
        paths.append(Path(pages))
    return paths


def make_page_folder(folder: str, marked: Class) -> None:
    """Make the folder for the pages, unless they would lie among a pupil's work, or replace it."""
    target = Path(os.path.realpath(folder))
    taken = {_identity(place): folder for place in (target, *target.parents)}
    pages = (_page_path(folder, pupil) for pupil in marked.pupils)
    taken |= {_identity(page): page for page in pages}
    for pupil in marked.pupils:
        for file in pupil.files:
            for work in marked.folder / file.parts[0], file.path:
                if (key := _identity(work)) and key in taken:
                    reason = _(
                        "{folder} is among the work of {pupil}: name another folder for the pages",
                        folder=taken[key],
                        pupil=pupil.name,
                    )
                    raise BadInput(reason)
    os.makedirs(folder or os.curdir, exist_ok=True)


def save_page(exam: Exam, mark: Mark, folder: str, note: Note) -> bool:
    """Write a pupil's page, or give a note. Another kind of file in its place is kept as `.bak`."""
    path = _page_path(folder, mark.pupil)
    page = feedback.page(exam.assignment.name, mark, mark.file.rpartition("/")[2])
    try:
        with replacing(
            path, backup=None if is_page(Path(path)) else f"{path}.bak", note=note
        ) as stream:
            stream.write(page.encode(errors="replace"))
    except OSError as error:
        values = {"pupil": mark.pupil.name, "reason": reason_of(error)}
        note(_("could not write the page for {pupil}: {reason}", **values))
        return False
    return True


def _page_path(folder: str, pupil: Pupil) -> str:
    name = _NOT_IN_A_FILE_NAME.sub(lambda found: f"%{ord(found[0]):02X}", pupil.name)
    return os.path.join(folder, f"{name}.html")


def _identity(path: str | Path) -> tuple[int, int] | None:
    """The same for all names of one file, links included. None if there is no such file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    # Some network drives number every file 0.
    return (status.st_dev, status.st_ino) if status.st_ino else None
