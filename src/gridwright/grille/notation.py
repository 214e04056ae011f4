"""Keys as people write them: hole numbers, or rows of O and X."""

import re
from math import isqrt

from gridwright.errors import BadInput
from gridwright.grille.key import (
    COVERED,
    HOLE,
    LARGEST_SIZE,
    Grille,
    checked_size,
    from_indices,
    orbit_count,
)
from gridwright.text import counted, quote, tidy

_NUMBERS = re.compile(r"[\[(]?[\s,;]*[0-9][0-9\s,;]*[\])]?")
_TYPED_ROWS = re.compile(r"[OXox/\s]*|[01/\s]+|(?=.*[Oo])[OXox./\s]+")
_ROW = re.compile(f"[{HOLE}{COVERED}]+")


def parse_key(text: str, *, size: int | None = None) -> Grille:
    """The grille written in `text`, as hole numbers or as rows of `O` and `X`.

    Numbers count the cells by rows from 1, and without `size` they must make a full grille.
    Rows are separated by line breaks or by `/`.
    """
    if not isinstance(text, str):
        raise BadInput(f"the key is of type {type(text).__name__}, expected a string")
    if size is not None:
        size = checked_size(size)
    text = tidy(text)
    if not text.strip():
        raise BadInput("the key is empty, expected hole numbers or rows of O and X")
    if _is_binary_square(text):
        raise BadInput("the key is in rows of digits: write 'O' for a hole and 'X' for the rest")
    if _NUMBERS.fullmatch(text.strip()):
        return _from_numbers(re.findall("[0-9]+", text), size)
    grille = _from_rows(text)
    if size not in (None, grille.size):
        raise BadInput(f"the key is {grille.size}×{grille.size}, but the size given is {size}")
    return grille


def is_typed_key(text: str) -> bool:
    """Whether `text` looks like a key, right or wrong, and not like the name of a file."""
    return bool(_NUMBERS.fullmatch(text.strip()) or _TYPED_ROWS.fullmatch(text))


def key_numbers(grille: Grille) -> str:
    """The key on one line: `1 8 10 12`."""
    return " ".join(map(str, grille.numbers))


def _is_binary_square(text: str) -> bool:
    rows = re.sub("[ \t,;]", "", text).replace("/", "\n").split()
    return len(rows) > 1 and all(re.fullmatch(f"[01]{{{len(rows)}}}", row) for row in rows)


def _from_numbers(words: list[str], size: int | None) -> Grille:
    if size is None:
        size = isqrt(4 * len(words) + 1)
        if orbit_count(size) != len(words):
            raise BadInput(
                f"the key has {len(words)} holes, but a full grille has {orbit_count(size)} "
                f"({size}×{size}) or {orbit_count(size + 1)} ({size + 1}×{size + 1}); "
                "for a grille with fewer holes, give its size"
            )
    for word in words:
        if len(word) > len(str(LARGEST_SIZE**2)) or not 1 <= int(word) <= size * size:
            raise BadInput(
                f"the key has the hole {quote(word)}, but the cells of a {size}×{size} grille "
                f"are numbered from 1 to {size * size}"
            )
    return from_indices([int(word) - 1 for word in words], size)


def _from_rows(text: str) -> Grille:
    written = [
        (number, part)
        for number, line in enumerate(text.splitlines(), 1)
        for part in line.split("/")
        if part.strip()
    ]
    rows = [_row(part, number) for number, part in written]
    size = len(rows)
    for (number, _), row in zip(written, rows, strict=True):
        if len(row) != size:
            raise BadInput(
                f"the key has {counted(size, 'row')}, one of them with "
                f"{counted(len(row), 'cell')}; expected a square",
                number,
            )
    return from_indices([hole.start() for hole in re.finditer(HOLE, "".join(rows))], size)


def _row(line: str, number: int) -> str:
    row = re.sub(r"[\s,;]", "", line).upper().replace(".", COVERED)
    if not _ROW.fullmatch(row):
        raise BadInput(
            f"found {quote(line.strip())} in the key, expected a row of 'O' (hole) and 'X', "
            "or hole numbers alone",
            number,
        )
    return row
