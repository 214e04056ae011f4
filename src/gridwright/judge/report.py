"""The judge's report, as text and as JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from gridwright.judge.assignment import encoded
from gridwright.judge.building.builder import CompileError
from gridwright.judge.counterexample import Counterexample, Result, tally
from gridwright.judge.printing import printable
from gridwright.judge.process import MB, Limits
from gridwright.judge.suite import OWN, Case
from gridwright.judge.trial import Io, Outcome, Trial, Verdict
from gridwright.language import N_, _, english, ngettext

_MOST_LINES, _MOST_COLUMNS = 24, 100
# A grid that is too large to show whole is cut to this, to keep the hints on the screen.
_FEW_LINES = 4
_MOST_JSON_BYTES = 1 << 17
_IO = {
    Io.CONSOLE: N_("the program uses the standard streams"),
    Io.FILES: N_("the program uses {input} and {output}"),
    Io.MIXED: N_("the program mixes a file with a standard stream, which real judges do not allow"),
    Io.UNKNOWN: N_(
        "it fails a small test, so both the standard streams and {input}/{output} are tried"
    ),
}
_LABELS = (N_("sample"), N_("own"), N_("smallest"))
_TEST_VERDICTS = list(Verdict)[: list(Verdict).index(Verdict.SKIPPED) + 1]


def heading(trial: Trial) -> str:
    return _(
        "{task}, {seconds:g} s and {megabytes:g} MB a test; {io}",
        task=trial.assignment.name,
        seconds=trial.limits.seconds,
        megabytes=trial.limits.memory_bytes / MB,
        io=_(_IO[trial.io], input=trial.input_file, output=trial.output_file),
    )


class Table:
    """A row for each test, printed as it comes, in columns that suit the language."""

    def __init__(self, cases: Sequence[Case]) -> None:
        names = _("Test"), _("Group"), _("Kind"), _("Size"), _("Verdict"), _("Time"), _("Memory")
        widths = (
            max(4, len(names[0])),
            max(7, len(names[1]), *(len(label(case.group)) for case in cases)),
            max(11, len(names[2]), *(len(label(case.kind)) for case in cases)),
            max(4, len(names[3])),
            max(len(_(verdict.value)) for verdict in _TEST_VERDICTS),
        )
        self._layout = "{{:>{}}}  {{:{}}}  {{:{}}}  {{:>{}}}  {{:{}}}".format(*widths)
        self._layout += "{:>9}{:>10}"
        self.head = self._layout.format(*names)

    def row(self, number: int, case: Case, outcome: Outcome) -> str:
        used = f"{outcome.seconds:.2f} s", f"{outcome.peak_bytes / MB:.1f} MB"
        shown = ("", "") if outcome.verdict is Verdict.SKIPPED else used
        cells = (
            number,
            label(case.group),
            label(case.kind),
            case.size or "",
            _(outcome.verdict.value),
        )
        return self._layout.format(*cells, *shown).rstrip()


def label(name: str) -> str:
    """A group's or a kind's name. Those that an option takes stay as they are typed."""
    return _(name) if name in _LABELS else printable(name)


def scores(results: Sequence[Result]) -> Iterator[str]:
    for group, (passed, total) in tally(results).items():
        yield _(
            "{group}: {passed} of {total} passed", group=label(group), passed=passed, total=total
        )


def acceptance(warnings: Sequence[str]) -> Iterator[str]:
    for warning in warnings:
        yield _("warning: {what}", what=printable(warning))
    yield verdict_line(Verdict.ACCEPTED)


def explanation(example: Counterexample) -> Iterator[str]:
    """The hints, ahead of any grid; then the failure's files, and its verdict."""
    test, outcome = example.failure
    yield ""
    if advice := [*filter(None, [example.demand]), *example.hints]:
        yield from map(printable, advice)
        yield ""
    most = _FEW_LINES if example.hints and test.count("\n") > _MOST_LINES else _MOST_LINES
    shown = input_title(example), _block(_text(encoded(test)), most, _MOST_COLUMNS)
    for title, lines in shown, *outputs_of(example, most):
        yield title
        yield from (f"    {line}" for line in lines)
    yield verdict_line(outcome.verdict, outcome.reason)


def input_title(example: Counterexample) -> str:
    if example.case.group == OWN and example.failure.test == example.case.text:
        return _("The smallest test that fails, {file}:", file=printable(example.case.kind))
    return _("The smallest input found that fails as test {number} does:", number=example.number)


def outputs_of(
    example: Counterexample, most: int, width: int = _MOST_COLUMNS, *, bars: bool = True
) -> Iterator[tuple[str, list[str]]]:
    """A title and at most so many lines, for all that the program wrote and for a right output."""
    outcome = example.failure.outcome
    title = _("The program's output file:") if outcome.in_file else _("The program's output:")
    yield title, _block(_text(outcome.output), most, width, bars=bars)
    if outcome.screen.strip():
        yield (
            _("What it wrote to the console:"),
            _block(_text(outcome.screen), most, width, bars=bars),
        )
    if outcome.errors.strip():
        # A traceback's long lines are worth their room; a grid's are not.
        errors = _block(
            _text(outcome.errors), _MOST_LINES, 4 * _MOST_COLUMNS, bars=False, from_end=True
        )
        yield _("Its standard error:"), errors
    yield _("A right output:"), _block(_text(encoded(example.answer)), most, width, bars=bars)


def verdict_line(verdict: Verdict, reason: str = "") -> str:
    return f"{_(verdict.value)}: {reason}" if reason else _(verdict.value)


def as_json(
    trial: Trial, results: Sequence[Result], example: Counterexample | None, warnings: Sequence[str]
) -> dict[str, Any]:
    return {
        "task": trial.assignment.name,
        "accepted": example is None,
        "verdict": example.failure.outcome.verdict if example else Verdict.ACCEPTED,
        "io": trial.io,
        **limits_as_json(trial.limits),
        "groups": {
            group: {"passed": passed, "total": total}
            for group, (passed, total) in tally(results).items()
        },
        "tests": [
            {
                "number": number,
                "group": case.group,
                "kind": case.kind,
                "size": case.size,
                "seed": case.seed,
                "verdict": outcome.verdict,
                "reason": english(outcome.reason),
                "seconds": round(outcome.seconds, 3),
                "memory_mb": round(outcome.peak_bytes / MB, 1),
            }
            for number, (case, outcome) in enumerate(results, 1)
        ],
        "failure": example and _failure_as_json(example),
        "warnings": [english(warning) for warning in warnings],
    }


def refusal_as_json(name: str, limits: Limits, error: CompileError) -> dict[str, Any]:
    """The keys of `as_json`, for a program that does not compile."""
    failure = {
        **dict.fromkeys(("test", "input", "output")),
        "stderr": "".join(f"{english(line)}\n" for line in error.said),
        "expected": None,
        "verdict": Verdict.COMPILE_ERROR,
        "reason": english(error.reason),
        "hints": [english(hint) for hint in error.hints],
    }
    return {
        "task": name,
        "accepted": False,
        "verdict": Verdict.COMPILE_ERROR,
        "io": Io.UNKNOWN,
        **limits_as_json(limits),
        "groups": {},
        "tests": [],
        "failure": failure,
        "warnings": [],
    }


def limits_as_json(limits: Limits) -> dict[str, float]:
    return {"time_limit": limits.seconds, "memory_limit": limits.memory_bytes // MB}


def _failure_as_json(example: Counterexample) -> dict[str, Any]:
    test, outcome = example.failure
    return {
        "test": example.number,
        "input": _text(encoded(test)),
        "output": _text(outcome.output[:_MOST_JSON_BYTES]),
        "stderr": _text(outcome.errors[-_MOST_JSON_BYTES:]),
        "expected": _text(encoded(example.answer)),
        "verdict": outcome.verdict,
        "reason": english(outcome.reason),
        "hints": [english(hint) for hint in example.hints],
    }


def _text(output: bytes) -> str:
    return output.decode(errors="replace")


def _block(
    text: str, most: int, width: int, *, bars: bool = True, from_end: bool = False
) -> list[str]:
    """A file, cut to a screenful. Bars show line ends that blanks would hide."""
    if not text:
        return [_("(nothing)")]
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
    shown = lines[-most:] if from_end else lines[:most]
    hidden = len(lines) - len(shown)
    more = [ngettext("({n} more line)", "({n} more lines)", hidden)] if hidden else []
    bar = "|" if bars and any(not line or line != line.strip() for line in shown) else ""
    body = [
        f"{bar}{printable(line[:width])}{'...' if len(line) > width else bar}" for line in shown
    ]
    return more + body if from_end else body + more
