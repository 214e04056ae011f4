"""Habits that work on a pupil's own computer and fail on a judge."""

import re
from collections.abc import Iterator
from pathlib import Path

from gridwright.judge.building.source import Line, Source
from gridwright.judge.diagnosis.evidence import Evidence
from gridwright.judge.diagnosis.sentences import Hint, at_line
from gridwright.judge.process import MB
from gridwright.judge.process.launch import start_of
from gridwright.judge.trial import Trial, Verdict
from gridwright.language import N_, _
from gridwright.text import quote

WINDOWS_HEADER = r'(?i)#\s*include\s*[<"]((?:conio|windows|dos)\.h)'
ONLY_ON_WINDOWS = N_(
    "only Windows has {name}, and judges do not; remove it and what needs it, such as `getch()`"
)

_CTRL_Z = b"\x1a"
_LARGEST_EXECUTABLE = 32 * MB
# `.be` and `.ki` are the Hungarian `.in` and `.out`.
_FILE_NAME = re.compile(r"""(["'])([^"'\n{}%]{0,200}\w\.(?:in|out|txt|be|ki))\1""", re.IGNORECASE)
_INPUT_IN_EXECUTABLE = re.compile(rb"\0(\w{1,40}\.in)\0")
_FOR_WRITING = re.compile(r"""out|ofstream|\bki\b|writ|["']w[bt+]?["']""", re.IGNORECASE)
_BESIDE_SCRIPT = re.compile(r"__file__|\bargv\[0\]|\bsys\.path\[0\]")
_KEY = r"""\b_?getche?\s*\(|\bsystem\s*\(\s*["']pause|\breadkey\b|\bkeypressed\b"""
_KEYBOARD = re.compile(
    _KEY + r"|\bcin\s*(?:>>|\.\s*(?:get|ignore))|\b(?:getchar|scanf|input)\s*\(|\breadln\s*;"
    r"|\bConsole\.Read|\bSystem\.in\.read|\.nextLine\s*\(",
    re.IGNORECASE,
)
_WRITING = re.compile(r"out\s*<<|\b[fg]\s*<<|print|write", re.IGNORECASE)
_NO_MORE_INPUT = re.compile(rb"EOFError|NoSuchElementException|InvalidOperationException")


def behind(evidence: Evidence) -> list[str]:
    """The pitfalls that account for a failure."""
    if after := _after_the_answer(evidence):
        return [after]
    if not evidence.fails_probe:
        return []
    trial = evidence.trial
    found = list(_wrong_names(trial))
    if trial.source and not found:
        if trial.program.script is None:
            found += _beside_script(trial.source, trial.input_file)
        if evidence.outcome.verdict is Verdict.TIME_LIMIT:
            found += _key(trial.source)
    return found


def risks(trial: Trial) -> list[str]:
    """Pitfalls that did no harm here, but would on some other judge."""
    if (source := trial.source) is None:
        return []
    return [*_beside_script(source, trial.input_file), *_windows_header(source), *_key(source)]


def _windows_header(source: Source) -> Iterator[str]:
    for found in re.finditer(WINDOWS_HEADER, source.code):
        yield at_line(source.line_of(found), _(ONLY_ON_WINDOWS, name=found[1]))


def _beside_script(source: Source, input_file: str) -> Iterator[str]:
    if (found := _BESIDE_SCRIPT.search(source.code)) and _FILE_NAME.search(source.code):
        advice = _(
            "the program looks for its files beside the script (`{words}`), but a judge may keep"
            " them elsewhere; open {input} by its name alone",
            words=found[0],
            input=input_file,
        )
        yield at_line(source.line_of(found), advice)


def _key(source: Source) -> Iterator[str]:
    if found := re.search(_KEY, source.code, re.IGNORECASE):
        advice = _("the program waits for a key, and on a judge nobody presses one")
        yield at_line(source.line_of(found), advice)


def _wrong_names(trial: Trial) -> Iterator[str]:
    named = list(_named_files(trial))
    stems = []
    for expected, writing in (trial.input_file, False), (trial.output_file, True):
        others = [(line, name) for line, name, writes in named if writes == writing]
        if others and all(name.lstrip("./\\") != expected for _line, name, _writes in named):
            line, name = others[0]
            stems += re.findall(r"^(\w+)\.(?:in|out)$", name)
            yield at_line(
                line,
                _(
                    "the program opens {found}, not {expected}",
                    found=quote(name, 80),
                    expected=expected,
                ),
            )
    if len(stems) == 2 and stems[0] == stems[1]:
        hint = Hint.of(_("if your site names the files so, add --name {stem}", stem=stems[0]))
        hint.names_option = True
        yield hint


def _named_files(trial: Trial) -> Iterator[tuple[Line | None, str, bool]]:
    """The files that a program names: on which line, and whether it seems to write them."""
    if (source := trial.source) is None:
        if len(command := trial.program.command) == 1:
            content = start_of(Path(command[0]), _LARGEST_EXECUTABLE)
            for name in _INPUT_IN_EXECUTABLE.findall(content):
                yield None, name.decode(), False
        return
    for found in _FILE_NAME.finditer(source.code):
        name = found[2].replace("\\\\", "\\")
        before = re.split("[;\n]", source.code[max(found.start() - 40, 0) : found.start()])[-1]
        after = source.code[found.end() : found.end() + 20].partition(")")[0]
        suffix = name.lower().rpartition(".")[2]
        writes = bool(_FOR_WRITING.search(before + name + after))
        yield source.line_of(found), name, writes if suffix == "txt" else suffix in ("out", "ki")


def _after_the_answer(evidence: Evidence) -> str | None:
    """What spoiled a run whose output starts with a right answer."""
    trial, test, outcome = evidence[:3]
    rows = len(evidence.answer.splitlines())
    lines = outcome.output.partition(_CTRL_Z)[0].split(b"\n", rows)
    if trial.assignment.fault_in(test, b"\n".join(lines[:rows])):
        return None
    rest = b"".join(lines[rows:]).strip()
    line = _last_wait(trial.source) if trial.source else None
    hangs = outcome.verdict is Verdict.TIME_LIMIT and outcome.exit_code
    if (line and (hangs or rest)) or _NO_MORE_INPUT.search(outcome.errors):
        return at_line(line, _("the answer was right, but the program then waited for a key"))
    if hangs:
        return _("the answer was right, but the program did not end; does it wait for a key?")
    if outcome.verdict is not Verdict.WRONG_ANSWER:
        return None
    if _CTRL_Z in outcome.output:
        return _("the answer was right, but it ends in Ctrl-Z (character 26); do not write that")
    if rest:
        extra = quote(rest.decode(errors="replace"))
        return _("the answer was right, but the program then wrote {extra}", extra=extra)
    return None


def _last_wait(source: Source) -> Line | None:
    """The line of a read from the keyboard that comes after all that writes."""
    reads = list(_KEYBOARD.finditer(source.code))
    if reads and not _WRITING.search(source.code, reads[-1].end()):
        return source.line_of(reads[-1])
    return None
