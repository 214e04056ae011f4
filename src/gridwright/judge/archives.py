"""Unpacking other people's zip archives: within limits, and only into a scratch folder."""

import re
import shutil
import stat
import sys
import zipfile
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path

from gridwright.errors import BadInput
from gridwright.judge.process import MB
from gridwright.language import _

LITTER = re.compile(
    r"\..*|~\$.*|__MACOSX|(?i:~.*\.tmp|Thumbs\.db|desktop\.ini)"
    r"|__pycache__|venv|site-packages|cmake-build-.*|CMakeFiles|obj"
)
"""Names that archivers, file managers, editors and build tools leave behind."""

_MOST_FOLDERS_DEEP, _LONGEST_NAME_BYTES = 30, 255
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# `zipfile` bounds the memory of only these two methods.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_NOT_ON_WINDOWS = re.compile(r'(?i)[\0-\x1f:*?"<>|]|[ .]$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))')


class Quota:
    """How much some archives may unpack to, all together. It may be part of a larger quota."""

    def __init__(self, megabytes: int, entries: int, within: "Quota | None" = None) -> None:
        self._megabytes, self._entries, self._within = megabytes, entries, within
        self._used = 0, 0

    @classmethod
    def overall(cls) -> "Quota":
        """For a whole class, or for a task's tests."""
        return cls(megabytes=2048, entries=100_000)

    def take(self, size: int, entries: int) -> None:
        used = self._used[0] + size, self._used[1] + entries
        if used[0] > self._megabytes * MB:
            raise BadInput(_("unpacked, it passes the limit of {most} MB", most=self._megabytes))
        if used[1] > self._entries:
            raise BadInput(_("it passes the limit of {most} files", most=self._entries))
        if self._within:
            self._within.take(size, entries)
        self._used = used


def unpack(archive: Path, folder: Path, quota: Quota) -> dict[Path, str]:
    """Unpack into an empty folder, or raise `BadInput`. Nothing but plain files is made.

    An entry that cannot be read is left as an empty file, and returned with the reason.
    """
    faults = {}
    try:
        with zipfile.ZipFile(archive) as opened:
            entries = [(entry, parts) for entry in opened.infolist() if (parts := _parts(entry))]
            # `zipfile` never reads more of an entry than its declared size.
            quota.take(sum(entry.file_size for entry, _path in entries), len(opened.infolist()))
            for entry, parts in entries:
                if entry.filename.endswith(("/", "\\")):
                    _made_folder(folder, parts)
                    continue
                path = _unused(_made_folder(folder, parts[:-1]) / parts[-1])
                if fault := _extract(opened, entry, path):
                    path.write_bytes(b"")
                    faults[path] = fault
    except BadInput:
        raise
    except _DAMAGE:
        raise BadInput(_("it is no zip archive, or it is damaged")) from None
    return faults


def only_folder_in(folder: Path) -> Path | None:
    """The subfolder that wraps all of a folder's content, if there is one."""
    entries = list(folder.iterdir())
    return entries[0] if len(entries) == 1 and entries[0].is_dir() else None


def _extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: Path) -> str | None:
    """Write an entry to `path`, or say why that cannot be done."""
    if entry.flag_bits & _ENCRYPTED:
        return _("it needs a password")
    if entry.compress_type not in _METHODS:
        return _("it is packed by an unusual method; zip it with the default settings")
    if stat.S_ISLNK(entry.external_attr >> 16):
        return _("it is a link, not a file")
    # The system refuses to seek far outside a file, and its error would pass for a disk's.
    if 0 <= entry.header_offset < Path(str(archive.filename)).stat().st_size:
        with suppress(*_DAMAGE), archive.open(entry) as packed, path.open("xb") as stream:
            shutil.copyfileobj(packed, stream)
            return None
    return _("it is damaged")


def _parts(entry: zipfile.ZipInfo) -> list[str]:
    """An entry's path as names that cannot lead out of a folder. Litter has none."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        # Unflagged names are UTF-8 from macOS, or else in Windows's Central European DOS page.
        with suppress(UnicodeError):
            raw = name.encode("cp437")
            name = raw.decode("cp852")
            name = raw.decode()
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")]
    if any(map(LITTER.fullmatch, parts)):
        return []
    return list(map(_storable, parts[:-1][:_MOST_FOLDERS_DEEP] + parts[-1:]))


def _storable(name: str) -> str:
    """A name that this system allows, with room for `_unused` to add a number."""
    if sys.platform == "win32":
        name = _NOT_ON_WINDOWS.sub("_", name)
    data, half = name.encode(), _LONGEST_NAME_BYTES // 2 - 12
    if len(data) <= 2 * half + 9:
        return name
    return (data[:half] + b"~%08x" % zlib.crc32(data) + data[-half:]).decode(errors="ignore")


def _made_folder(root: Path, parts: list[str]) -> Path:
    for part in parts:
        root /= part
        while root.is_file():
            root = root.with_name(f"{root.name}_")
        root.mkdir(exist_ok=True)
    return root


def _unused(path: Path) -> Path:
    """An archive may hold one name twice, or two that differ only in case."""
    numbered = (path.with_name(f"{path.stem} ({number}){path.suffix}") for number in count(2))
    return next(other for other in numbered if not other.exists()) if path.exists() else path
