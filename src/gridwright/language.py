"""Text for people in English, Romanian or Hungarian, from the gettext catalogues in `locale`.

A message is an English template with named places, `_("row {row} is short", row=3)`. English opens
no catalogue. The language in use belongs to the process, so that every thread speaks it.
"""

import gettext
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

ENGLISH = "en"
LANGUAGES = (ENGLISH, "ro", "hu")
DOMAIN = "gridwright"
FOLDER = os.path.join(os.path.dirname(__file__), "locale")

_spoken = ENGLISH


class Message(str):
    """Text in the language in use, which remembers its English for JSON."""

    english: str

    def __str__(self) -> str:
        """Returns itself, so that `str(error)` keeps the English too."""
        return self


def spoken() -> str:
    """The code of the language in use."""
    return _spoken


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use one of `LANGUAGES`, in all threads, until the block ends."""
    global _spoken
    before, _spoken = _spoken, language
    try:
        yield
    finally:
        _spoken = before


def _(template: str, /, **values: object) -> str:
    """The template, translated and filled in. A value may itself be a message."""
    return _filled(catalogue(_spoken).gettext(template), template, values)


def ngettext(one: str, many: str, n: int, /, **values: object) -> str:
    """As `_`, in the form that suits the number, which fills the place `{n}`."""
    translation = catalogue(_spoken).ngettext(one, many, n)
    return _filled(translation, one if n == 1 else many, {"n": n, **values})


def N_(template: str) -> str:
    """Mark a constant for the catalogues. `_` translates it where it is used."""
    return template


def joined(separator: str, parts: Iterable[str]) -> str:
    """`separator.join(parts)`, keeping the English of those that are messages."""
    parts = list(parts)
    return _message(separator.join(parts), separator.join(map(english, parts)))


def english(text: str) -> str:
    """A message as it reads in English. Any other text is returned as it is."""
    return text.english if isinstance(text, Message) else text


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, FOLDER, [language])


def plural_rule(language: str) -> str:
    """The C expression that gives the index of the plural form for a number `n`."""
    header = catalogue(language).info().get("plural-forms", "plural=n != 1")
    return header.partition("plural=")[2].rstrip(";")


def translations(language: str, templates: Iterable[str]) -> dict[str, list[str]]:
    """The translated forms of these templates, for a page or a checker to carry with it.

    A message with a plural goes by its singular. One that is not translated is left out.
    """
    source, form_of = catalogue(language), gettext.c2py(plural_rule(language))
    examples = {form_of(n): n for n in range(100)}
    table = {}
    for template in sorted(filter(None, templates)):
        forms = [source.ngettext(template, template, examples[form]) for form in sorted(examples)]
        if set(forms) != {template}:
            table[template] = forms
        elif (text := source.gettext(template)) != template:
            table[template] = [text]
    return table


def with_hungarian_articles(template: str, values: dict[str, object]) -> str:
    """The template with "az" for each "a" that comes before a value said with a vowel first.

    Of numbers, those are the ones that start with egy, öt or ezer: 1, 5, 57, 1000, but not 10.
    """
    vowel = r"\W*([aáeéiíoóöőuúüű]|5|1(\s?\d{3})*(?!\s?\d))"
    return re.sub(
        r"\b[Aa](?= [`„]?\{(\w+))",
        lambda a: a[0] + ("z" if re.match(vowel, str(values[a[1]]), re.IGNORECASE) else ""),
        template,
    )


def _filled(translation: str, template: str, values: dict[str, object]) -> str:
    in_english = {
        name: english(value) if isinstance(value, str) else value for name, value in values.items()
    }
    if _spoken == "hu":
        translation = with_hungarian_articles(translation, values)
    return _message(translation.format_map(values), template.format_map(in_english))


def _message(text: str, in_english: str) -> str:
    if text == in_english:
        return text
    message = Message(text)
    message.english = in_english
    return message
