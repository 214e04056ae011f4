"""The 28 symbols that the language models see: one for each character of a ciphertext."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Symbols = NDArray[np.uint8]

LETTERS = 26
GAP = 26
"""A space or a punctuation mark."""
OTHER = 27
"""A digit, or a letter of another script."""
SYMBOLS = 28

# The letters that Unicode does not take apart into a base letter and an accent.
_BASE_LETTERS = dict(zip("ßæœøłđðþıħŋ", "saoolddtihn", strict=True))
# Cyrillic shares the 26 symbols, so its rarest letters join others. Its Ha stays X, the padding.
_BASE_LETTERS |= dict(
    zip("абвгґдеэєжзиклмнопрстуфхцчшщъьыіюя", "abvggdeeejziklmnoprstufxccwwqqyyfh", strict=True)
)


@lru_cache(maxsize=4096)
def symbol(character: str) -> int:
    """0 to 25 for a Latin or Cyrillic letter, in any case and accent; else `GAP` or `OTHER`."""
    base = unicodedata.normalize("NFKD", character)[0].lower()
    base = _BASE_LETTERS.get(base, base)
    if "a" <= base <= "z":
        return ord(base) - ord("a")
    return OTHER if character.isalnum() else GAP


def fold(text: str) -> Symbols:
    """The symbol of each character."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    table = np.zeros(codes.max(initial=0) + 1, np.uint8)
    for character in set(text):
        table[ord(character)] = symbol(character)
    return table.take(codes)


def fold_cells(cells: Iterable[str]) -> Symbols:
    """The symbol of each cell. A cell is a character and the marks that belong to it."""
    return fold("".join(cell[0] for cell in cells))
