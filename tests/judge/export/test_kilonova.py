"""The Kilonova archive against its documented layout, its programs run as Kilonova runs them."""

import ast
import json
import re
import subprocess
import sys
import zipfile

import pytest

from gridwright import tasks
from gridwright.judge.trial import Io, Verdict, trial
from tests.judge.programs import ROOMY
from tests.support import program, run


@pytest.fixture(scope="module", params=tasks.names())
def name(request):
    return request.param


@pytest.fixture(scope="module")
def archive(name, tmp_path_factory):
    """The unpacked archive of a task with file I/O."""
    folder = tmp_path_factory.mktemp(name)
    options = ["--io", "files", "--seed", 1, "--time-limit", 2.5, "--memory-limit", 512]
    assert run("export", name, "--to", "kilonova", "-o", folder / "a.zip", *options).exit_code == 0
    with zipfile.ZipFile(folder / "a.zip") as packed:
        packed.extractall(folder / "unpacked")
    return folder / "unpacked"


def test_the_layout_is_the_documented_one(name, archive):
    lines = (archive / "grader.properties").read_text().splitlines()
    settings = dict(line.split("=", 1) for line in lines)
    wanted = {"time": "2.5", "memory": "512", "console_input": "false", "test_name": name}
    assert settings.items() >= wanted.items()

    spans = [map(int, span.split("-")) for span in settings["groups"].split(",")]
    grouped = [number for first, last in spans for number in range(first, last + 1)]
    assert grouped == list(range(1, len(grouped) + 1))
    weights = list(map(int, settings["weights"].split(",")))
    assert len(weights) == len(spans) and weights[0] == 0 and sum(weights) == 100

    tests = {f"{number}-{name}.{end}" for number in grouped for end in ("in", "ok")}
    others = {"grader.properties", "attachments", "submissions", "gridwright.sha256"}
    assert {path.name for path in archive.iterdir()} == tests | others

    marks = {
        path.stem: {mark for mark, on in json.loads(path.read_text()).items() if on}
        for path in (archive / "attachments").glob("*.att_props")
    }
    assert marks == {
        "checker.py": {"exec", "private"},
        "validator.py": {"private"},
        "statement-en.md": set(),
    }
    statement = (archive / "attachments" / "statement-en.md").read_text()
    assert f"the file `{name}.out`" in statement
    assert (archive / f"1-{name}.in").read_text() in statement
    assert list(map(int, re.findall(r"\$(\d+)\$ points", statement))) == weights[1:]


@pytest.mark.parametrize("interpreter", [sys.executable, "pypy3"], ids=["cpython", "pypy"])
def test_the_checker_and_the_validator_stand_alone(name, archive, tmp_path, interpreter):
    def call(file, *arguments, stdin=b""):
        command = [program(interpreter), "-I", "-S", archive / "attachments" / file, *arguments]
        return subprocess.run(command, input=stdin, capture_output=True, env={}, check=False)

    test, answer = archive / f"1-{name}.in", archive / f"1-{name}.ok"
    right = answer.read_bytes()
    for output, score, message in (
        (b"\xef\xbb\xbf" + right.replace(b"\n", b" \r\n"), b"1\n", b"accepted"),
        (right.translate(bytes.maketrans(b"Ox8", b"Xo9")), b"0\n", b"hole|should be|ring 1"),
        (bytes(range(255, -1, -1)), b"0\n", b"expected"),
    ):
        (tmp_path / "output").write_bytes(output)
        done = call("checker.py", test, answer, tmp_path / "output")
        assert (done.returncode, done.stdout) == (0, score)
        assert re.search(message, done.stderr)
    assert call("validator.py", stdin=test.read_bytes()).returncode == 42
    assert call("validator.py", stdin=test.read_bytes() + b"\n").returncode == 43


def test_every_python_file_has_the_syntax_of_python_3_8(archive):
    files = list(archive.rglob("*.py"))
    assert len(files) >= 3
    for path in files:
        ast.parse(path.read_text(encoding="ascii"), feature_version=(3, 8))


@pytest.mark.parametrize("suffix", ["py", "cpp"])
def test_the_accepted_solutions_use_the_tasks_files(name, archive, suffix):
    if suffix == "cpp":
        program("g++", "clang++")
    (solution,) = (archive / "submissions").glob(f"accepted_*.{suffix}")
    with trial(name, [str(solution)], ROOMY) as judged:
        assert judged.io is Io.FILES
        assert judged.run((archive / f"20-{name}.in").read_text()).verdict is Verdict.ACCEPTED
