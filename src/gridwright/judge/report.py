"""A judging as people read it, and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gridwright.judge.process import MB
from gridwright.judge.shrinking import Failure
from gridwright.judge.suite import Case
from gridwright.judge.trial import Io, Outcome, Trial, Verdict
from gridwright.text import counted

Result = tuple[Case, Outcome]

_MOST_LINES, _MOST_COLUMNS = 24, 100
_MOST_JSON_BYTES = 1 << 17
_ROW = "{:>4}  {:9}{:13}{:>4}  {:14}{:>7}{:>10}"
_IO = {
    Io.CONSOLE: "the program uses the standard streams",
    Io.FILES: "the program uses {0}.in and {0}.out",
    Io.MIXED: "the program mixes a file with a standard stream, which real judges do not allow",
    Io.UNKNOWN: "it fails the sample, so both the standard streams and {0}.in/{0}.out are tried",
}


class Exhibit(NamedTuple):
    """A failure, made small, beside a right output."""

    number: int
    """Of the test that it was made from, counted from 1."""
    failure: Failure
    answer: str


def heading(trial: Trial) -> Iterator[str]:
    limits = f"{trial.limits.seconds:g} s and {trial.limits.memory_bytes / MB:g} MB a test"
    yield f"{trial.name}, {limits}; {_IO[trial.io].format(trial.name)}"
    yield ""
    yield _ROW.format("Test", "Group", "Kind", "Size", "Verdict", "Time", "Memory")


def row(number: int, case: Case, outcome: Outcome) -> str:
    used = f"{outcome.seconds:.2f} s", f"{outcome.peak_bytes / MB:.1f} MB"
    shown = ("", "") if outcome.verdict is Verdict.SKIPPED else used
    cells = number, case.group, case.kind, case.size or "", outcome.verdict, *shown
    return _ROW.format(*cells).rstrip()


def scores(results: Sequence[Result]) -> Iterator[str]:
    yield ""
    for group, (passed, total) in _tally(results).items():
        yield f"{group}: {passed} of {total} passed"


def explanation(exhibit: Exhibit) -> Iterator[str]:
    test, outcome = exhibit.failure
    yield ""
    yield f"The smallest input found that fails as test {exhibit.number} does:"
    yield from _block(test)
    yield "The program's output:"
    yield from _block(_text(outcome.output))
    if outcome.errors.strip():
        yield "Its standard error:"
        yield from _block(_text(outcome.errors), from_end=True)
    yield "A right output:"
    yield from _block(exhibit.answer)
    yield f"{outcome.verdict}: {outcome.reason}"


def as_json(trial: Trial, results: Sequence[Result], exhibit: Exhibit | None) -> dict[str, Any]:
    return {
        "task": trial.name,
        "accepted": exhibit is None,
        "verdict": exhibit.failure.outcome.verdict if exhibit else Verdict.ACCEPTED,
        "io": trial.io,
        "time_limit": trial.limits.seconds,
        "memory_limit": trial.limits.memory_bytes // MB,
        "groups": {
            group: {"passed": passed, "total": total}
            for group, (passed, total) in _tally(results).items()
        },
        "tests": [
            {
                "number": number,
                "group": case.group,
                "kind": case.kind,
                "size": case.size,
                "seed": case.seed,
                "verdict": outcome.verdict,
                "reason": outcome.reason,
                "seconds": round(outcome.seconds, 3),
                "memory_mb": round(outcome.peak_bytes / MB, 1),
            }
            for number, (case, outcome) in enumerate(results, 1)
        ],
        "failure": exhibit and _failure_as_json(exhibit),
    }


def _failure_as_json(exhibit: Exhibit) -> dict[str, Any]:
    test, outcome = exhibit.failure
    return {
        "test": exhibit.number,
        "input": test,
        "output": _text(outcome.output[:_MOST_JSON_BYTES]),
        "stderr": _text(outcome.errors[-_MOST_JSON_BYTES:]),
        "expected": exhibit.answer,
        "verdict": outcome.verdict,
        "reason": outcome.reason,
    }


def _tally(results: Sequence[Result]) -> dict[str, tuple[int, int]]:
    """For each group, how many of its tests passed and how many it has."""
    tally: dict[str, tuple[int, int]] = {}
    for case, outcome in results:
        passed, total = tally.get(case.group, (0, 0))
        tally[case.group] = passed + (outcome.verdict is Verdict.ACCEPTED), total + 1
    return tally


def _text(output: bytes) -> str:
    return output.decode(errors="replace")


def _block(text: str, *, from_end: bool = False) -> Iterator[str]:
    """A file, indented and cut to a screenful. Bars show line ends that blanks would hide."""
    if not text:
        yield "    (nothing)"
        return
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
    shown = lines[-_MOST_LINES:] if from_end else lines[:_MOST_LINES]
    more = [f"    ({counted(len(lines) - len(shown), 'more line')})"] * (len(lines) > len(shown))
    bar = "|" if not from_end and any(not line or line != line.strip() for line in shown) else ""
    # A traceback's long lines are worth their room; a grid's are not.
    width = 4 * _MOST_COLUMNS if from_end else _MOST_COLUMNS
    body = [
        f"    {bar}{_printable(line[:width])}{'...' if len(line) > width else bar}"
        for line in shown
    ]
    yield from more + body if from_end else body + more


def _printable(line: str) -> str:
    """The line with escapes for characters that would command the terminal."""
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in line)
