"""Escaping text that came from a pupil's program or file name."""


def printable(line: str) -> str:
    """The line with escapes for control characters, which a terminal would obey."""
    return "".join(mark if mark.isprintable() else ascii(mark)[1:-1] for mark in line)
