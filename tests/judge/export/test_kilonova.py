"""The Kilonova archive against its documented layout, its programs run as Kilonova runs them."""

import ast
import json
import re
import subprocess
import sys
import zipfile

import pytest

from gridwright import tasks
from gridwright.judge.contest_task import ContestTask
from gridwright.judge.suite import suite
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

    assert "groups" not in settings  # A group would score all or nothing.

    rows = [
        tuple(map(int, line.split())) for line in (archive / "tests.txt").read_text().splitlines()
    ]
    numbers, points = zip(*rows, strict=True)
    assert numbers == tuple(range(1, len(suite(name, seed=1)) + 1))
    assert points[0] == 0 and sum(points) == 100 and max(points) - min(points[1:]) <= 1

    tests = {f"{number}-{name}.{end}" for number in numbers for end in ("in", "ok")}
    others = {"grader.properties", "tests.txt", "attachments", "submissions", "gridwright.sha256"}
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
    assert sum(map(int, re.findall(r"\$(\d+)\$ points", statement))) == 100


def test_the_usual_time_limit_is_halved_since_python_gets_it_twice(tmp_path):
    run("export", "cifru", "--to", "kilonova", "--lang", "ro", "-o", tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as packed:
        assert "\ntime=1\n" in packed.read("grader.properties").decode()
        statement = packed.read("attachments/statement-ro.md").decode()
    assert "$1$ s" in statement and "în Python, limita de timp este dublă" in statement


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
    with trial(ContestTask(name), [str(solution)], ROOMY) as judged:
        assert judged.io is Io.FILES
        assert judged.run((archive / f"20-{name}.in").read_text()).verdict is Verdict.ACCEPTED
