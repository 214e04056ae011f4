"""A user's command, made ready to run from another folder."""

import os
import re
import shutil
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.judge.building.source import Source, language_of
from gridwright.language import _
from gridwright.text import quote

_WORD = re.compile(r"""[^\s=:;&|<>()"'/\\]+""")
_UPWARD = re.compile(r"""(?<![^\s=:<>"'])\.\./[^\s:;&|<>()"']+""")
_HOME = ".gridwright-home"


class Program(NamedTuple):
    command: list[str]
    links: dict[str, Path]
    """What the command expects to find in its folder, and where that really is."""
    script: Source | None = None
    """Runs from a copy in each run's folder, so the files beside it are the test's."""
    environment: tuple[tuple[str, str], ...] = ()
    backtrace: bool = False
    """See `Launch.backtrace`."""

    def set_up(self, work: Path) -> list[str]:
        """Make a run's folder, and give the command to run in it."""
        work.mkdir()
        for name, entry in self.links.items():
            with suppress(OSError):  # Windows lets few users make links.
                (work / name).symlink_to(entry, entry.is_dir())
        if self.script is None:
            return self.command
        copy = work / self.script.path.name
        copy.write_bytes(self.script.content)
        return [*self.command, str(copy)]


def source_in(command: Sequence[str]) -> Source | None:
    """The source file that a command names, if there is just one."""
    paths = [path for path in map(Path, command) if language_of(path) and os.path.isfile(path)]
    return Source(paths[0]) if len(paths) == 1 else None


def relocated(command: Sequence[str], own_files: Collection[str]) -> Program:
    """A command whose paths keep working in a scratch folder.

    A word that is plainly a path is made absolute. Others can't be told from plain words, as in
    `java Main` or `sh -c "./a.out"`, so what they may name is linked into the scratch folder.
    `own_files` are names that mean the scratch folder's files, never the user's.
    """
    arguments = [_made_absolute(argument, own_files) for argument in command[1:]]
    links: dict[str, Path] = {}
    for index, argument in enumerate(arguments):
        if not os.path.exists(argument) or not os.path.isabs(argument):
            arguments[index] = _UPWARD.sub(_through_home_link, argument)
            links |= _named_in(arguments[index], own_files)
    return Program([_executable(command[0]), *arguments], links)


def _through_home_link(path: re.Match[str]) -> str:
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
        raise BadInput(
            _(
                "{file} is not executable: put its interpreter before it,"
                " or give a lone .py, .c, .cpp, .pas, .java or .cs file",
                file=name,
            )
        )
    if " " in name:
        raise BadInput(
            _(
                "found no program or file {name}; give the command as separate words,"
                " not in quotes",
                name=quote(name, 80),
            )
        )
    raise BadInput(_("found no program or file {name}", name=quote(name, 80)))


def _made_absolute(argument: str, own_files: Collection[str]) -> str:
    """The argument, or the value in `--option=value`, made absolute if it is plainly a path."""
    option, equals, value = argument.partition("=")
    if not (equals and option.startswith("-")):
        option, equals, value = "", "", argument
    path_like = any(mark in value for mark in (".", "/", os.sep))
    if path_like and os.path.exists(value) and os.path.normpath(value) not in own_files:
        return f"{option}{equals}{os.path.join(os.getcwd(), value)}"
    return argument
