"""`judge` and `mark` on a folder or a zip of tests."""

import json
import os
from pathlib import Path

import pytest

from gridwright.judge import examples
from tests.judge.marking.classes import fill, outcomes_of, zipped
from tests.judge.programs import needs_compiler, with_files
from tests.support import lacking, outside_data, run

SUM = "print(sum(map(int, input().split())))"
FIRST_TWO = "print(sum(map(int, input().split()[:2])))"
INPUTS = {"1.in": "1 2 3 4 5\n", "2.in": "1 2\n", "more/10.IN": "5 5 5\n"}
ANSWERS = {"1.ok": "15\n", "1.out": "left over", "2.OUT": "3", "more/10.ans": " 15\r\n"}
# Takes any two numbers that add up to the input's.
CHECKER = """\
import sys
test, output = (open(path).read().split() for path in sys.argv[1:3])
if output == ["crash"]:
    sys.exit(3)
if len(output) != 2:
    sys.exit(2)
if sum(map(int, output)) != int(test[0]):
    sys.exit("the sum is wrong")
"""
SPLIT = {"sums/1.in": "7\n", "sums/1.ok": "3 4\n", "c.py": CHECKER}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def judge(tests, *options, program="a.py"):
    return run("judge", tests, "--json", "--time-limit", 30, *options, "--", program)


def mark(tests, *options, pupils="class"):
    return run("mark", tests, pupils, "--json", "--time-limit", 30, *options)


@pytest.mark.parametrize("place", ["sums", "sums.zip"])
def test_the_smallest_failing_test_is_shown_with_its_first_difference(place):
    wrapped = {f"all/{name}": text for name, text in (INPUTS | ANSWERS).items()}
    fill(Path("sums"), INPUTS | ANSWERS)
    fill(Path(), {"sums.zip": zipped(wrapped), "a.py": with_files(FIRST_TWO, "sums")})
    result = judge(place, "--save", "saved")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["task"], report["io"]) == (1, "sums", "files")
    assert [test["kind"] for test in report["tests"]] == list(INPUTS)
    assert report["groups"] == {"own": {"passed": 1, "total": 3}}
    failure = report["failure"]
    assert (failure["test"], failure["input"], failure["expected"]) == (3, "5 5 5\n", " 15\n")
    assert failure["reason"] == "line 1 of the output, word 1: found '10', expected '15'"
    assert Path("saved/sums.in").read_text() == "5 5 5\n"


@pytest.mark.parametrize(
    ("saved", "given"),
    [
        (b"\xef\xbb\xbf a\t\r\n\r\nb ", b" a\t\n\nb "),
        (b"\xf5\0\x1a\xc2\xa0\x0c\n", b"\xf5\0\x1a\xc2\xa0\x0c\n"),
        ("ș\r\n".encode("utf-16"), "ș\n".encode()),
    ],
)
def test_a_program_gets_each_byte_but_a_mark_and_line_ends(saved, given):
    program = "import sys; print(sys.stdin.buffer.read().hex())"
    fill(Path(), {"t/1.in": saved, "t/1.ok": given.hex(), "a.py": program, "b.py": "print(0)"})
    assert judge("t").exit_code == 0
    assert run("judge", "t", "--save", ".", "--", "b.py").exit_code == 1
    assert Path("t.in").read_bytes() == given


def test_a_solution_makes_the_missing_answers_and_changes_no_file():
    fill(Path("sums"), INPUTS | {"2.ok": "3"})
    fill(Path(), {"class/a.py": with_files(SUM, "sums"), "class/b.py": FIRST_TWO})
    result = mark("sums", "--solution", "class/a.py", "--feedback", "pages", "-o", "marks.xlsx")
    assert outcomes_of(result) == {"a": (100, "accepted"), "b": (33, "wrong answer")}
    assert json.loads(result.stdout)["seed"] is None and "seed" not in result.stderr
    assert sorted(os.listdir("sums")) == ["1.in", "2.in", "2.ok", "more"]
    assert "5 5 5" in Path("pages/b.html").read_text("utf-8")


def test_a_given_answer_stands_against_the_solution_with_a_note():
    fill(Path(), {"t/1.in": "1 2 3", "t/1.ok": "6", "s.py": FIRST_TWO, "a.py": SUM})
    result = judge("t", "--solution", "s.py")
    assert result.exit_code == 0 and "s.py fails 1.in: line 1" in result.stderr


def test_a_checker_takes_any_right_output_and_gives_the_reason():
    pupils = {"a": "print(7, 0)", "b": "print(1, 1)", "c": "print(7)"}
    fill(Path(), SPLIT | {f"class/{name}.py": text for name, text in pupils.items()})
    rows = json.loads(mark("sums", "--checker", "c.py").stdout)["pupils"]
    reasons = [(100, ""), (0, "the sum is wrong"), (0, "the checker rejects the output")]
    assert [(row["points"], row["reason"]) for row in rows] == reasons


def test_a_checker_is_built_from_its_source():
    needs_compiler("c.c")
    checker = (
        "#include <stdio.h>\nint main(int n, char **a) { return getc(fopen(a[2], \"r\")) != '7'; }"
    )
    fill(Path(), {"t/1.in": "", "t/1.ok": "7", "c.c": checker, "a.py": "print(77)", "d.c": "int ("})
    assert judge("t", "--checker", "c.c").exit_code == 0
    for option in "--checker", "--solution":
        said = judge("t", option, "d.c").stderr
        assert said.startswith("d.c does not compile: ") and said.count("\n") == 1


def test_a_checker_that_breaks_down_stops_the_marking_and_blames_nobody():
    fill(Path(), SPLIT | {"class/a.py": "print('crash')"})
    result = mark("sums", "--checker", "c.py", "-o", "marks.csv")
    assert (result.exit_code, result.stdout, os.path.exists("marks.csv")) == (2, "", False)
    assert result.stderr.splitlines()[-1].startswith("the checker c.py fails on 1.in: ")


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"t/a.txt": ""}, [], "t has no file whose name ends in .in"),
        ({"t": "text"}, [], "t: it is no zip archive"),
        ({}, [], "found no task or tests 't', expected a folder, a zip, or one of: cifru, "),
        ({"t/1.in": "1"}, [], "1.in has no answer: add 1.ok, .out or .ans, or name a --solution"),
        (
            {"t/1.in": "", "t/1.ok": "1", "t/2.in": "", "t/2.ok": "2"},
            [],
            "one test with two answers",
        ),
        ({"t/1.in": "", "t/1.ok": "1" * (9 << 20)}, [], "1.ok: the test is larger than 8 MB"),
        ({"t/1.in": "", "s.py": "1 / 0"}, ["--solution", "s.py"], "the solution s.py fails 1.in: "),
        ({"t/1.in": "", "s.py": "open('x.out', 'w')"}, ["--solution", "s.py"], "give --name"),
        ({"t/1.in": ""}, ["--solution", "s.py"], "found no program or file 's.py'"),
        (
            {"t/1.in": "", "t/1.ok": "1", "c.py": ""},
            ["--checker", "c.py"],
            "accepts an empty output",
        ),
        (
            {"t/1.in": "", "t/1.ok": "1", "c.py": "1 / 0"},
            ["--checker", "c.py"],
            "1.in: ZeroDivision",
        ),
        ({"t/1.in": "", "t/1.ok": "1", "c.py": "exit(42)"}, ["--checker", "c.py"], "c.py fails on"),
        ({"t/1.in": "", "t/1.ok": "1"}, ["--checker", "c.py"], "c.py: no such file"),
        ({"t/1.in": "", "t/1.ok": "1"}, ["--group", "classic"], "go with a task's name"),
        ({"t/1.in": "", "t/1.ok": "1"}, ["--tests", "t"], "go with a task's name"),
    ],
)
def test_a_fault_of_the_teachers_gets_one_line_before_anyone_is_marked(files, options, message):
    fill(Path(), files | {"class/a.py": f"open({os.path.abspath('ran')!r}, 'w')"})
    result = mark("t", *options)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr and not os.path.exists("ran")


def test_a_tasks_name_wins_over_a_folder():
    fill(Path(), {"life/1.in": "1 2", "life/1.ok": "3", "a.py": SUM})
    assert judge("./life").exit_code == 0
    assert "for a folder of that name, write ./life" in judge("life", "--solution", "a.py").stderr


def test_what_lies_among_the_tests_unused_gets_a_note():
    files = {"1.in": "1 2", "1.ok": "3", "2.in.txt": "", "3.ok": "", "verif.cpp": ""}
    fill(Path("t"), files | {"class/Ana/a.py": SUM, "class/Ana/t.in": "her own"})
    result = mark("t", pupils="t/class")
    assert outcomes_of(result) == {"Ana": (100, "accepted")}
    for note in "2.in.txt: skipped", "3.ok: skipped", "verif.cpp looks like a checker":
        assert note in result.stderr


@pytest.mark.slow
def test_exported_tests_mark_as_the_task_does():
    run("export", "sablon", "--to", "tests", "--seed", 1, "-o", "set")
    wrong = examples.solutions("sablon", "wrong_answer")[0].parent
    assert "accepts an empty" in mark("set", "--checker", "set/checker.py", pupils=wrong).stderr
    own = mark("set", "--checker", "set/checker-testlib.py", pupils=wrong)
    named = mark("sablon", "--tests", "set", pupils=wrong)
    assert outcomes_of(own) == outcomes_of(named)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["different", "oddecho"])
def test_problemtools_examples_get_the_verdicts_that_they_are_filed_under(name):
    needs_compiler("a.cpp")
    if not (source := os.environ.get("GRIDWRIGHT_PROBLEMTOOLS")):
        lacking("GRIDWRIGHT_PROBLEMTOOLS does not name problemtools' unpacked source")
    example = Path(source, "examples", name)
    for folder in (example / "submissions").iterdir():
        limit = 0.5 if folder.name == "time_limit_exceeded" else 30
        found = outcomes_of(mark(example / "data", "--time-limit", limit, pupils=folder))
        assert len(found) == len(os.listdir(folder))
        marked = {pupil: row for pupil, row in found.items() if row[0] is not None}
        marked.pop("different_py2", None)  # Our Python is Python 3.
        assert marked
        for points, verdict in marked.values():
            if folder.name == "partially_accepted":
                assert 0 < points < 100
            else:
                assert verdict == folder.name.removesuffix("_exceeded").replace("_", " ")


def test_atcoders_tests_tell_a_right_program_from_a_wrong_one():
    program = """\
n = int(input())
rows = [input() for _ in range(n)]
def cell(r, c):
    for _ in range((min(r, c, n - 1 - r, n - 1 - c) + 1) % 4):
        r, c = n - 1 - c, r
    return rows[r][c]
for r in range(n):
    print("".join(cell(r, c) for c in range(n)))
"""
    fill(Path("class"), {"a.py": program, "b.py": program.replace("% 4", "% 3")})
    found = outcomes_of(mark(outside_data("rings/abc375_c")))
    assert found["a"] == (100, "accepted") and found["b"][1] == "wrong answer"


def test_an_empty_answer_is_used_with_a_note():
    fill(Path(), {"t/1.in": "", "t/1.ok": "\r\n\x1a", "a.py": ""})
    result = judge("t")
    assert result.exit_code == 0 and "1.ok: the answer is empty" in result.stderr
