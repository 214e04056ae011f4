"""The PATTERN argument of the `life` commands, and the options that go with it."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from gridwright.cli import console
from gridwright.cli.console import STANDARD_STREAM, reading
from gridwright.cli.quantities import width_and_height
from gridwright.errors import BadInput
from gridwright.life.names import CLASSICS, all_names
from gridwright.progress import Note

if TYPE_CHECKING:
    from gridwright.life.pattern import Pattern

PATTERN_HELP = (
    "PATTERN is a file (RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, a life.in; gzipped or "
    "not; - for standard input), RLE in single quotes, an apgcode such as xq4_153, Catagolue's "
    "address of an object or a soup, any name that `life info` or `life search` prints, or one of "
    f"these classics: {', '.join(CLASSICS)}."
)


_START = (
    click.argument("source", metavar="[PATTERN]", required=False, type=click.Path(readable=False)),
    click.option(
        "--rule", metavar="R", help="Such as B36/S23, B2-a/S12 or HighLife.  [default: the file's]"
    ),
    click.option(
        "--edge",
        type=click.Choice(["dead", "wrap", "none"], case_sensitive=False),
        help="A dish with dead edges, a torus, or the open plane.  [default: the file's, or none]",
    ),
    click.option(
        "--size",
        metavar="WxH",
        type=width_and_height,
        help="The size of the dish.  [default: the soup's or the file's]",
    ),
    click.option(
        "--soup", metavar="WxH", type=width_and_height, help="Random cells in place of PATTERN."
    ),
    click.option(
        "--seed", metavar="S", type=click.IntRange(min=0), help="Which soup.  [default: random]"
    ),
    click.option(
        "--density",
        metavar="D",
        type=click.FloatRange(0, 1),
        help="The share of the soup that is alive.  [default: 0.5]",
    ),
)


def start_options(command: Callable[..., None]) -> Callable[..., None]:
    """The argument and the options that `starting_pattern` takes."""
    for option in reversed(_START):
        command = option(command)
    return command


def starting_pattern(noted: list[str] | None = None, **options: Any) -> "Pattern":
    """The pattern that the options name. Notes on it are printed, and appended to `noted`."""
    from gridwright.life.rule import b0_note

    def note(message: str) -> None:
        console.note(message)
        if noted is not None:
            noted.append(message)

    pattern = _loaded(note=note, **options)
    if remark := b0_note(pattern.rule):
        note(remark)
    return pattern


def _loaded(
    source: str | None,
    soup: tuple[int, int] | None,
    seed: int | None,
    density: float | None,
    note: Note,
    **setting: Any,
) -> "Pattern":
    if source is None and soup is None:
        raise click.UsageError("name a PATTERN (a file, an apgcode or a classic), or give --soup")
    if source is not None and (soup or seed is not None or density is not None):
        raise click.UsageError("--soup, with its --seed and --density, replaces PATTERN")
    from gridwright.life import loading

    if soup:
        if seed is None:
            seed = int.from_bytes(os.urandom(4))
            note(f"this soup is --seed {seed}")
        density = 0.5 if density is None else density
        return loading.soup(*soup, density=density, seed=seed, note=note, **setting)
    if source == STANDARD_STREAM:
        with reading(source) as stream:
            return loading.load(stream, note=note, **setting)
    try:
        return loading.load(str(source), note=note, **setting)
    except FileNotFoundError:
        raise BadInput(_no_such_pattern(str(source))) from None


def _no_such_pattern(source: str) -> str:
    from difflib import get_close_matches

    if source.lower().startswith(("http://", "https://", "www.")):
        return (
            f"{source}: not Catagolue's address of an object or a soup, and nothing is "
            "downloaded; save the pattern as a file, or paste its RLE"
        )
    stem = os.path.splitext(source)[0].lower()
    close = get_close_matches(stem, all_names(), 1, cutoff=0.75)
    hint = f"did you mean the classic '{close[0]}'?" if close else "--help lists the classics"
    return f"{source}: no such file, apgcode or classic; {hint}"
