"""`judge` and `mark` on real .exe files. Wine counts no job's CPU time or peak memory."""

import json
import shutil

import openpyxl
import psutil
import pytest

from tests.judge.programs import ANSWER, RIGHT, SAMPLE, with_files
from tests.windows import wine
from tests.windows.wine import windows_path

MAIN = "from gridwright.cli import main; main()"

# One program plays every part, chosen by its own name. A right answer is the sample's.
PARTS = r"""
#include <windows.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(int count, char **words) {
    const char *name = strrchr(words[0], '\\');
    if (strstr(name, "crashes")) *(volatile int *)0 = 1;
    if (strstr(name, "floods")) for (;;) printf("%9999d", 1);
    if (strstr(name, "hoards")) { memset(words[0] = malloc(1 << 27), 1, 1 << 27); Sleep(600000); }
    if (strstr(name, "spawns") && count == 1) {
        STARTUPINFOA start = {sizeof start};
        PROCESS_INFORMATION child;
        char line[] = "\\spawns.exe left-behind";
        if (!CreateProcessA(words[0], line, 0, 0, 0, 0, 0, 0, &start, &child)) return 9;
    }
    if (count > 1) Sleep(600000);
    printf("36\n7 5 5 5 5\n3 4 3 2 1\n3 2 0 1 1\n3 0 0 0 1\n8 2 2 2 4\n");
    fflush(stdout);
    if (strstr(name, "waits")) Sleep(600000);
    return 0;
}
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    path = tmp_path_factory.mktemp("built") / "parts.exe"
    path.with_suffix(".c").write_text(PARTS)
    tools, files = wine.mingw() / "bin", map(windows_path, (path, path.with_suffix(".c")))
    done = wine.run(tools / "gcc.exe", "-o", *files, cwd=tools)
    assert done.returncode == 0, done.stderr
    return path


@pytest.fixture
def home(tmp_path):
    (tmp_path / "teste").mkdir()
    (tmp_path / "teste" / "1.in").write_text(SAMPLE)
    (tmp_path / "clasă").mkdir()
    return tmp_path


def test_judge_accepts_an_exe_and_kills_what_it_started(built, home):
    shutil.copy(built, home / "spawns.exe")
    done = wine.gridwright(
        "judge", "cifru", "--tests", "teste", "--time-limit", 60, "--", "spawns.exe", cwd=home
    )
    assert done.returncode == 0 and done.stdout.endswith(b"own: 1 of 1 passed\naccepted\n")
    lines = (process.info["cmdline"] or [] for process in psutil.process_iter(["cmdline"]))
    assert not any("left-behind" in line for line in lines)


def test_mark_gives_each_exe_its_verdict(built, home):
    for name in "Ștefan", "crashes", "floods", "hoards":
        shutil.copy(built, home / "clasă" / f"{name}.exe")
    (home / "clasă" / "Győző.py").write_text(with_files(RIGHT))
    (home / "clasă" / "main.pas").write_text("begin end.")
    limits = "--time-limit", 60, "--memory-limit", 100
    done = wine.gridwright(
        "mark", "cifru", "clasă", "--tests", "teste", *limits, "-o", "note.xlsx", cwd=home
    )
    assert done.returncode == 0, done.stderr
    rows = {row[0]: row for row in openpyxl.load_workbook(home / "note.xlsx").active.values}
    assert {name: row[1:3] for name, row in rows.items()} == {
        "pupil": ("points", "verdict"),
        "crashes": (0, "runtime error"),
        "floods": (0, "output limit"),
        "Győző": (100, "accepted"),
        "hoards": (0, "memory limit"),
        "main": (None, "not marked"),
        "Ștefan": (100, "accepted"),
    }
    assert rows["crashes"][6] == "it was ended by STATUS_ACCESS_VIOLATION (access violation)"
    assert rows["main"][6].endswith("install Free Pascal")


def test_an_exe_that_waits_runs_out_of_time(built, home):
    shutil.copy(built, home / "clasă" / "waits.exe")
    done = wine.gridwright("mark", "cifru", "clasă", "--tests", "teste", "--json", cwd=home)
    (row,) = json.loads(done.stdout)["pupils"]
    assert row["verdict"] == "time limit"


def with_variables(variables, code, *args, cwd):
    """Run Python code. Wine sets some variables itself, so they are changed from inside."""
    return wine.python("-c", f"import os; os.environ.update({variables!a})\n{code}", *args, cwd=cwd)


def compiler_for(file, variables, cwd):
    (cwd / file).touch()
    code = (
        "import pathlib; from gridwright.judge.building import source, tools\n"
        f"found = source.Source(pathlib.Path({file!r}))\n"
        "print(*tools.find(tools.COMPILERS[found.language], found))"
    )
    return with_variables(variables, code, cwd=cwd).stdout.decode().strip().lower()


def install(folder, *files):
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).touch()


def test_code_blockss_gcc_is_found_off_the_path_and_free_pascals_is_passed_over(tmp_path):
    pascal = "FPC/3.2.2/bin/i386-win32"
    install(tmp_path, f"{pascal}/gcc.exe", f"{pascal}/fpc.exe", "CodeBlocks/MinGW/bin/gcc.exe")
    variables = {"ProgramFiles": windows_path(tmp_path), "PATH": windows_path(tmp_path / pascal)}
    assert compiler_for("a.c", variables, tmp_path).endswith(r"codeblocks\mingw\bin\gcc.exe")


def test_the_latest_of_several_jdks_is_taken(tmp_path):
    jdks = "Java/jdk1.8.0_391", "Java/jdk-9", "Java/jdk-21", "Eclipse Adoptium/jdk-17.0.9"
    install(tmp_path, *(f"{jdk}/bin/javac.exe" for jdk in jdks))
    found = compiler_for("a.java", {"ProgramFiles": windows_path(tmp_path)}, tmp_path)
    assert found.endswith(r"java\jdk-21\bin\javac.exe")


@pytest.mark.parametrize("short_names", [True, False])
def test_mingw_builds_a_project_for_a_user_whose_name_is_in_no_code_page(home, short_names):
    user = home / "Ștefan Țurcanu"
    for folder in user / "Temp", user / "Programs" / "CodeBlocks", home / "Public":
        folder.mkdir(parents=True)
    (user / "răspuns.h").write_text(f"const char *answer = {json.dumps(ANSWER)};")
    # Compiles from C++11 on, which is not this compiler's default.
    main = '#include <cstdio>\n#include "răspuns.h"\nint main() { auto s = answer; puts(s); }'
    (user / "soluție.cpp").write_text(main)
    variables = dict.fromkeys(("TEMP", "TMP"), windows_path(user / "Temp"))
    variables["PUBLIC"] = windows_path(home / "Public")
    code = MAIN
    if short_names:
        (user / "Programs" / "CodeBlocks" / "MinGW").symlink_to(wine.mingw())
        variables["LOCALAPPDATA"] = windows_path(user)
    else:
        variables["CXX"] = windows_path(wine.mingw() / "bin" / "g++.exe")
        code = f"import ctypes; ctypes.windll.kernel32.GetShortPathNameW = lambda *_: 0\n{MAIN}"
    options = "--tests", windows_path(home / "teste"), "--time-limit", 60
    done = with_variables(
        variables, code, "judge", "cifru", *options, "--", "soluție.cpp", cwd=user
    )
    assert done.stdout.endswith(b"own: 1 of 1 passed\naccepted\n"), done.stderr
    assert not [*(user / "Temp").iterdir(), *(home / "Public").iterdir()]


def test_mingw_builds_have_a_large_stack_and_a_harmless_bad_index_gets_a_warning(home):
    (home / "a.c").write_text(
        "#include <stdio.h>\nint a[3][2], b[99];\nint main(int n, char **words) {\n"
        "volatile char big[1 << 25];\nbig[n] = big[n << 24] = 0;\nbig[n] = a[n + 2][0];\n"
        f"puts({json.dumps(ANSWER)}); return 0; }}"
    )
    variables = {"CC": windows_path(wine.mingw() / "bin" / "gcc.exe")}
    options = "--tests", "teste", "--time-limit", 60, "--json"
    done = with_variables(variables, MAIN, "judge", "cifru", *options, "--", "a.c", cwd=home)
    assert json.loads(done.stdout)["warnings"] == ["line 6: index 3, but `a` has 3 rows (0 to 2)"]


def test_the_hidden_console_is_not_charged_to_the_program(built, home):
    shutil.copy(built, home / "waits.exe")
    code = """
import os, pathlib
from gridwright.judge.process.launch import Launch, Streams
from gridwright.judge.process.windows import Job
job, here = Job(), pathlib.Path.cwd()
streams = Streams.made_in(here)
job.start(Launch([str(here / "waits.exe")], here, os.environ, streams, 0))
while not streams.stdout.stat().st_size:
    job.ends_within(0.05)
print(len(job._pids()), [member.pid for member in job.members()] == [job._root.pid])
job.finish()
"""
    found = wine.python("-c", code, cwd=home).stdout.strip()
    assert found == b"2 True"
