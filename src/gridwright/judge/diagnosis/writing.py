"""Mistakes that show in the output: it is lost, misplaced, laid out wrongly or has overflowed."""

import re
from collections.abc import Iterator

from gridwright.judge.building.source import Language, Source
from gridwright.judge.diagnosis.evidence import Evidence
from gridwright.judge.diagnosis.sentences import at_line
from gridwright.judge.trial import Io, Verdict
from gridwright.language import _
from gridwright.text import quote

_BUFFERED_WRITER = {
    Language.PASCAL: r"(?i)\brewrite\s*\(\s*(?!output\b)(\w+)",
    Language.JAVA: r"\b(\w+)\s*=\s*new\s+(?:Print|Buffered|File)Writer\b",
    Language.CSHARP: r"\b(\w+)\s*=\s*new\s+(?:System\.IO\.)?StreamWriter\b",
}
_CLOSING = (
    r"(?i)\b(?:close|closefile|flush)\s*\(\s*{0}\b|\b{0}\s*\.\s*(?:close|flush|dispose|autoflush)"
    r"|\b(?:using|try)\b[\s(]*\w+\s+{0}\s*="
)
_CONSOLE_WRITE = re.compile(
    r"\bcout\s*<<|(?<![\w.])(?:printf|puts)\s*\(|\bSystem\.out\.print|\bConsole\.Write"
    r"|(?<![\w.])print\s*\((?![^\n]*\bfile\s*=)"
)
_LITERAL = r"""(["'])((?:(?!\1)[^\\\n{%]){1,80})"""
_PROMPTS = (
    re.compile(r"\binput\s*\(\s*f?" + _LITERAL),
    re.compile(
        r"(?:<<|\b(?:print|write|puts)\w*\s*\()\s*"
        + _LITERAL
        + r"(?=[^;\n]{0,80}[;\n][^;]{0,40}?(?:cin\s*>>|scanf|\bread|\.next|input\s*\())",
        re.IGNORECASE,
    ),
)
_INTEGER = re.compile(r"-?[0-9]{1,19}")
_SHORT_TYPE = {Language.PASCAL: r"(?i)\b(?:integer|word|smallint)\b"}
_WIDER_TYPE = {
    Language.PASCAL: {16: "longint", 32: "int64"},
    Language.JAVA: {16: "int", 32: "long"},
    Language.CSHARP: {16: "int", 32: "long"},
}


def whole_cause(evidence: Evidence) -> list[str]:
    """The first mistake that accounts for a wrong answer by itself, if there is one."""
    if evidence.outcome.verdict is not Verdict.WRONG_ANSWER:
        return []
    found = list(_layout(evidence))
    if source := evidence.trial.source:
        for mistake in _prompt, _on_screen, _never_created, _never_closed:
            found += mistake(source, evidence)
    return found[:1]


def overflow(evidence: Evidence) -> Iterator[str]:
    """A first wrong number that is the right one wrapped round to 16 or 32 bits."""
    pairs = zip(evidence.output.split(), evidence.answer.split(), strict=False)
    found, right = next((pair for pair in pairs if pair[0] != pair[1]), ("", ""))
    if not (_INTEGER.fullmatch(found) and _INTEGER.fullmatch(right)):
        return
    source, value, lost = evidence.trial.source, int(found), int(right) - int(found)
    for bits in 32, 16:
        # A zero is more likely a sum that was never made.
        if value and lost and lost % 2**bits == 0 and -(2 ** (bits - 1)) <= value < 2**bits:
            language = source.language if source else Language.CPP
            advice = _(
                "{found} in place of {right} looks like an overflow of {bits} bits;"
                " keep that number in a larger type, such as `{type}`",
                found=found,
                right=right,
                bits=bits,
                type=_WIDER_TYPE.get(language, {16: "int", 32: "long long"})[bits],
            )
            line = None
            if source and bits == 16:
                uses = list(re.finditer(_SHORT_TYPE.get(language, r"\bshort\b"), source.code))
                line = source.line_of(uses[0]) if len(uses) == 1 else None
            yield at_line(line, advice)
            return


def _layout(evidence: Evidence) -> Iterator[str]:
    output, answer = evidence.output.split(), evidence.answer.split()
    if "".join(output) != "".join(answer):
        return
    if len(output) < len(answer) and _rows(evidence.output) >= _rows(evidence.answer):
        yield _("the values are right, but they need spaces between them")
    elif _rows(evidence.output) != _rows(evidence.answer):
        yield _("the values are right, but the lines must break as in the right output")
    elif len(output) > len(answer):
        yield _("the values are right, but there must be no spaces between them")


def _rows(text: str) -> int:
    return len(text.rstrip().splitlines())


def _prompt(source: Source, evidence: Evidence) -> Iterator[str]:
    for found in (found for prompt in _PROMPTS for found in prompt.finditer(source.code)):
        words = found[2].strip()
        if words and words not in evidence.answer and evidence.output.lstrip().startswith(words):
            advice = _(
                "a judge wants no prompt such as {prompt}; write only the answer",
                prompt=quote(words),
            )
            yield at_line(source.line_of(found), advice)


def _on_screen(source: Source, evidence: Evidence) -> Iterator[str]:
    """Part of the answer on the console and the rest in the file, or all of it with a file read."""
    trial, outcome = evidence.trial, evidence.outcome
    shown = outcome.screen.decode(errors="replace").strip()
    if trial.io is Io.MIXED and not outcome.in_file:
        shown = evidence.output.strip()
    elif len(evidence.output.split()) + len(shown.split()) != len(evidence.answer.split()):
        return
    if shown:
        advice = _(
            "the program writes {text} to the console, but the whole answer must go to {output}",
            text=quote(shown),
            output=trial.output_file,
        )
        found = _CONSOLE_WRITE.search(source.code)
        yield at_line(source.line_of(found) if found else None, advice)


def _never_created(source: Source, evidence: Evidence) -> Iterator[str]:
    file = evidence.trial.output_file
    opening = rf'\b(\w+)\s*(?:\.\s*open\s*)?\(\s*"{re.escape(file)}"\s*\)'
    for found in re.finditer(opening, source.code):
        if not evidence.output and re.search(rf"\bfstream\b[^;]*\b{found[1]}\b", source.code):
            advice = _(
                "{output} is never created: `fstream` opens only a file that exists;"
                " write `ofstream`",
                output=file,
            )
            yield at_line(source.line_of(found), advice)


def _never_closed(source: Source, evidence: Evidence) -> Iterator[str]:
    if source.language not in _BUFFERED_WRITER:
        return
    written, answer = ("".join(text.split()) for text in (evidence.output, evidence.answer))
    if len(written) >= len(answer):
        return
    for found in re.finditer(_BUFFERED_WRITER[source.language], source.code):
        if not re.search(_CLOSING.format(found[1]), source.code):
            closing = {Language.PASCAL: "close({})", Language.JAVA: "{}.close()"}
            advice = _(
                "this file is never closed, so what was written to it is lost;"
                " end the program with `{call}`",
                call=closing.get(source.language, "{}.Close()").format(found[1]),
            )
            yield at_line(source.line_of(found), advice)
        return
