"""ASCII names for folders on Windows.

MinGW, Free Pascal and Java read paths in the ANSI code page, and no such page has `Ș` or `Ț`.
"""

import ctypes
import os
import sys
import tempfile

assert sys.platform == "win32"

_LONGEST_PATH = 1 << 15
# Folders that every user may write to.
_SHARED = ("PUBLIC", "ProgramData")


def ascii_path(path: str) -> str:
    """The path itself if it is ASCII, or else its 8.3 form. A volume may have none."""
    if path.isascii():
        return path
    short = ctypes.create_unicode_buffer(_LONGEST_PATH)
    ctypes.windll.kernel32.GetShortPathNameW(path, short, len(short))
    return short.value or path


def ascii_temporary_folder() -> str:
    """The user's temporary folder or, if that has no ASCII name, one that all users share."""
    own = tempfile.gettempdir()
    folders = map(ascii_path, [own, *(os.environ.get(name, "") for name in _SHARED)])
    return next((folder for folder in folders if folder.isascii() and os.path.isdir(folder)), own)
