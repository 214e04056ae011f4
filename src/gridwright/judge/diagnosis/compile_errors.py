"""The line at which a compiler stopped and, for the common errors, what to write there."""

import re
from collections.abc import Iterator

from gridwright.judge.building.builder import CompileError
from gridwright.judge.building.source import C_FAMILY, Source
from gridwright.judge.diagnosis import pitfalls
from gridwright.judge.diagnosis.sentences import at_line
from gridwright.language import N_, _

_MOST_HINTS = 4
_LONGEST_ERROR = 160
# What other compilers take, as a pattern of the source. Its group fills `{name}`.
_DIALECTS = {
    pitfalls.WINDOWS_HEADER: pitfalls.ONLY_ON_WINDOWS,
    r'#\s*include\s*[<"](iostream|fstream|iomanip)\.h': N_(
        "`{name}.h` is from an old compiler; write `#include <{name}>`,"
        " and `using namespace std;` below the includes"
    ),
    r'#\s*include\s*[<"]((?:stdafx|pch)\.h)': N_(
        "only Visual Studio needs `{name}`; remove this line"
    ),
    r"\bvoid\s+(main)\s*\(": N_("write `int {name}` in place of `void {name}`"),
    r"\b([fs]?scanf|f?printf)_s\s*\(": N_(
        "only Visual Studio has `{name}_s`; write `{name}`, here and everywhere else"
    ),
    r"\b(sprintf|strn?cpy|strcat|strtok|fopen|freopen)_s\s*\(": N_(
        "only Visual Studio has `{name}_s`; use `{name}`, which takes other arguments"
    ),
    r"(?<![\w.])(gets)\s*\(": N_(
        "`{name}` is no longer part of the language; use `fgets` or `getline`"
    ),
    r"\b_?(itoa|strrev|strupr|strlwr|stricmp)\s*\(": N_(
        "`{name}` is not standard, and judges do not have it; write that step yourself"
    ),
}
# GCC, Clang and javac; Free Pascal; C#.
_ERROR = re.compile(
    r"^.*?\b(?:error|Error|Fatal|error CS\d+): (.*)|^.*(undefined reference.*)", re.M
)
_NAME = r"[‘'`\"]([^’'\"\n]+)[’'\"]"
# Patterns of the first error, with the lines below it. The first group that matches is `{name}`.
_MEANINGS = {
    r"undefined reference to .(?:Win)?[Mm]ain": N_("the program has no `main` function"),
    rf"undefined reference to {_NAME}": N_("`{name}` is declared, but its body is missing"),
    r"(?<!\S)(\S+): No such file|'(\S+)' file not found|Can't find unit (\w+)": N_(
        "`{name}` was not found; check its name, or hand it in too"
    ),
    r"[‘'](c(?:in|out)|endl|[io]fstream|string|vector)[’'] (?:was not declared|does not name)": N_(
        "`{name}` is unknown here; check the `#include` lines and `using namespace std;`"
    ),
    r"[‘']std::([io]?fstream) \w+[’'] has initializer but incomplete": N_(
        "`{name}` needs `#include <fstream>`"
    ),
    rf"{_NAME} (?:was not declared|undeclared|does not name a type|does not exist in the)"
    rf"|(?:undeclared identifier|Identifier not found) {_NAME}"
    r"|cannot find symbol\n(?:.*\n){2}\s*symbol:\s+\w+ (\w+)": N_(
        "`{name}` is not declared; check its spelling, or declare it before this line"
    ),
    r"[‘']else[’'] without|\"ELSE\" found": N_(
        "this `else` has no `if`; look for a stray `;` or a missing block before it"
    ),
    r"expected [^\n]{0,8}[‘'];[’']|;['\"]? expected|expecting [^\n]*`;'|expected initializer": N_(
        "a `;` is missing on this line, or at the end of the one before"
    ),
    r"at end of input|end of file|end-of-file": N_(
        "the file ends too soon; a block that was opened is never closed"
    ),
    r"expected [‘']([])}])[’']|['\"]([])}])['\"] expected": N_("a `{name}` is missing"),
    r"\bre(?:declar|defin)|conflicting declaration|Duplicate identifier|already defined": N_(
        "this name is declared twice; rename or remove one"
    ),
    rf"reference to {_NAME} is ambiguous": N_(
        "the standard library has a `{name}` too; give yours another name"
    ),
    r"no match for [‘']operator(?:<<|>>)": N_(
        "`>>` reads and `<<` writes; check the direction, and the value's type"
    ),
    r"stray [‘']|extended character|[Ii]llegal character|missing terminating": N_(
        "a quote is not closed, or a character was pasted from a document; type this line again"
    ),
}


def with_hints(error: CompileError) -> CompileError:
    """The same error, with hints. Another compiler's dialect explains it alone."""
    sources = error.project.sources.values()
    hints = [hint for source in sources for hint in _dialects(source, error.report)]
    hints = hints[:_MOST_HINTS] or list(_first_error(error))
    return CompileError(error.project, error.report, error.said, hints)


def _dialects(source: Source, report: str) -> list[str]:
    """All of them, if the compiler refused one: it stops at the first header that it lacks."""
    if source.language not in C_FAMILY:
        return []
    hints: dict[str, str] = {}
    for pattern, advice in _DIALECTS.items():
        for found in re.finditer(pattern, source.code):
            if found[1] not in hints:
                hints[found[1]] = at_line(source.line_of(found), _(advice, name=found[1]))
    errors = " ".join(map("".join, _ERROR.findall(report)))
    refused = any(re.search(rf"\b_?{re.escape(name)}(?:_s)?\b", errors) for name in hints)
    return list(hints.values()) if refused else []


def _first_error(error: CompileError) -> Iterator[str]:
    if (first := _ERROR.search(error.report)) is None:
        return
    # An error inside a library's header comes after the line of the program that led to it.
    own = next(error.project.lines_in(first[0]), None)
    line = own or next(reversed(list(error.project.lines_in(error.report[: first.start()]))), None)
    start, words = first.start(first.lastindex or 0), first[1] or first[2]
    for pattern, meaning in _MEANINGS.items():
        found = re.compile(pattern).search(error.report, start)
        if found and found.start() < first.end():
            yield at_line(line, _(meaning, name=next(filter(None, found.groups()), "")))
            return
    if line:
        meaning = _("the compiler cannot understand this line")
        words = words.replace("`", "'")[:_LONGEST_ERROR]
        yield at_line(line, _("{meaning} ({error})", meaning=meaning, error=words))
