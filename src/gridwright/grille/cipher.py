"""Writing and reading messages with a known grille."""

import unicodedata

from gridwright.errors import BadInput
from gridwright.grille.cells import (
    LINE_BREAK,
    LONGEST_TEXT,
    Characters,
    characters,
    is_mark,
    normalised,
)
from gridwright.grille.ciphertext import Spaces, read_ciphertext
from gridwright.grille.conventions import Centre, Turn, checked_centre, message_cells
from gridwright.grille.filler import filler
from gridwright.grille.geometry import Size, area_of, checked_shape
from gridwright.grille.key import AnyGrille
from gridwright.grille.notation import WrittenKey, check_size, read_key
from gridwright.grille.sheets import Sheets, in_rows
from gridwright.progress import Note
from gridwright.text import quote

PADDING, RANDOM_PADDING = "X", "random"


def encrypt(
    message: str,
    key: AnyGrille | str,
    *,
    turn: Turn | None = None,
    read_through: bool = False,
    padding: str | None = None,
    rows: bool = False,
    fill: str | None = None,
    centre: Centre | None = None,
    count_from: int | None = None,
    size: Size | None = None,
    columns: bool = False,
    letters_only: bool = False,
) -> str:
    """The ciphertext of `message`: as many whole sheets as it needs, the last one padded.

    `turn` is by default `clockwise` or, for a `FlipGrille`, `flip`. Cells that no hole shows get
    characters picked from the message, or what `fill` names: `letters`, a language's code, or
    `chars:ABC`. The padding is a character or `random`; by default X or, with `fill`, a space. The
    result is one line, or in rows if `rows` asks for that or if the spaces in one line could be
    taken for layout.
    """
    grille, centre, _ = usable_key(key, centre, count_from, size, turn)
    cells = message_characters(message, letters_only=letters_only)
    if not cells:
        raise BadInput(
            "the message has no letters or digits" if message else "the message is empty"
        )
    usual = PADDING if fill is None or letters_only else " "
    padding = checked_padding(usual if padding is None else padding)
    order = message_cells(grille, turn, read_through=read_through, centre=centre, columns=columns)
    area, count = area_of(grille.shape), -(-len(cells) // len(order))
    _check_room(count * area)
    spare = count * len(order) - len(cells)
    is_random = padding == RANDOM_PADDING
    tail = filler(fill or "letters", cells, spare) if is_random else [padding] * spare
    nulls = sorted(set(range(area)).difference(order))
    sources = (order, [*cells, *tail]), (nulls, filler(fill, cells, count * len(nulls)))
    written = [""] * (count * area)
    for indices, text in sources:
        for offset, index in enumerate(indices):
            written[index::area] = text[offset :: len(indices)]
    line = "".join(written)
    _check_room(len(line))  # Marks take no cell, but they count.
    if rows or _needs_rows(written, area):
        return in_rows(written, *Sheets(columns=columns).printed(grille.shape))
    return line


def decrypt(
    ciphertext: str,
    key: AnyGrille | str,
    *,
    turn: Turn | None = None,
    read_through: bool = False,
    spaces: Spaces | None = None,
    centre: Centre | None = None,
    count_from: int | None = None,
    size: Size | None = None,
    columns: bool = False,
    side_by_side: bool = False,
    note: Note | None = None,
) -> str:
    """The message in `ciphertext`, with its padding and without the nulls.

    The ciphertext may be one line, rows, a table, spaced letters or groups. Its spaces are dropped
    if that leaves whole sheets and it is not in rows of the key's size; `spaces` overrules this.
    """
    grille, centre, remark = usable_key(key, centre, count_from, size, turn)
    reading = read_ciphertext(
        ciphertext,
        size=grille.shape,
        spaces=spaces,
        side_by_side=side_by_side,
        columns=columns,
        note=note,
    )
    if remark and note is not None:
        note(remark)
    return decipher(
        reading.cells, grille, turn, read_through=read_through, centre=centre, columns=columns
    )


def decipher(
    cells: Characters,
    grille: AnyGrille,
    turn: Turn | None,
    *,
    read_through: bool = False,
    centre: Centre | None = None,
    columns: bool = False,
) -> str:
    """The message in `cells`, which are whole sheets of the grille's shape."""
    order = message_cells(grille, turn, read_through=read_through, centre=centre, columns=columns)
    starts = range(0, len(cells), area_of(grille.shape))
    message = "".join([cells[start + index] for start in starts for index in order])
    return message.replace(LINE_BREAK, "\n")


def message_characters(message: str, *, letters_only: bool = False) -> Characters:
    """What a message puts into its cells. `letters_only` keeps letters and digits, in capitals."""
    text = normalised(message, "message").replace("\n", LINE_BREAK)
    if letters_only:
        kept = (cell for cell in characters(text) if cell[0].isalpha() or cell[0].isdecimal())
        text = unicodedata.normalize("NFC", "".join(kept).upper())
    if text and is_mark(text[0]):
        raise BadInput(f"the message starts with U+{ord(text[0]):04X}, a mark on no character")
    return characters(text)


def usable_key(
    key: AnyGrille | str,
    centre: Centre | None = None,
    count_from: int | None = None,
    size: Size | None = None,
    turn: Turn | None = None,
) -> WrittenKey:
    """`key`, read if it is text, provided that it has a hole to write through."""
    if isinstance(key, AnyGrille):
        check_size(key.shape, None if size is None else checked_shape(size))
        written = WrittenKey(key, checked_centre(centre, key.shape), "")
    else:
        written = read_key(key, size=size, count_from=count_from, centre=centre, turn=turn)
    if not written.grille.holes:
        raise BadInput("the key has no holes")
    return written


def checked_padding(padding: str) -> str:
    """`padding` as the content of one cell, or as `RANDOM_PADDING`."""
    cells = message_characters(padding)
    if padding.lower() == RANDOM_PADDING:
        return RANDOM_PADDING
    if len(cells) != 1:
        raise BadInput(f"the padding is {quote(padding)}, expected one character or 'random'")
    return cells[0]


def _check_room(length: int) -> None:
    if length > LONGEST_TEXT:
        raise BadInput(
            f"the ciphertext would have {length} characters, past the limit of {LONGEST_TEXT}"
        )


def _needs_rows(cells: Characters, area: int) -> bool:
    """Whether one line would be misread: it has a blank at an end, or whole sheets of blanks."""
    blanks = sum(map(str.isspace, cells))
    return cells[0].isspace() or cells[-1].isspace() or (blanks > 0 and blanks % area == 0)
