"""Kattis packages, put through the tools of the judges that take them."""

import os
import subprocess
import sys

import click
import pytest

from gridwright import tasks
from gridwright.judge import examples
from tests.support import program, run

each_task = pytest.mark.parametrize("name", tasks.names())

# Both tools default to PyPy. -S leaves programs the standard library alone, and starts quickly.
LANGUAGES = f"""\
python3:
    name: 'Python 3'
    compile: '{sys.executable} -S -m py_compile {{files}}'
    run: '{sys.executable} -S {{mainfile}}'
"""


@pytest.fixture
def tool(tmp_path):
    """Runs a judge's tool in a package, and gives what it printed if it succeeds."""
    for owner in "problemtools", "bapctools":
        (tmp_path / "config" / owner).mkdir(parents=True)
        (tmp_path / "config" / owner / "languages.yaml").write_text(LANGUAGES)
    (tmp_path / "temporary").mkdir()
    places = {"XDG_CONFIG_HOME": tmp_path / "config", "TMPDIR": tmp_path / "temporary"}

    def call(package, name, *arguments):
        program("g++")
        done = subprocess.run(
            [program(name), *arguments],
            cwd=package,
            env={**os.environ, **places},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout
        return click.unstyle(done.stdout)  # bt colours its output wherever CI is set.

    return call


def exported(name, to, folder, *options):
    assert (
        run("export", name, "--to", to, "-o", folder / name, "--seed", 1, *options).exit_code == 0
    )
    return folder / name


def solutions(name):
    return [*examples.solutions(name, "accepted"), *examples.solutions(name, "wrong_answer")]


@each_task
def test_verifyproblem_passes_the_legacy_package(name, tmp_path, tool):
    package = exported(name, "kattis-legacy", tmp_path)
    parts = ["config", "data", "graders", "submissions", "validators"]
    said = tool(package, "verifyproblem", str(package), "-p", *parts)
    assert "0 errors, 0 warnings" in said
    assert said.count(" OK: ") == len(solutions(name))


@each_task
def test_bt_validates_and_runs_the_current_package(name, tmp_path, tool):
    package = exported(name, "kattis", tmp_path, "--time-limit", 4.5)
    assert "Input validation: Done" in tool(package, "bt", "validate", "--no-bar")
    said = tool(package, "bt", "run", "-G", "--no-bar")
    assert "timelimit: 4.5s" in said
    assert all(path.name in said for path in solutions(name))


@each_task
def test_the_statement_is_latex_and_credits_the_origin(name, tmp_path):
    statement = (exported(name, "kattis", tmp_path) / "statement" / "problem.en.tex").read_text()
    assert statement.startswith(f"\\problemname{{{tasks.find(name).TITLE}}}")
    assert tasks.find(name).ORIGIN in statement
    assert "\\section*{Input}\n\nThe first line of the standard input" in statement
    assert not set("`#%&_") & set(statement) and "**" not in statement and "{{" not in statement
    assert statement.count("\\begin{itemize}") == statement.count("\\end{itemize}") > 0


def test_a_package_of_classic_tests_has_no_wrong_solution_that_passes_them(tmp_path):
    package = exported("sablon", "kattis-legacy", tmp_path, "--group", "classic")
    assert os.listdir(package / "data" / "secret") == ["classic"]
    wrong = sorted(os.listdir(package / "submissions" / "wrong_answer"))
    assert wrong == ["strips_rows.py", "turns_clockwise.py"]
    assert "strict" not in (package / "problem_statement" / "problem.en.tex").read_text()
