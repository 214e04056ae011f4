"""The files of one program, copied side by side under names that every compiler can open.

MinGW cannot open `Ștefan.cpp`, javac wants a file named after its class, and Free Pascal after its
unit. The copies' `#include` lines are rewritten to match, so that a header is also found when its
name has a backslash or another letter case, or when only the pupil's IDE knew its folder.
"""

import codecs
import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from gridwright.judge.building.source import C_FAMILY, Language, Line, Source, language_of

_INCLUDE = re.compile(rb'^([ \t]*#[ \t]*include[ \t]*)"([^"\r\n]+)"', re.MULTILINE)
_OWN_NAME = {
    Language.JAVA: re.compile(
        r"\bpublic\s+(?:(?:final|abstract)\s+)*(?:class|interface|enum|record)\s+(\w+)"
    ),
    Language.PASCAL: re.compile(r"\A\s*unit\s+(\w+)", re.IGNORECASE),
}
# A letter in an old code page has to stay one byte, except where strings are Unicode.
_UNICODE = (Language.JAVA, Language.CSHARP)


class Project:
    def __init__(self, main: Source, parts: Sequence[Path], folder: Path) -> None:
        """Copy into `folder` the main file, the `parts` in its language, and what they include."""
        self.sources: dict[str, Source] = {}
        """By the name of the copy, which is what compilers and checks report."""
        self._main, self._names = main, dict[Path, str]()
        languages = C_FAMILY if main.language is Language.CPP else (main.language,)
        self._parts, self._included = parts, set[str]()
        self._uncopied: list[str] = []
        self.main = self._add(main)
        compiled = [path for path in parts if language_of(path) in languages]
        names = [self._add(Source(path, main.language, is_part=True)) for path in compiled]
        folder.mkdir()
        while self._uncopied:
            name = self._uncopied.pop()
            (folder / name).write_bytes(self._content(self.sources[name]))
        self.parts = [
            name for name in dict.fromkeys(names) if name not in {self.main, *self._included}
        ]
        """The copies to compile beside the main one."""

    def lines_in(self, report: str) -> Iterator[Line]:
        """The program's lines that a compiler's or a sanitizer's report names, in its order."""
        for found in re.finditer(r"\b(\w+\.\w+)[:(](\d+)|\bline (\d+) of (\w+\.\w+)", report):
            if source := self.sources.get(found[1] or found[4]):
                yield source.line(int(found[2] or found[3]))

    def with_real_names(self, report: str, *, paths: bool) -> str:
        """A report with the pupil's names for the files: their paths, or their last parts."""

        def real(found: re.Match[str]) -> str:
            if (source := self.sources.get(found[0])) is None:
                return found[0]
            return os.path.join(os.curdir, source.path) if paths else source.path.name

        return re.sub(r"\b\w+\.\w+", real, report)

    def _add(self, source: Source) -> str:
        real = source.path.resolve()
        if real not in self._names:
            stem = f"part{len(self.sources)}" if self.sources else "solution"
            pattern = _OWN_NAME.get(source.language)
            if pattern and (found := pattern.search(source.code)):
                stem = found[1].lower() if source.language is Language.PASCAL else found[1]
            suffix = source.path.suffix.lower() if language_of(source.path) else ".h"
            self._names[real] = name = stem + suffix
            if self.sources.setdefault(name, source) is source:
                self._uncopied.append(name)
        return self._names[real]

    def _content(self, source: Source) -> bytes:
        if source.language in _UNICODE:
            return source.text.encode()
        content = source.content.removeprefix(codecs.BOM_UTF8)
        return _INCLUDE.sub(partial(self._redirected, source), content)

    def _redirected(self, source: Source, include: re.Match[bytes]) -> bytes:
        name = include[2].decode(errors="replace").replace("\\", "/")
        path = next(filter(os.path.isfile, self._candidates(source, name)), None)
        if path is None:
            return include[0]
        copy = self._add(Source(path, source.language, is_part=True))
        self._included.add(copy)
        return include[1] + f'"{copy}"'.encode()

    def _candidates(self, source: Source, name: str) -> Iterator[Path]:
        yield source.path.parent / name
        yield self._main.path.parent / name
        wanted = name.rpartition("/")[2].casefold()
        known = *self._parts, *self._main.path.parent.glob("*")
        yield from (path for path in known if path.name.casefold() == wanted)
