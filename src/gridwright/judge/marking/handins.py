"""The files that a class handed in, with every zip among them unpacked."""

import os
import tempfile
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.judge import archives
from gridwright.judge.printing import printable
from gridwright.language import _

_MOST_NESTED_ZIPS = 3
# For the zips of one hand-in, so that no pupil can use up the class's quota.
_PUPIL_MEGABYTES, _PUPIL_ENTRIES = 256, 10_000


class File(NamedTuple):
    parts: tuple[str, ...]
    """Its path as the teacher sees it, from the class's folder and through any zips."""
    path: Path
    fault: str = ""
    """Why it cannot be read, if it cannot."""

    @property
    def name(self) -> str:
        return shown("/".join(self.parts))


class HandIns:
    """A class's folder or zip. What is unpacked lasts as long as the `scratch` folder."""

    def __init__(self, path: Path, scratch: Path) -> None:
        self._scratch, self._quota = scratch, archives.Quota.overall()
        self._faults: dict[Path, str] = {}
        self.zipped = not path.is_dir()
        self.folder = self._unpacked(path, self._quota) if self.zipped else path

    def files_in(self, entry: Path) -> list[File]:
        """An entry of `folder`: the file itself, or all that it holds."""
        quota = archives.Quota(_PUPIL_MEGABYTES, _PUPIL_ENTRIES, self._quota)
        files = []
        pending = [(File((entry.name,), entry), 0)]
        while pending:
            file, zips = pending.pop()
            try:
                inner = list(self._inside(file, zips, quota))
            except (BadInput, OSError) as error:
                files.append(file._replace(fault=reason_of(error)))
                continue
            pending += reversed(inner)
            if file.path.is_file() and not _is_zip(file.path):
                files.append(file)
        return files

    def _inside(self, file: File, zips: int, quota: archives.Quota) -> Iterator[tuple[File, int]]:
        """What a folder or a zip holds, each with the number of zips around it."""
        path = file.path
        if path in self._faults:
            raise BadInput(self._faults[path])
        if path.is_dir():
            if path.is_symlink() and len(file.parts) > 1:
                raise BadInput(_("it is a link, not a file"))
        elif not os.path.isfile(path):
            raise BadInput(_("it is not a plain file"))
        elif not _is_zip(path):
            return
        elif zips == _MOST_NESTED_ZIPS:
            raise BadInput(_("it passes the limit of {most} zips in one another", most=zips))
        else:
            path, zips = self._unpacked(path, quota), zips + 1
        for entry in entries_of(path):
            yield File((*file.parts, entry.name), entry), zips

    def _unpacked(self, archive: Path, quota: archives.Quota) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        self._faults |= archives.unpack(archive, folder, quota)
        return folder


def entries_of(folder: Path) -> list[Path]:
    return sorted(entry for entry in folder.iterdir() if not archives.LITTER.fullmatch(entry.name))


def reason_of(error: BadInput | OSError) -> str:
    """An error's words without the system's path, which may be a scratch folder's."""
    return (error.strerror or str(error)).lower() if isinstance(error, OSError) else str(error)


def shown(name: str) -> str:
    """A printable name in NFC: macOS stores ș as an s and a combining comma."""
    return printable(unicodedata.normalize("NFC", name))


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"
