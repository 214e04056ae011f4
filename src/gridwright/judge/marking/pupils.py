"""Who handed in what, in a folder as teachers get it."""

import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.judge.building.source import Source, language_of
from gridwright.judge.own_tests import natural_order
from gridwright.judge.printing import printable
from gridwright.language import _, ngettext
from gridwright.progress import Note
from gridwright.text import series

# What archivers, file managers, editors and Python leave behind.
_LITTER = re.compile(
    r"[.~].*|__MACOSX|__pycache__|venv|cmake-build-.*|Thumbs\.db|desktop\.ini", re.IGNORECASE
)
_ENTRY_POINT = re.compile(r"\bmain\s*\(|\bend\s*\.|\binput\s*\(|\bopen\s*\(|\bstdin\b", re.I)


class Pupil(NamedTuple):
    name: str
    program: Path | None


def pupils_in(
    folder: Path, *, names: Collection[str], skipped: Collection[Path], note: Note
) -> list[Pupil]:
    """One for each program and each subfolder, in the order of a class list.

    Of several programs in a subfolder, the one is taken that best suits the task's `names`.
    The `skipped` entries are the teacher's own.
    """
    own = set(map(os.path.realpath, skipped))
    entries = [
        entry
        for entry in sorted(folder.iterdir())
        if not _LITTER.fullmatch(entry.name) and os.path.realpath(entry) not in own
    ]
    lone = set(_programs([entry for entry in entries if entry.is_file()]))
    handed_in = [entry for entry in entries if entry in lone or entry.is_dir()]
    if stray := [
        _shown(entry.name) for entry in entries if entry not in lone and not entry.is_dir()
    ]:
        note(
            ngettext(
                "skipped {n} file that is not a program: {files}",
                "skipped {n} files that are not programs: {files}",
                len(stray),
                files=series(stray),
            )
        )
    pupils = [
        Pupil(name, entry if entry in lone else _chosen(entry, names, note))
        for entry, name in zip(handed_in, _names(handed_in), strict=True)
    ]
    if not any(pupil.program for pupil in pupils):
        raise BadInput(
            _("{folder} has no .cpp, .c, .py, .pas, .java or .cs file to mark", folder=folder)
        )
    return sorted(pupils, key=lambda pupil: natural_order(_without_accents(pupil.name)))


def _programs(files: list[Path]) -> list[Path]:
    """The sources and, on Windows, each .exe file that was not built from one of them."""
    sources = [file for file in files if language_of(file)]
    if sys.platform != "win32":
        return sources
    built = {source.with_suffix(".exe") for source in sources}
    return sources + [file for file in files if file.suffix.lower() == ".exe" and file not in built]


def _names(entries: list[Path]) -> list[str]:
    """A file's name goes without its suffix, unless that is all that tells two pupils apart."""
    short = [_shown(entry.name if entry.is_dir() else entry.stem) for entry in entries]
    uses = Counter(name.casefold() for name in short)
    names: dict[str, str] = {}
    for entry, name in zip(entries, short, strict=True):
        name = wanted = name if uses[name.casefold()] == 1 else _shown(entry.name)
        number = 1
        while name.casefold() in names:
            number += 1
            name = f"{wanted} ({number})"
        names[name.casefold()] = name
    return list(names.values())


def _chosen(folder: Path, names: Collection[str], note: Note) -> Path | None:
    programs = _programs(sorted(_files_under(folder)))
    programs = [path for path in programs if language_of(path)] or programs
    if len(programs) < 2:
        return programs[0] if programs else None
    best = max(programs, key=lambda path: _fitness(path, folder, names))
    note(
        ngettext(
            "{folder} has {n} program; marked {file}",
            "{folder} has {n} programs; marked {file}",
            len(programs),
            folder=_shown(folder.name),
            file=_shown(str(best.relative_to(folder))),
        )
    )
    return best


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not _LITTER.fullmatch(name)]
        paths = (Path(parent, name) for name in files if not _LITTER.fullmatch(name))
        yield from filter(os.path.isfile, paths)


def _fitness(path: Path, folder: Path, names: Collection[str]) -> tuple[float, ...]:
    """Best is a whole program that is named after the task, or names its files; then the newest."""
    code = ""
    with suppress(OSError, BadInput):
        code = Source(path).code if language_of(path) else ""
    place, stem = str(path.relative_to(folder)).casefold(), path.stem.casefold()
    names = [name.casefold() for name in names]
    return (
        bool(_ENTRY_POINT.search(code)),
        stem in names,
        any(name in place for name in names),
        any(f"{name}.in" in code for name in names),
        stem == "main",
        path.stat().st_mtime,
    )


def _shown(name: str) -> str:
    """A printable name in NFC: macOS stores ș as an s and a combining comma."""
    return printable(unicodedata.normalize("NFC", name))


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFD", name)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
