"""Characters for the cells that no hole shows."""

import random
import string
import unicodedata
from collections import Counter, defaultdict
from functools import cache

from gridwright.errors import BadInput
from gridwright.grille.cells import LINE_BREAK, Characters, characters, is_mark, normalised
from gridwright.grille.geometry import orbit_count
from gridwright.grille.key import AnyGrille
from gridwright.grille.languages import LANGUAGES, language_code, script_of, written_in
from gridwright.text import counted, quote

Weights = dict[str, float]
"""How likely each character is to be drawn, in any unit."""

_CHARS = "chars:"
_ALPHABETS = {"LATIN": string.ascii_lowercase, "CYRILLIC": "абвгдежзийклмнопрстуфхцчшщьюя"}
_COMMON_WORDS = 5000


def checked_fill(fill: str) -> str:
    """`fill` as `letters`, a language's code, or `chars:` and at least one character."""
    fill = normalised(fill, "fill")
    if fill.lower().startswith(_CHARS):
        chars = fill[len(_CHARS) :].replace("\n", LINE_BREAK)
        if not chars or is_mark(chars[0]):
            raise BadInput(f"the fill is {quote(fill)}, expected characters after {_CHARS!r}")
        return _CHARS + chars
    if fill.lower() == "letters":
        return "letters"
    try:
        return language_code(fill)
    except BadInput:
        raise BadInput(
            f"the fill is {quote(fill)}, expected letters, chars:ABC or a language: "
            + ", ".join(LANGUAGES)
        ) from None


def filler(fill: str | None, message: Characters, count: int) -> list[str]:
    """So many characters to stand beside `message`, from the system's random source.

    With no `fill` they are picked from the message, in the same way every time.
    """
    if fill is None:
        source = random.Random(len(message))
        return [message[int(source.random() * len(message))] for _ in range(count)]
    weights = _weights(fill, message)
    return random.SystemRandom().choices(list(weights), list(weights.values()), k=count)


def poor_cover(fill: str, grille: AnyGrille, message: Characters, ciphertext: str) -> str | None:
    """Why the filler does not hide this message, if that is plain to see."""
    if len(grille.holes) == orbit_count(grille.shape):
        return "a full grille leaves no room to hide the message: make one with fewer holes"
    drawn = _weights(fill, message)
    cells = characters(ciphertext.replace("\n", ""))
    strangers = Counter(cell for cell in cells if not drawn.get(cell))
    if 2 * strangers.total() <= len(message):
        return None
    commonest, count = strangers.most_common(1)[0][0], counted(strangers.total(), "cell")
    return f"the holes show in {count}, as the filler has no {quote(commonest)}"


def _weights(fill: str, message: Characters) -> Weights:
    """What `fill` draws from, beside this message."""
    fill = checked_fill(fill)
    if fill.startswith(_CHARS):
        return dict(Counter(characters(fill[len(_CHARS) :])))
    used = Counter(message)
    return _in_case_of(_alphabet(used) if fill == "letters" else _prose(fill, used), used)


def _alphabet(used: Counter[str]) -> Weights:
    """The alphabets that the message is written in, and any other letter that it has."""
    own = {char.lower() for char in used if char.isalpha()}
    scripts = set(map(script_of, own)) or {"LATIN"}
    return dict.fromkeys(own.union(*(_ALPHABETS.get(script, "") for script in scripts)), 1.0)


def _prose(language: str, used: Counter[str]) -> Weights:
    """A language's letters; with accents if the message has any, and as many spaces as it has."""
    is_plain = written_in(language) == "LATIN" and all(
        char.isascii() for char in used if char.isalpha()
    )
    weights: Weights = defaultdict(float)
    for letter, share in _letter_shares(language).items():
        bare = unicodedata.normalize("NFKD", letter)[0]
        if not is_plain or bare.isascii():
            weights[bare if is_plain else letter] += share
    if spaces := used[" "]:
        weights[" "] = sum(weights.values()) * spaces / max(used.total() - spaces, 1)
    return weights


@cache
def _letter_shares(language: str) -> Weights:
    import wordfreq

    shares: Weights = defaultdict(float)
    words = Counter(wordfreq.get_frequency_dict(language, "small")).most_common(_COMMON_WORDS)
    for word, share in words:
        for letter in word:
            shares[letter] += share
    script = written_in(language)
    return {letter: share for letter, share in shares.items() if script_of(letter) == script}


def _in_case_of(weights: Weights, used: Counter[str]) -> Weights:
    """The letters, as often capitals as the message's are."""
    upper = sum(count for char, count in used.items() if char.isupper())
    lower = sum(count for char, count in used.items() if char.islower())
    capitals = upper / (upper + lower) if lower else 1.0
    cased: Weights = defaultdict(float)
    for char, weight in weights.items():
        capital = char.upper() if len(char.upper()) == 1 else char  # ß has none of one letter.
        cased[capital] += weight * capitals
        cased[char] += weight * (1 - capitals)
    return cased
