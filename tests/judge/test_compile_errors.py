"""A program that does not compile gets the line and, for the common errors, what to write."""

import sys

import pytest

from gridwright.judge.building.builder import CompileError
from gridwright.judge.contest_task import ContestTask
from gridwright.judge.judging import judged
from gridwright.language import speaking
from tests.judge.programs import PROGRAMS, ROOMY, needs_compiler

pytestmark = pytest.mark.slow

JAVA = "class A {{\npublic static void main(String[] x) {{\n{}\n}}\n}}\n"
CSHARP = "class A {{\nstatic void Main() {{\n{}\n}}\n}}\n"


def hints_on(path):
    needs_compiler(path)
    with pytest.raises(CompileError) as raised:
        judged(ContestTask("cifru"), [str(path)], [], ROOMY)
    assert str(raised.value).endswith("\n".join(raised.value.hints))
    return raised.value.hints


@pytest.mark.parametrize(
    ("file", "source", "hint"),
    [
        ("a.cpp", "int main() {\nint n\nreturn 0; }", "line 3: a `;` is missing"),
        ("a.cpp", "int main() {\nint n = 1;\nn++\nreturn n; }", "line 3: a `;` is missing"),
        ("a.cpp", "int main() {\nreturn suma; }", "line 2: `suma` is not declared"),
        ("a.cpp", "int main() {\ncout << 1; }", "line 2: `cout` is unknown here"),
        ("a.cpp", "int main() {\n{ return 0;\n}", "line 3: the file ends too soon"),
        ("a.cpp", "int main() {\nreturn (1; }", "line 2: a `)` is missing"),
        ("a.cpp", "int main() { if (1); {}\nelse {} }", "line 2: this `else` has no `if`"),
        ("a.cpp", "int n;\nint n;\nint main() {}", "line 2: this name is declared twice"),
        ("a.cpp", "int main() {\nreturn *“1”; }", "line 2: a quote is not closed, or a"),
        ("a.cpp", '\n#include "lipsa.h"', "line 2: `lipsa.h` was not found"),
        ("a.cpp", "int f();\nint main() { return f(); }", "`f()` is declared, but its body"),
        ("a.cpp", "int mian() { return 0; }", "the program has no `main` function"),
        ("a.cpp", "int main() {\nint a[2]; a = 1; }", "line 2: the compiler cannot understand"),
        ("a.cpp", "#include <iostream>\nint main() {\nstd::cin << 1; }", "line 3: `>>` reads and"),
        ("a.cpp", "#include <iosfwd>\nstd::ifstream f(0);", "line 2: `ifstream` needs `#include"),
        (
            "a.cpp",
            "#include <algorithm>\nusing namespace std;\nint max;\nint main() { return max; }",
            "line 4: the standard library has a `max` too",
        ),
        (
            "a.cpp",
            "#include <algorithm>\nstruct P {} v[2];\nint main() {\nstd::sort(v, v + 2); }",
            "line 4: the compiler cannot understand this line (no match for",
        ),
        ("a.cpp", "#include <cstdio>\nchar s[9];\nint main() { std::gets(s); }", "line 3: `gets`"),
        (
            "a.cpp",
            '#include <cstdio>\nFILE *f;\nint main() { fopen_s(&f, "a", "r"); }',
            "line 3: only Visual Studio has `fopen_s`; use `fopen`, which takes other arguments",
        ),
        ("a.c", "int main() {\nreturn suma; }", "line 2: `suma` is not declared"),
        ("a.pas", "var n: integer;\nbegin n := 1\nn := 2 end.", "line 3: a `;` is missing"),
        ("a.pas", "begin\nsuma := 1 end.", "line 2: `suma` is not declared"),
        ("a.pas", "begin if true then halt;\nelse halt end.", "line 2: this `else` has no `if`"),
        ("a.java", JAVA.format("int n = 1"), "line 3: a `;` is missing"),
        ("a.java", JAVA.format("suma = 1;"), "line 3: `suma` is not declared"),
        ("a.cs", CSHARP.format("suma = 1;"), "line 3: `suma` is not declared"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_common_error_gets_its_line_and_a_sentence(tmp_path, file, source, hint):
    if sys.platform == "win32" and "gets" in source:
        pytest.skip("MinGW still has gets")
    (tmp_path / file).write_text(source, encoding="utf-8")
    (found,) = hints_on(tmp_path / file)
    assert found.startswith(hint)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has some of these")
@pytest.mark.parametrize(
    ("file", "hints"),
    [
        (
            "cifru_borland_header.cpp",
            [
                "line 1: `fstream.h` is from an old compiler; write `#include <fstream>`",
                "line 2: `iostream.h` is from an old compiler; write `#include <iostream>`",
                "line 18: write `int main` in place of `void main`",
            ],
        ),
        ("cifru_stdafx.cpp", ["line 1: only Visual Studio needs `stdafx.h`; remove this line"]),
        ("cifru_scanf_s.cpp", ["line 5: only Visual Studio has `scanf_s`; write `scanf`"]),
    ],
)
def test_another_compilers_dialect_gets_what_to_write(file, hints):
    for found, hint in zip(hints_on(PROGRAMS / file), hints, strict=True):
        assert found.startswith(hint)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has conio.h")
def test_a_hint_is_in_the_pupils_language(tmp_path):
    (tmp_path / "a.cpp").write_text("\n#include <conio.h>\nint main() { getch(); }")
    with speaking("ro"):
        (hint,) = hints_on(tmp_path / "a.cpp")
    assert hint.startswith("linia 2") and "conio.h există doar pe Windows" in hint


def test_the_error_shown_is_that_of_the_standard_which_the_pupil_wrote_for(tmp_path):
    (tmp_path / "a.cpp").write_text("consteval int f() { return 0; }\nint main() { return g; }")
    assert hints_on(tmp_path / "a.cpp")[0].startswith("line 2: `g` is not declared")


def test_an_error_in_a_header_names_that_file(tmp_path):
    (tmp_path / "Răspuns.h").write_text("\nint n = suma;")
    (tmp_path / "a.cpp").write_text('#include "răspuns.h"\nint main() {}', encoding="utf-8")
    assert hints_on(tmp_path / "a.cpp")[0].startswith("Răspuns.h, line 2: `suma` is not declared")
