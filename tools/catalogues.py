"""Bring the gettext catalogues in step with the source: `python -m tools.catalogues`.

It adds new messages to each `.po` file, drops those that are gone, compiles the `.mo` file and
lists what is left to translate. Both files are committed, so that installing needs no Babel.
"""

import io
import re
import sys
from collections.abc import Iterator
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from gridwright import language
from gridwright.tasks.statement import messages_in

PACKAGE = Path(language.__file__).parent
TRANSLATED = [code for code in language.LANGUAGES if code != language.ENGLISH]

_JINJA = "jinja2.ext:babel_extract"
_EXTRACTORS = {".py": "python", ".js": "javascript", ".html": _JINJA, ".md": _JINJA}
_KEYWORDS = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2)}
_OPTIONS = {"silent": "false", "template_string": True, "parse_template_string": True}
_PLACE = re.compile(r"\{\{.*?\}\}|\{.*?\}|%\(\w+\)s")
_CEDILLAS_AND_TILDES = re.compile("[şţŞŢõûÕÛ]")
_HEADER = {
    "header_comment": "# Gridwright's messages. A model made these translations.",
    "project": "Gridwright",
    "version": "",
    "msgid_bugs_address": "none",
    "last_translator": "a language model",
    "language_team": "none",
}


def extracted() -> Catalog:
    """The messages in the package's source."""
    template = Catalog()
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in _EXTRACTORS:
            place = path.relative_to(PACKAGE).as_posix()
            for text, comments in _messages(path):
                template.add(text, locations=[(place, None)], auto_comments=comments)
    return template


def _messages(path: Path) -> list[tuple[str | tuple[str, ...], list[str]]]:
    """A file's messages, each with its comments for translators."""
    if path.name == "statement.md":
        return [(text, []) for _index, text in messages_in(path.read_text("utf-8"))]
    method = _EXTRACTORS[path.suffix]
    found = extract_from_file(method, path, _KEYWORDS, ["Translators:"], _OPTIONS, True)
    return [(text, comments) for _line, text, comments, _context in found]


def path_of(code: str, suffix: str) -> Path:
    return Path(language.FOLDER, code, "LC_MESSAGES", language.DOMAIN + suffix)


def stored(code: str) -> Catalog:
    path = path_of(code, ".po")
    if not path.exists():
        now = datetime.now(UTC)
        return Catalog(code, language.DOMAIN, fuzzy=False, revision_date=now, **_HEADER)
    with path.open("rb") as stream:
        return read_po(stream, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    stream = io.BytesIO()
    write_mo(stream, catalogue)
    return stream.getvalue()


def faults(template: Catalog, catalogue: Catalog) -> Iterator[str]:
    """Every way in which a catalogue falls short of the source's messages."""
    wanted, held = ({message.id for message in one if message.id} for one in (template, catalogue))
    yield from (f"missing: {text!r}" for text in wanted - held)
    yield from (f"stale: {text!r}" for text in held - wanted)
    for message in catalogue:
        if message.id in wanted and (fault := _fault(message, catalogue.num_plurals)):
            yield f"{fault}: {message.id!r}"


def _fault(message: Message, plurals: int) -> str | None:
    originals, forms = _forms(message.id), _forms(message.string)
    if not all(forms) or len(forms) != (plurals if message.pluralizable else 1):
        return "untranslated"
    if message.fuzzy:
        return "fuzzy"
    places = set(_PLACE.findall(" ".join(originals)))
    for index, form in enumerate(forms):
        # The form for one may spell its number out.
        spared = {"{n}"} if message.pluralizable and index == 0 else set()
        if not places - spared <= set(_PLACE.findall(form)) <= places:
            return "other placeholders"
    if _CEDILLAS_AND_TILDES.search("".join(forms)):
        return "a look-alike for ș, ț, ő or ű"
    if "a(z)" in "".join(forms).lower():
        return 'write "a" for "a(z)"; it becomes "az" where the value needs that'
    return None


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def update(code: str, template: Catalog) -> Catalog:
    """Rewrite a catalogue's two files."""
    catalogue = stored(code)
    # Babel would share a new message, and so its translation, between the languages.
    catalogue.update(deepcopy(template), no_fuzzy_matching=True, update_creation_date=False)
    source = path_of(code, ".po")
    source.parent.mkdir(parents=True, exist_ok=True)
    with source.open("wb") as stream:
        write_po(stream, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path_of(code, ".mo").write_bytes(compiled(stored(code)))
    return catalogue


def main() -> int:
    template = extracted()
    left = [
        f"{code}: {fault}"
        for code in TRANSLATED
        for fault in faults(template, update(code, template))
    ]
    print("\n".join(left) or "the catalogues are complete")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
