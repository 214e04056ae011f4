"""Keys as people publish them: numbers or pairs, from 0 or 1, or a picture in two symbols."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from math import isqrt
from typing import Literal, NamedTuple, overload

from gridwright.errors import BadInput
from gridwright.grille.conventions import FLIPS, Centre, Turn, checked_centre, checked_turn
from gridwright.grille.geometry import (
    LARGEST_SIZE,
    Geometry,
    Shape,
    Size,
    area_of,
    checked_shape,
    orbit_count,
    shape_name,
)
from gridwright.grille.key import AnyGrille, Grille, check_holes, collision, punched
from gridwright.grille.layout import heading
from gridwright.grille.pairs import PAIR, are_pairs, check_pairs, under_header
from gridwright.grille.pictures import LAYOUT, picture_rows, read_picture
from gridwright.progress import Note
from gridwright.text import clauses, quote, tidy

_LABEL = re.compile(r"\s*[^\W\d][^\n:]*:(?=\s+\S)")
_NUMBERS = re.compile(r"[\[({]?[\s,;]*[0-9][0-9\s,;]*[\])}]?")
_TYPED_ROWS = re.compile(r"[OXox/\s]*|[01/\s]+|(?=.*[Oo])[OXox./\s]+")
_GIVE_SIZE = "; for a grille with fewer holes, give its size"
_LONGEST_NUMBER = len(str(2**LARGEST_SIZE))


class WrittenKey(NamedTuple):
    """What a key's text says."""

    grille: AnyGrille
    centre: Centre | None
    """When the centre is read. It is never one of the grille's holes."""
    remark: str
    """How the text was read, unless as rows of O and X or as numbers that only count from 1."""


class _Given(NamedTuple):
    """What the caller says of the key."""

    shape: Shape | None
    count_from: int | None
    centre: Centre | None
    flips: bool


class _Holes(NamedTuple):
    """One way to take a key's text, which may make no grille."""

    indices: list[int]
    shape: Shape
    remark: str = ""
    first: int = 1
    """The number of the first cell, row and column in the text."""


_Notation = list[Callable[[], _Holes]]
"""A notation's readings of a text: one, or one for each number that it may count from."""


@overload
def parse_key(
    text: str,
    *,
    size: Size | None = None,
    count_from: int | None = None,
    centre: Centre | None = None,
    note: Note | None = None,
    turn: Literal["paper", "clockwise", "counterclockwise"] = "clockwise",
) -> Grille: ...
@overload
def parse_key(
    text: str,
    *,
    size: Size | None = None,
    count_from: int | None = None,
    centre: Centre | None = None,
    note: Note | None = None,
    turn: Turn,
) -> AnyGrille: ...
def parse_key(
    text: str,
    *,
    size: Size | None = None,
    count_from: int | None = None,
    centre: Centre | None = None,
    note: Note | None = None,
    turn: Turn = "clockwise",
) -> AnyGrille:
    """The grille written in `text`: hole numbers, (row, column) pairs, or cells in two symbols.

    Without `size`, numbers and pairs must make a full square grille. Numbers count from 1 and pairs
    from 0, unless only the other start makes a grille or `count_from` names it. Numbers that make
    none as holes may be rows in binary. Of two symbols the rarer is the hole. A `Grille` has no
    hole in its centre, so a key that has needs `centre`. A `turn` that flips gives a `FlipGrille`.
    """
    key = read_key(text, size=size, count_from=count_from, centre=centre, turn=turn)
    if key.centre != centre:
        raise BadInput('the key has a hole in its centre: pass centre="first" or "last" with it')
    if key.remark and note is not None:
        note(key.remark)
    return key.grille


def read_key(
    text: str,
    *,
    size: Size | None,
    count_from: int | None,
    centre: Centre | None,
    turn: Turn | None,
) -> WrittenKey:
    """As `parse_key`, but a full key with a hole in its centre has that read first, unless told."""
    if not isinstance(text, str):
        raise BadInput(f"the key is of type {type(text).__name__}, expected a string")
    if count_from not in (None, 0, 1):
        raise BadInput(f"count_from is {count_from!r}, expected 0 or 1")
    flips = turn is not None and checked_turn(turn) in FLIPS
    given = _Given(None if size is None else checked_shape(size), count_from, centre, flips)
    if given.shape:
        Geometry(given.shape, flips=flips)
    text = _without_label(tidy(text))
    try:
        key = _read(text, given)
    except BadInput as fault:
        if flips or not _makes_a_grille(text, given._replace(flips=True)):
            raise
        reason = f"{fault.reason}; if the card is turned over, add --turn flip"
        raise BadInput(reason, fault.line) from None
    checked_centre(centre, key.grille.shape)
    return key


def check_size(shape: Shape, given: Shape | None) -> None:
    """Raise `BadInput` if a key of that shape contradicts the size given with it."""
    if given and given != shape:
        size = given[0] if given[0] == given[1] else shape_name(given)
        raise BadInput(f"the key is {shape_name(shape)}, but the size given is {size}")


def is_typed_key(text: str) -> bool:
    """Whether `text` looks like a key, right or wrong, and not like the name of a file."""
    text = _without_label(text)
    if _NUMBERS.fullmatch(text.strip()) or _TYPED_ROWS.fullmatch(text) or are_pairs(text):
        return True
    cells = LAYOUT.sub("", text).replace("/", "")
    return len(text) >= 4 and len(set(cells.upper())) <= 2


def key_numbers(grille: AnyGrille) -> str:
    """The key on one line: `1 8 10 12`."""
    return " ".join(map(str, grille.numbers))


def _makes_a_grille(text: str, given: _Given) -> bool:
    with suppress(BadInput):
        return bool(_read(text, given))
    return False


def _read(text: str, given: _Given) -> WrittenKey:
    """The first reading that makes a grille."""
    if pairs := under_header(text):
        return _in_notation(_as_pairs(pairs, given), given)
    text, skipped = _without_title(text, flips=given.flips)
    if not text.strip():
        raise BadInput("the key is empty, expected hole numbers or rows of O and X")
    faults = []
    for notation in _notations(text, given):
        try:
            key = _in_notation(notation, given)
        except BadInput as fault:
            faults.append(fault)
        else:
            return key._replace(remark=clauses(skipped, key.remark))
    raise faults[-1 if _is_binary(text) else 0]


def _in_notation(notation: _Notation, given: _Given) -> WrittenKey:
    """The first reading that makes a grille. Its remark says what counting otherwise gives."""
    usual, *others = notation
    try:
        key = _checked(holes := usual(), given)
    except BadInput as fault:
        for other in others:
            with suppress(BadInput):
                key = _checked(holes := other(), given)
                reason = f"from {1 - holes.first}, {fault.reason.removesuffix(_GIVE_SIZE)}"
                return key._replace(remark=clauses(key.remark, reason))
        raise
    for other in others:
        with suppress(BadInput):
            _checked(other(), given)
            doubt = f"--count-from {1 - holes.first} would give another grille"
            remark = key.remark or "counted the key's cells from 1"
            return key._replace(remark=clauses(remark, doubt))
    return key


def _without_label(text: str) -> str:
    """The text after a title such as `Key:`, which has more symbols than a row can have."""
    label = _LABEL.match(text)
    return text[label.end() :] if label and len(set("".join(label[0].split()))) > 3 else text


def _without_title(text: str, *, flips: bool) -> tuple[str, str]:
    """The text with its first line emptied, if that is words or the size of the rows below it."""
    title = heading(text.split("\n"))
    word, body = LAYOUT.sub("", title.text), "\n".join(title.body)
    has_words = len(set(filter(str.isalpha, word.upper()))) > 2
    if not has_words and not re.fullmatch("[0-9]+([x×][0-9]+)?", word):
        return text, ""
    widths = [len(row) for _, row in picture_rows(body, flips=flips)]
    if not widths:
        return text, ""
    rows, columns = len(widths), widths[0]
    sizes = [f"{rows}{by}{columns}" for by in ("x", "×", "")] + [str(rows)] * (rows == columns)
    is_size = word in sizes and rows > 2 and set(widths) == {columns} and columns > 2
    may_be_row = not has_words or {len(word), *widths} == {rows + 1}
    if may_be_row and not is_size:
        return text, ""
    return "\n" * title.number + body, title.skipped(" of the key")


def _notations(text: str, given: _Given) -> Iterator[_Notation]:
    """The notations that the text may be in, likeliest first."""
    picture: _Notation = [partial(_from_picture, text, given)]
    binary = _is_binary(text)
    rows = picture_rows(text, flips=given.flips) if binary else []
    if len(rows) > 1 and all(len(row) == len(rows) for _, row in rows):
        yield picture
        return
    numbers, pairs = _NUMBERS.fullmatch(text.strip()), are_pairs(text)
    # One pair is no full key, so without a size "(1, 2)" is first the two holes of a 3×3 grille.
    if pairs and given.shape:
        yield _as_pairs(text, given)
    if numbers:
        yield from _as_numbers(text, given, may_be_rows=not binary)
    if pairs and not given.shape:
        yield _as_pairs(text, given)
    if not (numbers or pairs or binary):
        check_pairs(text)
    if binary or not (numbers or pairs):
        yield picture


def _as_numbers(text: str, given: _Given, *, may_be_rows: bool) -> Iterator[_Notation]:
    words = re.findall("[0-9]+", text)
    has_zero = not all(word.strip("0") for word in words)
    in_lines = [len(re.findall("[0-9]+", line)) for line in text.split("\n") if line.strip()]
    like_pairs = are_pairs(text) or (given.shape and len(in_lines) > 1 and set(in_lines) == {2})
    remark = "read the key as hole numbers, not as (row, column) pairs" if like_pairs else ""
    starts = _starts(given, usual=0 if has_zero else 1)
    yield [partial(_from_numbers, words, given, first, remark) for first in starts]
    if may_be_rows and len(words) > 2 and given.count_from is None:
        yield [partial(_from_binary_rows, words, given)]


def _as_pairs(text: str, given: _Given) -> _Notation:
    pairs = PAIR.findall(text)
    return [partial(_from_pairs, pairs, given, first) for first in _starts(given, usual=0)]


def _starts(given: _Given, usual: int) -> list[int]:
    return [usual, 1 - usual] if given.count_from is None else [given.count_from]


def _is_binary(text: str) -> bool:
    """Whether the text is 0 and 1, and either a square's worth of them or unlike hole numbers."""
    cells = LAYOUT.sub("", text).replace("/", "")
    is_square = isqrt(len(cells)) ** 2 == len(cells)
    return set(cells) == {"0", "1"} and (is_square or (len(cells) >= 8 and "00" in cells))


def _checked(holes: _Holes, given: _Given) -> WrittenKey:
    """The holes as a grille, with the centre of an odd square set apart."""
    indices, shape, remark, first = holes
    check_size(shape, given.shape)
    geometry = Geometry(checked_shape(shape, smallest=1), flips=given.flips)
    middle, centre = geometry.area // 2, given.centre
    if geometry.area % 2 and geometry.area > 1 and middle in indices:
        if not centre and len(indices) != orbit_count(shape) + 1:
            fault = collision(middle, [], geometry, first)
            raise BadInput(f"{fault}; --centre says when it is read")
        indices.remove(middle)
        if centre is None:
            centre = "first"
            taken = "took the hole in the key's centre to count in the first reading only"
            remark = clauses(remark, taken)
    if first != 1:  # A fault is told in the key's own numbers.
        check_holes([divmod(index, shape[1]) for index in sorted(indices)], geometry, first)
    return WrittenKey(punched(indices, geometry), centre, remark)


def _from_numbers(words: list[str], given: _Given, first: int, remark: str) -> _Holes:
    indices = [_number(word) - first for word in words]
    shape = given.shape or _full_square(len(words), given, lambda side: side**2 // 2 in indices)
    area = area_of(shape)
    for word, index in zip(words, indices, strict=True):
        if not 0 <= index < area:
            raise BadInput(
                f"the key has the hole {quote(word)}, but the cells of a {shape_name(shape)} "
                f"grille are numbered from {first} to {area - 1 + first}{_advice(given)}"
            )
    counted = "" if first else "counted the key's cells from 0"
    return _Holes(indices, shape, clauses(remark, counted), first)


def _from_pairs(words: list[tuple[str, str]], given: _Given, first: int) -> _Holes:
    cells = [(_number(row) - first, _number(col) - first) for row, col in words]
    shape = given.shape or _full_square(len(cells), given, lambda n: (n // 2, n // 2) in cells)
    rows, columns = shape
    for pair, (row, col) in zip(words, cells, strict=True):
        if not (0 <= row < rows and 0 <= col < columns):
            last = " and ".join(str(side - 1 + first) for side in dict.fromkeys(shape))
            raise BadInput(
                f"the key has the hole {quote(', '.join(pair))}, but the rows and columns of a "
                f"{shape_name(shape)} grille are numbered from {first} to {last}{_advice(given)}"
            )
    remark = f"read the key as (row, column) pairs, counted from {first}"
    return _Holes([row * columns + col for row, col in cells], shape, remark, first)


def _from_binary_rows(words: list[str], given: _Given) -> _Holes:
    """Each number as a row, highest bit first. Without a size, the grille must be full."""
    numbers = list(map(_number, words))
    holes, rows = sum(map(int.bit_count, numbers)), len(numbers)
    shape = checked_shape(given.shape or (rows, 4 * holes // rows if given.flips else rows))
    is_whole = given.shape or holes == orbit_count(shape)
    if rows != shape[0] or max(numbers) >> shape[1] or not is_whole:
        raise BadInput("the key's numbers are not the rows of a grille in binary")
    bits = "".join(f"{number:0{shape[1]}b}" for number in numbers)
    remark = "read each number of the key as a row in binary, as they make no grille as holes"
    return _Holes([index for index, bit in enumerate(bits) if bit == "1"], shape, remark)


def _from_picture(text: str, given: _Given) -> _Holes:
    return _Holes(*read_picture(text, given.shape, flips=given.flips))


def _advice(given: _Given) -> str:
    return "" if given.shape else _GIVE_SIZE


def _number(word: str) -> int:
    """A word's value or, if it is too long for a cell or a row, one that is past every card."""
    return int(word) if len(word) <= _LONGEST_NUMBER else 10**_LONGEST_NUMBER


def _full_square(count: int, given: _Given, has_centre: Callable[[int], bool]) -> Shape:
    """The shape of a full square grille with so many holes, one of which may be its centre."""
    size = isqrt(4 * count + 1)
    if given.flips and size * size != 4 * count:
        raise BadInput(f"the key has {count} holes: give its size, such as --size 6x10")
    if orbit_count(size) == count:
        return size, size
    if size % 2 and orbit_count(size) == count - 1 and has_centre(size):
        return size, size
    raise BadInput(
        f"the key has {count} holes, but a full grille has {orbit_count(size)} "
        f"({size}×{size}) or {orbit_count(size + 1)} ({size + 1}×{size + 1}){_GIVE_SIZE}"
    )
