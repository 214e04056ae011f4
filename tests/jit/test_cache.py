import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gridwright
from gridwright.jit import backend, cache, fingerprint

KERNEL = """
import gridwright.life.helpers
from gridwright.jit import kernel

@kernel
def answer(number):
    return gridwright.life.helpers.scaled(number)
"""
HELPERS = """
from gridwright.jit import inline
from .constants import FACTOR

@inline
def scaled(number):
    return number * FACTOR
"""
PROGRAM = """
import sys
from gridwright.life.trial import answer

print(answer(1), "numba" in sys.modules)
"""


def start(folder):
    environment = {**os.environ, "GRIDWRIGHT_CACHE": str(folder / "cache")}
    command = [sys.executable, "-B", "-c", PROGRAM]
    return subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True)


def output(process):
    printed = process.communicate()[0]
    assert process.returncode == 0
    return printed.strip()


def test_a_kernel_is_compiled_only_when_a_file_that_it_may_use_has_changed(tmp_path):
    life = shutil.copytree(Path(gridwright.__file__).parent, tmp_path / "gridwright") / "life"
    (life / "trial.py").write_text(KERNEL)
    (life / "helpers.py").write_text(HELPERS)
    (life / "constants.py").write_text("FACTOR = 6")
    at_once = [output(process) for process in [start(tmp_path), start(tmp_path)]]
    assert "6 True" in at_once
    assert set(at_once) <= {"6 True", "6 False"}
    assert output(start(tmp_path)) == "6 False"
    (life / "constants.py").write_text("FACTOR = 7")
    assert output(start(tmp_path)) == "7 True"


def test_a_rule_with_letters_is_compiled_once_for_all_processes(tmp_path):
    program = """
from gridwright.life.engines.hashlife import leaves
from gridwright.life.engines.soups import plane
from gridwright.life.engines.tiles import store
from gridwright.life.rule import as_rule

for stepper in leaves.leaf_stepper, plane.stepper, store.stepper:
    stepper(as_rule("B2-a/S12"))
"""
    for seed in "12":
        environment = {**os.environ, "GRIDWRIGHT_CACHE": str(tmp_path), "PYTHONHASHSEED": seed}
        subprocess.run([sys.executable, "-c", program], env=environment, check=True)
        assert len(list(tmp_path.rglob("*.o"))) == 3


@pytest.mark.parametrize(
    "change",
    [
        lambda patch: patch.setenv("NUMBA_CPU_NAME", "generic"),
        lambda patch: patch.setenv("NUMBA_BOUNDSCHECK", "2"),
        lambda patch: patch.setattr(backend.binding, "get_host_cpu_name", lambda: "another"),
        lambda patch: patch.setattr("llvmlite.__version__", "0"),
        lambda patch: patch.setattr("numpy.__version__", "0"),
        lambda patch: patch.setattr(fingerprint, "find_spec", lambda _: None),
    ],
)
def test_the_fingerprint_covers_the_processor_the_compilers_and_their_settings(change, monkeypatch):
    before = fingerprint.fingerprint(constant, 1)
    monkeypatch.setattr(fingerprint, "_toolchain", fingerprint._toolchain.__wrapped__)
    assert fingerprint.fingerprint(constant, 1) == before != fingerprint.fingerprint(constant, 2)
    change(monkeypatch)
    assert fingerprint.fingerprint(constant, 1) != before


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
