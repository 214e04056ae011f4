"""`gridwright mark`."""

import json
import secrets
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gridwright.cli.console import note, progress_bar, write_lines, writing
from gridwright.cli.exam import ExamOptions, exam_options
from gridwright.cli.language import language_option
from gridwright.language import _

if TYPE_CHECKING:
    from gridwright.judge.exam import Exam
    from gridwright.judge.marking.marks import Mark
    from gridwright.judge.marking.pupils import Class


@click.command()
@exam_options
@click.argument("handins", metavar="FOLDER|ZIP", type=click.Path(readable=False, path_type=Path))
@click.option("-o", "--output", metavar="MARKS", help="Write the table to this .xlsx or .csv file.")
@click.option("--feedback", metavar="DIR", help="Write a page for each pupil into this folder.")
@click.option("--seed", metavar="S", type=int, help="Random by default, and then named in a note.")
@click.option("--json", "as_json", is_flag=True, help="Print the table as JSON.")
@language_option
def mark(
    handins: Path,
    output: str | None,
    feedback: str | None,
    seed: int | None,
    as_json: bool,
    **chosen: Any,
) -> None:
    """Judge a class's programs, and make a table of marks.

    Name a task, or a folder or zip of your own TESTS: files NAME.in, with NAME.ok, .out or .ans.
    Each file, folder or zip in FOLDER or ZIP is one pupil; Moodle's download works as it is. Points
    are the percentage of tests passed. This is no sandbox: the programs can do whatever you can.

    \b
    Examples:
      gridwright mark cifru 6B -o marks.xlsx
      gridwright mark sablon 7A -o note.csv --feedback pagini --lang ro
      gridwright mark primes moodle.zip --solution primes.cpp -o marks.xlsx
    """
    from gridwright.judge.marking import results, table
    from gridwright.judge.marking.pupils import class_in
    from gridwright.judge.process.scratch import scratch_folder

    options = ExamOptions(**chosen)
    own = [*options.files.values()]
    if output is not None:
        results.check_format(output)
    drawn = secrets.randbelow(10**9) if seed is None else seed
    with options.exam(drawn, handins=handins) as exam, scratch_folder() as scratch:
        # The solution is marked if it lies in the class's folder: it may be a pupil's.
        skipped = [path for path in own if path != options.solution]
        skipped += results.reserved(output, feedback)
        names = exam.assignment.name, exam.stem
        marked = class_in(handins, scratch, names=names, skipped=skipped, note=note)
        if output is not None:
            results.check_table(output, marked, [handins, *own])
        if feedback is not None:
            results.make_page_folder(feedback, marked)
        if seed is None and exam.seed is not None:
            note(_("the seed is {seed}", seed=drawn))
        note(_("this is no sandbox: the pupils' programs can do whatever you can"))
        screen = _Screen(rows=not as_json, needed=output is None and feedback is None)
        found = _marks(exam, marked, feedback, screen)
    try:
        if output is not None:
            named = {argument: str(path) for argument, path in options.files.items()}
            with writing(output, backup=f"{output}.bak") as stream:
                stream.write(results.table_bytes(output, exam, found, named))
            note(_("wrote the marks to {file}", file=output))
    finally:
        if as_json:
            screen.print(json.dumps(table.as_json(exam, found), indent=2))
    if screen.failure:
        raise screen.failure


class _Screen:
    """Standard output. If it fails, as under `| head`, the marking still ends and is saved."""

    def __init__(self, *, rows: bool, needed: bool) -> None:
        self.rows, self._needed = rows, needed
        self.failure: OSError | None = None

    def print(self, text: str) -> None:
        try:
            if self.failure is None:
                write_lines([text])
        except OSError as error:
            if self._needed:
                raise
            self.failure = error


def _marks(exam: "Exam", marked: "Class", pages: str | None, screen: _Screen) -> list["Mark"]:
    """Show each mark and write its page as it comes."""
    from gridwright.judge.marking import table
    from gridwright.judge.marking.marks import marks
    from gridwright.judge.marking.results import save_page

    found: list[Mark] = []
    saved = 0
    if screen.rows:
        screen.print(table.head(marked.pupils))
    with (
        progress_bar(_("pupil")) as progress,
        closing(marks(exam, marked, thorough=pages is not None, note=note)) as given,
    ):
        for one in given:
            found.append(one._replace(details=None))
            if pages is not None:
                saved += save_page(exam, one, pages, note)
            if screen.rows:
                screen.print(table.line(marked.pupils, len(found), one))
            if not (screen.rows and sys.stdout.isatty()):
                progress(len(found), len(marked.pupils))
    if saved == len(found):
        note(_("wrote a page for each pupil in {folder}", folder=pages))
    elif saved:
        note(_("wrote the other pupils' pages in {folder}", folder=pages))
    return found
