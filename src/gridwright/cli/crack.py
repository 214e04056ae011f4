"""`gridwright grille crack`: read a ciphertext with no key and no message."""

from collections.abc import Iterator
from functools import partial

import click

from gridwright import grille as library
from gridwright.cli import keys
from gridwright.cli.console import note, progress_bar, write_lines
from gridwright.cli.options import file_argument
from gridwright.errors import BadInput, NoSolution
from gridwright.grille.cells import characters
from gridwright.grille.ciphertext import Spaces, lost_spaces_clause
from gridwright.grille.conventions import Turn
from gridwright.grille.cracking.results import CLOSE, DEFAULT_TIMEOUT, Candidate, Cracking
from gridwright.grille.geometry import orbit_count
from gridwright.grille.languages import (
    CYRILLIC_LANGUAGES,
    LANGUAGES,
    USUAL_LANGUAGES,
    language_code,
)
from gridwright.grille.notation import key_numbers
from gridwright.text import counted

_SHORT_TEXT = 50
"""Fewer characters than this often have more than one reading, or none that stands out."""
_EXCERPT = 72


@click.command()
@file_argument
@keys.any_size_option
@keys.any_turn_option
@click.option(
    "--language",
    metavar="CODE",
    help=f"One of {', '.join(LANGUAGES)}.  "
    f"[default: try {', '.join(USUAL_LANGUAGES)}; in Cyrillic, {', '.join(CYRILLIC_LANGUAGES)}]",
)
@click.option("--crib", metavar="TEXT", help="A word known to be in the message.")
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
    size: int | None,
    turn: Turn | None,
    language: str | None,
    crib: str | None,
    spaces: Spaces | None,
    holes: int | None,
    read_through: bool,
    seed: int | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Read the ciphertext in FILE, or on standard input, without its key.

    Finds the size, the direction, the language and the key, full or with a few holes among filler,
    and notices a message written backwards. Exits with 1 if nothing convincing is found.

    \b
    Examples:
      gridwright grille crack examples/secret.txt
      gridwright grille crack secret.txt --language it --crib GARIBALDI
    """
    language = None if language is None else language_code(language)
    crib = None if crib is None else keys.typed_text(crib, "--crib")
    if crib is not None and not crib.strip():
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
    if as_json:
        write_lines([_as_json(result)])
    elif result.convincing or short or (_is_full(best) and best.score > 0):
        write_lines(_report(result, command()))
    if short and (_runners_up(result) or not result.convincing):
        note(f"{len(best.plaintext)} characters are often too few for a unique answer")
    if not result.convincing:
        lost = "" if size else lost_spaces_clause(text, spaces)
        advice = lost or _advice(language, crib, holes, read_through)
        raise NoSolution(f"nothing convincing was found{advice}")
    if as_json:
        note(f"to decrypt: {command()}")


def _is_full(candidate: Candidate) -> bool:
    return len(candidate.grille.holes) == orbit_count(candidate.grille.size)


def _as_json(result: Cracking) -> str:
    import json

    candidates = [
        {
            "plaintext": candidate.plaintext,
            "spaced": candidate.spaced,
            "reversed": candidate.reversed,
            "key": key_numbers(candidate.grille),
            "size": candidate.grille.size,
            "turn": candidate.turn,
            "language": candidate.language,
            "score": candidate.score,
        }
        | ({"centre": candidate.centre} if candidate.centre else {})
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
    return [other for other in others if other.score > best.score - CLOSE]


def _description(candidate: Candidate) -> str:
    size = candidate.grille.size
    squares = counted(
        len(characters(candidate.plaintext)) // (4 * len(candidate.grille.holes)), "square"
    )
    language = LANGUAGES[candidate.language] + ", written backwards" * candidate.reversed
    holes = "" if _is_full(candidate) else f", {counted(len(candidate.grille.holes), 'hole')}"
    centre = f", the centre read {candidate.centre}" if candidate.centre else ""
    page = f"{squares} of {size}×{size}{holes}{centre}"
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
    )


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


def _advice(language: str | None, crib: str | None, holes: int | None, read_through: bool) -> str:
    given = {
        "--language": language,
        "--crib": crib,
        "--holes": holes or read_through,  # Only a full grille is read through.
        "--read-through": read_through,
    }
    unused = [option for option, value in given.items() if not value]
    cause = "; if this is a turning grille, there is too little evidence"
    return f"{cause}: {' or '.join(unused)} may help" if unused else cause
