"""A user's command, made ready to run from another folder."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.text import quote


class _Language(NamedTuple):
    name: str
    variable: str
    compilers: tuple[str, ...]


_C = _Language("C", "CC", ("gcc", "clang", "cc"))
_CPP = _Language("C++", "CXX", ("g++", "clang++", "c++"))
_COMPILED = {".c": _C, ".cpp": _CPP, ".cc": _CPP, ".cxx": _CPP}
_MOST_COMPILER_LINES = 20
_WORD = re.compile(r"""[^\s=:;&|<>()"'/\\]+""")
_UPWARD = re.compile(r"""(?<![^\s=:<>"'])\.\./[^\s:;&|<>()"']+""")
_HOME = ".gridwright-home"


class Program(NamedTuple):
    command: list[str]
    links: dict[str, Path]
    """What the command expects to find in its folder, and where that really is."""


def prepare(command: Sequence[str], scratch: Path, *, own_files: Collection[str] = ()) -> Program:
    """Compile a lone source file into `scratch`, or else keep a command's paths working.

    A word that is plainly a path is made absolute. Others can't be told from plain words, as in
    `java Main` or `sh -c "./a.out"`, so what they may name is linked into the scratch folder.
    `own_files` are names that mean the scratch folder's files, never the user's.
    """
    first = Path(command[0])
    suffix = first.suffix.lower()
    if len(command) == 1 and (suffix == ".py" or suffix in _COMPILED) and first.is_file():
        if suffix == ".py":
            return Program([sys.executable, str(first.absolute())], {})
        return Program([_compiled(first, _COMPILED[suffix], scratch)], {})
    arguments = [_anchored(argument, own_files) for argument in command[1:]]
    links: dict[str, Path] = {}
    for index, argument in enumerate(arguments):
        if not os.path.exists(argument) or not os.path.isabs(argument):
            arguments[index] = _UPWARD.sub(_by_way_of_home, argument)
            links |= _named_in(arguments[index], own_files)
    return Program([_executable(command[0]), *arguments], links)


def _by_way_of_home(path: re.Match[str]) -> str:
    """`../x` as a path that needs no quoting in a shell, whatever the user's folder is called."""
    return f"{_HOME}/{path[0]}" if os.path.exists(path[0]) else path[0]


def _named_in(argument: str, own_files: Collection[str]) -> dict[str, Path]:
    """The entries of the user's folder that the argument names, with or without a suffix."""
    words, home = set(_WORD.findall(argument)), Path.cwd()
    entries = {_HOME: home} | {entry.name: entry for entry in home.iterdir()}
    return {
        name: entry
        for name, entry in entries.items()
        if words & {name, Path(name).stem} and name not in own_files
    }


def _executable(name: str) -> str:
    found = shutil.which(name) or shutil.which(os.path.join(os.curdir, name))
    if found:
        return str(Path(found).absolute())
    if os.path.isfile(name):
        how = "put its interpreter before it, or give a lone .py, .c or .cpp file"
        raise BadInput(f"{name} is not executable: {how}")
    hint = "; give the command as separate words, not in quotes" if " " in name else ""
    raise BadInput(f"found no program or file {quote(name, 80)}{hint}")


def _anchored(argument: str, own_files: Collection[str]) -> str:
    """The argument, or the value in `--option=value`, made absolute if it is plainly a path."""
    option, equals, value = argument.partition("=")
    if not (equals and option.startswith("-")):
        option, equals, value = "", "", argument
    path_like = any(mark in value for mark in (".", "/", os.sep))
    if path_like and os.path.exists(value) and os.path.normpath(value) not in own_files:
        return f"{option}{equals}{os.path.join(os.getcwd(), value)}"
    return argument


def _compiled(source: Path, language: _Language, scratch: Path) -> str:
    chosen = os.environ.get(language.variable)
    names = (chosen,) if chosen else language.compilers
    compiler = next(filter(None, map(shutil.which, names)), None)
    if compiler is None:
        raise BadInput(
            f"{source} needs a {language.name} compiler, and {' or '.join(names)} is not installed;"
            f" install one, or name yours in {language.variable}"
        )
    binary = str(scratch / "program.exe")
    options = ["-O2", "-o", binary, "-x", language.name.lower()]
    done = subprocess.run(
        [compiler, *options, os.path.join(os.curdir, source), "-lm"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={**os.environ, "TMPDIR": str(scratch)},
        check=False,
    )
    if done.returncode:
        said = done.stdout.decode(errors="replace").splitlines()[:_MOST_COMPILER_LINES]
        raise BadInput("\n".join([f"{source} does not compile:", *said]))
    return binary
