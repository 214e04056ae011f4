"""The Kattis problem package: the 2025-09 version for BAPCtools, the legacy one for DOMjudge."""

import json
import re
import uuid
from pathlib import Path

from gridwright import tasks
from gridwright.judge.export import standalone, statement
from gridwright.judge.export.package import Files, Layout, Package
from gridwright.judge.process import MB
from gridwright.judge.suite import SAMPLE

_CHECKER = """\
test, answer = (open(path, "rb").read() for path in sys.argv[1:3])
try:
    referee(test, sys.stdin.buffer.read(), answer)
except Fault as fault:
    with open(f"{sys.argv[3]}/judgemessage.txt", "w", encoding="utf-8") as feedback:
        print(fault, file=feedback)
    sys.exit(43)
sys.exit(42)
"""
_EXACT_OUTPUT = "output_validator_args: [space_change_sensitive, case_sensitive]\n"
_LOOSE_WHITESPACE = re.compile(r"\A\s|^ | $|  ", re.MULTILINE)
_WHITESPACE_IS_DATA = """\
# Spaces are data in this task, so the tests have them where bt would suspect a slip.
no_test_case_sanity_checks: true
"""


def _current(package: Package, path: Path) -> Files:
    settings = (
        "problem_format_version: 2025-09\n"
        f"{_settings(package, path)}"
        f"  time_limit: {float(package.limits.seconds)}\n"
    )
    if package.limits.seconds % 1:
        settings += f"  time_resolution: {package.limits.seconds}\n"
    files = {
        "problem.yaml": settings,
        "statement/problem.en.tex": statement.as_latex(package),
        "output_validator/checker.py": _checker(package.name),
        "data/test_group.yaml": _EXACT_OUTPUT,
    }
    if any(_LOOSE_WHITESPACE.search(case.text) for case, _ in package.tests):
        files[".bapctools.yaml"] = _WHITESPACE_IS_DATA
    return files | _shared(package)


def _legacy(package: Package, path: Path) -> Files:
    # This version has no place for a time limit, so its tools each have their own.
    seconds = f"{package.limits.seconds:g}"
    return {
        "problem.yaml": f"validation: custom\n{_settings(package, path)}",
        "domjudge-problem.ini": f"timelimit={seconds}\n",
        ".timelimit": f"{seconds}\n",
        "problem_statement/problem.en.tex": statement.as_latex(package),
        "output_validators/checker/checker.py": _checker(package.name),
    } | _shared(package)


def _settings(package: Package, path: Path) -> str:
    """What both versions of `problem.yaml` say. It ends inside `limits`."""
    task = tasks.find(package.name)
    # BAPCtools objects to one uuid in two folders, so the place is part of it.
    identity = uuid.uuid5(uuid.NAMESPACE_URL, f"{path.absolute().as_uri()}#{package.seed}")
    return (
        f"name: {json.dumps(task.TITLE)}\n"
        f"uuid: {identity}\n"
        f"source: {json.dumps(f'After {task.ORIGIN}')}\n"
        "license: educational\n"
        "limits:\n"
        f"  memory: {package.limits.memory_bytes // MB}\n"
        f"  output: {package.limits.output_bytes // MB}\n"
    )


def _checker(name: str) -> str:
    purpose = f"Checks an output of {name}: checker.py INPUT ANSWER FEEDBACK_FOLDER < OUTPUT."
    return standalone.program(name, purpose, _CHECKER)


def _shared(package: Package) -> Files:
    files = {"input_validators/validator/validator.py": standalone.validator(package.name)}
    for number, (case, answer) in enumerate(package.tests):
        secret = f"secret/{case.group}/{number:02}-{case.kind}-{case.size}"
        stem = f"data/{'sample/1' if case.group == SAMPLE else secret}"
        files |= {f"{stem}.in": case.text, f"{stem}.ans": answer}
    for verdict, solutions in ("accepted", package.accepted), ("wrong_answer", package.wrong):
        files |= {f"submissions/{verdict}/{file}": source for file, source in solutions.items()}
    return files


CURRENT = Layout(_current, always_zipped=False, console_only=True)
LEGACY = Layout(_legacy, always_zipped=False, console_only=True)
