"""`gridwright grille crack`: read a ciphertext with no key and no message."""

from collections.abc import Iterator
from functools import partial
from math import isqrt

import click

from gridwright import grille as library
from gridwright.cli import keys
from gridwright.cli.console import note, progress_bar, write_lines
from gridwright.cli.options import file_argument
from gridwright.errors import BadInput, NoSolution
from gridwright.grille.cells import characters
from gridwright.grille.ciphertext import Spaces, lost_spaces_clause, readings
from gridwright.grille.conventions import FLIPS, Turn
from gridwright.grille.cracking.results import CLOSE, DEFAULT_TIMEOUT, Candidate, Cracking
from gridwright.grille.geometry import Size, orbit_count, shape_name
from gridwright.grille.languages import (
    CYRILLIC_LANGUAGES,
    FURTHER_LANGUAGES,
    LANGUAGES,
    USUAL_LANGUAGES,
    language_code,
)
from gridwright.grille.notation import key_numbers
from gridwright.text import counted, series

_SHORT_TEXT = 50
"""Fewer characters than this often have more than one reading, or none that stands out."""
_EXCERPT = 72
_RARE_FIELDS = ("centre", "columns", "side_by_side")
"""In the JSON only where they are set."""
_LIKELY_START = 16.0
"""Bits behind the best. Words misjudge a start by more than they do a hole."""
_MISCOUNTED = 2
"""How many characters a paste may well have lost or gained."""


@click.command()
@file_argument
@keys.any_size_option
@keys.any_turn_option
@click.option(
    "--language",
    metavar="CODE",
    help=f"One of {', '.join(LANGUAGES)}.  "
    f"[default: try {', '.join(USUAL_LANGUAGES)}, then {', '.join(FURTHER_LANGUAGES)}; "
    f"in Cyrillic, {', '.join(CYRILLIC_LANGUAGES)}]",
)
@click.option(
    "--crib",
    "cribs",
    metavar="TEXT",
    multiple=True,
    help="A word known to be in the message. May be given several times.",
)
@keys.spaces_option
@click.option(
    "--holes", metavar="K", type=int, help="How many holes the grille has.  [default: find out]"
)
@keys.read_through_option
@click.option("--seed", metavar="S", type=int, help="Search the same way every time.")
@click.option(
    "--timeout",
    metavar="S",
    type=click.FloatRange(min=0),
    default=DEFAULT_TIMEOUT,
    show_default=True,
    help="Stop searching after S seconds; with nothing convincing by then, the exit code is 3.",
)
@click.option("--json", "as_json", is_flag=True, help="Print every candidate, as JSON.")
def crack(
    file: str | None,
    size: Size | None,
    turn: Turn | None,
    language: str | None,
    cribs: tuple[str, ...],
    spaces: Spaces | None,
    holes: int | None,
    read_through: bool,
    seed: int | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Read the ciphertext in FILE, or on standard input, without its key.

    Finds the size, the direction, the language and the key, full or with a few holes among filler,
    and notices a message written backwards. If nothing is confirmed, goes on to columns, flipped
    cards and more languages. Exits with 1 if nothing convincing is found.

    \b
    Examples:
      gridwright grille crack examples/secret.txt
      gridwright grille crack secret.txt --language it --crib GARIBALDI
    """
    language = None if language is None else language_code(language)
    crib = [keys.typed_text(crib, "--crib") for crib in cribs]
    if not all(map(str.strip, crib)):
        raise BadInput("--crib is empty, expected a word of the message")
    with keys.reading_text(file) as text, progress_bar("round") as progress:
        result = library.crack(
            text,
            size=size,
            turn=turn,
            language=language,
            crib=crib,
            spaces=spaces,
            holes=holes,
            read_through=read_through,
            seed=seed,
            timeout=timeout,
            progress=progress,
            note=note,
        )
    best = result.candidates[0]
    command = partial(_command, best, file, text, read_through=read_through)
    short = _is_full(best) and len(best.plaintext) < _SHORT_TEXT
    guessed = _is_full(best) and best.score > 0
    if as_json:
        write_lines([_as_json(result)])
    elif result.convincing or short or guessed:
        write_lines(_report(result, command()))
    if short and (_runners_up(result) or not result.convincing):
        note(f"{len(best.plaintext)} characters are often too few for a unique answer")
    if not result.confirmed and (result.convincing or guessed):
        note(_how_to_finish(best, read_through))
    if not result.convincing:
        length = "" if size else lost_spaces_clause(text, spaces) or _near_clause(text, spaces)
        advice = length or _advice(language, crib, holes, read_through)
        raise NoSolution(f"nothing convincing was found{advice}")
    if as_json:
        note(f"to decrypt: {command()}")


def _is_full(candidate: Candidate) -> bool:
    return len(candidate.grille.holes) == orbit_count(candidate.grille.shape)


def _size(candidate: Candidate) -> Size:
    rows, columns = candidate.grille.shape
    return rows if rows == columns else (rows, columns)


def _as_json(result: Cracking) -> str:
    import json

    candidates = [
        {
            "plaintext": candidate.plaintext,
            "spaced": candidate.spaced,
            "reversed": candidate.reversed,
            "key": key_numbers(candidate.grille),
            "size": _size(candidate),
            "turn": candidate.turn,
            "language": candidate.language,
            "score": candidate.score,
        }
        | {name: value for name in _RARE_FIELDS if (value := getattr(candidate, name))}
        for candidate in result.candidates
    ]
    document = {
        "convincing": result.convincing,
        "confirmed": result.confirmed,
        "candidates": candidates,
    }
    return json.dumps(document, ensure_ascii=False, indent=2)


def _report(result: Cracking, command: str) -> Iterator[str]:
    best = result.candidates[0]
    if not result.convincing:
        yield "Best guess, not convincing:"
    yield from (
        best.spaced,
        "",
        _description(best) + "; confirmed" * result.confirmed,
        f"Key: {key_numbers(best.grille)}",
        "",
    )
    yield from (f"  {row}" for row in keys.key_picture(best.grille))
    yield from ("", f"To decrypt: {command}")
    if runners_up := _runners_up(result):
        yield from ("", "Close behind (--json gives their keys):")
        yield from (f"{other.score:7.1f}  {_excerpt(other, best)}" for other in runners_up)


def _runners_up(result: Cracking) -> list[Candidate]:
    best, *others = result.candidates
    return [
        other
        for other in others
        if best.score - other.score
        < (_LIKELY_START if _quarters(other) == _quarters(best) else CLOSE)
    ]


def _quarters(candidate: Candidate) -> set[str]:
    cells, holes = characters(candidate.plaintext), len(candidate.grille.holes)
    return {"".join(cells[start : start + holes]) for start in range(0, len(cells), holes)}


def _description(candidate: Candidate) -> str:
    shape = candidate.grille.shape
    count = len(characters(candidate.plaintext)) // (4 * len(candidate.grille.holes))
    sheets = counted(count, "square" if len(set(shape)) == 1 else "sheet")
    language = LANGUAGES[candidate.language] + ", written backwards" * candidate.reversed
    holes = "" if _is_full(candidate) else f", {counted(len(candidate.grille.holes), 'hole')}"
    centre = f", the centre read {candidate.centre}" if candidate.centre else ""
    layout = ", side by side" * candidate.side_by_side + ", by columns" * candidate.columns
    page = f"{sheets} of {shape_name(shape)}{layout}{holes}{centre}"
    return f"{language}; {page}; turn {candidate.turn}; score {candidate.score}"


def _command(candidate: Candidate, file: str | None, text: str, *, read_through: bool) -> str:
    return keys.decrypt_command(
        candidate.grille,
        candidate.turn,
        file,
        text,
        spaces=candidate.spaces,
        centre=candidate.centre,
        read_through=read_through,
        columns=candidate.columns,
        side_by_side=candidate.side_by_side,
    )


def _how_to_finish(candidate: Candidate, read_through: bool) -> str:
    """A turning grille's direction is left open, since it is what a near miss often has wrong."""
    options = {
        f"--size {keys.size_argument(candidate.grille.shape)}": True,
        f"--spaces {candidate.spaces}": candidate.spaces is not None,
        f"--turn {candidate.turn}": candidate.turn in FLIPS,
        "--columns": candidate.columns,
        "--side-by-side": candidate.side_by_side,
        "--read-through": read_through,
    }
    command = " ".join(["gridwright grille recover --prefix", *filter(options.get, options)])
    start = "its end, backwards," if candidate.reversed else "its start"
    return f"if it is nearly right, correct {start} and finish with: {command} --message TEXT FILE"


def _excerpt(other: Candidate, best: Candidate) -> str:
    """A runner-up on one line: all of it or, if it is long, where it departs from the best."""
    text, model = (" ".join(candidate.spaced.split()) for candidate in (other, best))
    if len(text) <= 2 * _EXCERPT:
        return text
    differences = (
        at for at, pair in enumerate(zip(text, model, strict=False)) if len(set(pair)) > 1
    )
    start = max(0, next(differences, 0) - _EXCERPT // 3)
    end = start + _EXCERPT
    return "..." * (start > 0) + text[start:end] + "..." * (end < len(text))


def _near_clause(text: str, spaces: Spaces | None) -> str:
    """A clause on the larger squares that the length just misses, if there are any."""
    try:
        reading = readings(text, spaces=spaces)[0]
    except BadInput:  # It fits only a card that is flipped.
        return ""
    length, fitting = len(reading.cells), max(map(max, reading.shapes))
    near = [
        f"{counted(count, 'square')} of {side}×{side} would take {count * side**2}"
        for side in range(isqrt(length) + 1, max(fitting, 3), -1)
        if abs(length - (count := round(length / side**2)) * side**2) <= _MISCOUNTED
    ]
    has = f"; the ciphertext has {length} characters, so some may be lost or added"
    return f"{has}: {series(near)}" if near else ""


def _advice(language: str | None, crib: list[str], holes: int | None, read_through: bool) -> str:
    given = {
        "--language": language,
        "--crib": crib,
        "--holes": holes or read_through,  # Only a full grille is read through.
        "--read-through": read_through,
    }
    unused = [option for option, value in given.items() if not value]
    cause = "; if this is a turning grille, there is too little evidence"
    return f"{cause}: {' or '.join(unused)} may help" if unused else cause
