"""The Kattis problem package: the 2025-09 version for BAPCtools, the legacy one for DOMjudge."""

import json
import re
import uuid
from pathlib import Path

from gridwright.judge.export import standalone
from gridwright.judge.export.latex import as_latex
from gridwright.judge.export.package import Files, Layout, Package
from gridwright.judge.process import MB
from gridwright.judge.suite import SAMPLE
from gridwright.language import ENGLISH, speaking, spoken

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
_CHECKS_OF_BT = """\
# Every check of `bt validate` but one. That one expects the checker to forgive changes of case and
# spacing, unless it finds a test_group.yaml in a place where the format allows none.
generic: [invalid_input, invalid_answer, invalid_output, output_validator]
input: true
answer: true
invalid: true
overrides: true
valid_output: true
"""
_LOOSE_WHITESPACE = re.compile(r"\A\s|^ | $|  ", re.MULTILINE)
_WHITESPACE_IS_DATA = """\
# Spaces are data in this task, so the tests have them where bt would suspect a slip.
no_test_case_sanity_checks: true
"""


def _current(package: Package, path: Path) -> Files:
    titles = {language: title for language, (title, _latex) in _statements(package).items()}
    settings = (
        "problem_format_version: 2025-09\n"
        f"name: {_yaml(titles if len(titles) > 1 else titles[ENGLISH])}\n"
        f"{_settings(package, path)}"
        f"  time_limit: {float(package.limits.seconds)}\n"
    )
    if package.limits.seconds % 1:
        settings += f"  time_resolution: {package.limits.seconds}\n"
    files = {
        "problem.yaml": settings,
        "output_validator/checker.py": _checker(package.name),
        "data/sample/test_group.yaml": _EXACT_OUTPUT,
        "data/secret/test_group.yaml": _EXACT_OUTPUT,
        ".bapctools.yaml": _CHECKS_OF_BT,
    }
    if any(_LOOSE_WHITESPACE.search(case.text) for case, _answer in package.tests):
        files[".bapctools.yaml"] += _WHITESPACE_IS_DATA
    return files | _shared(package, "statement")


def _legacy(package: Package, path: Path) -> Files:
    # This version has no place for a time limit, so its tools each have their own.
    seconds = f"{package.limits.seconds:g}"
    title = _yaml(package.statement().title)
    return {
        "problem.yaml": f"validation: custom\nname: {title}\n{_settings(package, path)}",
        "domjudge-problem.ini": f"timelimit={seconds}\n",
        ".timelimit": f"{seconds}\n",
        "output_validators/checker/checker.py": _checker(package.name),
    } | _shared(package, "problem_statement")


def _settings(package: Package, path: Path) -> str:
    """What both versions of `problem.yaml` say. It ends inside `limits`."""
    # BAPCtools rejects the same uuid in two folders, so it depends on the path.
    identity = uuid.uuid5(uuid.NAMESPACE_URL, f"{path.absolute().as_uri()}#{package.seed}")
    return (
        f"uuid: {identity}\n"
        f"source: {_yaml(package.source())}\n"
        "license: educational\n"
        "limits:\n"
        f"  memory: {package.limits.memory_bytes // MB}\n"
        f"  output: {package.limits.output_bytes // MB}\n"
    )


def _yaml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _statements(package: Package) -> dict[str, tuple[str, str]]:
    """The title and the LaTeX in the language in use, and in English, which every tool can set."""
    statements = {}
    for language in spoken(), ENGLISH:
        with speaking(language):
            statement = package.statement()
            statements[language] = statement.title, as_latex(statement)
    return statements


def _checker(name: str) -> str:
    purpose = f"Checks an output of {name}: checker.py INPUT ANSWER FEEDBACK_FOLDER < OUTPUT."
    return standalone.program(name, purpose, _CHECKER)


def _shared(package: Package, statement_folder: str) -> Files:
    files = {
        "input_validators/validator/validator.py": standalone.validator(package.name),
        # DOMjudge's importer takes no LaTeX. It looks for this name.
        "problem.html": package.page,
    }
    for language, (_title, latex) in _statements(package).items():
        files[f"{statement_folder}/problem.{language}.tex"] = latex
    for number, (case, answer) in enumerate(package.tests):
        secret = f"secret/{case.group}/{number:02}-{case.kind}-{case.size}"
        stem = f"data/{'sample/1' if case.group == SAMPLE else secret}"
        files |= {f"{stem}.in": case.text, f"{stem}.ans": answer}
    for verdict, solutions in ("accepted", package.accepted), ("wrong_answer", package.wrong):
        files |= {f"submissions/{verdict}/{file}": source for file, source in solutions.items()}
    return files


CURRENT = Layout(_current, console_only=True)
LEGACY = Layout(_legacy, console_only=True)
