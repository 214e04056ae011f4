import csv
import json
import os
import signal
import subprocess
import sys
import unicodedata

import openpyxl
import psutil
import pytest

from gridwright.judge.marking.pupils import pupils_in
from tests.judge.programs import ANSWER, RIGHT, SAMPLE, needs_compiler, with_files
from tests.support import COMMAND, run

TESTS = {"1.in": "2\n1 2\n3 5\n", "2.in": "3\n1 2 3\n4 5 6\n7 8 9\n", "10.in": SAMPLE}
KNOWS_THE_SAMPLE = f"print({ANSWER!r})"


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture
def mark(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    fill(tmp_path / "tests", TESTS)

    def marking(files, *options, seconds=30):
        fill(tmp_path / "class", files)
        return run("mark", "cifru", "class", "--tests", "tests", "--time-limit", seconds, *options)

    return marking


def rows_of(result):
    assert result.exit_code == 0, result.stderr
    return {row["pupil"]: row for row in json.loads(result.stdout)["pupils"]}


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


def test_a_folder_is_taken_as_teachers_get_it(tmp_path):
    whole = "int main() {}"
    files = {
        "elev 10.cpp": "",
        "elev 2.PAS": "",
        unicodedata.normalize("NFD", "Ábel.py"): "",
        "Ion.cpp": "",
        "ion.py": "",
        "Dana/cifru/main.cpp": whole,
        "Dana/cifru/util.cpp": "",
        "Dana/cifru/bin/Debug/cifru.exe": "",
        "Dana/life/main.cpp": whole,
        "Eva/a.cpp": whole + '"cifru.in"',
        "Eva/b.cpp": whole,
        "__MACOSX/._Ion.cpp": "",
        "._Ion.cpp": "",
        "Thumbs.db": "",
        "Radu.zip": "",
        "Vlad.cpp.txt": "",
    }
    notes = []
    pupils = pupils_in(fill(tmp_path, files), names=["cifru"], skipped=[], note=notes.append)
    names = ["Ábel", "Dana", "elev 2", "elev 10", "Eva", "Ion.cpp", "ion.py"]
    assert [pupil.name for pupil in pupils] == names
    assert pupils[1].program == tmp_path / "Dana/cifru/main.cpp"
    assert notes[0] == "skipped 2 files that are not programs: Radu.zip and Vlad.cpp.txt"
    assert notes[2] == "Eva has 2 programs; marked a.cpp"


@pytest.mark.parametrize(
    ("files", "options", "message"),
    [
        ({"notes.txt": ""}, [], "class has no .cpp, .c, .py, .pas, .java or .cs file to mark"),
        ({"a.py": ""}, ["-o", "marks.xls"], "marks.xls has to end in .xlsx or .csv"),
        ({"a.py": ""}, ["-o", "no/marks.csv"], "no/marks.csv: no such file or directory"),
        ({"a.py": "", "m.csv/a": ""}, ["-o", "class/m.csv"], "m.csv: "),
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


@pytest.mark.skipif(sys.platform == "win32", reason="makes links")
def test_a_loop_of_links_in_the_class_is_a_stray_file(tmp_path):
    (fill(tmp_path, {"a.py": ""}) / "b.py").symlink_to("b.py")
    notes = []
    assert len(pupils_in(tmp_path, names=(), skipped=(), note=notes.append)) == 1
    assert notes == ["skipped 1 file that is not a program: b.py"]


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
