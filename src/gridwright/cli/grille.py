"""`gridwright grille`: make, use, recover and print turning grilles."""

import os
from typing import Literal

import click

from gridwright import grille as library
from gridwright.cli import keys
from gridwright.cli.console import STANDARD_STREAM, note, progress_bar, write_lines
from gridwright.cli.crack import crack
from gridwright.cli.language import language_option
from gridwright.cli.options import file_argument, timeout_option
from gridwright.errors import BadInput, NoSolution
from gridwright.grille import cipher, ciphertext
from gridwright.grille.cells import Characters
from gridwright.grille.ciphertext import Spaces
from gridwright.grille.conventions import Centre, Convention, Turn
from gridwright.grille.filler import checked_fill, poor_cover
from gridwright.grille.geometry import Size, orbit_count, shape_of
from gridwright.grille.notation import key_numbers
from gridwright.progress import ReportingDeadline
from gridwright.text import quote

_output_option = click.option(
    "-o", "--output", metavar="OUT", help="Write to this file, not to standard output."
)
_UNIQUENESS = {
    True: "this is the only grille that fits",
    False: "other grilles fit too",
    None: "a limit ran out before it was known whether other grilles fit",
}


@click.group()
def grille() -> None:
    """Make, read and break turning grilles.

    \b
    Examples:
      gridwright grille new --size 6 -o key.txt
      gridwright grille encrypt --key key.txt message.txt -o secret.txt
      gridwright grille decrypt --key key.txt secret.txt
      gridwright grille crack secret.txt
    """


@grille.command()
@keys.size_option("Cells on a side, 2 to 1000. A rectangle needs --turn flip.", required=True)
@keys.turn_option
@click.option(
    "--holes", metavar="K", type=int, help="Fewer holes, to hide a short message among filler."
)
@click.option("--seed", metavar="S", type=int, help="Make the same key every time.")
@click.option("--numbers", is_flag=True, help="Print hole numbers, not rows of O and X.")
@_output_option
def new(
    size: Size, turn: Turn, holes: int | None, seed: int | None, numbers: bool, output: str | None
) -> None:
    """Make a random key, drawn in O (a hole) and X.

    \b
    Example:
      gridwright grille new --size 6 -o key.txt
    """
    key = library.new(size, holes=holes, seed=seed, turn=turn)
    write_lines([key_numbers(key)] if numbers else key.rows, output)
    if numbers and (len(key.holes) < orbit_count(size) or key.shape[0] != key.shape[1]):
        option = f"--size {keys.size_argument(key.shape)}"
        note(f"these numbers do not show the grille's size: use them with {option}")


@grille.command()
@file_argument
@keys.key_options
@keys.turn_option
@keys.read_through_option
@keys.columns_option
@click.option("--letters-only", is_flag=True, help="Keep only letters and digits, in capitals.")
@click.option(
    "--padding",
    metavar="CHAR|random",
    help=f"What follows the message in its last square; 'random' is drawn as --fill is.  "
    f"[default: {cipher.PADDING}, or a space with --fill]",
)
@click.option(
    "--fill",
    metavar="letters|CODE|chars:ABC",
    help="What fills the cells that no hole shows: random letters, letters as common as in a "
    "language, or these characters.  [default: the message's own]",
)
@click.option("--rows", is_flag=True, help="Print the squares in rows, not on one line.")
@_output_option
def encrypt(
    file: str | None,
    key: str,
    size: Size | None,
    count_from: int | None,
    centre: Centre | None,
    turn: Turn,
    read_through: bool,
    columns: bool,
    letters_only: bool,
    padding: str | None,
    fill: str | None,
    rows: bool,
    output: str | None,
) -> None:
    """Encrypt the message in FILE, or on standard input.

    Every character takes a cell, spaces and line breaks too; the final line break does not.

    \b
    Example:
      echo THETURNINGGRILLE | gridwright grille encrypt --key "1 8 10 12"
    """
    _check_one_stdin(file, key)
    if padding is not None:
        padding = cipher.checked_padding(keys.typed_text(padding, "--padding"))
    if fill is not None:
        fill = checked_fill(keys.typed_text(fill, "--fill"))
    with (
        keys.using_key(key, size, count_from, centre, turn) as (card, centre),
        keys.reading_text(file) as text,
    ):
        message = text.removesuffix("\n")
        secret = library.encrypt(
            message,
            card,
            turn=turn,
            read_through=read_through,
            padding=padding,
            rows=rows,
            fill=fill,
            centre=centre,
            columns=columns,
            letters_only=letters_only,
        )
    write_lines([secret], output)
    # A full grille has no nulls, but random padding is drawn from the fill too.
    only_pads = padding == cipher.RANDOM_PADDING and len(card.holes) == orbit_count(card.shape)
    if fill and not only_pads:
        written = cipher.message_characters(message, letters_only=letters_only)
        if flaw := poor_cover(fill, card, written, secret):
            note(flaw)


@grille.command()
@file_argument
@keys.key_options
@keys.turn_option
@keys.read_through_option
@keys.columns_option
@keys.side_by_side_option
@keys.spaces_option
@_output_option
def decrypt(
    file: str | None,
    key: str,
    size: Size | None,
    count_from: int | None,
    centre: Centre | None,
    turn: Turn,
    read_through: bool,
    columns: bool,
    side_by_side: bool,
    spaces: Spaces | None,
    output: str | None,
) -> None:
    """Decrypt the ciphertext in FILE, or on standard input.

    It may be one line, rows, a table, spaced letters or groups of five.

    \b
    Example:
      echo TILUN RGHGE LTENI R | gridwright grille decrypt --key "1 8 10 12"
    """
    _check_one_stdin(file, key)
    with (
        keys.using_key(key, size, count_from, centre, turn) as (card, centre),
        keys.reading_text(file) as text,
    ):
        message = library.decrypt(
            text,
            card,
            turn=turn,
            read_through=read_through,
            spaces=spaces,
            centre=centre,
            columns=columns,
            side_by_side=side_by_side,
            note=note,
        )
    write_lines([message], output)


@grille.command()
@file_argument
@click.option("--message", metavar="TEXT", required=True, help="What the ciphertext says.")
@click.option("--prefix", is_flag=True, help="TEXT is only the start of the message.")
@keys.any_size_option
@keys.any_turn_option
@keys.read_through_option
@keys.columns_option
@keys.side_by_side_option
@keys.spaces_option
@timeout_option
@_output_option
def recover(
    file: str | None,
    message: str,
    prefix: bool,
    size: Size | None,
    turn: Turn | None,
    read_through: bool,
    columns: bool,
    side_by_side: bool,
    spaces: Spaces | None,
    timeout: float | None,
    output: str | None,
) -> None:
    """Find the key of a ciphertext whose message is known.

    Prints the key in O and X. Notes say whether it is the only one, and give the command that
    decrypts with it. Exits with 1, and the reason, if no grille fits.

    \b
    Example:
      echo TILUNRGHGELTENIR | gridwright grille recover --message THETURNINGGRILLE
    """
    from gridwright.grille.recovery.typed import recover_as_typed

    # "$(cat FILE)" leaves half of the final line break of a file saved on Windows.
    wanted = cipher.message_characters(keys.typed_text(message, "--message").removesuffix("\r"))
    if not wanted:
        raise BadInput("the message is empty")
    if size and turn:
        Convention(turn, shape_of(size))  # A size that does not suit the turn is no fault of FILE.
    try:
        with keys.reading_text(file) as text, progress_bar("step") as progress:
            found, reading = recover_as_typed(
                wanted,
                text,
                ReportingDeadline(timeout, progress),
                note,
                turn=turn,
                size=size,
                spaces=spaces,
                read_through=read_through,
                prefix=prefix,
                columns=columns,
                side_by_side=side_by_side,
            )
    except NoSolution as failure:
        if not os.path.isfile(message):
            raise
        advice = "--message takes the text itself, not the name of a file"
        raise NoSolution(f"{failure}; {advice}") from None
    write_lines(found.grille.rows, output)
    note(f"with --turn {found.turn}, {_UNIQUENESS[found.unique]}")
    command = keys.decrypt_command(
        found.grille,
        found.turn,
        file,
        text,
        spaces=reading.spaces,
        read_through=read_through,
        columns=columns,
        side_by_side=side_by_side,
    )
    note(f"to decrypt: {command}")


@grille.command()
@file_argument
@keys.key_options
@keys.turn_option
@keys.side_by_side_option
@keys.spaces_option
@click.option(
    "--square", metavar="K", type=click.IntRange(min=1), help="Which square of FILE to print."
)
@click.option(
    "--cell", metavar="MM", type=float, help="A cell's width.  [default: 15, or less to fit]"
)
@click.option(
    "--only",
    type=click.Choice(["card", "sheet"], case_sensitive=False),
    help="Give one of the two the whole page.",
)
@click.option(
    "--no-instructions",
    is_flag=True,
    help="Leave out the words and marks that tell how to read it: a puzzle to hand out.",
)
@language_option
@_output_option
def stencil(
    file: str | None,
    key: str,
    size: Size | None,
    count_from: int | None,
    centre: Centre | None,
    turn: Turn,
    side_by_side: bool,
    spaces: Spaces | None,
    square: int | None,
    cell: float | None,
    only: Literal["card", "sheet"] | None,
    no_instructions: bool,
    output: str | None,
) -> None:
    """Draw a key to cut out and its sheet, as SVG.

    The page prints at true size on A4 and on Letter. The sheet holds the ciphertext in FILE (-
    for standard input), and is empty without one.

    \b
    Example:
      gridwright grille stencil --key "1 8 10 12" -o stencil.svg
    """
    from gridwright.draw import stencil as drawing

    if output is not None and os.path.splitext(output)[1].lower() not in ("", ".svg"):
        raise BadInput(f"a stencil is an SVG picture: expected .svg at the end of {quote(output)}")
    if file is not None:
        _check_one_stdin(file, key)
    elif square is not None:
        raise BadInput("--square picks from a ciphertext: name its file")
    with keys.using_key(key, size, count_from, centre, turn) as (card, centre):
        cells: Characters = ""
        if file is not None:
            with keys.reading_text(file) as text:
                reading = ciphertext.read_ciphertext(
                    text, size=card.shape, spaces=spaces, side_by_side=side_by_side, note=note
                )
                cells = ciphertext.one_square(reading, square, note)
        picture = drawing.stencil(
            card, turn, cells, cell=cell, only=only, centre=centre, instructions=not no_instructions
        )
    write_lines([picture], output)


grille.add_command(crack)


def _check_one_stdin(file: str | None, key: str) -> None:
    if key == STANDARD_STREAM and file in (None, STANDARD_STREAM):
        raise BadInput("the key and the text cannot both come from standard input: name a file")
