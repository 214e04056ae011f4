"""Writing and reading messages with a known grille."""

from gridwright.errors import BadInput
from gridwright.grille.ciphertext import (
    LINE_BREAK,
    LONGEST_TEXT,
    Characters,
    Spaces,
    characters,
    in_rows,
    is_mark,
    normalised,
    read_ciphertext,
)
from gridwright.grille.conventions import Centre, Turn, checked_centre, message_cells
from gridwright.grille.filler import filler
from gridwright.grille.key import Grille
from gridwright.grille.notation import WrittenKey, read_key
from gridwright.text import quote

PADDING = "X"


def encrypt(
    message: str,
    key: Grille | str,
    *,
    turn: Turn = "clockwise",
    read_through: bool = False,
    padding: str | None = None,
    rows: bool = False,
    fill: str | None = None,
    centre: Centre | None = None,
    count_from: int | None = None,
) -> str:
    """The ciphertext of `message`: as many whole squares as it needs, the last one padded.

    Cells that no hole shows get characters picked from the message, or what `fill` names:
    `letters`, a language's code, or `chars:ABC`. The padding is X or, with `fill`, a space. The
    result is one line, or in rows if `rows` asks for that or if the spaces in one line could be
    taken for layout.
    """
    grille, centre, _ = usable_key(key, centre, count_from)
    cells = message_characters(message)
    if not cells:
        raise BadInput("the message is empty")
    usual = PADDING if fill is None else " "
    padding = checked_padding(usual if padding is None else padding)
    order = message_cells(grille, turn, read_through=read_through, centre=centre)
    area = grille.size**2
    starts = range(0, len(cells), len(order))
    if len(starts) * (area + grille.size + 1) > LONGEST_TEXT:
        raise BadInput(
            f"the ciphertext would be longer than the limit of {LONGEST_TEXT} characters"
        )
    nulls = sorted(set(range(area)).difference(order))
    drawn = iter(filler(fill, cells, len(starts) * len(nulls)))
    squares: list[str] = []
    for start in starts:
        square = [padding] * area
        for index, char in zip(order, cells[start : start + len(order)], strict=False):
            square[index] = char
        for index in nulls:
            square[index] = next(drawn)
        squares += square
    return in_rows(squares, grille.size) if rows or _needs_rows(squares, area) else "".join(squares)


def decrypt(
    ciphertext: str,
    key: Grille | str,
    *,
    turn: Turn = "clockwise",
    read_through: bool = False,
    spaces: Spaces | None = None,
    centre: Centre | None = None,
    count_from: int | None = None,
) -> str:
    """The message in `ciphertext`, with its padding and without the nulls.

    The ciphertext may be one line, rows, spaced letters or groups. Its spaces are dropped if that
    leaves whole squares and it is not in rows of the key's size; `spaces` overrules this.
    """
    grille, centre, _ = usable_key(key, centre, count_from)
    cells = read_ciphertext(ciphertext, size=grille.size, spaces=spaces).cells
    return decipher(cells, grille, turn, read_through=read_through, centre=centre)


def decipher(
    cells: Characters,
    grille: Grille,
    turn: Turn,
    *,
    read_through: bool = False,
    centre: Centre | None = None,
) -> str:
    """The message in `cells`, which are whole squares of the grille's size."""
    order = message_cells(grille, turn, read_through=read_through, centre=centre)
    starts = range(0, len(cells), grille.size**2)
    message = "".join([cells[start + index] for start in starts for index in order])
    return message.replace(LINE_BREAK, "\n")


def message_characters(message: str) -> Characters:
    """What a message puts into its cells."""
    text = normalised(message, "message").replace("\n", LINE_BREAK)
    if text and is_mark(text[0]):
        raise BadInput(f"the message starts with U+{ord(text[0]):04X}, a mark on no character")
    return characters(text)


def usable_key(
    key: Grille | str,
    centre: Centre | None = None,
    count_from: int | None = None,
    size: int | None = None,
) -> WrittenKey:
    """`key`, read if it is text, provided that it has a hole to write through."""
    if isinstance(key, Grille):
        written = WrittenKey(key, checked_centre(centre, key.size), "")
    else:
        written = read_key(key, size=size, count_from=count_from, centre=centre)
    if not written.grille.holes:
        raise BadInput("the key has no holes")
    return written


def checked_padding(padding: str) -> str:
    """`padding` as the content of one cell."""
    cells = message_characters(padding)
    if len(cells) != 1:
        raise BadInput(f"the padding is {quote(padding)}, expected one character")
    return cells[0]


def _needs_rows(cells: Characters, area: int) -> bool:
    """Whether one line would be misread: it has a blank at an end, or whole squares of blanks."""
    blanks = sum(map(str.isspace, cells))
    return cells[0].isspace() or cells[-1].isspace() or (blanks > 0 and blanks % area == 0)
