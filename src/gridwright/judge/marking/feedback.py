"""A short page for one pupil: their mark, its cause, an input that shows it, and what to do."""

import base64
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from gridwright.judge import report
from gridwright.judge.assignment import encoded
from gridwright.judge.building.builder import CompileError
from gridwright.judge.building.source import Line, language_of
from gridwright.judge.counterexample import tally
from gridwright.judge.diagnosis.sentences import Hint
from gridwright.judge.judging import Judging
from gridwright.judge.printing import printable
from gridwright.judge.suite import OWN, SAMPLE
from gridwright.judge.trial import Io, Verdict
from gridwright.language import N_, _, ngettext, spoken

if TYPE_CHECKING:
    import jinja2

    from gridwright.judge.marking.marks import Mark

# Every output and input of the three tasks fits whole. A teacher's test may be far larger.
_MOST_LINES, _MOST_COLUMNS = 110, 1100
_MOST_SHOWN_BYTES, _MOST_ATTACHED_BYTES = 1 << 16, 4 << 20
_LONGEST_SOURCE_LINE = 400
_NEXT_STEPS = {
    Verdict.ACCEPTED: N_("Nothing is left to fix."),
    Verdict.COMPILE_ERROR: N_("Fix the first error, compile the program, and hand it in again."),
    Verdict.NO_PROGRAM: N_("Hand in your source file: .cpp, .c, .py, .pas, .java or .cs."),
    Verdict.NOT_MARKED: N_("This is not a 0. Ask your teacher whether to hand your work in again."),
    Verdict.TIME_LIMIT: N_(
        "Run your program on the input below, and find where it spends its time."
    ),
}
_COMPARE = N_("Run your program on the input below, and fix it until it gives the right output.")


class Input(NamedTuple):
    title: str
    file: str
    content: bytes
    """Only its start, unless it is `whole`."""
    whole: bool
    as_file: bool
    """Whether the program reads a file."""


class Details(NamedTuple):
    """What a page needs beyond the mark, small enough to keep for a whole class."""

    groups: Sequence[tuple[str, int, int]] = ()
    """Each group that earns points, how many of its tests passed and how many it has."""
    demand: str = ""
    test: Input | None = None
    blocks: Sequence[tuple[str, list[str]]] = ()
    """Titled outputs, or what the compiler said."""


def details_of(found: Judging | CompileError) -> Details:
    if isinstance(found, CompileError):
        # The linker opens a quote with a backtick.
        said = [re.sub(r"`([^`']*')", r"'\1", line) for line in found.said]
        return Details(blocks=[(_("What the compiler said:"), said)])
    groups = [(group, *counts) for group, counts in tally(found.results).items() if group != SAMPLE]
    if (example := found.counterexample) is None:
        return Details(groups)
    content = encoded(example.failure.test)
    whole, trial = len(content) <= _MOST_ATTACHED_BYTES, found.trial
    names_file = trial.source is not None and trial.input_file in trial.source.code
    test = Input(
        report.input_title(example),
        trial.input_file,
        content if whole else content[:_MOST_SHOWN_BYTES],
        whole,
        as_file=names_file if trial.io is Io.UNKNOWN else trial.io is not Io.CONSOLE,
    )
    blocks = list(report.outputs_of(example, _MOST_LINES, _MOST_COLUMNS, bars=False))
    return Details(groups, example.demand, test, blocks)


def page(task: str, mark: "Mark", file: str) -> str:
    """`file` is the one that was marked, as the pupil knows it."""
    details = mark.details or Details()
    hints = [hint for hint in mark.hints if not (isinstance(hint, Hint) and hint.names_option)]
    # A compiler's words are shown below. Why a source was not marked is the teacher's to mend.
    withheld = mark.verdict is Verdict.COMPILE_ERROR or (
        mark.verdict is Verdict.NOT_MARKED and language_of(Path(file))
    )
    return _template().render(
        _=_,
        language=spoken(),
        title=f"{mark.pupil.name}: {task}",
        file=printable(file),
        score=_score(mark),
        groups=[_group_row(*group, mark.total) for group in details.groups],
        accepted=mark.verdict is Verdict.ACCEPTED,
        verdict=printable(report.verdict_line(mark.verdict, "" if withheld else mark.reason)),
        demand=details.demand,
        hints=[(printable(hint).split("`"), list(_excerpt(hint))) for hint in hints],
        steps=list(_next_steps(mark.verdict, details.test, bool(hints or details.demand))),
        test=details.test and _shown(details.test),
        blocks=details.blocks,
    )


def _score(mark: "Mark") -> str:
    if mark.points is None:
        return ""
    points = ngettext("{n} point", "{n} points", mark.points)
    values = {"points": points, "passed": mark.passed, "total": mark.total}
    return _("{points}; tests passed: {passed} of {total}", **values)


def _group_row(group: str, passed: int, size: int, total: int) -> tuple[str, str, str]:
    points, most = (f"{round(100 * tests / total, 1):g}" for tests in (passed, size))
    name = _("all tests") if group == OWN else group
    return name, f"{passed} / {size}", f"{points} / {most}"


def _excerpt(hint: str) -> Iterator[tuple[int, str, bool]]:
    """The line that a hint names and its neighbours, less the indentation that they share."""
    line: Line | None = hint.line if isinstance(hint, Hint) else None
    if line is None:
        return
    texts = {at: text.expandtabs(4).rstrip() for at, text in line.excerpt.items() if text.strip()}
    indent = min((len(text) - len(text.lstrip()) for text in texts.values()), default=0)
    for number, text in texts.items():
        cut = "..." * (len(text) - indent > _LONGEST_SOURCE_LINE)
        yield number, printable(text[indent:][:_LONGEST_SOURCE_LINE]) + cut, number == line.number


def _next_steps(verdict: Verdict, test: Input | None, has_hints: bool) -> Iterator[str]:
    if verdict is Verdict.ACCEPTED and has_hints:
        yield _("Your program passed, but it may fail on another judge. Fix what is marked above.")
        return
    if test and has_hints:
        yield _("Start with the advice above.")
    yield _(_NEXT_STEPS.get(verdict, _COMPARE))
    if test and not test.whole:
        yield _("The input is too large for this page; ask your teacher for it.")
    elif test and test.as_file:
        yield _("Save the input as {file}, beside your program.", file=test.file)


def _shown(test: Input) -> dict[str, object]:
    text = test.content[:_MOST_SHOWN_BYTES].decode(errors="replace")
    return {
        "title": test.title,
        "file": test.file,
        "text": text,
        "is_cut": not test.whole or len(test.content) > _MOST_SHOWN_BYTES,
        "base64": base64.b64encode(test.content).decode() if test.whole else None,
    }


@cache
def _template() -> "jinja2.Template":
    import jinja2

    source = Path(__file__).with_name("feedback.html").read_text(encoding="utf-8")
    return jinja2.Environment(autoescape=True, trim_blocks=True).from_string(source)
