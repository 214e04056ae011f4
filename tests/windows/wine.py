"""A Romanian Windows, with code pages 1250 and 852, as `.ci/windows` sets it up under wine."""

import functools
import os
import subprocess
from pathlib import Path

from tests.support import lacking, program


def folder():
    if "GRIDWRIGHT_WINDOWS" not in os.environ:
        lacking(
            "there is no Windows Python; .ci/windows makes one, and GRIDWRIGHT_WINDOWS names it"
        )
    return Path(os.environ["GRIDWRIGHT_WINDOWS"])


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def environment():
    home = folder() / "python"
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(folder()),
        "LOCPATH": str(folder() / "locales"),
        "LC_ALL": "ro_RO.UTF-8",
        "WINEPREFIX": str(folder() / "prefix"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=d;winedbg.exe=d;ucrtbase=n,b",
        "WINEPATH": f"{windows_path(home)};{windows_path(home / 'Library' / 'bin')}",
    }


@functools.cache
def _start():
    """Wine's services keep the streams of the program that starts them, so that is no test's."""
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    for command in (
        [program("wineserver"), "--persistent=30"],
        [program("wine"), "cmd", "/c", "exit"],
    ):
        subprocess.run(command, env=environment(), timeout=600, **quiet)


def mingw():
    """The folder of a MinGW with GCC 5, as in Code::Blocks 17. It is not on the PATH."""
    return folder() / "mingw" / "Library" / "mingw-w64"


def python(*args, **options):
    return run(folder() / "python" / "python.exe", *args, **options)


def run(*args, stdin=b"", cwd=None):
    """Run a Windows program. The result has `returncode`, and `stdout` and `stderr` in bytes."""
    command = map(str, args)
    _start()
    options = {"input": stdin, "capture_output": True, "cwd": cwd, "timeout": 600}
    return subprocess.run([program("wine"), *command], env=environment(), **options)


def gridwright(*args, **options):
    return python("-m", "gridwright", *args, **options)
