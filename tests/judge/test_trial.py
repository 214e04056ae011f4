import os
import sys
import tempfile

import psutil
import pytest

from gridwright.errors import BadInput
from gridwright.judge.contest_task import ContestTask
from gridwright.judge.process import MB
from gridwright.judge.shrinking import shrink
from gridwright.judge.suite import suite
from gridwright.judge.trial import Io, Verdict, trial
from tests.judge.programs import ANSWER, RIGHT, ROOMY, SAMPLE, python
from tests.support import program

READS_FILE = "import sys; sys.stdin = open('cifru.in')\n"
WRITES_FILE = "import sys; sys.stdout = open('cifru.out', 'w')\n"
WRITES_BOTH = """import sys
copy, show = open('cifru.out', 'w'), print
print = lambda *words: [show(*words, file=to, flush=True) for to in (copy, sys.stdout)]
"""
ANSWERS = f"print({ANSWER!r}, flush=True)\n"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses what only Linux has")


@pytest.fixture(autouse=True)
def leaves_no_file(tmp_path_factory, monkeypatch):
    temporary = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    monkeypatch.setenv("TMPDIR", str(temporary))
    monkeypatch.chdir(tmp_path_factory.mktemp("home"))
    yield
    assert not list(temporary.iterdir())


def outcome_of(command, test=SAMPLE, **limits):
    with trial(ContestTask("cifru"), command, ROOMY._replace(**limits)) as judged:
        return judged.run(test)


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("start", "io"),
    [
        ("", Io.CONSOLE),
        (READS_FILE + WRITES_FILE, Io.FILES),
        ("print('thinking', flush=True)\n" + READS_FILE + WRITES_FILE, Io.FILES),
        (WRITES_BOTH, Io.CONSOLE),
    ],
)
def test_the_sample_shows_where_a_program_reads_and_writes(start, io):
    with trial(ContestTask("cifru"), python(start + RIGHT), ROOMY) as judged:
        assert judged.io is io
        assert judged.run("2\n1 2\n3 5\n").verdict is Verdict.ACCEPTED
    assert not os.listdir()


@pytest.mark.parametrize(
    ("start", "reason"),
    [
        (READS_FILE, "it reads cifru.in but writes to the standard output"),
        (WRITES_FILE, "it reads the standard input but writes to cifru.out"),
    ],
)
@pytest.mark.parametrize("io", [Io.MIXED, Io.UNKNOWN])
def test_a_file_mixed_with_a_stream_is_a_wrong_answer_even_if_the_sample_hides_it(
    start, reason, io
):
    hidden = "assert open('cifru.in').read(1) != '5'\n" * (io is Io.UNKNOWN)
    with trial(ContestTask("cifru"), python(hidden + start + RIGHT), ROOMY) as judged:
        assert judged.io is io
        for test in "2\n1 2\n3 5\n", "2\n1 2\n3 6\n":
            outcome = judged.run(test)
            assert outcome.verdict is Verdict.WRONG_ANSWER and outcome.reason.startswith(reason)


def test_a_crash_on_the_sample_alone_spoils_no_other_test():
    source = READS_FILE + "assert open('cifru.in').read(1) != '5'\n" + WRITES_FILE + RIGHT
    with trial(ContestTask("cifru"), python(source), ROOMY) as judged:
        assert judged.io is Io.UNKNOWN
        assert judged.run("2\n1 2\n3 5\n").verdict is Verdict.ACCEPTED


def test_a_wrong_program_that_needs_the_file_keeps_getting_it():
    source = "import os; print(os.path.exists('cifru.in'))"
    assert outcome_of(python(source)).output == b"True\n"


def test_an_earlier_runs_output_file_is_gone():
    source = READS_FILE + f"if input() == '5': open('cifru.out', 'w').write({ANSWER!r})"
    assert outcome_of(python(source), "2\n1 2\n3 5\n").reason == "cifru.out is empty"


@pytest.mark.parametrize(
    ("source", "limits", "verdict", "reason"),
    [
        ("print(1)", {}, Verdict.WRONG_ANSWER, "0 rows after the total"),
        (ANSWERS + "raise SystemExit(3)", {}, Verdict.RUNTIME_ERROR, "exit code 3"),
        ("while True: pass", {"seconds": 0.1}, Verdict.TIME_LIMIT, "more than 0.1 s"),
        ("import time; time.sleep(999)", {"seconds": 0.1}, Verdict.TIME_LIMIT, "0.1 s"),
        ("b'x' * 60_000_000", {"memory_bytes": 40 * MB}, Verdict.MEMORY_LIMIT, "than 40 MB"),
        (
            "import time; held = b'x' * 60_000_000; time.sleep(999)",
            {"memory_bytes": 40 * MB},
            Verdict.MEMORY_LIMIT,
            "than 40 MB",
        ),
        ("while True: print('x' * 9999)", {}, Verdict.OUTPUT_LIMIT, "more than 8 MB"),
        (WRITES_FILE + "while True: print('x' * 9999)", {}, Verdict.OUTPUT_LIMIT, "8 MB"),
        ("import os\nwhile True: os.write(2, b'x' * 9999)", {}, Verdict.OUTPUT_LIMIT, "8 MB"),
    ],
)
def test_each_way_to_fail_has_its_verdict(source, limits, verdict, reason):
    outcome = outcome_of(python(source), **limits)
    assert outcome.verdict is verdict
    assert reason in outcome.reason


@linux_only
def test_a_signal_is_named():
    reason = outcome_of(python("import os; os.kill(os.getpid(), 11)")).reason
    assert reason == "it was ended by SIGSEGV (segmentation fault)"


@linux_only
def test_peak_memory_is_the_programs_own_and_address_space_is_free():
    outcome = outcome_of(python("import mmap; mmap.mmap(-1, 1 << 30)\n" + ANSWERS))
    assert outcome.verdict is Verdict.ACCEPTED
    assert MB < outcome.peak_bytes < 20 * MB < psutil.Process().memory_info().rss


def test_a_program_need_not_read_its_input():
    largest = suite("cifru", seed=0)[-1].text
    assert outcome_of(python(ANSWERS), largest).verdict is Verdict.WRONG_ANSWER


SLEEPER = """
import os, sys, time
reading, writing = os.pipe()
if not os.fork():
    {detach}
    with open(sys.argv[1], "a") as pids:
        print(os.getpid(), file=pids)
    os.write(writing, b"!")
    time.sleep(60)
    os._exit(0)
os.read(reading, 1)
"""


@linux_only
@pytest.mark.parametrize("detach", ["pass", "os.setsid(); os.fork() and os._exit(0)"])
@pytest.mark.parametrize(
    ("ending", "seconds", "verdict"),
    [(ANSWERS, 30, Verdict.ACCEPTED), ("time.sleep(60)", 0.3, Verdict.TIME_LIMIT)],
    ids=["ends", "hangs"],
)
def test_no_descendant_outlives_a_run(tmp_path, detach, ending, seconds, verdict):
    command = python(SLEEPER.format(detach=detach) + ending, tmp_path / "pids")
    assert outcome_of(command, seconds=seconds).verdict is verdict
    pids = (tmp_path / "pids").read_text().split()
    assert pids and not any(is_alive(int(pid)) for pid in pids)


@linux_only
def test_a_program_that_kills_its_parent_spoils_only_that_run():
    source = "import os\nif input() == '2': os.kill(os.getppid(), 9)\n" + ANSWERS
    with trial(ContestTask("cifru"), python(source), ROOMY) as judged:
        assert judged.run("2\n1 2\n3 5\n").verdict is Verdict.RUNTIME_ERROR
        assert judged.run(SAMPLE).verdict is Verdict.ACCEPTED


@linux_only
def test_a_run_is_not_charged_for_the_one_before(monkeypatch):
    # CPU time alone is compared, since a busy machine stretches a sampled sleep.
    monkeypatch.setattr("gridwright.judge.process.all_asleep", lambda members: False)
    source = "import time\nwhile input() == '2':\n"
    source += "    while time.process_time() < 0.5: pass\n    raise SystemExit\ntime.sleep(0.3)"
    with trial(ContestTask("cifru"), python(source), ROOMY) as judged:
        assert judged.run("2\n1 2\n3 5\n").seconds >= 0.5
        assert judged.run(SAMPLE).seconds < 0.5


def test_what_a_program_writes_goes_with_its_folder():
    source = "import os, tempfile; tempfile.mkstemp(); os.mkdir('x'); open('x/y', 'w')\n"
    source += "os.chmod('x', 0)\n"
    assert outcome_of(python(source + ANSWERS)).verdict is Verdict.ACCEPTED
    assert not os.listdir()


def test_after_three_time_limits_a_groups_other_tests_are_skipped():
    cases = suite("cifru", seed=0)[:6]
    with trial(
        ContestTask("cifru"), python("while True: pass"), ROOMY._replace(seconds=0.01)
    ) as judged:
        verdicts = [outcome.verdict for _, outcome in judged.run_all(cases)]
    assert verdicts == [Verdict.TIME_LIMIT] * 4 + [Verdict.SKIPPED] * 2


@linux_only
@pytest.mark.parametrize(
    "command",
    [
        ["my code/right.py"],
        ["PYTHON", "my code/right.py"],
        ["PYTHON", "../elsewhere/../home/main.py"],
        ["PYTHON", "-m", "main"],
        ["./run"],
        ["run"],
        ["sh", "run"],
        ["sh", "-c", "./run"],
        ["sh", "-c", "sh ../home/run"],
        ["sh", "-c", 'exec "$0" "${1#*=}"', "PYTHON", "--script=main.py"],
        ["sh", "-c", '"$0" main.py < "$1" > cifru.out', "PYTHON", "cifru.in"],
    ],
    ids=" ".join,
)
def test_relative_paths_work_and_the_users_files_stay(command, tmp_path, monkeypatch):
    files = {
        "my code/right.py": RIGHT,
        "main.py": RIGHT,
        "run": f'#!/bin/sh\nexec "{sys.executable}" -S "{tmp_path}/home/main.py"\n',
        "cifru.in": "mine",
        "cifru.out": "mine",
    }
    (tmp_path / "elsewhere").mkdir()
    home = tmp_path / "home"
    (home / "my code").mkdir(parents=True)
    for file, text in files.items():
        (home / file).write_text(text)
    (home / "run").chmod(0o755)
    monkeypatch.chdir(home)
    command = [sys.executable if word == "PYTHON" else word for word in command]
    assert outcome_of(command).verdict is Verdict.ACCEPTED
    left = {str(p.relative_to(home)): p.read_text() for p in home.rglob("*") if p.is_file()}
    assert left == files


def test_a_lone_c_file_is_compiled_and_its_errors_are_shown():
    program("gcc", "clang")
    source = '#include <stdio.h>\nint main(void) { int new = 0; puts("%s"); return new; }\n'
    with open("a.c", "w") as stream:
        stream.write(source % ANSWER.replace("\n", "\\n"))
    assert outcome_of(["a.c"]).verdict is Verdict.ACCEPTED
    with open("a.c", "a") as stream:
        stream.write("nonsense")
    with pytest.raises(BadInput, match=r"a\.c does not compile:\n(?s:.*)a\.c:3"):
        outcome_of(["a.c"])
    assert os.listdir() == ["a.c"]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (["a.cpp"], r"a\.cpp needs a C\+\+ compiler, and g\+\+ is not installed; install "),
        (["a.pas"], "a.pas needs a Pascal compiler, and fpc is not installed; install "),
        (["a.java"], "a.java needs a Java compiler, and javac is not installed; install "),
        (["a.cs"], "a.cs needs a C# compiler, and mcs is not installed; install "),
        (["b.cpp"], "found no program or file 'b.cpp'"),
        (["a.rb"], "not executable"),
        (["python3 a.py"], "as separate words"),
    ],
)
def test_a_command_that_cannot_start_is_refused_with_the_cause(command, reason, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("CXX", raising=False)
    for file in "a.cpp", "a.pas", "a.java", "a.cs", "a.rb":
        open(file, "w").close()
    with pytest.raises(BadInput, match=reason):
        outcome_of(command)


def test_an_answer_in_a_file_of_another_name_is_pointed_out():
    outcome = outcome_of(python(f"open('output.txt', 'w').write({ANSWER!r})"))
    assert outcome.reason.endswith(": the program wrote to 'output.txt', not to cifru.out")


def test_a_fault_that_needs_room_is_shrunk_from_a_new_test_of_middling_size(monkeypatch):
    monkeypatch.setattr("gridwright.tasks.cifru.cases.smaller", lambda test: iter(()))
    largest = suite("cifru", seed=0)[-1]
    with trial(
        ContestTask("cifru"), [program("sh"), "-c", 'read n; test "$n" -lt 12'], ROOMY
    ) as judged:
        failure = shrink(judged, largest, judged.run(largest.text), seconds=600)
    assert failure.test.startswith("15\n")
