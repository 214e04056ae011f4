"""Keys as people publish them: numbers or pairs, from 0 or 1, or a picture in two symbols."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from math import isqrt
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.grille.conventions import Centre, checked_centre
from gridwright.grille.key import (
    LARGEST_SIZE,
    Grille,
    check_holes,
    checked_size,
    collision,
    from_indices,
    orbit_count,
)
from gridwright.grille.layout import heading
from gridwright.grille.pictures import LAYOUT, picture_rows, read_picture
from gridwright.progress import Note
from gridwright.text import clauses, quote, tidy

_LABEL = re.compile(r"\s*[^\W\d][^\n:]*:(?=\s+\S)")
_NUMBERS = re.compile(r"[\[({]?[\s,;]*[0-9][0-9\s,;]*[\])}]?")
_PAIR = re.compile(r"[\[({]\s*([0-9]+)[\s,;]+([0-9]+)\s*[\])}]")
_TYPED_ROWS = re.compile(r"[OXox/\s]*|[01/\s]+|(?=.*[Oo])[OXox./\s]+")
_GIVE_SIZE = "; for a grille with fewer holes, give its size"
_LONGEST_NUMBER = len(str(LARGEST_SIZE**2))


class WrittenKey(NamedTuple):
    """What a key's text says."""

    grille: Grille
    centre: Centre | None
    """When the centre is read. It is never one of the grille's holes."""
    remark: str
    """How the text was read, unless as rows of O and X or as numbers that only count from 1."""


class _Holes(NamedTuple):
    """One way to take a key's text, which may make no grille."""

    indices: list[int]
    size: int
    remark: str = ""
    first: int = 1
    """The number of the first cell, row and column in the text."""
    is_counted: bool = False
    """Whether the text has numbers or pairs, and is no picture."""


def parse_key(
    text: str,
    *,
    size: int | None = None,
    count_from: int | None = None,
    centre: Centre | None = None,
    note: Note | None = None,
) -> Grille:
    """The grille written in `text`: hole numbers, (row, column) pairs, or cells in two symbols.

    Without `size`, numbers and pairs must make a full grille. Numbers count from 1 and pairs from
    0, unless only the other start makes a grille or `count_from` names it. Of two symbols the
    rarer is the hole. A `Grille` has no hole in its centre, so a key that has needs `centre`.
    """
    key = read_key(text, size=size, count_from=count_from, centre=centre)
    if key.centre != centre:
        raise BadInput('the key has a hole in its centre: pass centre="first" or "last" with it')
    if key.remark and note is not None:
        note(key.remark)
    return key.grille


def read_key(
    text: str, *, size: int | None, count_from: int | None, centre: Centre | None
) -> WrittenKey:
    """As `parse_key`, but a full key with a hole in its centre has that read first, unless told."""
    if not isinstance(text, str):
        raise BadInput(f"the key is of type {type(text).__name__}, expected a string")
    if count_from not in (None, 0, 1):
        raise BadInput(f"count_from is {count_from!r}, expected 0 or 1")
    if size is not None:
        size = checked_size(size)
    text, skipped = _without_title(_without_label(tidy(text)))
    if not text.strip():
        raise BadInput("the key is empty, expected hole numbers or rows of O and X")
    key = _first_grille(text, size, count_from, centre)
    checked_centre(centre, key.grille.size)
    return key._replace(remark=clauses(skipped, key.remark))


def _first_grille(
    text: str, size: int | None, count_from: int | None, centre: Centre | None
) -> WrittenKey:
    """The first reading that makes a grille. Its remark says what counting otherwise gives."""
    found: list[tuple[_Holes, WrittenKey]] = []
    faults: list[BadInput] = []
    for reading in _readings(text, size, count_from):
        try:
            found.append((holes := reading(), _checked(holes, size, centre)))
        except BadInput as fault:
            if not found:
                faults.append(fault)
    if not found:
        raise faults[-1 if _is_binary(text) else 0]
    (holes, key), *others = found
    remark, other_start = key.remark, 1 - holes.first
    if holes.is_counted and faults:
        reason = faults[0].reason.removesuffix(_GIVE_SIZE)
        remark = clauses(remark, f"from {other_start}, {reason}")
    elif any(other.is_counted for other, _ in others):
        remark = remark or "counted the key's cells from 1"
        remark = clauses(remark, f"--count-from {other_start} would give another grille")
    return key._replace(remark=remark)


def is_typed_key(text: str) -> bool:
    """Whether `text` looks like a key, right or wrong, and not like the name of a file."""
    text = _without_label(text)
    if _NUMBERS.fullmatch(text.strip()) or _TYPED_ROWS.fullmatch(text) or _are_pairs(text):
        return True
    cells = LAYOUT.sub("", text).replace("/", "")
    return len(text) >= 4 and len(set(cells.upper())) <= 2


def key_numbers(grille: Grille) -> str:
    """The key on one line: `1 8 10 12`."""
    return " ".join(map(str, grille.numbers))


def _without_label(text: str) -> str:
    """The text after a title such as `Key:`, which has more symbols than a row can have."""
    label = _LABEL.match(text)
    return text[label.end() :] if label and len(set("".join(label[0].split()))) > 3 else text


def _without_title(text: str) -> tuple[str, str]:
    """The text with its first line emptied, if that is words or the size of the rows below it."""
    title = heading(text.split("\n"))
    word, body = LAYOUT.sub("", title.text), "\n".join(title.body)
    has_words = len(set(filter(str.isalpha, word.upper()))) > 2
    if not has_words and not word.isdigit():
        return text, ""
    widths = [len(row) for _, row in picture_rows(body)]
    is_size = word == str(len(widths)) and len(widths) > 2 and set(widths) == {len(widths)}
    may_be_row = not has_words or {len(word), *widths} == {len(widths) + 1}
    if not widths or (may_be_row and not is_size):
        return text, ""
    return "\n" * title.number + body, title.skipped(" of the key")


def _readings(
    text: str, size: int | None, count_from: int | None
) -> Iterator[Callable[[], _Holes]]:
    """The ways to take the text, likeliest first."""
    binary = _is_binary(text)
    rows = picture_rows(text) if binary else []
    if len(rows) > 1 and all(len(row) == len(rows) for _, row in rows):
        yield partial(_from_picture, text)
        return
    if _NUMBERS.fullmatch(text.strip()):
        words = re.findall("[0-9]+", text)
        has_zero = not all(word.strip("0") for word in words)
        for first in _starts(count_from, usual=0 if has_zero else 1):
            yield partial(_from_numbers, words, size, first)
        if not binary:
            return
    if _are_pairs(text):
        for first in _starts(count_from, usual=0):
            yield partial(_from_pairs, _PAIR.findall(text), size, first)
        if not binary:
            return
    elif not binary:
        _check_pairs(text)
    yield partial(_from_picture, text)


def _starts(count_from: int | None, usual: int) -> list[int]:
    return [usual, 1 - usual] if count_from is None else [count_from]


def _are_pairs(text: str) -> bool:
    rest, count = _PAIR.subn("", text)
    return count > 0 and not LAYOUT.sub("", rest)


def _check_pairs(text: str) -> None:
    """Raise `BadInput` for a number that stands outside the pairs of a key."""
    rest, count = _PAIR.subn(lambda pair: "\n" * pair[0].count("\n"), text)
    if count and LAYOUT.sub("", rest).isdigit():
        number, line = next(it for it in enumerate(rest.split("\n"), 1) if LAYOUT.sub("", it[1]))
        found = quote(line.strip(" \t,;"))
        raise BadInput(f"found {found} in the key, expected a pair such as (0, 3)", number)


def _is_binary(text: str) -> bool:
    """Whether the text is 0 and 1, and either a square's worth of them or unlike hole numbers."""
    cells = LAYOUT.sub("", text).replace("/", "")
    is_square = isqrt(len(cells)) ** 2 == len(cells)
    return set(cells) == {"0", "1"} and (is_square or (len(cells) > 8 and "000" in cells))


def _checked(holes: _Holes, size: int | None, centre: Centre | None) -> WrittenKey:
    """The holes as a grille, with the centre of an odd square set apart."""
    indices, side, remark, first, _ = holes
    if size not in (None, side):
        raise BadInput(f"the key is {side}×{side}, but the size given is {size}")
    middle = side * side // 2
    is_overfull = len(indices) == orbit_count(side) + 1
    if side % 2 and side > 1 and middle in indices:
        if not centre and not is_overfull:
            fault = collision(divmod(middle, side), [], side, first)
            raise BadInput(f"{fault}; --centre says when it is read")
        indices.remove(middle)
        if centre is None:
            centre = "first"
            taken = "took the hole in the key's centre to count in the first reading only"
            remark = clauses(remark, taken)
    if first != 1:  # A fault is told in the key's own numbers.
        check_holes([divmod(index, side) for index in sorted(indices)], checked_size(side), first)
    return WrittenKey(from_indices(indices, side), centre, remark)


def _from_numbers(words: list[str], size: int | None, first: int) -> _Holes:
    indices = [_number(word) - first for word in words]
    advice = "" if size else _GIVE_SIZE
    size = size or _full_size(len(words), lambda side: side * side // 2 in indices)
    for word, index in zip(words, indices, strict=True):
        if not 0 <= index < size * size:
            raise BadInput(
                f"the key has the hole {quote(word)}, but the cells of a {size}×{size} grille "
                f"are numbered from {first} to {size * size - 1 + first}{advice}"
            )
    return _Holes(indices, size, "" if first else "counted the key's cells from 0", first, True)


def _from_pairs(words: list[tuple[str, str]], size: int | None, first: int) -> _Holes:
    cells = [(_number(row) - first, _number(col) - first) for row, col in words]
    advice = "" if size else _GIVE_SIZE
    size = size or _full_size(len(cells), lambda side: (side // 2, side // 2) in cells)
    for pair, cell in zip(words, cells, strict=True):
        if min(cell) < 0 or max(cell) >= size:
            raise BadInput(
                f"the key has the hole {quote(', '.join(pair))}, but the rows and columns of a "
                f"{size}×{size} grille are numbered from {first} to {size - 1 + first}{advice}"
            )
    remark = f"read the key as (row, column) pairs, counted from {first}"
    return _Holes([row * size + col for row, col in cells], size, remark, first, True)


def _number(word: str) -> int:
    """A word's value or, if it is too long to be a cell's, one that is past every square."""
    return int(word) if len(word) <= _LONGEST_NUMBER else 10**_LONGEST_NUMBER


def _full_size(count: int, has_centre: Callable[[int], bool]) -> int:
    """The size of a full grille with so many holes, one of which may be its centre."""
    size = isqrt(4 * count + 1)
    if orbit_count(size) == count:
        return size
    if size % 2 and orbit_count(size) == count - 1 and has_centre(size):
        return size
    raise BadInput(
        f"the key has {count} holes, but a full grille has {orbit_count(size)} "
        f"({size}×{size}) or {orbit_count(size + 1)} ({size + 1}×{size + 1}){_GIVE_SIZE}"
    )


def _from_picture(text: str) -> _Holes:
    return _Holes(*read_picture(text))
