"""The line at which Python, Java or C# threw an exception, read from its traceback."""

import re

from gridwright.judge.building.source import Language, Line, Source
from gridwright.judge.diagnosis import sentences
from gridwright.judge.diagnosis.sentences import at_line
from gridwright.judge.trial import Trial
from gridwright.language import N_, _

_MOST_BYTES = 1 << 16
_LONGEST_ERROR = 160
_ERROR = re.compile(r"(?<![\w.])[\w.]*?(?:Error|Exception)(?:: .*|$)", re.MULTILINE)
_FRAMES = {
    # Java names the library's frames with their module, before a slash.
    Language.JAVA: re.compile(r"^[ \t]+at [^/\n]*\(([^/\n]*\.java):(\d+)\)", re.MULTILINE),
    Language.CSHARP: re.compile(r"\b(\w*\.cs):(?:line )?(\d+)"),
}
_NOT_UTF_8 = re.compile(r"^SyntaxError: .*utf-8", re.IGNORECASE | re.MULTILINE)
_UNKNOWN = N_("the program stopped with an error")
_MEANINGS = {
    r"IndexError|IndexOutOf": sentences.PAST_THE_END,
    r"ZeroDivision|DivideByZero|/ by zero": sentences.DIVISION_BY_ZERO,
    r"RecursionError|StackOverflow": sentences.ENDLESS_RECURSION,
    r"EOFError|NoSuchElement": N_("the program reads past the end of the input"),
    r"invalid literal|FormatException|InputMismatch": N_("the text that was read is not a number"),
    r"SyntaxError|IndentationError|TabError": N_("Python cannot understand this line"),
    r"NameError": N_("a name is misspelt, or has no value yet"),
    r"FileNotFound": N_("the program opens a file that is not there"),
}


def last_line(trial: Trial, errors: bytes) -> list[str]:
    """One sentence, or none if there is no traceback that names the source."""
    if (source := trial.source) is None:
        return []
    if source.language is Language.PYTHON:
        # Python lists the innermost call last.
        said = errors[-_MOST_BYTES:].decode(errors="replace").replace("\r", "")
        if _NOT_UTF_8.search(said) and (found := re.search("\ufffd", source.text)):
            advice = _("Python cannot read a letter on this line; save the file as UTF-8")
            return [at_line(source.line_of(found), advice)]
        lines, thrown = python_lines(source, said)[::-1], _ERROR.findall(said)[::-1]
    elif source.language in _FRAMES:
        said = errors[:_MOST_BYTES].decode(errors="replace").replace("\r", "")
        sources = trial.builder.project.sources if trial.builder else {}
        frames, thrown = _FRAMES[source.language].findall(said), _ERROR.findall(said)
        lines = [sources.get(file, source).line(int(number)) for file, number in frames[:1]]
    else:
        return []
    if not lines or not thrown:
        return []
    error = thrown[0].strip()[:_LONGEST_ERROR]
    known = (meaning for signs, meaning in _MEANINGS.items() if re.search(signs, error))
    meaning = _(next(known, _UNKNOWN))
    return [at_line(lines[0], _("{meaning} ({error})", meaning=meaning, error=error))]


def python_lines(source: Source, traceback: str) -> list[Line]:
    """The script's lines in a traceback, in its order."""
    frames = re.findall(r'File "([^"]*)", line (\d+)', traceback)
    # The handler of crashes writes other letters as escapes.
    names = source.path.name, source.path.name.encode("ascii", "backslashreplace").decode()
    return [source.line(int(number)) for file, number in frames if file.endswith(names)]
