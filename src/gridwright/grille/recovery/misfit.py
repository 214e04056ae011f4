"""Why no grille fits, in one sentence.

Only the sentences for a paper that turns are translated: no other reaches a command with `--lang`.
"""

from contextlib import suppress

from gridwright.errors import NoSolution, Undecided
from gridwright.grille.geometry import Geometry, orbit_count
from gridwright.grille.recovery.matching import hall_violator
from gridwright.grille.recovery.propagation import OpenChain, domains_in_order, earliest
from gridwright.grille.recovery.puzzle import Chain, Label, Puzzle
from gridwright.language import _, ngettext
from gridwright.progress import Deadline
from gridwright.text import quote, series

NO_GRILLE = "no grille fits: "
_ORDINALS = ("first", "second", "third", "fourth")


def explain(puzzle: Puzzle, deadline: Deadline) -> NoSolution:
    """The simplest reason why `puzzle`, which is known to have no solution, has none."""
    geometry, count = puzzle.geometry, puzzle.hole_count
    if count > orbit_count(geometry.shape):  # Only `solve` gets here, so the card is square.
        reason = _(
            "the message needs {holes}, and a grille of {size}×{size} has room for {most}",
            holes=ngettext("{n} hole", "{n} holes", count),
            size=geometry.shape[0],
            most=orbit_count(geometry.shape),
        )
        return _no_grille(reason)
    for chain in puzzle.chains:
        if misfit := _out_of_order(chain, geometry):
            return misfit
    with suppress(Undecided):  # The answer is known, so a limit can only cost the better reason.
        for chain in puzzle.chains:
            if misfit := _competition(chain, geometry, deadline):
                return misfit
    if len(puzzle.chains) == 1:
        reason = _("every way to place the holes in order shows some cell twice")
    else:
        reason = "each reading can be found in the text, but no one grille gives all four"
    return _no_grille(reason)


def _out_of_order(chain: Chain, geometry: Geometry) -> NoSolution | None:
    """The first hole that no cell suits or, failing that, no cell late enough."""
    _cells, labels, needs, suits, reading = chain
    placed = earliest(chain)
    if len(placed) == len(needs):
        return None
    on_offer = set(labels)
    unseen = (hole for hole, need in enumerate(needs) if need not in on_offer)
    absent = (hole for hole in unseen if not any(suits(label, needs[hole]) for label in on_offer))
    hole = next(absent, len(placed))
    must = _demand(hole, needs[hole], reading)
    spots = [spot for spot, label in enumerate(labels) if suits(label, needs[hole])]
    if not spots:
        reason = _("{demand}, and no cell does", demand=must)
        return _no_grille(reason)
    reason = _(
        "{demand}, and the last cell that does is at {last}; it must come after"
        " hole {hole}, which cannot be before {earliest}",
        demand=must,
        last=_place(spots[-1], geometry),
        hole=hole,
        earliest=_place(placed[-1], geometry),
    )
    return _no_grille(reason)


def _competition(chain: Chain, geometry: Geometry, deadline: Deadline) -> NoSolution | None:
    domains = domains_in_order(chain, deadline) or []
    violator = hall_violator(OpenChain(chain.cells, domains), geometry, deadline)
    if not violator:
        return None
    spots = sorted(set().union(*(domains[hole] for hole in violator)))
    orbits = len({geometry.orbit_of(spot) for spot in spots})
    holes = _named(violator, chain.reading)
    if orbits == 1:
        reason = _(
            "{holes} would both show the four cells that turn with {place}",
            holes=holes,
            place=_place(spots[0], geometry),
        )
    else:
        reason = _(
            "{holes} compete for {orbits} orbits (sets of four cells that turn into one another),"
            " and each of these {count} holes needs its own",
            holes=holes,
            orbits=orbits,
            count=len(violator),
        )
    return _no_grille(reason)


def _no_grille(reason: str) -> NoSolution:
    return NoSolution(_("no grille fits: {reason}", reason=reason))


def _demand(hole: int, need: Label, reading: int | None) -> str:
    named, known = _named([hole], reading), "".join(filter(None, need))
    if None in need:
        return f"{named} must show {quote(known) if known else 'some character'}"
    if reading is not None:
        return f"{named} must show {quote(known)} before and after half a turn"
    return _("{hole} must show {need} as the paper turns", hole=named, need=quote(known))


def _place(spot: int, geometry: Geometry) -> str:
    row, column = divmod(spot, geometry.shape[1])
    return _("row {row}, column {column}", row=row + 1, column=column + 1)


def _named(holes: list[int], reading: int | None) -> str:
    numbers = series([hole + 1 for hole in holes])
    named = ngettext("hole {numbers}", "holes {numbers}", len(holes), numbers=numbers)
    return named if reading is None else f"{named} of the {_ORDINALS[reading]} reading"
