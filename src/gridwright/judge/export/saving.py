"""Saving a package as a folder or a zip archive, whole or not at all.

A package carries the checksums of its files. That is how a later export knows an earlier one
that nobody has edited, which is the only thing that it replaces.
"""

import hashlib
import os
import stat
import tempfile
import zipfile
from collections.abc import Callable, Collection
from pathlib import Path
from typing import IO

from gridwright.errors import BadInput
from gridwright.files import replacing
from gridwright.judge.export.package import Files
from gridwright.language import _

CHECKSUMS = "gridwright.sha256"

_UNIX, _READABLE_FILE = 3, 0o100644
# Finder and Explorer leave these in a folder that was only looked at.
_VIEW_SETTINGS = (".DS_Store", "Thumbs.db", "desktop.ini")


def check_free(path: Path, *, zipped: bool) -> None:
    """Raise `BadInput` unless a package can go to `path` with nothing of the user's lost."""
    try:
        # `exists` would take a loop of links for a free name.
        mode = path.stat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
            reason = _("{path}: there is no folder {folder}", path=path, folder=path.parent)
            raise BadInput(reason) from None
        return
    if not (stat.S_ISREG(mode) if zipped else stat.S_ISDIR(mode)):
        kind = _("a zip archive") if zipped else _("a folder")
        raise BadInput(
            _("{path} exists and is not {kind}: choose another path", path=path, kind=kind)
        )
    if not zipped and Path.cwd().is_relative_to(path.resolve()):
        reason = _(
            "{path} holds the current folder, so it cannot be replaced: name a new one", path=path
        )
        raise BadInput(reason)
    if edit := _edit_in_archive(path) if zipped else _edit_in_folder(path):
        reason = _(
            "{path} exists, and export did not write {stranger}: choose another path",
            path=path,
            stranger=edit,
        )
        raise BadInput(reason)


def save(files: Files, path: Path, *, zipped: bool) -> None:
    check_free(path, zipped=zipped)
    if zipped:
        with replacing(path) as stream:
            write_archive(files, stream)
        return
    try:
        _save_folder(_with_checksums(files), path.resolve())
    except OSError as error:
        error.filename, error.filename2 = os.fspath(path), None
        raise


def write_archive(files: Files, stream: IO[bytes]) -> None:
    with zipfile.ZipFile(stream, "w") as archive:
        for file, data in _with_checksums(files).items():
            # Left at its default date, an entry makes the archive the same every time.
            entry = zipfile.ZipInfo(file)
            entry.create_system, entry.external_attr = _UNIX, _READABLE_FILE << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def _with_checksums(files: Files) -> dict[str, bytes]:
    contents = {file: text.encode() for file, text in sorted(files.items())}
    contents[CHECKSUMS] = b"".join(_checksum(file, data) for file, data in contents.items())
    return contents


def _checksum(file: str, data: bytes) -> bytes:
    """A line as `sha256sum` writes it."""
    return f"{hashlib.sha256(data).hexdigest()}  {file}\n".encode(errors="replace")


def _first_edit(files: Collection[str], read: Callable[[str], bytes]) -> str | None:
    """The first of a package's files that is not as export wrote it."""
    ours = set(read(CHECKSUMS).splitlines(keepends=True)) if CHECKSUMS in files else set()
    for file in files:
        if file != CHECKSUMS and (not ours or _checksum(file, read(file)) not in ours):
            return _("its {file} as it stands", file=file) if ours else _("its {file}", file=file)
    return None


def _edit_in_folder(folder: Path) -> str | None:
    files = []
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_symlink() or not (path.is_file() or (path.is_dir() and any(path.iterdir()))):
            return _("its {file}", file=name)
        if path.is_file() and path.name not in _VIEW_SETTINGS:
            files.append(name)
            if not (folder / CHECKSUMS).is_file():
                break
    return _first_edit(files, lambda file: (folder / file).read_bytes())


def _edit_in_archive(path: Path) -> str | None:
    if not path.stat().st_size:
        return None
    try:
        with zipfile.ZipFile(path) as archive:
            return _first_edit(archive.namelist(), archive.read)
    except (zipfile.BadZipFile, RuntimeError):
        # Translators: the {stranger} that export did not write is the whole file.
        return _("it")


def _save_folder(contents: dict[str, bytes], folder: Path) -> None:
    with tempfile.TemporaryDirectory(prefix=".gridwright-", dir=folder.parent) as beside:
        draft, old = Path(beside, "draft"), Path(beside, "old")
        for file, data in contents.items():
            (draft / file).parent.mkdir(parents=True, exist_ok=True)
            (draft / file).write_bytes(data)
        try:
            if folder.exists():
                # The tests are secret, and the user may have closed the folder to others.
                draft.chmod(folder.stat().st_mode)
                folder.rename(old)
            draft.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
