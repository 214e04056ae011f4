"""The programs among one pupil's files: each one's main file, and the files that go with it."""

import re
import shutil
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from gridwright.judge.building.source import Language, Source, language_of
from gridwright.judge.marking.contents import Content, Kind
from gridwright.judge.marking.handins import File

MOST_VERSIONS = 20

_MAIN = re.compile(r"\bmain\s*\(", re.IGNORECASE)
_PASCAL_UNIT = re.compile(r"\s*unit\b", re.IGNORECASE)
_IMPORTED = re.compile(r"^[ \t]*(?:from|import)[ \t]+([^\n]+)", re.MULTILINE)


class Version(NamedTuple):
    file: str
    """The main file's path as the teacher sees it."""
    main: Path
    parts: Sequence[Path] = ()


def versions_in(
    contents: Sequence[Content], names: Collection[str], scratch: Path
) -> tuple[list[Version], list[File]]:
    """The programs to mark, and any past `MOST_VERSIONS`.

    The likeliest come first: those that bear one of the task's `names`, or open its files.
    """
    files = _placed([content for content in contents if content.kind is Kind.CODE], scratch)
    sources = {file: Source(file.path) for file in files if language_of(file.path)}
    if not sources:
        built = [content.file for content in contents if content.kind is Kind.EXECUTABLE]
        mains, spare = built[:MOST_VERSIONS], built[MOST_VERSIONS:]
        return [Version(main.name, main.path) for main in mains], spare
    imported = {
        word
        for source in sources.values()
        for line in _IMPORTED.findall(source.code)
        for word in re.findall(r"\w+", line)
        if word != source.path.stem
    }
    mains = [file for file, source in sources.items() if _is_main(source, imported)] or [*sources]
    mains.sort(key=lambda file: _likelihood(file, sources[file], names), reverse=True)
    mains, spare = mains[:MOST_VERSIONS], mains[MOST_VERSIONS:]
    files = sorted({*files} - {*spare})
    parts = {main: _parts(main, sources[main], mains, files) for main in mains}
    return [Version(main.name, main.path, parts[main]) for main in mains], spare


def _placed(code: Sequence[Content], scratch: Path) -> list[File]:
    """The files under names that compilers take. If one needs a new name, all are copied."""
    if not any(content.copies for content in code):
        return [content.file for content in code]
    root, files = Path(tempfile.mkdtemp(dir=scratch)), []
    for number, content in enumerate(sorted(code, key=lambda content: bool(content.copies))):
        folder = root.joinpath(*content.file.parts[:-1])
        for name, data in content.copies or [(content.file.path.name, None)]:
            # `main.cpp.txt` may lie beside a `main.cpp`.
            path = folder / (f"{number}-{name}" if (folder / name).exists() else name)
            folder.mkdir(parents=True, exist_ok=True)
            if data is None:
                shutil.copyfile(content.file.path, path)
            else:
                path.write_bytes(data)
            files.append(content.file._replace(path=path))
    return files


def _is_main(source: Source, imported: Collection[str]) -> bool:
    match source.language:
        case Language.PYTHON:
            return source.path.stem not in imported or "__main__" in source.code
        case Language.PASCAL:
            return not _PASCAL_UNIT.match(source.code)
    return bool(_MAIN.search(source.code))


def _likelihood(file: File, source: Source, names: Collection[str]) -> tuple[float, ...]:
    place, stem = "/".join(file.parts[1:]).casefold(), file.path.stem.casefold()
    names = [name.casefold() for name in names]
    return (
        stem in names,
        any(name in place for name in names),
        any(f"{name}.in" in source.code for name in names),
        stem == "main",
    )


def _parts(main: File, source: Source, mains: Sequence[File], files: Sequence[File]) -> list[Path]:
    """The files that lie no nearer to another program; of two with one name, the nearer."""

    def nearness(one: File, other: File) -> tuple[int, int]:
        shared = len({*one.path.parents} & {*other.path.parents})
        return shared, shared - len(one.path.parts)

    def goes_with_main(file: File) -> bool:
        if file in mains:
            return source.language is Language.JAVA and _uses_class(source, file.path)
        return nearness(file, main)[0] == max(nearness(file, other)[0] for other in mains)

    parts = sorted(filter(goes_with_main, files), key=lambda file: nearness(file, main))
    return sorted({file.path.name: file.path for file in parts}.values())


def _uses_class(source: Source, other: Path) -> bool:
    """A Java class with a `main` of its own, for trying it out, may still be part of a program."""
    used = re.search(rf"(?<!class )\b{re.escape(other.stem)}\b", source.code)
    return bool(used) and other.name != source.path.name
