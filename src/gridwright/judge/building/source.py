"""A source file, its language, and its code without the comments."""

import codecs
import re
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.files import remember_input
from gridwright.language import _

LARGEST_BYTES = 1 << 22


class Language(StrEnum):
    C = "C"
    CPP = "C++"
    CSHARP = "C#"
    JAVA = "Java"
    PASCAL = "Pascal"
    PYTHON = "Python"


C_FAMILY = (Language.C, Language.CPP)
_SUFFIXES = {
    ".c": Language.C,
    **dict.fromkeys((".cpp", ".cc", ".cxx"), Language.CPP),
    ".cs": Language.CSHARP,
    ".java": Language.JAVA,
    **dict.fromkeys((".pas", ".pp"), Language.PASCAL),
    ".py": Language.PYTHON,
}
_STRING = r"""(?P<string>"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')"""
# The judge defines ONLINE_JUDGE and nothing else, so it compiles neither of these blocks.
_LOCAL_BLOCK = (
    r"#\s*(?:ifndef\s+ONLINE_JUDGE|if\s*!\s*(?:defined\W*)?ONLINE_JUDGE|ifdef\s+(?!ONLINE_JUDGE))"
    r".*?(?:#\s*(?:else|endif)|\Z)"
)
_COMMENTS = {
    Language.PASCAL: r"(?P<string>'[^'\n]*')|//[^\n]*|\{.*?(?:\}|\Z)|\(\*.*?(?:\*\)|\Z)",
    Language.PYTHON: _STRING + r"|#[^\n]*",
}
_C_COMMENTS = _STRING + r"|//[^\n]*|/\*.*?(?:\*/|\Z)|" + _LOCAL_BLOCK


def language_of(path: Path) -> Language | None:
    return _SUFFIXES.get(path.suffix.lower())


class Line(NamedTuple):
    """A line of a source file, which outlives the file."""

    number: int
    file: str
    """Empty for a program's main file."""
    excerpt: dict[int, str]
    """The line and its two neighbours, by their numbers."""


class Source:
    def __init__(
        self, path: Path, language: Language | None = None, *, is_part: bool = False
    ) -> None:
        """The language is by default that of the suffix. A part is any file but the main one."""
        self.path, self._is_part = path, is_part
        self.language = language or _SUFFIXES[path.suffix.lower()]
        with path.open("rb") as stream:
            remember_input(stream)
            self.content = stream.read(LARGEST_BYTES + 1)
        if len(self.content) > LARGEST_BYTES:
            most = LARGEST_BYTES >> 20
            raise BadInput(_("{file} is larger than {most} MB", file=path, most=most))
        # What Notepad calls Unicode is UTF-16, which no compiler reads.
        if self.content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            self.content = self.content.decode("utf-16", "replace").encode()

    @cached_property
    def text(self) -> str:
        return re.sub("\r\n?", "\n", self.content.decode("utf-8-sig", "replace"))

    @cached_property
    def code(self) -> str:
        """The text with blanks for whatever is not compiled. Lines keep their numbers."""
        comments = _COMMENTS.get(self.language, _C_COMMENTS)
        return re.sub(comments, _blanked, self.text, flags=re.DOTALL)

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n")

    def line(self, number: int) -> Line:
        first = max(number - 1, 1)
        near = dict(enumerate(self._lines[first - 1 : number + 1], first))
        return Line(number, self.path.name if self._is_part else "", near)

    def line_of(self, found: re.Match[str]) -> Line:
        """The line of a match in `code` or in `text`."""
        return self.line(self.code.count("\n", 0, found.start()) + 1)


def _blanked(found: re.Match[str]) -> str:
    return found["string"] or re.sub("[^\n]", " ", found[0])
