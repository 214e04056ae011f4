"""sablon's tests: their kinds, their groups, and how one is made smaller.

Every test is made from a text and a grille, by reading the message off, so a grille exists.
"""

from collections.abc import Iterator, Sequence

from gridwright.language import N_
from gridwright.tasks.dice import Dice
from gridwright.tasks.protocol import Kind
from gridwright.tasks.sablon.format import Problem
from gridwright.tasks.sablon.rules import ALPHABET, LONGEST_MESSAGE, SIZES, orbit, parse, reading

Cell = tuple[int, int]
Page = list[list[str]]

MOST_STEPS = 150_000
"""The most cells that plain backtracking, which scans for each hole's next match, may look at."""

_CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_VISIBLE = ALPHABET.replace(" ", "")


def _random(size: int, dice: Dice) -> str:
    return _test(_page(size, _CAPITALS, dice), _holes(size, dice, least=1))


def _full(size: int, dice: Dice) -> str:
    return _test(_page(size, _VISIBLE, dice), _holes(size, dice, least=100))


def _one_hole(size: int, dice: Dice) -> str:
    return _test(_page(size, _CAPITALS, dice), _holes(size, dice, least=100)[-1:])


def _digits(size: int, dice: Dice) -> str:
    return _test(_page(size, "0123456789", dice), _holes(size, dice, least=1))


def _few_letters(size: int, dice: Dice) -> str:
    page = _page(size, _CAPITALS[: dice.between(2, 4)], dice)
    return _test(page, _holes(size, dice, least=50))


def _spaces(size: int, dice: Dice) -> str:
    page, holes = _page(size, _CAPITALS + "   ", dice), _holes(size, dice, least=50)
    for line in page:
        for end in (0, -1):
            if dice.chance(60):
                line[end] = " "
    if size > 3:
        page[dice.between(0, size - 1)] = [" "] * size
    _show(page, holes[0], " ")
    row, col = orbit(*holes[-1], size)[3]
    page[row][col] = dice.pick(_CAPITALS)
    return _test(page, holes)


def _decoys(size: int, dice: Dice) -> str:
    page, holes = _page(size, _VISIBLE, dice), _holes(size, dice, least=100)
    _plant_decoys(page, holes, dice)
    return _test(page, holes)


def _odd_centre(size: int, dice: Dice) -> str:
    page, middle = _page(size, _CAPITALS, dice), size // 2
    while True:
        holes = _holes(size, dice, least=100)
        previous = max((hole for hole in holes if hole < (middle, middle)), default=(-1, 0))
        lured = min((hole for hole in holes if hole > (middle, middle)), default=None)
        # Every cell of the lured hole's orbit will match too, so none may come before the centre.
        if lured and not any(previous < cell < (middle, middle) for cell in orbit(*lured, size)):
            break
    _show(page, lured, page[middle][middle] * 4)
    _plant_decoys(page, holes, dice, spared=lured)
    return _test(page, holes)


KINDS = {
    "random": Kind("random capitals under any number of holes", SIZES, _random),
    "full": Kind("as many holes as the limits allow, and punctuation", SIZES[1:], _full),
    "one-hole": Kind("one hole, late in the text", SIZES[1:], _one_hole),
    "digits": Kind("a message and rows that look like numbers", SIZES[1:], _digits),
    "spaces": Kind("spaces at the ends of rows and at the message's start", SIZES[1:], _spaces),
    "few-letters": Kind("two to four letters, so that many cells match", SIZES[1:], _few_letters),
    "decoys": Kind("early matches that use up a later hole's cells", SIZES[2:], _decoys),
    "odd-centre": Kind("decoys, and a centre that matches like a hole", SIZES[2::2], _odd_centre),
}

SUITE = {
    "classic": {
        # Not N = 1, whose message is empty: the statement's message ends in a character.
        "random": (2, 3, 4, 7, 23),
        "full": (2, 5, 31, 50),
        "one-hole": (6, 50),
        "digits": (4, 12),
        "spaces": (2, 3, 4, 9, 50),
        "few-letters": (5,),
    },
    "strict": {
        "few-letters": (3, 4, 6, 9, 12),
        "decoys": (4, 20, 32, 50),
        "odd-centre": (5, 11, 25, 49),
    },
}
DEMANDS = {
    "strict": N_(
        "The strict tests ask for backtracking: the first cell that fits a hole may be a wrong"
        " one, so take that hole back when the rest cannot be placed. No hole may be in the centre."
    )
}


def group_of(test: str) -> str | None:
    """Classic if the first match is right for each hole, even unchecked.

    Strict if the first match among unused orbits gets stuck, but backtracking soon finds a grille.
    """
    message, rows = parse(test.encode())
    holes, retreats = _backtrack(message, rows)
    if holes is None:
        return None
    if retreats:
        return "strict"
    return "classic" if holes == _backtrack(message, rows, blind=True)[0] else None


def smaller(test: str) -> Iterator[str]:
    """Tests with fewer rows, holes or letters, which plain backtracking still solves soon."""
    message, rows = parse(test.encode())
    holes, _ = _backtrack(message, rows)
    for simpler_rows, simpler_holes in _simpler(rows, holes) if holes else ():
        simpler_message = reading(simpler_rows, simpler_holes)
        valid = simpler_holes and not simpler_message.endswith(" ")
        if valid and _backtrack(simpler_message, simpler_rows)[0]:
            yield _test(simpler_rows, simpler_holes)


def test_of(problem: Problem) -> str:
    return "\n".join([problem.message, str(len(problem.rows)), *problem.rows, ""])


def _simpler(rows: list[str], holes: list[Cell]) -> Iterator[tuple[list[str], list[Cell]]]:
    size = len(rows)
    # Lines go in mirrored pairs, which keeps every other orbit whole and the holes in order.
    half = size // 2
    for width in sorted({half // 2, half // 4, 1} - {0}, reverse=True):
        for first in range(0, half, width):
            gone = range(first, first + width)
            yield _keeping(
                rows, holes, [n for n in range(size) if min(n, size - 1 - n) not in gone]
            )
    if size % 2:
        yield _keeping(rows, holes, [n for n in range(size) if n != half])
    for width in sorted({len(holes) // 2, len(holes) // 8, 1} - {0}, reverse=True):
        for first in range(0, len(holes), width):
            yield rows, holes[:first] + holes[first + width :]
    letters = sorted(set("".join(rows)))
    for letter in letters:
        for plain in "AB":
            if letter not in (plain, "A"):
                yield [row.replace(letter, plain) for row in rows], holes


def _keeping(rows: list[str], holes: list[Cell], lines: list[int]) -> tuple[list[str], list[Cell]]:
    """The text and the holes on these rows and the columns of the same numbers."""
    new = {line: index for index, line in enumerate(lines)}
    kept = [(new[row], new[col]) for row, col in holes if row in new and col in new]
    return ["".join(rows[row][col] for col in lines) for row in lines], kept


def _backtrack(
    message: str, rows: Sequence[str], *, blind: bool = False
) -> tuple[list[Cell] | None, int]:
    """The first grille in row order (None past `MOST_STEPS`), and the number of backtracks.

    This is the search that a student writes. A `blind` one never looks at orbits.
    """
    size, count = len(rows), len(message) // 4
    cells = [divmod(index, size) for index in range(size * size)]
    matches: dict[str, list[int]] = {}
    for index, cell in enumerate(cells):
        matches.setdefault(reading(rows, [cell]), []).append(index)
    orbits = cells if blind else [min(orbit(*cell, size)) for cell in cells]
    used = set() if blind or size % 2 == 0 else {(size // 2, size // 2)}
    holes: list[int] = []
    start = looked = retreats = 0
    while len(holes) < count:
        fitting = matches.get(message[len(holes) :: count], ())
        found = next((at for at in fitting if at >= start and orbits[at] not in used), None)
        looked += (len(cells) if found is None else found + 1) - start
        if looked > MOST_STEPS or (found is None and not holes):
            return None, retreats
        if found is None:
            found = holes.pop()
            used.remove(orbits[found])
            retreats += 1
        else:
            holes.append(found)
            used.add(orbits[found])
        start = found + 1
    return [cells[index] for index in holes], retreats


def _page(size: int, alphabet: str, dice: Dice) -> Page:
    return [[dice.pick(alphabet) for _ in range(size)] for _ in range(size)]


def _holes(size: int, dice: Dice, least: int) -> list[Cell]:
    """A grille with at least `least` percent of the holes that the limits allow."""
    quarter = [(row, col) for row in range(size // 2) for col in range((size + 1) // 2)]
    most = min(len(quarter), LONGEST_MESSAGE // 4)
    count = dice.between(-(-most * least // 100), most)
    return sorted(dice.pick(orbit(*cell, size)) for cell in dice.shuffled(quarter)[:count])


def _show(page: Page, hole: Cell, characters: str) -> None:
    """Write on the page so that a hole shows these characters first."""
    for (row, col), character in zip(orbit(*hole, len(page)), characters, strict=False):
        page[row][col] = character


def _plant_decoys(page: Page, holes: list[Cell], dice: Dice, spared: Cell | None = None) -> None:
    """Make a few holes match an earlier cell, one that lies in the orbit of a later hole."""
    size = len(page)
    taken: list[Cell] = []
    decoys: dict[Cell, Cell] = {}
    for index in reversed(range(len(holes))):
        if holes[index] == spared:
            continue
        previous = holes[index - 1] if index else (-1, 0)
        between = [cell for cell in taken if previous < cell < holes[index]]
        if between:
            decoys[holes[index]] = dice.pick(between)
        taken += orbit(*holes[index], size)
    # Later holes first, since the characters of their orbits are copied to earlier ones.
    for hole in sorted(dice.shuffled(list(decoys))[: dice.between(1, 3)], reverse=True):
        _show(page, hole, reading(["".join(row) for row in page], [decoys[hole]]))


def _test(page: Sequence[Sequence[str]], holes: list[Cell]) -> str:
    rows = ["".join(row) for row in page]
    return test_of(Problem(reading(rows, holes), tuple(rows)))
