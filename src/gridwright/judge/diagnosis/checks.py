"""Rebuilding a program with warnings and sanitizers, and putting what they find into words."""

import re
from collections.abc import Iterator

from gridwright.judge.building.builder import CompileError
from gridwright.judge.building.source import Source
from gridwright.judge.diagnosis import sentences
from gridwright.judge.diagnosis.sentences import at_line
from gridwright.judge.process import MB, Limits
from gridwright.judge.program import Program
from gridwright.judge.trial import Trial
from gridwright.language import N_, _, ngettext

_MOST_WARNINGS = 3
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
_BAD_INDEX = re.compile(
    r":(\d+):(\d+): runtime error: index (-?\d+) out of bounds for type '(.*?)'"
)
_OVERRUN_VARIABLE = re.compile(
    r"(?:right of|after) global variable '(\w+)'|'(\w+)'[^'\n]* <== Memory access"
)
_SUBSCRIPT = re.compile(r"\s*(\[)(?:[^][]|\[[^][]*\])*+\]")


def findings(trial: Trial, test: str) -> list[str]:
    """The fault that stops a checked build on this test, and then the gravest warnings."""
    if trial.builder is None:
        return []
    source, file = trial.builder.source, trial.builder.file
    try:
        command, warnings = trial.builder.build_checked()
    except CompileError:
        return []
    found = []
    if command:
        seconds, memory_bytes, output_bytes = trial.limits
        limits = Limits(_SLOWER * max(seconds, 1), 2 * memory_bytes + _LARGER, output_bytes)
        errors = trial.errors_of(Program(command, {}, environment=_OPTIONS), test, limits)
        if fault := fault_in(errors[-_MOST_BYTES:].decode(errors="replace"), source, file):
            found.append(fault)
    return found + list(dict.fromkeys(_warnings(warnings, file)))[:_MOST_WARNINGS]


def fault_in(report: str, source: Source, file: str) -> str | None:
    """A sanitizer's or Pascal's report as one sentence. `file` is its name for the source."""
    if index := re.search(re.escape(file) + _BAD_INDEX.pattern, report):
        line, column, value = map(int, index.groups()[:3])
        sizes = [int(size) for size in re.findall(r"\[(\d+)\]", index[4])]
        text = "".join(source.text.split("\n")[line - 1 : line])
        return at_line(line, _bad_index(value, sizes, _array_at(text, column)))
    known = (meaning for signs, meaning in _FAULTS.items() if re.search(signs, report))
    if (meaning := next(known, None)) is None:
        return None
    place = re.search(rf"{re.escape(file)}:(\d+)|line (\d+) of {re.escape(file)}", report)
    sentence = _(meaning)
    if meaning == sentences.PAST_THE_END and (variable := _OVERRUN_VARIABLE.search(report)):
        sentence = _("the program goes outside `{array}`", array=variable[1] or variable[2])
    return at_line(int(place[1] or place[2]) if place else None, sentence)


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


def _warnings(said: str, file: str) -> Iterator[str]:
    layout = rf"^{re.escape(file)}:(\d+):\d+: warning: (.*) \[-W([\w-]+)=?\]"
    given = re.findall(layout, said, re.MULTILINE)
    for option, meaning in _WARNINGS.items():
        for line, warning, kind in given:
            # The other warnings about parentheses are a matter of taste.
            taste = kind == "parentheses" and "assignment" not in warning
            if kind == option and not taste:
                words = _(
                    "{meaning} (the compiler's warning: {warning})",
                    meaning=_(meaning),
                    warning=warning,
                )
                yield at_line(int(line), words)
