"""The languages that can be modelled: those that wordfreq lists in the Latin or Cyrillic script."""

import re
import unicodedata

from gridwright.errors import BadInput

LANGUAGES = {
    "bg": "Bulgarian",
    "ca": "Catalan",
    "cs": "Czech",
    "da": "Danish",
    "de": "German",
    "en": "English",
    "es": "Spanish",
    "fi": "Finnish",
    "fil": "Filipino",
    "fr": "French",
    "hu": "Hungarian",
    "id": "Indonesian",
    "is": "Icelandic",
    "it": "Italian",
    "lt": "Lithuanian",
    "lv": "Latvian",
    "ms": "Malay",
    "nb": "Norwegian",
    "nl": "Dutch",
    "pl": "Polish",
    "pt": "Portuguese",
    "ro": "Romanian",
    "ru": "Russian",
    "sh": "Serbo-Croatian",
    "sk": "Slovak",
    "sl": "Slovenian",
    "sv": "Swedish",
    "tr": "Turkish",
    "uk": "Ukrainian",
    "vi": "Vietnamese",
}
USUAL_LANGUAGES = ("en", "de", "fr", "ro", "hu")
"""Tried when none is named."""
FURTHER_LANGUAGES = ("it", "es", "nl", "pt", "pl")
"""Tried when nothing is confirmed in those."""
CYRILLIC_LANGUAGES = ("ru", "uk", "bg")
"""Tried in place of both when the text is Cyrillic."""

_OTHER_CODES = {"no": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}


def language_code(name: str) -> str:
    """wordfreq's code for a language given as `pt`, `pt-BR` or `Portuguese`, in any case."""
    wanted = str(name).strip().lower()
    code = re.split("[-_]", wanted)[0]
    for known, english in LANGUAGES.items():
        if known == _OTHER_CODES.get(code, code) or english.lower() == wanted:
            return known
    raise BadInput(f"the language is {name!r}, expected one of {', '.join(LANGUAGES)}")


def script_of(letter: str) -> str:
    """The first word of a letter's name in Unicode: `LATIN`, `CYRILLIC`, `GREEK`."""
    return unicodedata.name(letter[0], "").partition(" ")[0]


def written_in(language: str) -> str:
    """A language's script, as `script_of` names it."""
    return "CYRILLIC" if language in CYRILLIC_LANGUAGES else "LATIN"
