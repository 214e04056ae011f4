"""What a handed-in file is: code, a by-product, or work that cannot be opened."""

import codecs
import html
import re
import sys
from enum import Enum, auto
from pathlib import Path, PurePath
from typing import NamedTuple

from gridwright.judge.building.source import LARGEST_BYTES, language_of
from gridwright.judge.marking.handins import File, reason_of
from gridwright.judge.process import MB
from gridwright.judge.process.launch import start_of
from gridwright.language import _

HEADERS = (".h", ".hh", ".hpp")
TABLE = re.compile(r".*\.(csv|xlsx)(\.bak(\.\d+)?)?", re.IGNORECASE)

_BY_PRODUCT = re.compile(
    r".*\.(in|out|ok|ans|be|ki|bak|log|json|xml|ini|config|cmake|make|d|ppu|pdb|cache|cbp|depend"
    r"|layout|workspace|dev|win|sln|\w+proj|filters|user|iml|lp[is])|.*~|makefile|readme\.md",
    re.IGNORECASE,
)
_OTHER_ARCHIVES = (".7z", ".gz", ".rar", ".tar", ".tgz", ".xz")
_MOODLE_TEXT = "onlinetext.html"
# The second is in the style sheet of pages that were written before they named their generator.
_PAGE_SIGNATURES = (b'<meta name="generator" content="Gridwright">', b"\n.right, .wrong, .hint {")
_PAGE_HEAD_BYTES = 4096
# A text is tried in every language whose sign it shows.
_SIGNS = {
    ".cpp": r"^[ \t]*(?:#\s*include\s*[<\"]|int\s+main\s*\()",
    ".c": r"^[ \t]*#\s*include\s*<stdio\.h>",
    ".java": r"\bvoid\s+main\s*\(\s*(?:final\s+)?String",
    ".cs": r"\b(?:void|int)\s+Main\s*\(|^using\s+System\b",
    ".pas": r"(?i:(?:^|[;)])[ \t]*end\.)",
    ".py": r"^[ \t]*(?:print\(|(?:for |with |\w[\w, ]*=).*(?:\b(?:input|open)\(|\bsys\.stdin))",
}


class Kind(Enum):
    CODE = auto()
    """A source or a header."""
    EXECUTABLE = auto()
    BY_PRODUCT = auto()
    PAGE = auto()
    """Feedback that `mark` wrote."""
    DOCUMENT = auto()
    """It may be the pupil's work, or only go with it."""
    LOCKED = auto()
    """It should hold a program, but cannot be opened."""


class Content(NamedTuple):
    file: File
    kind: Kind
    reason: str = ""
    """Why a document or a locked file is not marked."""
    copies: tuple[tuple[str, bytes], ...] = ()
    """For code that is not saved as a compiler needs it: each name to try, and its bytes."""


def content_of(file: File) -> Content:
    name = PurePath(file.parts[-1])
    suffix = name.suffix.lower()
    if _BY_PRODUCT.fullmatch(name.name):
        return Content(file, Kind.BY_PRODUCT)
    named_as_code = _is_code(name) or (suffix == ".txt" and _is_code(name.with_suffix("")))
    is_text = suffix in ("", ".txt") or name.name.endswith(_MOODLE_TEXT)
    try:
        if file.fault:
            could_hold_code = named_as_code or is_text or suffix == ".zip"
            return Content(file, Kind.LOCKED if could_hold_code else Kind.DOCUMENT, file.fault)
        if named_as_code:
            return _named_code(file)
        if is_text and (found := _text(file)):
            return found
        if suffix == ".html" and is_page(file.path):
            return Content(file, Kind.PAGE)
    except OSError as error:
        return Content(file, Kind.LOCKED, reason_of(error))
    if suffix == ".exe" and sys.platform == "win32":
        return Content(file, Kind.EXECUTABLE)
    if suffix in _OTHER_ARCHIVES:
        return Content(file, Kind.LOCKED, _("of archives, only zip can be opened"))
    reason = _("it is not a .cpp, .c, .py, .pas, .java or .cs file")
    return Content(file, Kind.DOCUMENT, reason)


def is_page(path: Path) -> bool:
    """Whether `mark --feedback` wrote this file."""
    head = start_of(path, _PAGE_HEAD_BYTES)
    return any(signature in head for signature in _PAGE_SIGNATURES)


def _is_code(name: PurePath) -> bool:
    return bool(language_of(Path(name))) or name.suffix.lower() in HEADERS


def _named_code(file: File) -> Content:
    if file.path.stat().st_size > LARGEST_BYTES:
        reason = _("it is larger than {most} MB", most=LARGEST_BYTES // MB)
        return Content(file, Kind.LOCKED, reason)
    data = file.path.read_bytes()
    if _decoded(data) is None:
        return Content(file, Kind.LOCKED, _("it is not plain text, whatever its name says"))
    name = re.sub(r"(?i)\.txt$", "", file.parts[-1])
    return Content(file, Kind.CODE, copies=() if name == file.path.name else ((name, data),))


def _text(file: File) -> Content | None:
    """A text with no language in its name. None if it is no plain text."""
    if file.path.stat().st_size > LARGEST_BYTES:
        return None
    data = file.path.read_bytes()
    if (text := _decoded(data)) is None:
        return None
    if pasted := file.parts[-1].endswith(_MOODLE_TEXT):
        text = re.sub(r"(?i)<br\b[^<>]*>\n?|</(?:p|div|pre|li)>\s*", "\n", text)
        text = html.unescape(re.sub("<[^<>]*>", "", text)).replace("\N{NO-BREAK SPACE}", " ")
        data = text.encode()
    stem = PurePath(file.parts[-1]).stem
    suffixes = [suffix for suffix, sign in _SIGNS.items() if re.search(sign, text, re.MULTILINE)]
    if suffixes:
        return Content(file, Kind.CODE, copies=tuple((stem + suffix, data) for suffix in suffixes))
    if pasted and text.strip():
        return Content(file, Kind.DOCUMENT, _("no program was found in it"))
    return Content(file, Kind.BY_PRODUCT)


def _decoded(data: bytes) -> str | None:
    """None for what is not plain text, such as a word processor's file."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8-sig", "replace")
    return None if "\0" in text.rstrip("\0") or text.startswith(("{\\rtf", "%PDF")) else text
