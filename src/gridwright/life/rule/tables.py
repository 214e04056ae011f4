"""Converting between rulestrings and tables, for rules that do more than count neighbours.

A *neighbourhood* is a number of nine bits, and a *table* has the next state of neighbourhood n in
its bit n. Golly's help on QuickLife defines the rulestrings.

    bit 0 1 2
        3 4 5
        6 7 8
"""

import re
from functools import cache, lru_cache

from gridwright.errors import BadInput
from gridwright.text import quote

NW, N, NE, W, CENTRE, E, SW, S, SE = (1 << bit for bit in range(9))
MOORE = 511 - CENTRE
NEIGHBOURS = {"v": N | W | E | S, "h": MOORE - NE - SW, "": MOORE}
"""The cells that count, by a rulestring's suffix: von Neumann's, the hexagonal and Moore's."""

# Hensel's letters: one of each kind of arrangement. Five to seven neighbours are named after the
# three to one that are missing.
_LETTERS = {
    1: {"c": NE, "e": N},
    2: {"a": N | NE, "c": NE | SE, "e": N | E, "i": N | S, "k": N | SE, "n": NE | SW},
    3: {
        "a": N | NE | E,
        "c": NE | SE | SW,
        "e": N | E | S,
        "i": NE | E | SE,
        "j": N | E | SE,
        "k": N | E | SW,
        "n": N | NE | SE,
        "q": N | NE | SW,
        "r": N | NE | S,
        "y": N | SE | SW,
    },
    4: {
        "a": N | NE | E | SE,
        "c": NE | SE | SW | NW,
        "e": N | E | S | W,
        "i": N | NE | SE | S,
        "j": N | E | S | SW,
        "k": N | E | SE | SW,
        "n": NE | E | SE | SW,
        "q": N | NE | E | SW,
        "r": N | NE | E | S,
        "t": N | SE | S | SW,
        "w": NE | E | S | SW,
        "y": N | NE | SE | SW,
        "z": N | NE | S | SW,
    },
}
_TURN, _MIRROR = (2, 5, 8, 1, 4, 7, 0, 3, 6), (6, 7, 8, 3, 4, 5, 0, 1, 2)
_MAP_LENGTHS = {6: "v", 22: "h", 86: ""}
# From the highest bit of a place in a MAP to the lowest. Golly reads a hexagon from the bottom up.
_MAP_ORDER = {
    "v": (N, W, CENTRE, E, S),
    "h": (S, SE, W, CENTRE, E, NW, N),
    "": (NW, N, NE, W, CENTRE, E, SW, S, SE),
}


def table_of(birth: str, survival: str, suffix: str, name: str) -> int:
    """The table of two lists of counts, such as "2-a" and "12". `name` is for messages."""
    return _conditions(birth, suffix, name) | _conditions(survival, suffix, name) << CENTRE


def table_of_map(digits: str, name: str) -> int:
    """The table of what follows MAP."""
    digits = digits.removesuffix("==")
    if len(digits) not in _MAP_LENGTHS or not re.fullmatch("[A-Za-z0-9+/]*", digits):
        raise BadInput(
            f"found the rule {quote(name)}, expected MAP and then 86, 22 or 6 base64 characters"
        )
    import binascii

    data = binascii.a2b_base64(digits + "==")
    bits = f"{int.from_bytes(data):0{8 * len(data)}b}"
    places = _map_places(_MAP_LENGTHS[len(digits)])
    return sum(int(bits[place]) << cells for cells, place in enumerate(places))


def rulestring(table: int) -> str:
    """B/S notation with a suffix or with letters, if that can spell the table, or else MAP."""
    halves = [table >> cell & _dead_centres() for cell in (0, CENTRE)]
    for suffix in NEIGHBOURS:
        birth, survival = (_spelt(half, suffix) for half in halves)
        if table_of(birth, survival, suffix, "") == table:
            return f"B{birth}/S{survival}{suffix.upper()}"
    maps = (_map_digits(table, suffix) for suffix in NEIGHBOURS)
    return "MAP" + next(digits for digits in maps if table_of_map(digits, "") == table)


def is_isotropic(table: int) -> bool:
    return all(symmetries(table))


@lru_cache(maxsize=64)
def symmetries(table: int) -> tuple[bool, ...]:
    """For each of the `orientations`, whether it leaves the rule the same."""
    return tuple(other == table for other in orientations(table))


def orientations(table: int) -> list[int]:
    """The table itself, with x negated, with y negated, with both; then the same of its transpose.

    `algebra.orientations` and apgcodes list a pattern's in the same order.
    """
    rows = (0, 1, 2), (3, 4, 5), (6, 7, 8)
    return [
        _permuted(table, tuple(cell for row in side[::down] for cell in row[::right]))
        for side in (rows, tuple(zip(*rows, strict=True)))
        for down in (1, -1)
        for right in (1, -1)
    ]


@lru_cache(maxsize=64)
def upside_down(table: int) -> int:
    return _permuted(table, _MIRROR)


def _permuted(table: int, places: tuple[int, ...]) -> int:
    """The table with the neighbourhood permuted: cell i images to places[i]."""
    return sum((table >> cells & 1) << other for cells, other in enumerate(_permutation(places)))


@cache
def _permutation(places: tuple[int, ...]) -> list[int]:
    images = [0]
    for place in places:
        images += [cells | 1 << place for cells in images]
    return images


@cache
def _kinds(count: int, suffix: str) -> dict[str, int]:
    """The table of each letter of a count, for a dead cell. With no letters, "" stands for all."""
    if suffix or count in (0, 8):
        dead = (cells for cells in range(512) if not cells & CENTRE)
        counted = (cells for cells in dead if (cells & NEIGHBOURS[suffix]).bit_count() == count)
        return {"": sum(1 << cells for cells in counted)}
    kinds = {}
    for letter, cells in _LETTERS[min(count, 8 - count)].items():
        cells, kinds[letter] = cells if count <= 4 else MOORE - cells, 0
        for _ in range(4):
            cells = _permutation(_TURN)[cells]
            kinds[letter] |= 1 << cells | 1 << _permutation(_MIRROR)[cells]
    return kinds


def _dead_centres() -> int:
    """The table of all neighbourhoods of a dead cell."""
    return sum(sum(_kinds(count, "").values()) for count in range(9))


def _conditions(text: str, suffix: str, name: str) -> int:
    table, most = 0, NEIGHBOURS[suffix].bit_count()
    terms = dict.fromkeys(re.findall("([0-9])(-?)([a-z]*)", text))
    for digit, minus, letters in terms:
        if int(digit) > most:
            raise BadInput(
                f"the rule {quote(name)} counts {digit} neighbours, expected 0 to {most}"
            )
        kinds = _kinds(int(digit), suffix)
        if wrong := [letter for letter in letters if letter not in kinds]:
            expected = f"one of {''.join(kinds)}" if len(kinds) > 1 else "no letter"
            raise BadInput(
                f"the rule {quote(name)} has {digit}{wrong[0]}, expected {expected} after {digit}"
            )
        # Programs differ on what these mean: 22a, 2-a2a, 2-a2-c.
        if (minus or not letters) and len({term for term in terms if term[0] == digit}) > 1:
            raise BadInput(f"the rule {quote(name)} has {digit} twice, expected it once")
        chosen = sum(kinds[letter] for letter in set(letters))
        table |= sum(kinds.values()) - chosen if minus or not letters else chosen
    return table


def _spelt(table: int, suffix: str) -> str:
    """The shortest spelling of the counts and letters all of whose arrangements are in `table`."""
    text = ""
    for count in range(NEIGHBOURS[suffix].bit_count() + 1):
        kinds = _kinds(count, suffix)
        present = [letter for letter, kind in kinds.items() if table & kind == kind]
        absent = [letter for letter in kinds if letter not in present]
        if present:
            letters = min(present, ["-", *absent], key=len) if absent else []
            text += f"{count}{''.join(letters)}"
    return text


@cache
def _map_places(suffix: str) -> list[int]:
    """Each neighbourhood's place in a MAP."""
    places, order = [0], _MAP_ORDER[suffix][::-1]
    for cell in (1 << bit for bit in range(9)):
        weight = 1 << order.index(cell) if cell in order else 0
        places += [place + weight for place in places]
    return places


def _map_digits(table: int, suffix: str) -> str:
    places = _map_places(suffix)
    ones = {place for cells, place in enumerate(places) if table >> cells & 1}
    data = sum(1 << places[-1] - place for place in ones).to_bytes(places[-1] // 8 + 1)
    import binascii

    return binascii.b2a_base64(data).decode().rstrip("=\n")
