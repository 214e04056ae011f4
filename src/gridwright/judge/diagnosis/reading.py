"""Mistakes in reading the input, which no sanitizer sees."""

import re
from collections.abc import Iterator

from gridwright.judge.building.source import Language, Line, Source
from gridwright.judge.diagnosis.evidence import Evidence
from gridwright.judge.diagnosis.sentences import at_line
from gridwright.language import _

_SIZED_READ = re.compile(
    r"(?:\.\s*(?:getline|get)|\bfgets)\s*\(\s*(?P<array>\w+)[^,;()]*,"
    r"\s*(?P<size>sizeof\b[^,;]*|\w+(?=\s*[,)]))"
)
_PASCAL_STRING = re.compile(
    r"\b(\w++(?:\s*,\s*\w+){0,20}+)\s*:[^;:]*?\bstring\b(?:\s*\[(\d+)\])?", re.IGNORECASE
)
_PASCAL_READ = re.compile(r"\bread(?:ln)?\s*\((?:\s*\w+\s*,)?\s*(\w+)\s*[\[)]", re.IGNORECASE)
_LONG_STRINGS = re.compile(r"\{\$(?:H\+|longstrings\s+on|mode\s+delphi)", re.IGNORECASE)
_SHORT_STRING = 255
# The first lines of an input each have their own meaning, and later ones repeat.
_DISTINCT_LINES = 5
# Reads that stop before the line's end, that consume it, and that take the rest of the line.
_READS = re.compile(
    r"(?P<skip>>>\s*(?:std::)?ws\b|\.\s*ignore\s*\(|\.\s*get\s*\(\s*\w*\s*\)|\bf?getc(?:har)?\s*\()"
    r"|(?P<number>\b(?:\w*in|f)\s*>>|\bf?scanf\s*\([^\"]*\"[^\"]*%l*[dus]\"|\.next(?:Int|Long)\s*\()"
    r"|(?P<line>\bgetline|\bfgets|\bnextLine)\s*\((?![^,;]*\bws\b)"
)
_CONSOLE_READ = re.compile(
    r"\bcin\s*(?:>>|\.\s*get)|\bgetline\s*\(\s*(?:std::)?cin\b|(?<![\w.])(?:scanf|input)\s*\("
)
_REDIRECTION = re.compile(r"\bfreopen\b|\bstdin\s*[=,]|\brdbuf\b|stream\s+cin\b|define\s+cin\b")


def mistakes(evidence: Evidence) -> Iterator[str]:
    if (source := evidence.trial.source) is None:
        return
    yield from _short_buffer(source, evidence)
    if evidence.fails_probe:
        yield from _line_after_number(source)
        yield from _console_beside_file(source, evidence.trial.input_file)


def _short_buffer(source: Source, evidence: Evidence) -> Iterator[str]:
    """A buffer too small for a line of the failing input, and for that line of no passed one.

    Which line a call reads is not known, but the k-th call reads none before the k-th line.
    """
    lengths = _line_lengths(evidence.test)
    passed = list(map(_line_lengths, evidence.passed))
    for order, (line, array, room) in enumerate(_buffers(source)):
        for index in range(order, len(lengths) if passed else 0):
            if room < lengths[index] and all(sum(ok[index : index + 1]) <= room for ok in passed):
                values = {"array": array, "room": room, "row": index + 1, "length": lengths[index]}
                if source.language is Language.PASCAL:
                    advice = _(
                        "the size of `{array}` is too small: this `string` holds {room} characters"
                        " at most, but line {row} of the input has {length}; use `ansistring`",
                        **values,
                    )
                else:
                    advice = _(
                        "the size {size} is too small: it leaves room for {room} characters, but"
                        " line {row} of the input has {length}; raise it here and in `{array}`",
                        size=room + 1,
                        **values,
                    )
                yield at_line(line, advice)
                return


def _line_lengths(test: str) -> list[int]:
    return [len(line) for line in test.split("\n", _DISTINCT_LINES)[:_DISTINCT_LINES]]


def _buffers(source: Source) -> Iterator[tuple[Line, str, int]]:
    """Each call that reads a line into a buffer, the buffer, and the most characters it takes."""
    code = source.code
    if source.language is not Language.PASCAL:
        for found in _SIZED_READ.finditer(code):
            array, size = found["array"], found["size"]
            if size.startswith("sizeof"):
                declared = re.search(rf"\b{array}\s*(?:\[\w+\]\s*)*\[(\w+)\]", code)
                size = declared[1] if declared else ""
            if named := re.search(rf"(?:define\s+{size}\s|\b{size}\s*=)\s*(\d+)\s*[;,\n]", code):
                size = named[1]
            if re.fullmatch("[0-9]{1,9}", size):
                yield source.line_of(found), array, int(size) - 1
    elif not _LONG_STRINGS.search(source.text):
        rooms = {
            name.strip().lower(): int(size[:3] or _SHORT_STRING)
            for names, size in _PASCAL_STRING.findall(code)
            for name in names.split(",")
        }
        for found in _PASCAL_READ.finditer(code):
            if room := rooms.get(found[1].lower()):
                yield source.line_of(found), found[1], room


def _line_after_number(source: Source) -> Iterator[str]:
    """A line read straight after a number. Of two in a row, the first is there to skip."""
    reads = list(_READS.finditer(source.code))
    kinds = "".join((read.lastgroup or "")[0] for read in reads)
    if found := re.search("nl(?!l)", kinds):
        read = reads[found.end() - 1]
        skip = {"getline": "ignore()", "fgets": "getc()", "nextLine": "nextLine()"}[read["line"]]
        advice = _(
            "`{call}` reads the rest of the number's line, which is empty, and not the next line;"
            " call `{skip}` once after reading the number",
            call=read["line"],
            skip=skip,
        )
        yield at_line(source.line_of(read), advice)


def _console_beside_file(source: Source, input_file: str) -> Iterator[str]:
    found = _CONSOLE_READ.search(source.code)
    if found and input_file in source.code and not _REDIRECTION.search(source.code):
        advice = _(
            "this line reads from the console (`{call}`), but the program's input is in {input};"
            " read from the file here too",
            call=re.findall("cin|scanf|input", found[0])[0],
            input=input_file,
        )
        yield at_line(source.line_of(found), advice)
