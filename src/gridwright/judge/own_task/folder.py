"""Finding the tests and their answers in a folder or a zip."""

import codecs
import os
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from gridwright.errors import BadInput, in_file
from gridwright.files import remember_input
from gridwright.judge import archives
from gridwright.judge.building.source import language_of
from gridwright.judge.own_tests import natural_order
from gridwright.judge.printing import printable
from gridwright.judge.process import MB, Limits
from gridwright.language import _
from gridwright.progress import Note

# Tests are held in memory, and each takes a column of the workbook.
_MOST_TESTS, _LARGEST_INPUT, _LARGEST_TOTAL = 10_000, 64 * MB, 1024 * MB
# In order of trust: a `.out` may be left over from some program's run.
_ANSWER_SUFFIXES = (".ok", ".ans", ".out")
_DOS_END_OF_FILE = "\x1a"
_RENAMED_BY_NOTEPAD = re.compile(r".*\.(in|ok|ans|out)\.txt", re.IGNORECASE)
# `verif` and `eval` are what Romanian sites call a checker.
_CHECKER = re.compile(r"(^|/)(check|verif|eval)[^/]*$|checker|output_validator", re.IGNORECASE)


class Test(NamedTuple):
    name: str
    """The input's path among the tests."""
    text: str
    answer: str | None


def as_text(data: bytes) -> str:
    """A file with no byte-order mark and with LF line ends. `encoded` restores every other byte."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        text = data.decode("utf-32", "replace")
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    else:
        text = data.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape")
    return re.sub("\r\r?\n|\r", "\n", text)


def tests_in(
    path: Path, scratch: Path, skipped: Path | None, *, checked: bool, note: Note
) -> list[Test]:
    """Every `NAME.in` at any depth, but for those in `skipped`, in the order of their names.

    Unless the tests are `checked`, a checker that lies among them gets a note.
    """
    root, faults = (path, {}) if path.is_dir() else _unpacked(path, scratch / "tests")
    files = {file.relative_to(root).as_posix(): file for file in _files_under(root, skipped)}
    inputs = sorted((name for name in files if _suffix(name) == ".in"), key=natural_order)
    answers: dict[str, str] = {}
    for suffix in _ANSWER_SUFFIXES:
        answers = {_stem(name): name for name in files if _suffix(name) == suffix} | answers

    def shown(name: str) -> str:
        return printable(str(path / name))

    def read(name: str, most: int) -> str:
        with in_file(shown(name)):
            if fault := faults.get(files[name]):
                raise BadInput(fault)
            return as_text(_bytes_of(files[name], most))

    for name, remark in _unused(files, set(map(_stem, inputs))):
        note(f"{shown(name)}: {remark}")
    if not inputs:
        raise BadInput(_("{folder} has no file whose name ends in .in", folder=path))
    if len(inputs) > _MOST_TESTS:
        raise BadInput(_("{folder} has more than {most} tests", folder=path, most=_MOST_TESTS))
    tests, total = [], 0
    for name in inputs:
        text, answer = read(name, _LARGEST_INPUT), None
        if found := answers.get(_stem(name)):
            # No program could write a longer answer.
            answer = read(found, Limits().output_bytes).removesuffix(_DOS_END_OF_FILE)
            if not answer.strip():
                remark = _("the answer is empty, so a right program has to write nothing")
                note(f"{shown(found)}: {remark}")
        tests.append(Test(printable(name), text, answer))
        if (total := total + len(text) + len(answer or "")) > _LARGEST_TOTAL:
            most = _LARGEST_TOTAL // MB
            raise BadInput(_("{file} is larger than {most} MB", file=path, most=most))
    if not checked and (checker := min(filter(_is_checker, files), default=None)):
        remark = _(
            "{file} looks like a checker; without --checker, outputs are compared word by word",
            file=shown(checker),
        )
        note(remark)
    return tests


def _unused(files: Mapping[str, Path], stems: Collection[str]) -> Iterator[tuple[str, str]]:
    """What may have been meant as a test, and why it is none. `stems` are the inputs'."""
    for name in sorted(files, key=natural_order):
        if _RENAMED_BY_NOTEPAD.fullmatch(name):
            yield name, _("skipped; to use it, take .txt off the end of its name")
        elif _suffix(name) in (".ok", ".ans") and _stem(name) not in stems:
            yield name, _("skipped: it is an answer with no test")
        elif files[name].is_dir():
            yield name, _("skipped: it is a link to a folder")


def _unpacked(archive: Path, folder: Path) -> tuple[Path, dict[Path, str]]:
    folder.mkdir()
    remember_input(archive)
    with in_file(str(archive)):
        faults = archives.unpack(archive, folder, archives.Quota.overall())
    return archives.only_folder_in(folder) or folder, faults


def _files_under(root: Path, skipped: Path | None) -> Iterator[Path]:
    """Its files, and its links to folders, which are not followed."""

    def refuse(error: OSError) -> None:
        raise error

    away = skipped and os.path.realpath(skipped)
    for parent, folders, files in os.walk(root, onerror=refuse):
        folders[:] = [
            name
            for name in folders
            if not archives.LITTER.fullmatch(name) and os.path.realpath(Path(parent, name)) != away
        ]
        links = [name for name in folders if Path(parent, name).is_symlink()]
        yield from (
            Path(parent, name) for name in files + links if not archives.LITTER.fullmatch(name)
        )


def _bytes_of(file: Path, most: int) -> bytes:
    if not os.path.isfile(file):
        raise BadInput(_("it is not a plain file"))
    if file.stat().st_size > most:
        raise BadInput(_("the test is larger than {most} MB", most=most // MB))
    remember_input(file)
    return file.read_bytes()


def _is_checker(name: str) -> bool:
    return bool(
        _CHECKER.search(name) and (language_of(Path(name)) or _suffix(name) in ("", ".exe"))
    )


def _stem(name: str) -> str:
    return os.path.splitext(name)[0]


def _suffix(name: str) -> str:
    return os.path.splitext(name)[1].lower()
