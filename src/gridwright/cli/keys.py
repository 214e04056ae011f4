"""What the grille commands share: their options, reading a text or a key, and showing a key."""

import os
import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from gridwright.cli.console import STANDARD_STREAM, note, reading
from gridwright.errors import BadInput
from gridwright.grille.cells import check_length
from gridwright.grille.cipher import usable_key
from gridwright.grille.ciphertext import Spaces
from gridwright.grille.conventions import ALL_TURNS, CENTRES, Centre, Turn
from gridwright.grille.geometry import Shape, Size, checked_shape, checked_size
from gridwright.grille.key import AnyGrille
from gridwright.grille.notation import is_typed_key, key_numbers
from gridwright.text import blocks, quote

Command = TypeVar("Command", bound=Callable[..., object])

_TURN = click.Choice(ALL_TURNS, case_sensitive=False)
_WHAT_TURNS = (
    "How the grille moves. With 'paper' the paper turns under it, as in sablon; with 'flip' it "
    "is turned by half and turned over."
)
_LONGEST_QUOTED_TEXT = 3000
"""Characters. A 50×50 square and its key then fit on the command line of any shell."""


def _size(_context: click.Context, _option: click.Parameter, text: str | None) -> Size | None:
    """Reads `--size` before any file, so that no file is blamed for it."""
    if text is None:
        return None
    try:
        rows, *rest = map(int, re.split("[xX×]", text, maxsplit=1))
    except ValueError:
        raise BadInput(f"the size is {quote(text)}, expected N or ROWSxCOLUMNS") from None
    return checked_shape((rows, rest[0])) if rest and rest != [rows] else checked_size(rows)


def size_option(text: str, *, required: bool = False) -> Callable[[Command], Command]:
    return click.option(
        "--size", metavar="N|ROWSxCOLUMNS", callback=_size, required=required, help=text
    )


def size_argument(shape: Shape) -> str:
    """What `--size` takes for this shape."""
    return "x".join(map(str, dict.fromkeys(shape)))


turn_option = click.option(
    "--turn", type=_TURN, default="clockwise", show_default=True, help=_WHAT_TURNS
)
any_turn_option = click.option("--turn", type=_TURN, help=f"{_WHAT_TURNS}  [default: try each]")
spaces_option = click.option(
    "--spaces",
    type=click.Choice(["keep", "drop"], case_sensitive=False),
    help="Whether spaces in the ciphertext fill cells.  [default: judge by the layout]",
)
_key_option = click.option(
    "--key",
    metavar="KEY",
    required=True,
    help='Hole numbers such as "1 8 10 12", (row, column) pairs, or rows such as '
    "OXXX/XXXO/XOXO/XXXX in any two symbols; or a file that holds one of these.",
)
_count_from_option = click.option(
    "--count-from",
    type=click.Choice([0, 1]),
    help="What the numbers in KEY count from.  "
    "[default: 1, or 0 for pairs, unless only the other makes a grille]",
)
_centre_option = click.option(
    "--centre",
    type=click.Choice(CENTRES, case_sensitive=False),
    help="Use the centre of an odd square: as a hole of the first reading, or as the last cell.",
)
_key_size_option = size_option("The grille's size, if KEY does not show it.")
any_size_option = size_option("The grille's size.  [default: try each that fits]")
columns_option = click.option(
    "--columns", is_flag=True, help="The filled paper is copied off by columns, not by rows."
)
side_by_side_option = click.option(
    "--side-by-side", is_flag=True, help="The lines hold several squares, printed side by side."
)
read_through_option = click.option(
    "--read-through",
    is_flag=True,
    help="The message is written by rows and the ciphertext is read through the holes.",
)


def key_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options of a command that takes a key."""
    return _key_option(_key_size_option(_count_from_option(_centre_option(command))))


@contextmanager
def reading_text(path: str | None) -> Iterator[str]:
    """The whole text of a file or of standard input. A `BadInput` raised inside names the file."""
    with reading(path) as stream:
        pieces, length = [], 0
        for block in blocks(stream):
            pieces.append(block)
            length += len(block)
            check_length(length, len(pieces) - (not block.endswith("\n")), "text")
        yield "".join(pieces)


def typed_text(argument: str, option: str) -> str:
    """An argument's text. Bytes that the locale could not decode are read as UTF-8."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise BadInput(f"{option} is not text in UTF-8 or in the locale's encoding") from None


@contextmanager
def using_key(
    key: str, size: Size | None, count_from: int | None, centre: Centre | None, turn: Turn
) -> Iterator[tuple[AnyGrille, Centre | None]]:
    """The key that `--key` types out or names the file of.

    A note on how it was read comes once the block has ended well, so that an error is one line.
    """
    if is_typed_key(key) and not os.path.isfile(key):
        written = usable_key(typed_text(key, "--key"), centre, count_from, size, turn)
    elif key == STANDARD_STREAM or os.path.exists(key):
        with reading_text(key) as text:
            written = usable_key(text, centre, count_from, size, turn)
    else:
        raise BadInput(
            f"the key {quote(key)} is neither hole numbers nor the name of a file, "
            "nor rows in two symbols"
        )
    yield written.grille, written.centre
    if written.remark:
        note(written.remark)


def key_picture(grille: AnyGrille) -> list[str]:
    """The grille drawn for a person: `O` for a hole, `.` for card, about as wide as high."""
    return [" ".join(row).replace("X", ".") for row in grille.rows]


def decrypt_command(
    grille: AnyGrille,
    turn: Turn,
    file: str | None,
    text: str,
    *,
    spaces: Spaces | None = None,
    centre: Centre | None = None,
    read_through: bool = False,
    columns: bool = False,
    side_by_side: bool = False,
) -> str:
    """The complete command that decrypts `text`, which came from `file`, with this key.

    A pipe cannot be read twice, so the command then carries the text itself.
    """
    # Double quotes around digits mean the same in every shell, those of Windows too.
    numbers = key_numbers(grille)
    words = ["gridwright grille decrypt", f'--key "{numbers}"']
    words += [f"--size {size_argument(grille.shape)}", f"--turn {turn}"]
    if centre is not None:
        words.append(f"--centre {centre}")
    flags = {"--read-through": read_through, "--columns": columns, "--side-by-side": side_by_side}
    words += [flag for flag, is_set in flags.items() if is_set]
    if spaces is not None:
        words.append(f"--spaces {spaces}")
    if usable_key(numbers, centre, size=grille.shape, turn=turn).remark:
        words.append("--count-from 1")
    if file is not None and _can_be_read_again(file):
        words.append(_quoted_path(file))
    elif source := _printing_command(text):
        words = [source, "|", *words]
    else:
        note("save the ciphertext in a file, and name it in place of FILE")
        words.append("FILE")
    return " ".join(words)


def _can_be_read_again(file: str) -> bool:
    is_stream = file in (STANDARD_STREAM, "/dev/stdin") or file.startswith("/dev/fd/")
    return not is_stream and os.path.isfile(file)


def _printing_command(text: str) -> str | None:
    """A command that prints `text`, if it is short and the user's shell can quote it."""
    lines = text.removesuffix("\n").split("\n")
    if len(text) > _LONGEST_QUOTED_TEXT or not all(map(str.isprintable, lines)):
        return None
    if re.fullmatch("[A-Za-z]+\n?", text):
        return f"echo {lines[0]}"
    return None if os.name == "nt" else shlex.join(["printf", r"%s\n", *lines])


def _quoted_path(path: str) -> str:
    if path.startswith("-"):
        path = os.path.join(os.curdir, path)
    return f'"{path}"' if os.name == "nt" else shlex.quote(path)
