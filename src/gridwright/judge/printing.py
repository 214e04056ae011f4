"""Escaping text that came from a pupil's program or file name."""

import re

# An absolute path's folders, where a compiler or a traceback names a file.
_FOLDERS = re.compile(
    r'(?:^|(?<=from )|(?<=File ")|(?<= in ))(?:[A-Za-z]:)?[\\/](?![/*])[^:"\n]*[\\/]', re.MULTILINE
)


def printable(line: str) -> str:
    """The line with escapes for control characters, which a terminal would obey."""
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in line)


def without_folders(report: str) -> str:
    """A compiler's or an interpreter's report that tells a pupil nothing of the teacher's disk."""
    return _FOLDERS.sub("", report)
