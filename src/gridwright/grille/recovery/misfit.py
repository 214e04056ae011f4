"""Why no grille fits, in one sentence.

Only the sentences for a paper that turns are translated: no other reaches a command with `--lang`.
"""

from contextlib import suppress

from gridwright.errors import NoSolution, Undecided
from gridwright.grille.conventions import Turn
from gridwright.grille.key import orbit_count
from gridwright.grille.recovery.matching import hall_violator
from gridwright.grille.recovery.propagation import OpenChain, domains_in_order, earliest
from gridwright.grille.recovery.puzzle import Chain, Label, Puzzle, orbit_of
from gridwright.language import _, ngettext
from gridwright.progress import Deadline
from gridwright.text import quote, series

NO_GRILLE = "no grille fits: "
# The reading in whose order each chain numbers the holes. When the paper turns, all agree.
_READINGS = {
    "paper": [""],
    "clockwise": ["first", "second"],
    "counterclockwise": ["first", "fourth"],
}


def explain(puzzle: Puzzle, turn: Turn, deadline: Deadline) -> NoSolution:
    """The simplest reason why `puzzle`, which is known to have no solution, has none."""
    size, count = puzzle.size, puzzle.hole_count
    if count > orbit_count(size):
        reason = _(
            "the message needs {holes}, and a {size}×{size} grille has room for {most}",
            holes=ngettext("{n} hole", "{n} holes", count),
            size=size,
            most=orbit_count(size),
        )
        return _no_grille(reason)
    chains = list(zip(puzzle.chains, _READINGS[turn], strict=True))
    for chain, reading in chains:
        if misfit := _out_of_order(chain, reading, size):
            return misfit
    with suppress(Undecided):  # The answer is known, so a limit can only cost the better reason.
        for chain, reading in chains:
            if misfit := _competition(chain, reading, size, deadline):
                return misfit
    if turn == "paper":
        reason = _("every way to place the holes in order shows some cell twice")
    else:
        reason = "each reading can be found in the text, but no one grille gives all four"
    return _no_grille(reason)


def _out_of_order(chain: Chain, reading: str, size: int) -> NoSolution | None:
    """The first hole that no cell suits or, failing that, no cell late enough."""
    _cells, labels, needs, suits = chain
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
        last=_place(spots[-1], size),
        hole=hole,
        earliest=_place(placed[-1], size),
    )
    return _no_grille(reason)


def _competition(chain: Chain, reading: str, size: int, deadline: Deadline) -> NoSolution | None:
    domains = domains_in_order(chain, deadline) or []
    violator = hall_violator(OpenChain(chain.cells, domains), size, deadline)
    if not violator:
        return None
    spots = sorted(set().union(*(domains[hole] for hole in violator)))
    orbits = len({orbit_of(spot, size) for spot in spots})
    holes = _named(violator, reading)
    if orbits == 1:
        reason = _(
            "{holes} would both show the four cells that turn with {place}",
            holes=holes,
            place=_place(spots[0], size),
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


def _demand(hole: int, need: Label, reading: str) -> str:
    named, known = _named([hole], reading), "".join(filter(None, need))
    if None in need:
        return f"{named} must show {quote(known) if known else 'some character'}"
    if reading:
        return f"{named} must show {quote(known)} before and after half a turn"
    return _("{hole} must show {need} as the paper turns", hole=named, need=quote(known))


def _place(spot: int, size: int) -> str:
    return _("row {row}, column {column}", row=spot // size + 1, column=spot % size + 1)


def _named(holes: list[int], reading: str) -> str:
    numbers = series([hole + 1 for hole in holes])
    named = ngettext("hole {numbers}", "holes {numbers}", len(holes), numbers=numbers)
    return f"{named} of the {reading} reading" if reading else named
