"""`--to tests`, and its checker and validator in each language."""

import ast
import re
import subprocess
import sys

import pytest

from gridwright import tasks
from gridwright.judge.suite import suite
from tests.support import program, run


@pytest.mark.parametrize("name", tasks.names())
def test_the_tests_are_the_suites_with_right_answers_and_100_points(name, tmp_path):
    folder = tmp_path / "My tests"
    result = run("export", name, "--to", "tests", "--seed", 3, "--io", "files", "-o", folder)
    assert ("several right outputs" in result.stderr) == (name == "sablon")
    assert "Kattis" not in result.stderr
    points = dict(map(str.split, (folder / "tests.txt").read_text().splitlines()))
    assert points["1"] == "0" and sum(map(int, points.values())) == 100
    inputs = [folder / f"{number}-{name}.in" for number in points]
    assert {test.read_text() for test in inputs} == {case.text for case in suite(name, seed=3)}
    for test in inputs[::5]:
        assert run("check", name, test, test.with_suffix(".ok")).stdout == "accepted\n"
    for statement in "statement.md", "statement.html":
        assert f"{name}.out" in (folder / statement).read_text("utf-8")


@pytest.mark.parametrize(
    ("code", "right", "wrong", "invalid"),
    [
        (
            "ro",
            "corect",
            "linia cu suma totală conține 20 de numere în loc de 1",
            "linia 1: apare '1', dar se aștepta dimensiunea N, între 2 și 100",
        ),
        (
            "hu",
            "elfogadva",
            "a végösszeg sorában 1 helyett 20 szám van",
            "1. sor: '1' áll itt, pedig ez kellene: az N méret, 2 és 100 között",
        ),
    ],
)
def test_the_programs_speak_the_packages_language(code, right, wrong, invalid, tmp_path):
    def said(file, *arguments, stdin=b""):
        ast.parse((folder / file).read_bytes(), feature_version=(3, 8))
        command = [program("pypy3"), "-I", "-S", file, *arguments]
        done = subprocess.run(
            command, cwd=folder, input=stdin, capture_output=True, env={}, check=False
        )
        return done.stderr.decode().strip()

    folder = tmp_path / "cifru"
    run("export", "cifru", "--to", "tests", "--lang", code, "-o", folder)
    (folder / "output").write_text("1 " * 20)
    assert said("checker.py", "1-cifru.in", "1-cifru.ok", "1-cifru.ok") == right
    assert said("checker.py", "1-cifru.in", "1-cifru.ok", "output") == wrong
    assert said("validator.py", stdin=b"1\n") == invalid


def checked(folder, checker, *files):
    command = [sys.executable, "-I", "-S", checker, *files]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize("name", tasks.names())
def test_each_checker_keeps_its_judges_convention(name, tmp_path):
    run("export", name, "--to", "tests", "--group", "classic", "-o", tmp_path / "set")
    (tmp_path / "set" / "bad").write_text("°\x7f\x01ș\n", encoding="utf-8")
    test, answer = f"1-{name}.in", f"1-{name}.ok"
    calls = [(test, answer, answer), (test, "bad", answer), ("bad", answer, answer), (test, "none")]
    codes = [checked(tmp_path / "set", "checker-testlib.py", *files).returncode for files in calls]
    assert codes == [0, 1, 3, 3]
    for_cms = checked(tmp_path / "set", "checker.py", test, answer, "bad")
    assert for_cms.stdout == "0\n" and r"\xb0" in for_cms.stderr
    assert not re.search("[\0-\x1f\x7f-\xbf]", for_cms.stderr.removesuffix("\n"))
