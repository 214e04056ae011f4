"""The line at which Python, Java or C# threw an exception, read from its traceback."""

import re

from gridwright.judge.building.source import Language, Source
from gridwright.judge.diagnosis import sentences
from gridwright.judge.diagnosis.sentences import at_line
from gridwright.language import N_, _

_MOST_BYTES = 1 << 16
_LONGEST_ERROR = 160
_ERROR = re.compile(r"(?<![\w.])[\w.]*?(?:Error|Exception)(?:: .*|$)", re.MULTILINE)
_FRAMES = {
    # Java names the library's frames with their module, before a slash.
    Language.JAVA: re.compile(r"^\s+at [^/\n]*\.java:(\d+)\)", re.MULTILINE),
    Language.CSHARP: re.compile(r"\.cs:(?:line )?(\d+)"),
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


def last_line(source: Source, errors: bytes) -> list[str]:
    """One sentence, or none if there is no traceback that names the source."""
    if source.language is Language.PYTHON:
        # Python lists the innermost call last.
        said = errors[-_MOST_BYTES:].decode(errors="replace").replace("\r", "")
        if _NOT_UTF_8.search(said) and (found := re.search("\ufffd", source.text)):
            advice = _("Python cannot read a letter on this line; save the file as UTF-8")
            return [at_line(source.text.count("\n", 0, found.start()) + 1, advice)]
        lines = re.findall(r'File "([^"]*)", line (\d+)', said)
        own = [line for file, line in lines if file.endswith(source.path.name)]
        numbers, thrown = own[::-1], _ERROR.findall(said)[::-1]
    elif source.language in _FRAMES:
        said = errors[:_MOST_BYTES].decode(errors="replace").replace("\r", "")
        numbers, thrown = _FRAMES[source.language].findall(said), _ERROR.findall(said)
    else:
        return []
    if not numbers or not thrown:
        return []
    error = thrown[0].strip()[:_LONGEST_ERROR]
    known = (meaning for signs, meaning in _MEANINGS.items() if re.search(signs, error))
    meaning = _(next(known, _UNKNOWN))
    return [at_line(int(numbers[0]), _("{meaning} ({error})", meaning=meaning, error=error))]
