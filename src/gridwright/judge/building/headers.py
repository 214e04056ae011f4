"""Precompiled headers for a class. Parsing the standard headers is most of a small build."""

import re
import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path

from gridwright.judge.building.source import Language, Source

# A header takes about as long to precompile as it then saves on three programs.
_LEAST_USERS = 5
_EVERYTHING = "bits/stdc++.h"
_STREAMS = ("fstream", "iostream")
_PREAMBLE = re.compile(r"(?:\s+|//[^\n\\]*\n|/\*.*?\*/|#\s*include\s*<[\w/+.]+>)*+", re.DOTALL)


def heavy_headers(source: Source) -> tuple[str, ...]:
    """The slow headers that a program includes before any line that could change their meaning.

    Forcing these in with `-include` changes nothing, and never mends a missing `#include`.
    """
    start = _PREAMBLE.match(source.text)
    if source.language is not Language.CPP or not start:
        return ()
    included = re.findall("<(.*?)>", source.code[: start.end()])
    if _EVERYTHING in included:
        return (_EVERYTHING,)
    return tuple(name for name in _STREAMS if name in included)


class Headers:
    """Each set of headers that several programs share, compiled by the first to need it."""

    def __init__(self, sources: Iterable[Source], folder: Path) -> None:
        self._users = Counter(filter(None, map(heavy_headers, sources)))
        self._folder = folder
        self._claimed: set[Hashable] = set()
        self._ready: dict[Hashable, Path] = {}
        self._lock = threading.Lock()

    def options(
        self, source: Source, build: Hashable, precompile: Callable[[Path], bool]
    ) -> list[str]:
        """The options that use a precompiled header; none while another thread still builds it.

        A header serves only the kind of `build` that it was compiled for.
        """
        names = heavy_headers(source)
        key = names, build
        with self._lock:
            header = self._folder / f"common{len(self._claimed)}.h"
            if first := self._users[names] >= _LEAST_USERS and key not in self._claimed:
                self._claimed.add(key)
        if first:
            header.write_text("".join(f"#include <{name}>\n" for name in names), encoding="ascii")
            if precompile(header):
                self._ready[key] = header
        return ["-include", str(self._ready[key])] if key in self._ready else []
