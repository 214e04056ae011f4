import shutil
from contextlib import closing

import pytest

from gridwright.errors import BadInput
from gridwright.judge.building import builder
from gridwright.judge.building.builder import Builder, CompileError
from gridwright.judge.building.headers import Headers, heavy_headers
from gridwright.judge.building.source import Source
from gridwright.judge.contest_task import ContestTask
from gridwright.judge.process import Limits, Runner
from gridwright.judge.trial import Verdict, trial
from tests.judge.programs import ANSWER, RIGHT, ROOMY, needs_compiler

PRINTS = 'extern "C" int puts(const char*);\nint main() {{ puts("{}"); }}\n'.format(
    ANSWER.replace("\n", "\\n")
)


def source_of(folder, text, name="a.cpp", encoding="utf-8"):
    needs_compiler(name)
    (folder / name).write_bytes(text.encode(encoding))
    return Source(folder / name)


def verdict_of(source):
    with trial(ContestTask("cifru"), [str(source.path)], ROOMY) as judged:
        return judged.on_sample.verdict


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_source_works_however_it_was_saved_and_named(tmp_path, encoding):
    text = f"// Győző\n{PRINTS}".replace("\n", "\r\n")
    assert verdict_of(source_of(tmp_path, text, "-Ștefan (2).CPP", encoding)) is Verdict.ACCEPTED


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.cpp", 'static_assert(sizeof "őű" == 3 && "ő"[0] != "ű"[0], "");\n' + PRINTS),
        ("a.pas", f"begin if length('őű') = 2 then write('{ANSWER}') end.".replace("\n", "'#10'")),
    ],
    ids=["C++", "Pascal"],
)
def test_a_letter_in_an_old_code_page_stays_one_byte(tmp_path, name, text):
    assert verdict_of(source_of(tmp_path, text, name, "cp1250")) is Verdict.ACCEPTED


def test_a_script_in_utf_16_runs(tmp_path):
    assert verdict_of(source_of(tmp_path, RIGHT, "a.py", "utf-16")) is Verdict.ACCEPTED


def test_cxx_and_cxxflags_are_honoured(tmp_path, monkeypatch):
    (tmp_path / "include").mkdir()
    (tmp_path / "include" / "far.h").write_text("static_assert(ONE + TWO == 3);")
    (tmp_path / "near.h").write_text(PRINTS)
    source = source_of(tmp_path, '#include <far.h>\n#include "near.h"')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CXX", f"{shutil.which('g++') or 'clang++'} -DONE=1")
    monkeypatch.setenv("CXXFLAGS", "-std=c++17 -Iinclude '-DTWO=1 + 1'")
    assert verdict_of(source) is Verdict.ACCEPTED
    monkeypatch.setenv("CXX", "no-such-compiler")
    with pytest.raises(BadInput, match="no-such-compiler is not installed"):
        verdict_of(source)


def test_a_compiler_that_runs_away_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(builder, "_COMPILER_LIMITS", Limits(seconds=0.01))
    with pytest.raises(CompileError, match="the compiler was stopped"):
        verdict_of(source_of(tmp_path, "#include <regex>\nint main() {}"))


@pytest.mark.parametrize(
    ("text", "headers"),
    [
        ("// Ana\n#include<iostream>\n/* x\n*/ #include <fstream>\n", ("fstream", "iostream")),
        ("#include <iostream>\n#include <bits/stdc++.h>\n", ("bits/stdc++.h",)),
        ("//#include <iostream>\n#include <fstream>\n", ("fstream",)),
        ("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>\n", ()),
        ("#include <cstdio>\n#if 0\n#include <iostream>\n#endif\n", ()),
    ],
)
def test_only_headers_that_come_first_are_precompiled(tmp_path, text, headers):
    assert heavy_headers(source_of(tmp_path, text)) == headers


def test_a_shared_header_is_compiled_once_and_mends_no_missing_include(tmp_path):
    good = source_of(tmp_path, "#include <iostream>\nint main() { std::cout << 1; }")
    bad = source_of(tmp_path, "#include <iostream>\nstd::ifstream in;\nint main() {}", "b.cpp")
    headers = Headers([good] * 5, tmp_path)
    with closing(Runner()) as runner:
        assert Builder(good, tmp_path / "good", runner, ROOMY, headers=headers).build()
        assert [path.name for path in tmp_path.glob("*.gch")] == ["common0.h.gch"]
        assert headers.options(bad, ("-O2",), None) == ["-include", str(tmp_path / "common0.h")]
        with pytest.raises(CompileError, match=r"b\.cpp:2"):
            Builder(bad, tmp_path / "bad", runner, ROOMY, headers=headers).build()


@pytest.mark.parametrize("default", ["", "-std=gnu++98", "-std=gnu++20"])
@pytest.mark.parametrize(
    "line",
    ["consteval int f() { return 0; }", "int concept = [] { return 0; }();"],
    ids=["only C++20", "only C++17"],
)
def test_cpp_17_and_20_are_built_whatever_the_compilers_default(
    tmp_path, monkeypatch, default, line
):
    source = source_of(tmp_path, f"{line}\n{PRINTS}")
    monkeypatch.setenv("CXX", f"{shutil.which('g++') or 'clang++'} {default}")
    assert verdict_of(source) is Verdict.ACCEPTED
