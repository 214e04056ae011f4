import sys

import pytest

from gridwright.judge import diagnosis
from gridwright.judge.building.source import Source
from gridwright.judge.contest_task import ContestTask
from gridwright.judge.diagnosis import pitfalls
from gridwright.judge.diagnosis.evidence import Evidence
from gridwright.judge.judging import judged
from gridwright.judge.suite import suite
from gridwright.judge.trial import Verdict, trial
from tests.judge.programs import ANSWER, RIGHT, ROOMY, SAMPLE, needs_compiler, with_files

pytestmark = pytest.mark.usefixtures("unshrunk")

SAMPLE_ALONE = suite("cifru", seed=0)[:1]
BESIDE = "import os, sys\nsys.stdin = open(os.path.dirname(__file__) + '/cifru.in')\n"
BESIDE += "sys.stdout = open(os.path.dirname(__file__) + '/cifru.out', 'w')\n"


@pytest.fixture
def judge(tmp_path):
    def judging(file, source, *, by=(), limits=ROOMY, encoding="utf-8"):
        needs_compiler(file)
        (tmp_path / file).write_text(source, encoding=encoding)
        return judged(ContestTask("cifru"), [*by, str(tmp_path / file)], SAMPLE_ALONE, limits)

    return judging


def c_program(statements):
    """`n` is 5, and the statements start on line 5."""
    start = '#include <stdio.h>\nint a[5][3], v[5], n;\nint main() {\nscanf("%d", &n);\n'
    return f"{start}{statements}\n}}\n"


FAULTS = [
    ("return 1 + a[v[0]][n];", "line 5: index 5, but `a` has 3 columns (0 to 2)"),
    ("/* ăî */ return 1 + a[0][v[n]];", "line 5: index 5, but `v` has 5 elements (0 to 4)"),
    ("\n\tv[4 - n] = 1;", "line 6: index -1, but the indices of `v` start at 0"),
    ("return n / v[n - 5];", "line 5: the program divides by zero"),
    ("v[0] = n * 1000000000;", "line 5: a result is too large for its type"),
]


@pytest.mark.parametrize("sanitizers", [True, False])
@pytest.mark.parametrize(("statements", "hint"), FAULTS)
def test_a_fault_is_named_with_or_without_the_sanitizers_library(
    judge, statements, hint, sanitizers, monkeypatch
):
    if not sanitizers:
        monkeypatch.setattr("gridwright.judge.building.builder._SANITIZERS", ("-lno-such-library",))
    assert judge("a.c", c_program(statements)).counterexample.hints == [hint]


@pytest.mark.parametrize(
    ("statements", "hint"),
    [
        ('scanf("%d", v + n);\nint *volatile p = v; p[n] = 1;', "the program goes outside `v`"),
        ("int *volatile p = 0;\n*p = 1;", "line 6: the program uses memory that is not its own"),
        (
            'int s;\nprintf("%d", s);',
            "6: `s` may be used before it is given a value; give it one on line 5",
        ),
        ('if (n = 3) puts("");', "line 5: `=` gives a value; to compare, write `==` ("),
    ],
)
def test_other_faults_and_grave_warnings_are_named(judge, statements, hint):
    assert hint in judge("a.c", c_program(statements)).counterexample.hints[0]


def test_a_plain_wrong_answer_gets_no_hint(judge):
    source = c_program('int unused;\nputs("1");\nreturn n && v[0] || v[1];')
    assert judge("a.c", source).counterexample.hints == []


def test_an_endless_recursion_meets_the_memory_limit_and_is_named(judge):
    source = "int f(int n) { volatile int a[99]; a[0] = n; return f(n + 1) + a[0]; }\n"
    small = ROOMY._replace(memory_bytes=32 << 20)
    example = judge("a.c", source + "int main() { return f(0); }", limits=small).counterexample
    assert example.failure.outcome.verdict is Verdict.MEMORY_LIMIT
    assert example.hints == ["line 1: the recursion goes too deep; it may never stop"]


@pytest.mark.parametrize(
    ("file", "source", "hint"),
    [
        (
            "a.cpp",
            "#include <vector>\nint main() {\nstd::vector<int> v(1);\nreturn 1 + v[1]; }",
            "line 4: an index is outside its array, list or string",
        ),
        (
            "a.py",
            "def f():\n    return [][0]\nf()",
            "line 2: an index is outside its array, list or string (IndexError: list index out",
        ),
        ("a.py", "import json\njson.loads('')", "line 2: the program stopped with an error (json."),
        ("a.py", "\n\nif 1\n", "line 3: Python cannot understand this line (SyntaxError: "),
        (
            "a.pas",
            "var a: array[1..4] of integer; n: integer;\nbegin read(n);\na[n] := 1\nend.",
            "line 3: an index or a value is outside its range",
        ),
        (
            "Ana Pop.java",
            "package a.b;\nclass Util {}\nclass Lock { public static void main(String[] x) {\n"
            'Integer.parseInt("x"); } }',
            "line 4: the text that was read is not a number (java.lang.NumberFormatException",
        ),
        (
            "a.cs",
            "class P { static void Main(string[] x) {\n#if ONLINE_JUDGE\n"
            "System.Console.Write(x[3]);\n#endif\n} }",
            "line 3: an index is outside its array, list or string (System.IndexOutOfRange",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_each_language_gets_its_line(judge, file, source, hint):
    assert judge(file, source).counterexample.hints[0].startswith(hint)


@pytest.mark.parametrize(
    ("source", "hints"),
    [
        (
            f"print({ANSWER!r} + chr(26), end='')",
            ["the answer was right, but it ends in Ctrl-Z (character 26); do not write that"],
        ),
        (
            f"print({ANSWER!r} + 'Gata')",
            ["the answer was right, but the program then wrote 'Gata'"],
        ),
        (
            f"open(0, closefd=False).read()\nprint({ANSWER!r})\ninput('Enter')",
            ["line 3: the answer was right, but the program then waited for a key"],
        ),
        (
            with_files(RIGHT, "cifru1"),
            [
                "line 1: the program opens 'cifru1.in', not cifru.in",
                "line 1: the program opens 'cifru1.out', not cifru.out",
                "if your site names the files so, add --name cifru1",
            ],
        ),
        (
            r"open('D:\\info\\cifru.in')",
            [r"line 1: the program opens 'D:\\info\\cifru.in', not cifru.in"],
        ),
        (
            "open('cifru.in')\nopen('rez.txt', 'w')",
            ["line 2: the program opens 'rez.txt', not cifru.out"],
        ),
        ("# open('date.in')\nprint(1)", []),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_the_usual_pitfalls_are_recognised(judge, source, hints):
    assert judge("a.py", source).counterexample.hints == hints


@pytest.mark.parametrize("line", ["# Győző", "print('Győző')", "ő = 1"])
def test_a_script_in_an_old_code_page_is_told_to_use_utf_8(judge, line):
    assert judge("a.py", f"n = 1\n{line}\n", encoding="cp1250").counterexample.hints == [
        "line 2: Python cannot read a letter on this line; save the file as UTF-8"
    ]


def test_files_that_only_a_local_build_opens_are_no_pitfall(judge):
    source = c_program('#ifndef ONLINE_JUDGE\nfreopen("input.txt", "r", stdin);\n#endif')
    assert judge("a.c", source).counterexample.hints == []


def test_files_beside_a_lone_script_work_and_the_pupils_own_stay(judge, tmp_path):
    (tmp_path / "cifru.out").write_text("mine")
    (tmp_path / "helper.py").write_text(RIGHT)
    found = judge("a.py", BESIDE + "import helper")
    assert found.counterexample is None and (tmp_path / "cifru.out").read_text() == "mine"
    (risk,) = pitfalls.risks(found.trial)
    assert risk.startswith("line 2: the program looks for its files beside the script")


def test_files_beside_a_script_in_a_command_are_pointed_out(judge):
    (hint,) = judge("a.py", BESIDE + RIGHT, by=[sys.executable]).counterexample.hints
    assert hint.startswith("line 2: the program looks for its files beside the script")


@pytest.mark.parametrize(
    ("file", "source", "hint"),
    [
        ("a.py", "\nn = input('Dati n: ')", "line 2: a judge wants no prompt such as 'Dati n:'"),
        (
            "a.pas",
            "var n: integer;\nbegin\nwrite('n='); readln(n);\nend.",
            "line 3: a judge wants no prompt such as 'n='",
        ),
        (
            "a.c",
            '#include <stdio.h>\nint n;\nint main() {\nprintf("n? ");\nscanf("%d", &n); }',
            "line 4: a judge wants no prompt such as 'n?'",
        ),
        ("a.py", f"print(*{ANSWER!r}.split())", "the values are right, but the lines must break"),
        (
            "a.py",
            f"f = open('cifru.out', 'w')\nf.write({ANSWER.partition(chr(10))[2]!r})\nprint(TOTAL)",
            "line 3: the program writes 'TOTAL' to the console",
        ),
        (
            "A.java",
            "import java.io.*; class A { public static void main(String[] x) throws Exception {\n"
            'PrintWriter out = new PrintWriter("cifru.out");\nout.println(1); } }',
            "line 2: this file is never closed, so what was written to it is lost; end the program"
            " with `out.close()`",
        ),
        (
            "a.cpp",
            '#include <fstream>\nstd::fstream g;\nint main() {\ng.open("cifru.out");\ng << 1; }',
            "line 4: cifru.out is never created",
        ),
        (
            "a.c",
            '#include <stdio.h>\nint n; char s[99];\nint main() { scanf("%d", &n);\n'
            "fgets(s, 99, stdin); }",
            "line 4: `fgets` reads the rest of the number's line",
        ),
        ("a.py", "open('cifru.in')\nn = input()", "line 2: this line reads from the console"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_mistake_in_reading_or_writing_is_named_in_any_language(judge, file, source, hint):
    source, hint = (text.replace("TOTAL", ANSWER.split()[0]) for text in (source, hint))
    assert hint in judge(file, source).counterexample.hints[0]


@pytest.mark.parametrize(
    "statements",
    [
        "cin >> n; cin.get(); getline(cin, s);",
        "cin >> n >> ws; getline(cin, s);",
        "cin >> n; getline(cin >> ws, s);",
        "cin >> n; getline(cin, s); getline(cin, s);",
        'freopen("cifru.in", "r", stdin); freopen("cifru.out", "w", stdout); cin >> n;',
    ],
)
def test_a_right_way_to_read_is_not_blamed(judge, statements):
    """The source is only read, by way of a command that names it."""
    reader = sys.executable, "-c", ""
    assert judge("a.cpp", "cin >> n; getline(cin, s);", by=reader).hints
    assert judge("a.cpp", statements, by=reader).hints == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot interrupt a program")
@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("Ștefan.py", "n = 1\nwhile n: n += 0\n"),
        ("a.pas", "var n: integer; begin n := 1;\nwhile n > 0 do n := 1;\nend."),
    ],
)
def test_an_endless_loop_gets_the_line_at_which_it_was_stopped(judge, file, source):
    hints = judge(file, source, limits=ROOMY._replace(seconds=0.3)).counterexample.hints
    assert hints[0].startswith("line 2: the program was here when its time ran out")


@pytest.mark.parametrize("suffix", [".cpp", ".pas"])
@pytest.mark.parametrize("piece", ["1, ", "a", "\n", "write("])
def test_a_huge_source_is_searched_in_linear_time(tmp_path, suffix, piece):
    """A search that took the square of this length would meet the tests' time limit."""
    path = tmp_path / f"a{suffix}"
    path.write_text(piece * (500_000 // len(piece)))
    with trial(ContestTask("cifru"), [sys.executable, "-c", "", str(path)], ROOMY) as run:
        run.source = Source(path)
        evidence = Evidence(run, SAMPLE, run.on_sample, ANSWER, [SAMPLE])
        assert diagnosis.hints(evidence, rebuild=False) == []
