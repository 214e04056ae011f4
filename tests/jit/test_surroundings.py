"""Kernels in processes that are interrupted, forked, restricted or given Numba's settings."""

import ctypes
import os
import subprocess
import sys

import pytest

from gridwright.jit import backend

KERNEL = """
import os, signal, sys, threading
from gridwright.jit import kernel

@kernel
def double(number):
    return 2 * number
"""
LONG_RUN = ["-m", "gridwright", "life", "run", "glider", "--steps", "1e18", "--population"]


def python(*arguments, before=None, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        env={**os.environ, **environment},
        preexec_fn=before,
        capture_output=True,
        text=True,
        timeout=300,
    )


def cold(program, folder):
    (folder / "program.py").write_text(KERNEL + program)
    return python(folder / "program.py", GRIDWRIGHT_CACHE=str(folder))


# Calls `happen` just before a module is imported, so that no test depends on a clock.
AT_IMPORT = """
class Watcher:
    def find_spec(self, name, *_):
        if name == {!r}:
            sys.meta_path.remove(self)
            happen()
sys.meta_path.insert(0, Watcher())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs pthread_kill")
@pytest.mark.parametrize("module", ["numba.core.decorators", "numba.np.polynomial"])
def test_a_call_works_after_ctrl_c_in_the_first_compile(module, tmp_path):
    program = """
def happen():
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
try:
    double(1)
except KeyboardInterrupt:
    print("interrupted", double(21))
"""
    assert cold(AT_IMPORT.format(module) + program, tmp_path).stdout == "interrupted 42\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_while_another_thread_compiles_can_compile(tmp_path):
    program = """
compiling = threading.Event()
happen = compiling.set
threading.Thread(target=double, args=[1]).start()
compiling.wait()
if os.fork():
    os.wait()
else:
    signal.alarm(120)
    print(double(1.5), flush=True)
    os._exit(0)
"""
    assert cold(AT_IMPORT.format("numba") + program, tmp_path).stdout == "3.0\n"


def deny_executable_memory():
    set_mdwe, refuse_exec_gain = 65, 1
    if ctypes.CDLL(None).prctl(set_mdwe, refuse_exec_gain, 0, 0, 0):
        os._exit(77)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prctl")
def test_a_warm_run_with_no_executable_memory_gets_one_line():
    assert python(*LONG_RUN).stdout == "5\n"
    done = python(*LONG_RUN, before=deny_executable_memory)
    if done.returncode == 77:
        pytest.skip("Linux before 6.3 cannot deny executable memory")
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert "cannot allocate executable memory" in line


def test_with_numba_switched_off_the_command_says_so():
    done = python(*LONG_RUN, NUMBA_DISABLE_JIT="1")
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert line.startswith("NUMBA_DISABLE_JIT is set")


@pytest.mark.skipif(not backend.this_processor().has("avx"), reason="needs AVX")
@pytest.mark.parametrize("enabled", ["0", "1"])
def test_avx_is_used_unless_it_is_switched_off(enabled, monkeypatch):
    monkeypatch.setenv("NUMBA_ENABLE_AVX", enabled)
    adding = backend.binding.parse_assembly(
        "define <4 x i64> @twice(<4 x i64> %x) { %y = add <4 x i64> %x, %x  ret <4 x i64> %y }"
    )
    assembly = backend.this_processor().machine().emit_assembly(adding)
    assert ("vpaddq" in assembly) == (enabled == "1")
