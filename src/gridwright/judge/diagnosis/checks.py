"""Rebuilding a program with warnings and sanitizers, and putting what they find into words."""

import re
from collections.abc import Iterable
from itertools import islice

from gridwright.judge.building.builder import Builder, CheckedBuild, CompileError
from gridwright.judge.building.project import Project
from gridwright.judge.building.source import Line, Source
from gridwright.judge.diagnosis import sentences
from gridwright.judge.diagnosis.sentences import at_line
from gridwright.judge.diagnosis.tracebacks import python_lines
from gridwright.judge.process import MB, Limits
from gridwright.judge.program import Program
from gridwright.judge.trial import Trial, Verdict
from gridwright.language import N_, _, ngettext

_MOST_WARNINGS = 3
_MOST_CALLERS, _MOST_FRAMES_READ = 2, 30
_MOST_BYTES = 1 << 18
# Checks make a program several times slower and larger.
_SLOWER, _LARGER = 3, 512 * MB
_OPTIONS = (
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:color=never"),
    ("UBSAN_OPTIONS", "print_stacktrace=1:color=never"),
)

_NO_RETURN = N_("a function ends without returning a value; add `return`, or make it `void`")
_NO_VALUE = N_("a variable is used before it is given a value")
# Patterns in a sanitizer's or Pascal's report. The first that matches gives the hint.
_FAULTS = {
    r"end of a value-returning function": _NO_RETURN,
    r"division by zero|Sanitizer:? FPE|Runtime error 200": sentences.DIVISION_BY_ZERO,
    r"integer overflow|cannot be represented": N_("a result is too large for its type"),
    r"stack-overflow|Runtime error 202": sentences.ENDLESS_RECURSION,
    r"buffer-(?:over|under)flow|Assertion '__\w+ <=? (?:this->)?size|insufficient space"
    r"|std::out_of_range": sentences.PAST_THE_END,
    r"Runtime error 201|ERangeError": N_("an index or a value is outside its range"),
    r"Runtime error 106": N_("the text that was read is not a number"),
    r"Assertion '!(?:this->)?empty": N_("the program takes an element from an empty container"),
    r"use-after-|double-free": N_("the program uses memory that it has already given back"),
    r"null pointer|SEGV|Runtime error 216": N_("the program uses memory that is not its own"),
    r"runtime error: |Sanitizer: |Runtime error \d": N_("the program breaks down here"),
}
# Warnings that are nearly always a mistake, the gravest first.
_WARNINGS = {
    "return-type": _NO_RETURN,
    "uninitialized": _NO_VALUE,
    "array-bounds": sentences.PAST_THE_END,
    "aggressive-loop-optimizations": sentences.PAST_THE_END,
    "div-by-zero": sentences.DIVISION_BY_ZERO,
    "format": N_("the format does not match the values"),
    "overflow": N_("a result is too large for its type"),
    "empty-body": N_("a stray `;` ends this statement early"),
    "misleading-indentation": N_("braces may be missing, or a `;` may be in the way"),
    "parentheses": N_("`=` gives a value; to compare, write `==`"),
    "maybe-uninitialized": _NO_VALUE,
    "sometimes-uninitialized": _NO_VALUE,
}
# A program can pass with these by luck, and no check sees them as it runs.
_UNSET = ("uninitialized", "maybe-uninitialized", "sometimes-uninitialized")
_WARNING = r"^(?P<place>\S+:\d+):\d+: warning: (?P<words>.*) \[-W(?P<option>[\w-]+)=?\]"
_FAKED_CRASH = re.compile(r"Sanitizer:? SEGV|Runtime error 216|EAccessViolation")
_BAD_INDEX = re.compile(
    r"\b\w+\.\w+:\d+:(?P<column>\d+): runtime error:"
    r" index (?P<index>-?\d+) out of bounds for type '(?P<type>.*?)'"
)
_OVERRUN_VARIABLE = re.compile(
    r"(?:right of|after) global variable '(\w+)'|'(\w+)'[^'\n]* <== Memory access"
)
_SUBSCRIPT = re.compile(r"\s*(\[)(?:[^][]|\[[^][]*\])*+\]")


def findings(trial: Trial, test: str, *, too_slow: bool) -> list[str]:
    """What stops a checked build on this test, and then the gravest warnings.

    A program that was `too_slow` is stopped at its time limit, and the hints say where it was.
    """
    if script := trial.program.script:
        return _stopped_script(trial, script, test) if too_slow else []
    if trial.builder is None:
        return []
    project, (command, said) = trial.builder.project, _checked_build(trial.builder)
    found = []
    if command:
        verdict, report = _run(trial, command, test, too_slow=too_slow)
        if verdict is Verdict.TIME_LIMIT and _FAKED_CRASH.search(report):
            found = _stopped_at(project.lines_in(report))
        elif fault := fault_in(report, project):
            found = [fault]
    return found + _warnings(said, project, _WARNINGS)


def latent_faults(trial: Trial, tests: Iterable[str]) -> list[str]:
    """The first fault of a checked build on tests that the program passed, and grave warnings."""
    if trial.builder is None:
        return []
    project, (command, said) = trial.builder.project, _checked_build(trial.builder)
    reports = (_run(trial, command, test)[1] for test in dict.fromkeys(tests)) if command else ()
    faults = filter(None, (fault_in(report, project) for report in reports))
    return [*islice(faults, 1), *_warnings(said, project, _UNSET)]


def fault_in(report: str, project: Project) -> str | None:
    """A sanitizer's or Pascal's report as one sentence."""
    if (index := _BAD_INDEX.search(report)) and (line := next(project.lines_in(index[0]), None)):
        sizes = [int(size) for size in re.findall(r"\[(\d+)\]", index["type"])]
        array = _array_at(line.excerpt.get(line.number, ""), int(index["column"]))
        return at_line(line, _bad_index(int(index["index"]), sizes, array))
    known = (meaning for signs, meaning in _FAULTS.items() if re.search(signs, report))
    if (meaning := next(known, None)) is None:
        return None
    sentence = _(meaning)
    if meaning == sentences.PAST_THE_END and (variable := _OVERRUN_VARIABLE.search(report)):
        sentence = _("the program goes outside `{array}`", array=variable[1] or variable[2])
    return at_line(next(project.lines_in(report), None), sentence)


def _checked_build(builder: Builder) -> CheckedBuild:
    try:
        return builder.build_checked()
    except CompileError:
        return CheckedBuild(None, "")


def _run(
    trial: Trial, command: list[str], test: str, *, too_slow: bool = False
) -> tuple[Verdict, str]:
    seconds, memory_bytes, output_bytes = trial.limits
    seconds = max(seconds, 1) * (1 if too_slow else _SLOWER)
    limits = Limits(seconds, 2 * memory_bytes + _LARGER, output_bytes)
    program = Program(command, {}, environment=_OPTIONS, backtrace=too_slow)
    outcome = trial.rerun(program, test, limits)
    return outcome.verdict, outcome.errors[-_MOST_BYTES:].decode(errors="replace")


def _stopped_script(trial: Trial, script: Source, test: str) -> list[str]:
    environment = *trial.program.environment, ("PYTHONFAULTHANDLER", "1")
    program = trial.program._replace(environment=environment, backtrace=True)
    report = trial.rerun(program, test, trial.limits).errors[-_MOST_BYTES:]
    return _stopped_at(python_lines(script, report.decode(errors="replace")))


def _stopped_at(frames: Iterable[Line]) -> list[str]:
    """Hints for a backtrace, innermost call first. The loop at fault may be in any of the calls."""
    lines = {(line.file, line.number): line for line in islice(frames, _MOST_FRAMES_READ)}
    stopped = _(
        "the program was here when its time ran out; look for a loop that never ends,"
        " or that does too much"
    )
    texts = [stopped] + [_("it got there from this line")] * _MOST_CALLERS
    return list(map(at_line, lines.values(), texts))


def _array_at(line: str, column: int) -> tuple[str, int] | None:
    """The array that is indexed at a column, and how many subscripts come before the faulty one.

    GCC points at one of the faulty subscript's brackets, and Clang at the array's name.
    """
    at = len(line.encode()[: column - 1].decode(errors="ignore"))
    for name in re.finditer(r"\b\w+", line):
        end, earlier = name.end(), 0
        while subscript := _SUBSCRIPT.match(line, end):
            if at in (name.start(), subscript.start(1), subscript.end() - 1):
                return name[0], earlier
            end, earlier = subscript.end(), earlier + 1
    return None


def _bad_index(index: int, sizes: list[int], array: tuple[str, int] | None) -> str:
    if not sizes or array is None:
        return _("index {index} is outside the array", index=index)
    name, earlier = array
    if index < 0:
        return _("index {index}, but the indices of `{array}` start at 0", index=index, array=name)
    values = {"index": index, "array": name, "last": sizes[0] - 1}
    if not earlier and len(sizes) > 1:
        return ngettext(
            "index {index}, but `{array}` has {n} row (0 to {last})",
            "index {index}, but `{array}` has {n} rows (0 to {last})",
            sizes[0],
            **values,
        )
    if earlier == 1:
        return ngettext(
            "index {index}, but `{array}` has {n} column (0 to {last})",
            "index {index}, but `{array}` has {n} columns (0 to {last})",
            sizes[0],
            **values,
        )
    return ngettext(
        "index {index}, but `{array}` has {n} element (0 to {last})",
        "index {index}, but `{array}` has {n} elements (0 to {last})",
        sizes[0],
        **values,
    )


def _warnings(said: str, project: Project, options: Iterable[str]) -> list[str]:
    given = list(re.finditer(_WARNING, said, re.MULTILINE))
    found = (
        at_line(line, _explained(warning, project))
        for option in options
        for warning in given
        # The other warnings about parentheses are a matter of taste.
        if warning["option"] == option
        and (option != "parentheses" or "assignment" in warning["words"])
        for line in project.lines_in(warning["place"])
    )
    return list(dict.fromkeys(found))[:_MOST_WARNINGS]


def _explained(warning: re.Match[str], project: Project) -> str:
    option, words = warning["option"], warning["words"]
    if option not in _UNSET or not (name := re.search(r"[‘'](\w+)[’']", words)):
        meaning = _(_WARNINGS[option])
        return _("{meaning} (the compiler's warning: {warning})", meaning=meaning, warning=words)
    note = re.compile(rf"^.*note: .{name[1]}. (?:was )?declared here", re.MULTILINE)
    declared = note.search(warning.string, warning.end())
    if line := next(project.lines_in(declared[0] if declared else ""), None):
        return _(
            "`{name}` may be used before it is given a value; give it one on line {line}",
            name=name[1],
            line=line.number,
        )
    return _("`{name}` may be used before it is given a value", name=name[1])
