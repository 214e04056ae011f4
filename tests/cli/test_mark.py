import csv
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import openpyxl
import psutil
import pytest

from gridwright.judge import examples
from gridwright.judge.suite import suite
from tests.judge.marking.classes import fill, outcomes_of, rows_of, zipped
from tests.judge.programs import ANSWER, RIGHT, SAMPLE, needs_compiler, with_files
from tests.support import COMMAND, DATA, run, spawn

TESTS = {"1.in": "2\n1 2\n3 5\n", "2.in": "3\n1 2 3\n4 5 6\n7 8 9\n", "10.in": SAMPLE}
KNOWS_THE_SAMPLE = f"print({ANSWER!r})"


@pytest.fixture
def mark(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fill(tmp_path / "tests", TESTS)

    def marking(files, *options, seconds=30):
        fill(tmp_path / "class", files)
        return run("mark", "cifru", "class", "--tests", "tests", "--time-limit", seconds, *options)

    return marking


def test_a_bad_program_costs_only_its_own_row(mark):
    needs_compiler("a.c")
    files = {
        "right.py": "import random, bisect\n" + RIGHT,
        "bisect.py": "raise SystemExit(3)",
        "partly.py": KNOWS_THE_SAMPLE,
        "loops.py": "while True: pass",
        "floods.py": "while True: print('x' * 99999)",
        "broken.c": "int main( {",
        "absent/notes.txt": "",
    }
    result = mark(files, "--json", seconds=0.4)
    assert {name: (row["points"], row["verdict"]) for name, row in rows_of(result).items()} == {
        "absent": (0, "no program"),
        "bisect": (0, "runtime error"),
        "broken": (0, "compile error"),
        "floods": (0, "output limit"),
        "loops": (0, "time limit"),
        "partly": (33, "wrong answer"),
        "right": (100, "accepted"),
    }
    assert result.stderr.count("no sandbox") == 1
    assert {path.name for path in os.scandir("class")} == {name.split("/")[0] for name in files}


def test_marks_are_the_judges_and_leave_the_sample_aside(tmp_path):
    source = "import sys\nif sys.stdin.buffer.peek(1)[:1] in b'35': sys.exit()\n" + RIGHT
    folder = fill(tmp_path, {"ana.py": source})
    marked = run("mark", "cifru", folder, "--json", "--time-limit", 30)
    seed = json.loads(marked.stdout)["seed"]
    assert f"note: the seed is {seed}\n" in marked.stderr
    options = "--json", "--time-limit", 30, "--seed", seed
    report = json.loads(run("judge", "cifru", *options, "--", folder / "ana.py").stdout)
    row, passed = rows_of(marked)["ana"], report["groups"]["classic"]["passed"]
    assert 0 < passed < 26 and report["groups"]["sample"]["passed"] == 0
    assert (row["points"], row["verdict"]) == (100 * passed // 26, report["verdict"])


def test_a_missing_compiler_is_not_the_pupils_fault(mark, monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = mark({"ana.pas": "begin end.", "ion.py": RIGHT}, "--json")
    assert [row["points"] for row in rows_of(result).values()] == [None, 100]
    assert "fpc is not installed; install " in result.stderr


NAMES = ["+1", "=1+1", "@a", "Győző", "Ștefan Țiței", "x;=2"]


@pytest.mark.parametrize(("language", "separator"), [("en", ","), ("ro", ";"), ("hu", ";")])
def test_a_csv_opens_in_columns_and_holds_no_formula(mark, language, separator):
    files = {f"{name}/notes.txt": "" for name in NAMES} | {"Zoe.py": RIGHT}
    assert mark(files, "-o", "marks.csv", "--lang", language).exit_code == 0
    with open("marks.csv", encoding="utf-8", newline="") as stream:
        assert stream.read(1) == "\ufeff"
        head, *rows = csv.reader(stream, delimiter=separator)
    assert head[:3] == ["pupil", "points", "verdict"]
    assert [row[0] for row in rows] == ["'+1", "'=1+1", "'@a", *NAMES[3:5], "x;'=2", "Zoe"]
    assert rows[-1][1:3] == ["100", "accepted"]


def test_a_workbook_holds_names_as_text_and_points_as_numbers(mark):
    files = {f"{name}/notes.txt": "" for name in NAMES} | {"Zoe.py": KNOWS_THE_SAMPLE}
    result = mark(files, "-o", "marks.XLSX")
    assert result.stdout.splitlines()[-1].split() == ["7/7", "Zoe", "33", "wrong", "answer"]
    with open("marks.XLSX", "rb") as stream:
        _, *rows = openpyxl.load_workbook(stream).active
    assert [(row[0].value, row[0].data_type) for row in rows] == [(n, "s") for n in [*NAMES, "Zoe"]]
    assert [cell.value for cell in rows[-1][1:6]] == [33, "wrong answer", 1, 3, "Zoe.py"]


def test_json_stays_english(mark):
    files = {"ana.py": "1 / 0", "ion.py": "print(1)", "eva/notes.txt": ""}
    assert mark(files, "--json", "--lang", "ro").stdout == mark(files, "--json").stdout


def test_feedback_shows_the_smallest_input_and_keeps_text_as_text(mark, tmp_path):
    files = {"a&b.py": "print('<script>')\n[][0]", "ion.py": with_files(RIGHT, "cifru1")}
    for _ in range(2):
        rows = rows_of(mark(files, "--json", "--feedback", "class/pages", "--name", "cifru1"))
        assert [row["points"] for row in rows.values()] == [0, 100]
    assert sorted(os.listdir("class/pages")) == ["a&b.html", "ion.html"]
    page = (tmp_path / "class" / "pages" / "a&b.html").read_text(encoding="utf-8")
    assert "<h1>a&amp;b: cifru</h1>" in page and "<script>" not in page
    assert "line 2: an index is outside" in page and ">2\n0 0\n1 1\n</span>" in page


@pytest.mark.slow
@pytest.mark.parametrize(
    ("handins", "expected"),
    [
        ("moodle.zip", {"Elev Â": 0, "Elev Î": 66, "Elev Ő": 100, "Elev Ș": 100, "Elev Ț": 100}),
        ("wrapped.zip", {"Elev A - main": 100, "Elev B - main": 66, "Elev C - cifru": 100}),
        (
            "loose",
            dict.fromkeys(["notepad", "plain", "text-only", "zipped", "two-versions"], 100)
            | {"two-files-cpp": 100, "two-files-java": 100, "word": None},
        ),
    ],
)
def test_every_hand_in_gets_its_row(mark, handins, expected):
    needs_compiler("a.cpp")
    needs_compiler("a.java")
    options = "--tests", "tests", "--time-limit", 30, "--json"
    rows = rows_of(run("mark", "cifru", DATA / "handins" / handins, *options))
    assert {name: row["points"] for name, row in rows.items()} == expected


def test_the_best_version_counts_and_unopened_work_is_never_a_zero(mark):
    files = {
        "a/main.py": "",
        "a/main (1).py": KNOWS_THE_SAMPLE,
        "b/old.py": "",
        "b/new.zip": b"PK",
        "c/old.py": KNOWS_THE_SAMPLE,
        "c/new.rar": "",
        "d/main.py": "",
        "d/screen.png": b"\0",
        "e.zip": zipped({"main.py.txt": "import ring", "ring.py": RIGHT}),
    }
    result = mark(files, "--json", "--feedback", "pages")
    assert [(row["points"], row["file"]) for row in rows_of(result).values()] == [
        (33, "a/main (1).py"),
        (None, "b/new.zip"),
        (33, "c/old.py"),
        (0, "d/main.py"),
        (100, "e.zip/main.py.txt"),
    ]
    assert "a has 2 programs; the best is a/main (1).py" in result.stderr
    assert "c/new.rar: of archives, only zip" in result.stderr
    assert len(os.listdir("pages")) == 5


@pytest.mark.slow
def test_the_second_sheet_has_each_test_and_what_repeats_the_marks(tmp_path):
    first_match = examples.solutions("sablon", "wrong_answer")[2].read_text()
    fill(tmp_path, {"class/=a.py": first_match, "class/b.pdf": ""})
    book, seed = tmp_path / "m.xlsx", 10**20 + 1
    options = "--seed", seed, "--time-limit", 30, "--lang", "ro", "-o", book
    run("mark", "sablon", tmp_path / "class", *options)
    first, second = (list(sheet.values) for sheet in openpyxl.load_workbook(book))
    assert first[0][:3] == ("pupil", "points", "verdict") and first[1][2] == "wrong answer"
    *settings, _gap, head, marked, unmarked = second
    assert [row[1] for row in settings[:5]] == ["sablon", str(seed), "classic, strict", "30", "256"]
    cases = suite("sablon", seed=seed)
    classic = sum(case.group == "classic" for case in cases)
    assert head[0] == "Elev" and "classic" in head[3] and "strict" in head[4]
    assert marked[3:5] == (round(100 * classic / (len(cases) - 1), 1), 0)
    assert [cell == "corect" for cell in marked[5:-3]] == [c.group != "strict" for c in cases]
    assert marked[:2] == first[1][:2] and marked[0] == "=a" and unmarked[1] is None


def test_an_earlier_table_is_kept(mark):
    Path("marks.csv").write_text("my own column")
    result = mark({"a.py": ""}, "-o", "marks.csv")
    assert Path("marks.csv.bak").read_text() == "my own column"
    assert "as marks.csv.bak" in result.stderr and "pupil" in Path("marks.csv").read_text("utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="uses names that Windows forbids")
def test_each_pupil_gets_a_page_or_a_note(mark):
    files = dict.fromkeys(["a:b.py", "a%3Ab.py", "x" * 252 + ".py"], KNOWS_THE_SAMPLE)
    result = mark(files, "--feedback", "pages", "-o", "marks.csv")
    assert result.exit_code == 0 and len(os.listdir("pages")) == 2
    assert "could not write the page for xxx" in result.stderr
    assert Path("marks.csv").read_text("utf-8").count(",33,") == 3


def test_earlier_pages_and_tables_are_no_pupils(mark):
    mark({"a.py": KNOWS_THE_SAMPLE}, "--feedback", "class/pages", "-o", "class/marks.xlsx")
    released = {"old/a.html": "<style>\n.right, .wrong, .hint { border-left: 0.3rem solid; }"}
    handed_back = {"b_1_assignsubmission_file/b.html": Path("class/pages/a.html").read_bytes()}
    found = outcomes_of(mark(released | handed_back, "--json"))
    assert found == {"a": (33, "wrong answer"), "b": (0, "no program")}


def test_a_closed_pipe_does_not_lose_the_marks(mark):
    fill(Path("class"), {"a.py": KNOWS_THE_SAMPLE})
    reader, writer = os.pipe()
    os.close(reader)
    for options in [], ["--json"]:
        Path("m.csv").unlink(missing_ok=True)
        done = spawn(
            "mark", "cifru", "class", "--tests", "tests", "-o", "m.csv", *options, stdout=writer
        )
        assert done.returncode == 141 and "a," in Path("m.csv").read_text("utf-8")
    os.close(writer)


@pytest.mark.skipif(sys.platform == "win32", reason="makes links")
@pytest.mark.parametrize("program", ["class/a.py", "class/b/main.py"])
@pytest.mark.parametrize("link", ["m.csv", "class/m.csv"])
def test_the_table_never_replaces_a_program(mark, program, link):
    fill(Path(), {program: "print(1)"})
    os.symlink(os.path.abspath(program), link)
    result = mark({}, "-o", link)
    assert result.exit_code == 2 and f"{link} leads to {program}" in result.stderr
    assert Path(program).read_text() == "print(1)"


@pytest.mark.skipif(sys.platform == "win32", reason="makes links")
def test_a_page_never_replaces_a_program(mark):
    fill(Path(), {"class/a.py": "print(1)", "class/b/main.py": "print(2)", "pages/old": ""})
    os.symlink("../class/b/main.py", "pages/a.html")
    result = mark({}, "--feedback", "pages")
    assert result.exit_code == 2 and "a.html is among the work of b" in result.stderr
    assert Path("class/b/main.py").read_text() == "print(2)"


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"notes.txt": ""}, [], "class has no .cpp, .c, .py, .pas, .java or .cs file to mark"),
        ({"a.py": ""}, ["-o", "marks.xls"], "marks.xls has to end in .xlsx or .csv"),
        ({"a.py": ""}, ["-o", "no/marks.csv"], "no/marks.csv: no such file or directory"),
        ({"a.py": "", "m.csv/a": ""}, ["-o", "class/m.csv"], "m.csv: "),
        ({"a/a.py": ""}, ["--feedback", "class/a"], "class/a is among the work of a"),
        ({"a/a.pdf": ""}, ["--feedback", "class/a/pages"], "is among the work of a"),
        ({"a.html": "her own"}, ["--feedback", "class"], "a.html is among the work of a"),
        ({"a.py": ""}, ["--group", "classic"], "cannot go with --group"),
        ({"a.py": ""}, ["--name", "../a"], "expected a plain name"),
    ],
)
def test_a_mistake_is_refused_before_any_marking(mark, files, options, message):
    result = mark(files, *options)
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="makes links")
@pytest.mark.parametrize("option", ["-o", "--feedback", "--tests"])
def test_a_loop_of_links_is_refused_in_one_line(mark, option):
    os.symlink("loop.csv", "loop.csv")
    result = mark({"a.py": ""}, option, "loop.csv")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith("loop.csv: ") and result.stderr.count("\n") == 1


def test_a_test_that_notepad_renamed_is_pointed_out(mark, tmp_path):
    fill(tmp_path / "tests", {"3.in.txt": SAMPLE})
    result = mark({"a.py": ""}, "--json")
    assert rows_of(result)["a"]["tests"] == len(TESTS)
    assert "3.in.txt: skipped; to use it, take .txt off" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="uses what only Linux has")
def test_ctrl_c_ends_the_programs_and_keeps_the_old_marks(tmp_path):
    os.mkfifo(tmp_path / "pid")
    pipe = f"os.open({str(tmp_path / 'pid')!r}, os.O_WRONLY)"
    source = f"import os, time; os.write({pipe}, b'%9d' % os.getpid()); time.sleep(600)"
    fill(tmp_path, {"marks.csv": "old"} | {f"class/{number}.py": source for number in range(12)})
    (tmp_path / "temporary").mkdir()
    with subprocess.Popen(
        [*COMMAND, "mark", "cifru", "class", "--time-limit", "600", "-o", "marks.csv"],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(tmp_path / "temporary")},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as marking:
        pids = os.open(tmp_path / "pid", os.O_RDONLY)
        program = psutil.Process(int(os.read(pids, 9)))
        marking.send_signal(signal.SIGINT)
        assert marking.wait(120) == 130
    os.close(pids)
    assert not program.is_running() and not os.listdir(tmp_path / "temporary")
    assert (tmp_path / "marks.csv").read_text() == "old"
