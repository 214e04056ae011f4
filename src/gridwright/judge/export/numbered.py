"""Numbered tests with points for each, as pbinfo, infoarena, CMS and Polygon are given them."""

from itertools import groupby
from pathlib import Path

from gridwright.judge.export import standalone
from gridwright.judge.export.package import Files, Layout, Package
from gridwright.judge.suite import SAMPLE
from gridwright.language import N_, _, ngettext

_POINTS = 100
_ACCEPTED = N_("accepted")
_CHECKER = f"""\
test, answer, output = (open(path, "rb").read() for path in sys.argv[1:4])
try:
    referee(test, output, answer)
    score, message = 1, _({_ACCEPTED!r})
except Fault as fault:
    score, message = 0, str(fault)
print(score)
# CMS fails the evaluation if the message has a control character, or one from U+007F to U+00BF.
escapes = {{code: ascii(chr(code))[1:-1] for code in (*range(0x20), *range(0x7F, 0xC0))}}
print(message.translate(escapes), file=sys.stderr)
"""
_TESTLIB_CHECKER = f"""\
try:
    test, output, answer = (open(path, "rb").read() for path in sys.argv[1:4])
    parse(test)
except (Fault, OSError, ValueError) as error:
    print(error, file=sys.stderr)
    sys.exit(3)  # The judge's fault. An uncaught error would exit 1, and so blame the program.
try:
    referee(test, output, answer)
except Fault as fault:
    print(fault, file=sys.stderr)
    sys.exit(1)
print(_({_ACCEPTED!r}), file=sys.stderr)
"""


def points(package: Package) -> list[int]:
    """Each test's whole points: none for the sample, and what is left over for the last tests."""
    secret = sum(case.group != SAMPLE for case, _answer in package.tests)
    each, spare = divmod(_POINTS, secret)
    return [0] * (len(package.tests) - secret) + [each] * (secret - spare) + [each + 1] * spare


def tests(package: Package) -> Files:
    """`1-TASK.in`, `1-TASK.ok` and so on, and `tests.txt`, with a number and its points a line."""
    lines = (f"{number} {worth}\n" for number, worth in enumerate(points(package), 1))
    files = {"tests.txt": "".join(lines)}
    for number, (case, answer) in enumerate(package.tests, 1):
        files |= {f"{number}-{package.name}.in": case.text, f"{number}-{package.name}.ok": answer}
    return files


def checker(name: str) -> str:
    """A checker that is called as CMS and Kilonova call theirs."""
    purpose = f"Prints the score of an output of {name}, 0 or 1: checker.py INPUT ANSWER OUTPUT."
    return standalone.program(name, purpose, _CHECKER)


def _testlib_checker(name: str) -> str:
    """A checker that is called as Polygon and `mark --checker` call theirs."""
    purpose = (
        f"Exits 0 for a right output of {name}, else 1: checker-testlib.py INPUT OUTPUT ANSWER."
    )
    return standalone.program(name, purpose, _TESTLIB_CHECKER)


def solutions(package: Package) -> Files:
    return {
        f"submissions/{verdict}_{file}": source
        for verdict, sources in (("accepted", package.accepted), ("wrong", package.wrong))
        for file, source in sources.items()
    }


def markdown(package: Package, more_limits: str = "") -> str:
    """The statement to paste into a site, which adds the title."""
    statement = package.statement()
    labels = ("stdin", "stdout") if package.console else statement.labels
    files = zip(labels, statement.sample, strict=True)
    sections = {
        _("Origin"): f"{statement.origin}\n",
        _("Scoring"): _scoring(package),
        _("Example"): "\n".join(f"`{label}`\n```\n{text}```\n" for label, text in files),
    }
    rest = "".join(f"\n## {heading}\n\n{text}" for heading, text in sections.items())
    return f"{statement.body}{more_limits}{rest}"


def _scoring(package: Package) -> str:
    lines = [_("Each test earns its own points.")]
    worths = zip((case.group for case, _answer in package.tests), points(package), strict=True)
    for group, pairs in groupby(worths, key=lambda pair: pair[0]):
        if group != SAMPLE:
            line = ngettext(
                "The {group} tests are worth ${n}$ point in all.",
                "The {group} tests are worth ${n}$ points in all.",
                sum(worth for _group, worth in pairs),
                group=group,
            )
            lines.append(line)
    return "".join(f"- {line}\n" for line in lines)


def _files(package: Package, path: Path) -> Files:
    extras = {
        "statement.md": markdown(package),
        "statement.html": package.page,
        "checker.py": checker(package.name),
        "checker-testlib.py": _testlib_checker(package.name),
        "validator.py": standalone.validator(package.name),
    }
    return tests(package) | extras | solutions(package)


LAYOUT = Layout(_files, runs_checker=False)
