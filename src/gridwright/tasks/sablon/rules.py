"""sablon's limits, and what makes a grille right."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from gridwright.language import N_, _, ngettext
from gridwright.tasks.referee import PRINTABLE, ExactReader, Fault, output_grid, place
from gridwright.text import quote

SIZES = range(1, 51)
LONGEST_MESSAGE = 1000
ALPHABET = "".join(character for character in PRINTABLE if not character.islower())

_ALLOWED = N_("a capital, a digit, a punctuation mark or a space")
# Table entries. It bounds the time spent on a huge wrong grille, and suffices for 1000 holes.
_MOST_ALIGNING = 1_000_000


def parse(test: bytes) -> tuple[str, list[str]]:
    """The message and the rows of a test that has the exact layout and keeps the limits."""
    reader = ExactReader(test)
    message = reader.line(_("the message"), ALPHABET, _(_ALLOWED))
    length = ngettext("{n} character", "{n} characters", len(message))
    if len(message) > LONGEST_MESSAGE:
        raise reader.fault(
            _(
                "the message has {length}, expected at most {most}",
                length=length,
                most=LONGEST_MESSAGE,
            )
        )
    if message.endswith(" "):
        raise reader.fault(_("the message ends in a space"), len(message))
    if len(message) % 4:
        raise reader.fault(_("the message has {length}, expected a multiple of 4", length=length))
    size = reader.number(_("the size N"), SIZES)
    rows = [reader.row(size, ALPHABET, _(_ALLOWED)) for _row in range(size)]
    reader.end()
    return message, rows


def referee(test: bytes, output: bytes, answer: bytes) -> None:
    """Check an output as a judge does. Any valid grille is right, so `answer` is not needed."""
    message, rows = parse(test)
    check_grille(message, rows, read_holes(output, len(rows)))


def orbit(row: int, col: int, size: int) -> list[tuple[int, int]]:
    """The four cells of the text that a hole shows, in reading order."""
    last = size - 1
    return [(row, col), (col, last - row), (last - row, last - col), (last - col, row)]


def reading(rows: Sequence[str], holes: Sequence[tuple[int, int]]) -> str:
    """The message that these holes show."""
    orbits = [orbit(row, col, len(rows)) for row, col in holes]
    return "".join(rows[row][col] for cells in zip(*orbits) for row, col in cells)


def read_holes(output: bytes, size: int) -> list[tuple[int, int]]:
    """The holes of the grille in an output, in reading order."""
    grille = output_grid(output, size, "OX", _("'O' (a hole) or 'X'"))
    return [(row, col) for row in range(size) for col in range(size) if grille[row][col] == "O"]


def align(shown: Sequence[str], needs: Sequence[str]) -> dict[int, int]:
    """The most holes that show, in order, what the message needs, each with its need's index.

    This is a longest common subsequence, by the method of Nakatsu, Kambayashi and Yajima (1982):
    one pass for each hole that is left out. Holes are paired by number if that does as well, or
    if the passes would take too long.
    """
    places: dict[str, list[int]] = {}
    for index, need in enumerate(needs):
        places.setdefault(need, []).append(index)
    holes = [hole for hole, label in enumerate(shown) if label in places]
    by_number = {hole: hole for hole, (one, need) in enumerate(zip(shown, needs)) if one == need}
    never = len(needs) + 1
    # used[p + 1][i] is the fewest needs that the first i holes get past, if p may be left out.
    used = [[never] * (len(holes) + 1)]
    while used[-1][-1] == never:
        if (len(used) - 1) * len(holes) > _MOST_ALIGNING:
            return by_number
        row = [0]
        for hole, without in zip(holes, used[-1]):
            options = places[shown[hole]]
            first = bisect_left(options, row[-1])
            row.append(min(without, options[first] + 1 if first < len(options) else never))
        used.append(row)
    pairs = {}
    for count in range(len(holes), 0, -1):
        if used[-1][count] == used[-2][count - 1]:
            used.pop()
        else:
            pairs[holes[count - 1]] = used[-1][count] - 1
    return max(by_number, pairs, key=len)


def check_grille(message: str, rows: Sequence[str], holes: Sequence[tuple[int, int]]) -> None:
    """Raise `Fault` unless the holes show the message, of 4k characters, and no cell twice.

    One misplaced hole renumbers those after it, so the hole to blame is found by alignment.
    """
    count = len(message) // 4
    needs = [message[index::count] for index in range(count)]
    shown = [reading(rows, [hole]) for hole in holes]
    # Letter case is blamed last, since an input may be solvable only if it is ignored.
    pairs = align([label.lower() for label in shown], [need.lower() for need in needs])
    if len(pairs) == len(holes):
        pairs = align(shown, needs)
    _check_orbits(holes, len(rows), pairs)
    if len(holes) != count:
        reason = _(
            "the grille has {holes}; a message of {length} needs {needed}",
            holes=ngettext("{n} hole", "{n} holes", len(holes)),
            length=ngettext("{n} character", "{n} characters", len(message)),
            needed=count,
        )
        raise Fault(reason)
    if len(pairs) == count:
        return
    wrong = min(set(range(count)) - set(pairs))
    unmet = min(set(range(count)) - set(pairs.values()))
    values = {
        "hole": unmet + 1,
        "place": place(*holes[wrong]),
        "found": quote(shown[wrong]),
        "needed": quote(needs[unmet]),
    }
    if wrong == unmet:
        reason = _(
            "hole {hole}, at {place}, shows {found} as the paper turns; the message needs {needed}",
            **values,
        )
    else:
        reason = _(
            "the hole at {place} shows {found} as the paper turns, which the message does not need"
            " there; hole {hole} must show {needed}",
            **values,
        )
    raise Fault(reason)


def _check_orbits(holes: Sequence[tuple[int, int]], size: int, pairs: dict[int, int]) -> None:
    """Raise `Fault` if a cell shows twice. Of two holes, one that is not in `pairs` is blamed."""
    owners: dict[tuple[int, int], int] = {}
    for hole, cell in enumerate(holes):
        cells = orbit(*cell, size)
        if cells[0] == cells[1]:
            raise Fault(_("the hole at {place} shows the centre four times", place=place(*cell)))
        owner = owners.setdefault(min(cells), hole)
        if owner == hole:
            continue
        first, second = place(*holes[owner]), place(*cell)
        if (owner in pairs) == (hole in pairs):
            both = {"first": first, "second": second}
            raise Fault(_("the holes at {first} and {second} show the same cells", **both))
        wrong, other = (second, first) if owner in pairs else (first, second)
        both = {"place": wrong, "other": other}
        raise Fault(_("the hole at {place} shows the same cells as the one at {other}", **both))
