"""The problem archive of Kilonova."""

import json
from pathlib import Path

from gridwright import tasks
from gridwright.judge.export import standalone, statement
from gridwright.judge.export.package import Files, Layout, Package
from gridwright.judge.process import MB
from gridwright.judge.suite import SAMPLE

_CHECKER = """\
test, answer, output = (open(path, "rb").read() for path in sys.argv[1:4])
try:
    referee(test, output, answer)
    score, message = 1, "accepted"
except Fault as fault:
    score, message = 0, str(fault)
print(score)
print(message, file=sys.stderr)
"""
_POINTS = 100


def _files(package: Package, path: Path) -> Files:
    name = package.name
    purpose = f"Prints the score of an output of {name}, 0 or 1: checker.py INPUT ANSWER OUTPUT."
    files = {"grader.properties": _properties(package)}
    for number, (case, answer) in enumerate(package.tests, 1):
        files |= {f"{number}-{name}.in": case.text, f"{number}-{name}.ok": answer}
    # Kilonova ignores a checker that is not marked `exec`, and must not run the validator.
    for file, text, private, runs in (
        ("statement-en.md", _statement(package), False, False),
        ("checker.py", standalone.program(name, purpose, _CHECKER), True, True),
        ("validator.py", standalone.validator(name), True, False),
    ):
        marks = json.dumps({"visible": False, "private": private, "exec": runs})
        files |= {f"attachments/{file}": text, f"attachments/{file}.att_props": f"{marks}\n"}
    for verdict, solutions in ("accepted", package.accepted), ("wrong", package.wrong):
        files |= {f"submissions/{verdict}_{file}": source for file, source in solutions.items()}
    return files


def _properties(package: Package) -> str:
    task = tasks.find(package.name)
    spans = {group: _numbers(package, group) for group in (SAMPLE, *package.groups)}
    settings = {
        "problem_name": task.TITLE,
        "source": f"After {task.ORIGIN}",
        "time": f"{package.limits.seconds:g}",
        "memory": package.limits.memory_bytes // MB,
        "console_input": str(package.console).lower(),
        "test_name": package.name,
        # Every test must be in a group, so the sample has one that is worth nothing.
        "groups": ",".join(f"{numbers[0]}-{numbers[-1]}" for numbers in spans.values()),
        "weights": ",".join(map(str, [0, *_points(package).values()])),
    }
    return "".join(f"{key}={value}\n" for key, value in settings.items())


def _numbers(package: Package, group: str) -> list[int]:
    return [number for number, (case, _) in enumerate(package.tests, 1) if case.group == group]


def _points(package: Package) -> dict[str, int]:
    """Each group's share of the points, which is its share of the secret tests."""
    secret = len(package.tests) - len(_numbers(package, SAMPLE))
    points = {group: _POINTS * len(_numbers(package, group)) // secret for group in package.groups}
    points[package.groups[-1]] += _POINTS - sum(points.values())
    return points


def _statement(package: Package) -> str:
    scoring = "".join(
        f"- Passing all the {group} tests earns ${points}$ points.\n"
        for group, points in _points(package).items()
    )
    sample, answer = package.tests[0]
    labels = (
        ("stdin", "stdout") if package.console else (f"{package.name}.in", f"{package.name}.out")
    )
    return (
        f"{statement.as_markdown(package)}\n## Scoring\n\n{scoring}\n## Example\n\n"
        f"`{labels[0]}`\n```\n{sample.text}```\n\n`{labels[1]}`\n```\n{answer}```\n"
    )


LAYOUT = Layout(_files, always_zipped=True, console_only=False)
