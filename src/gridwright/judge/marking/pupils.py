"""Who handed in what, in a folder or a zip as teachers get it."""

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from gridwright.errors import BadInput, in_file
from gridwright.judge.archives import only_folder_in
from gridwright.judge.building.source import language_of
from gridwright.judge.marking.contents import HEADERS, TABLE, Content, Kind, content_of
from gridwright.judge.marking.handins import File, HandIns, entries_of, reason_of, shown
from gridwright.judge.marking.versions import MOST_VERSIONS, Version, versions_in
from gridwright.judge.own_tests import natural_order
from gridwright.language import _, ngettext
from gridwright.progress import Note
from gridwright.text import series

# Moodle gives each pupil a folder of this name for each plugin, or else starts each file's with it.
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_[^_]+_?(.*)", re.DOTALL)
_COMPILED = ("", ".class", ".exe", ".o", ".obj")


class Pupil(NamedTuple):
    name: str
    versions: Sequence[Version]
    unopened: Sequence[File]
    """Work that cannot be marked, each file with its reason."""
    files: Sequence[File]


class Class(NamedTuple):
    folder: Path
    """Where the lone programs lie side by side."""
    pupils: Sequence[Pupil]


class _Owner(NamedTuple):
    short: str
    long: str
    """The name to use if another pupil has the same short one."""


def class_in(
    path: Path, scratch: Path, *, names: Collection[str], skipped: Collection[Path], note: Note
) -> Class:
    """A pupil for each file, folder or zip in `path`, in the order of a class list.

    `names` are the task's. The `skipped` entries are the teacher's own.
    """
    with in_file(str(path)):
        handins = HandIns(path, scratch)
    folder = handins.folder
    wrapper = handins.zipped and only_folder_in(folder)
    if wrapper and not _MOODLE.fullmatch(wrapper.name):
        folder = wrapper
    own = set(map(os.path.realpath, skipped))
    work: dict[_Owner, list[Content]] = defaultdict(list)
    stray: list[str] = []
    entries = entries_of(folder)
    sources = {entry.stem for entry in entries if language_of(entry)}
    for entry in entries:
        if os.path.realpath(entry) in own:
            continue
        files = handins.files_in(entry)
        contents = [content_of(_without_prefix(file)) for file in files]
        if _is_earlier_result(contents) and not _MOODLE.fullmatch(entry.name):
            continue
        if _is_stray(entry, contents, sources):
            stray.append(shown(entry.name))
        elif not files:
            work[_owner(entry, (entry.name,))] += []
        else:
            for file, content in zip(files, contents, strict=True):
                work[_owner(entry, file.parts)].append(content)
    if stray:
        note(not_programs(stray))
    pupils = [
        _pupil(name, contents, names, scratch)
        for name, contents in zip(_distinct(list(work)), work.values(), strict=True)
    ]
    if not any(pupil.versions or pupil.unopened for pupil in pupils):
        raise BadInput(
            _("{folder} has no .cpp, .c, .py, .pas, .java or .cs file to mark", folder=path)
        )
    return Class(folder, sorted(pupils, key=lambda pupil: natural_order(_unaccented(pupil.name))))


def not_programs(files: Sequence[str]) -> str:
    """The note on files that were skipped."""
    return ngettext(
        "skipped {n} file that is not a program: {files}",
        "skipped {n} files that are not programs: {files}",
        len(files),
        files=series(files),
    )


def _pupil(name: str, contents: Sequence[Content], names: Collection[str], scratch: Path) -> Pupil:
    files = [content.file for content in contents]
    try:
        versions, spare = versions_in(contents, names, scratch)
    except (BadInput, OSError) as error:
        return Pupil(name, [], [files[0]._replace(fault=reason_of(error))], files)
    # Beside a program, a document is only a picture of it, or a note.
    kinds = [Kind.LOCKED] if versions else [Kind.LOCKED, Kind.DOCUMENT]
    unopened = [
        content.file._replace(fault=content.reason)
        for kind in kinds
        for content in contents
        if content.kind is kind
    ]
    if spare:
        reason = _("it passes the limit of {most} programs for a pupil", most=MOST_VERSIONS)
        unopened.append(spare[0]._replace(fault=reason))
    return Pupil(name, versions, unopened, files)


def _is_earlier_result(contents: Sequence[Content]) -> bool:
    """Whether these are feedback pages, with at most a table of marks beside them."""
    others = [content.file.parts[-1] for content in contents if content.kind is not Kind.PAGE]
    return len(others) < len(contents) and all(map(TABLE.fullmatch, others))


def _is_stray(entry: Path, contents: Sequence[Content], sources: Collection[str]) -> bool:
    """Whether an entry is a lone file and nobody's work. `sources` are the stems beside it."""
    if len(contents) != 1 or contents[0].file.path != entry or _MOODLE.fullmatch(entry.name):
        return False
    suffix = entry.suffix.lower()
    built_here = suffix in _COMPILED and entry.stem in sources
    by_product = contents[0].kind is Kind.BY_PRODUCT
    return built_here or by_product or suffix in HEADERS or bool(TABLE.fullmatch(entry.name))


def _owner(entry: Path, parts: Sequence[str]) -> _Owner:
    """Moodle's name counts at any depth, so that its zip may lie in the class's folder."""
    for part in parts:
        if moodle := _MOODLE.fullmatch(part):
            return _Owner(shown(moodle[1]), shown(f"{moodle[1]} ({moodle[2]})"))
    stem = Path(entry.stem).stem if language_of(Path(entry.stem)) else entry.stem
    return _Owner(shown(entry.name if entry.is_dir() else stem), entry.name)


def _without_prefix(file: File) -> File:
    """A file whose name Moodle has lengthened, as if it lay in the pupil's folder."""
    *folders, name = file.parts
    moodle = _MOODLE.fullmatch(name)
    if not moodle or not moodle[3].strip("."):
        return file
    return file._replace(parts=(*folders, name[: moodle.start(3)].rstrip("_"), moodle[3]))


def _distinct(owners: Sequence[_Owner]) -> list[str]:
    uses = Counter(owner.short.casefold() for owner in owners)
    names: dict[str, str] = {}
    for owner in owners:
        name = wanted = owner.short if uses[owner.short.casefold()] == 1 else shown(owner.long)
        number = 1
        while name.casefold() in names:
            number += 1
            name = f"{wanted} ({number})"
        names[name.casefold()] = name
    return list(names.values())


def _unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", name)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
