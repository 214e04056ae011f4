"""What `crack` searches first, and where it looks further if that confirms nothing."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from gridwright.errors import BadInput
from gridwright.grille.ciphertext import Ciphertext, Spaces, readings
from gridwright.grille.conventions import FLIPS, TURNS, Turn, checked_turn
from gridwright.grille.cracking.constraints import Constraints, languages_to_try
from gridwright.grille.cracking.models.crib import checked_cribs
from gridwright.grille.geometry import Shape, Size, checked_shape, orbit_count, shape_name
from gridwright.grille.key import checked_holes
from gridwright.grille.languages import FURTHER_LANGUAGES, LANGUAGES, USUAL_LANGUAGES, language_code
from gridwright.progress import Note

LARGEST_SIDE, MOST_CELLS = 100, 100_000
_LIMIT = f"{LARGEST_SIDE}×{LARGEST_SIDE}"
_READ_THROUGH = "a ciphertext that was read through the holes is cracked only"
_SHORTEST_SIDE, _MOST_ELONGATED = 4, 3
"""Of a rectangle that is guessed: many fit one length, and nobody cuts a card as a thin strip."""


class Widening(NamedTuple):
    name: str
    constraints: Constraints


class Plan(NamedTuple):
    first: Constraints
    further: list[Widening]


def plan_for(
    text: str,
    size: Size | None,
    turn: Turn | None,
    language: str | None,
    crib: str | Sequence[str] | None,
    spaces: Spaces | None,
    holes: int | None,
    read_through: bool,
    note: Note,
) -> Plan:
    """The plan for `crack`'s arguments, which are checked here."""
    language, cribs = None if language is None else language_code(language), checked_cribs(crib)
    if read_through and turn == "paper":
        raise BadInput(f"{_READ_THROUGH} for the turns in which the grille moves, not for paper")
    cards: list[Constraints] = []
    refusals = []
    for turns in _turns_by_card(size, turn):
        try:
            possible = _readings(text, size, spaces, flipped=turns[0] in FLIPS)
            usable = _within_limits(possible)
            _check_holes(holes, usable, read_through)
        except BadInput as refusal:
            refusals.append(refusal)
            continue
        if not cards and usable[0] != possible[0]:
            note(f"sizes above {_LIMIT} fit this length, but are not tried")
        languages = languages_to_try(usable[0].cells, language)
        cards.append(Constraints(usable, languages, turns, cribs, holes, read_through))
    if not cards:
        raise refusals[0]
    return Plan(cards[0], _widenings(*cards))


def _turns_by_card(size: Size | None, turn: Turn | None) -> list[Sequence[Turn]]:
    if turn is not None:
        return [[checked_turn(turn)]]
    is_oblong = size is not None and len(set(checked_shape(size))) > 1
    return [FLIPS] if is_oblong else [TURNS, FLIPS]


def _widenings(first: Constraints, flipped: Constraints | None = None) -> list[Widening]:
    """The other conventions, then every convention in the other languages."""
    others = [] if first.read_through else [Widening("columns", first._replace(columns=True))]
    if flipped:
        others.append(Widening("flipped cards", flipped))
    if first.languages != USUAL_LANGUAGES:
        return others
    names = ", ".join(LANGUAGES[code] for code in FURTHER_LANGUAGES)
    return others + [
        Widening(names, it._replace(languages=FURTHER_LANGUAGES, earlier_languages=first.languages))
        for it in (first, *(other.constraints for other in others))
    ]


def _readings(
    text: str, size: Size | None, spaces: Spaces | None, *, flipped: bool
) -> list[Ciphertext]:
    """The readings of the lines as they stand, then as the rows of sheets side by side."""
    read = partial(readings, text, size=size, spaces=spaces, flipped=flipped)
    found: list[Ciphertext] = []
    with suppress(BadInput):
        found = read(side_by_side=True)
    try:
        found = [*map(_without_doubt, read()), *found]
    except BadInput:
        if not found:
            raise
    return [it._replace(shapes=_likely_rectangles(it)) for it in found] if flipped else found


def _without_doubt(reading: Ciphertext) -> Ciphertext:
    """Both ways to take the lines are tried, so the user need not be told of the other."""
    return reading._replace(remark=reading.remark.removesuffix(reading.doubt).rstrip("; "))


def _likely_rectangles(reading: Ciphertext) -> tuple[Shape, ...]:
    shown = reading.shapes[: reading.by_rows]
    likely = tuple(
        shape
        for shape in reading.shapes
        if shape in shown or _SHORTEST_SIDE <= min(shape) >= max(shape) / _MOST_ELONGATED
    )
    return likely or reading.shapes


def _within_limits(possible: list[Ciphertext]) -> list[Ciphertext]:
    """The readings, without the shapes that are too large. The likeliest must keep one."""
    likeliest = possible[0]
    if len(likeliest.cells) > MOST_CELLS:
        raise BadInput(
            f"the ciphertext has {len(likeliest.cells)} characters, more than the limit of "
            f"{MOST_CELLS}; its first few squares are enough to find the key"
        )
    if max(smallest := min(likeliest.shapes, key=max)) > LARGEST_SIDE:
        sheet = "square" if len(set(smallest)) == 1 else "card"
        raise BadInput(f"the {sheet} is {shape_name(smallest)}, larger than the limit of {_LIMIT}")
    return [
        reading._replace(shapes=shapes)
        for reading in possible
        if (shapes := tuple(shape for shape in reading.shapes if max(shape) <= LARGEST_SIDE))
    ]


def _check_holes(holes: int | None, possible: list[Ciphertext], read_through: bool) -> None:
    if holes is None:
        return
    shapes = [shape for reading in possible for shape in reading.shapes]
    checked_holes(holes, max(shapes, key=orbit_count))
    if read_through and holes not in map(orbit_count, shapes):
        raise BadInput(f"{_READ_THROUGH} for a full grille, and none that fits has {holes} holes")
