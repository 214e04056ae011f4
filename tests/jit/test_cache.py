import os
import subprocess
import sys

import pytest

from gridwright.jit import backend, cache, fingerprint, inline

PROGRAM = """
import sys
import numpy as np
import helpers
from gridwright.jit import kernel

@kernel
def answer(numbers):
    return helpers.scaled(numbers[1])

print(answer(np.arange(2)), "numba" in sys.modules)
"""
HELPERS = """
from constants import FACTOR
from gridwright.jit import inline

@inline
def scaled(number):
    return number * FACTOR
"""


def start(folder):
    environment = {**os.environ, "GRIDWRIGHT_CACHE": str(folder / "cache")}
    command = [sys.executable, "-B", str(folder / "program.py")]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def output(process):
    printed = process.communicate()[0]
    assert process.returncode == 0
    return printed.strip()


def test_a_kernel_is_compiled_only_when_it_or_what_it_uses_has_changed(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    (tmp_path / "helpers.py").write_text(HELPERS)
    (tmp_path / "constants.py").write_text("FACTOR = 6")
    at_once = [output(process) for process in [start(tmp_path), start(tmp_path)]]
    assert "6 True" in at_once
    assert set(at_once) <= {"6 True", "6 False"}
    assert output(start(tmp_path)) == "6 False"
    (tmp_path / "constants.py").write_text("FACTOR = 7")
    assert output(start(tmp_path)) == "7 True"


def test_the_fingerprint_follows_helpers_closures_and_tables():
    import numpy as np

    def made(body, table):
        space = {"TABLE": np.array(table)}
        exec(f"def helper(x): return {body}", space)
        helper = inline(space["helper"])
        return fingerprint.fingerprint(lambda x: helper(x))

    assert made("TABLE[x] + 1", [1, 2]) == made("TABLE[x]  +  1", [1, 2])
    others = [("TABLE[x] + 1", [1, 2]), ("TABLE[x] - 1", [1, 2]), ("TABLE[x] + 2", [1, 2])]
    others += [("TABLE[x] + 1", [1, 3]), ("TABLE[x] + 1", [1.0, 2.0])]
    assert len({made(*other) for other in others}) == len(others)


def test_the_fingerprint_follows_modules_that_are_imported_late(tmp_path, monkeypatch):
    def late():
        from gridwright.outer import write

        return write

    package = tmp_path / "gridwright"
    (package / "inner").mkdir(parents=True)
    (package / "outer.py").write_text("from gridwright.inner import (\n    gates,\n)")
    monkeypatch.setattr(fingerprint, "_SOURCES", str(tmp_path))
    found = set()
    for text in ("A = 1", "A = 2"):
        (package / "inner" / "gates.py").write_text(text)
        fingerprint._read_source.cache_clear()
        found.add(fingerprint.fingerprint(late))
    assert len(found) == 2


@pytest.mark.parametrize("part", ["_processor", "_version"])
def test_the_fingerprint_covers_the_processor_and_the_compilers(part, monkeypatch):
    before = fingerprint.fingerprint()
    monkeypatch.setattr(fingerprint, "_surroundings", fingerprint._surroundings.__wrapped__)
    assert fingerprint.fingerprint() == before
    monkeypatch.setattr(fingerprint, part, lambda *_: b"another")
    assert fingerprint.fingerprint() != before


def constant(_processor, number):
    from llvmlite import ir

    function = ir.Function(ir.Module(), ir.FunctionType(ir.IntType(64), []), "constant")
    ir.IRBuilder(function.append_basic_block()).ret(ir.IntType(64)(number))
    return function


def test_generated_code_names_its_entry_as_macos_expects():
    mac = backend.Processor("x86_64-apple-darwin", "", "")
    assert b"\0_entry\0" in backend.compile_function(constant(mac, 1), mac).code


def run(number):
    import ctypes

    code = cache.generated(constant, number)
    return ctypes.CFUNCTYPE(ctypes.c_int64)(code.address)()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDWRIGHT_CACHE", str(tmp_path))
    return tmp_path / "kernels"


def test_a_damaged_or_foreign_file_is_made_again(folder):
    run(2)
    (other,) = folder.iterdir()
    run(1)
    (file,) = set(folder.iterdir()) - {other}
    whole = file.read_bytes()
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in (0, 16, 90)]
    for damaged in (b"", whole[:10], whole[:-1], bytes(len(whole)), other.read_bytes(), *flipped):
        file.write_bytes(damaged)
        assert run(1) == 1
        assert file.read_bytes() == whole


def test_a_cache_that_cannot_be_written_costs_a_note(folder, monkeypatch):
    notes = []
    monkeypatch.setattr(cache, "announce_once", notes.append)
    folder.write_text("in the way")
    assert run(3) == 3
    assert "set GRIDWRIGHT_CACHE" in notes[0]


def test_the_files_unused_for_longest_make_way(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_FILES", 2)
    files = []
    for number in range(2):
        run(number)
        files += set(folder.iterdir()) - set(files)
        os.utime(files[-1], (number, number))
    run(0)
    run(2)
    assert [file.exists() for file in files] == [True, False]
    assert len(list(folder.iterdir())) == 2
