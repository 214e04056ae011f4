"""cifru's tests: their kinds, their one group, and how one is made smaller.

A kind makes one ring at a time, as its numbers clockwise from the top left corner. `step` is a
quarter of their count: a side without its last corner.
"""

from collections.abc import Callable, Iterator

from gridwright.rings import Lock
from gridwright.tasks.cifru.rules import NUMBERS, SIZES, parse, ring_cells, side_sums
from gridwright.tasks.dice import Dice
from gridwright.tasks.protocol import Kind
from gridwright.tasks.referee import Fault

Rows = list[list[int]]

_MOST = NUMBERS[-1]


def _between(low: int, high: int) -> Callable[[int, Dice], list[int]]:
    return lambda step, dice: [dice.between(low, high) for _ in range(4 * step)]


def _near_tie(step: int, dice: Dice) -> list[int]:
    """Four sides with the same numbers, and then one or two of the ring's numbers raised by 1."""
    corner, *inner = (dice.between(0, _MOST - 2) for _ in range(step))
    ring = [number for _ in range(4) for number in (corner, *dice.shuffled(inner))]
    for _ in range(dice.between(1, 2)):
        ring[dice.between(0, len(ring) - 1)] += 1
    return ring


def _heavy_corners(step: int, dice: Dice) -> list[int]:
    return [dice.between(0, 9 if index % step else _MOST) for index in range(4 * step)]


def _mostly_zeros(step: int, dice: Dice) -> list[int]:
    return [int(dice.between(1, 4 * step) <= 2) for _ in range(4 * step)]


def _locks(
    make_ring: Callable[[int, Dice], list[int]], centre: int | None = None
) -> Callable[[int, Dice], str]:
    """A maker of locks whose rings are drawn again until one side alone is best."""

    def make(size: int, dice: Dice) -> str:
        filling = dice.pick(make_ring(1, dice)) if centre is None else centre
        rows = [[filling] * size for _ in range(size)]
        for ring in range(size // 2):
            cells = ring_cells(ring, size)
            sums = [0, 0]
            while sums.count(max(sums)) > 1:
                numbers = make_ring(len(cells) // 4, dice)
                sums = side_sums(numbers)
            for (row, col), number in zip(cells, numbers, strict=True):
                rows[row][col] = number
        return _test(rows)

    return make


KINDS = {
    "random": Kind("random numbers", SIZES, _locks(_between(0, _MOST))),
    "smallest": Kind("N = 2, where every number is a corner", SIZES[:1], _locks(_between(0, 9))),
    "digits": Kind("numbers of one digit", SIZES, _locks(_between(0, 9))),
    "near-ties": Kind("the best side wins by 1 or 2", SIZES, _locks(_near_tie)),
    "corners": Kind("the corners decide which side is best", SIZES, _locks(_heavy_corners)),
    "odd-centre": Kind("a centre above all else", SIZES[1::2], _locks(_between(0, 9), _MOST)),
    "zeros": Kind("nearly all numbers are 0", SIZES, _locks(_mostly_zeros)),
    "large": Kind("sums that overflow 16 bits", SIZES, _locks(_between(_MOST - 9, _MOST))),
}

SUITE = {
    "classic": {
        "random": (6, 7, 10, 51, 100),
        "smallest": (2, 2, 2, 2),
        "digits": (3, 4, 5),
        "near-ties": (3, 4, 9, 100),
        "corners": (3, 8, 50),
        "odd-centre": (3, 5, 99),
        "zeros": (4, 31),
        "large": (99, 100),
    },
}
DEMANDS: dict[str, str] = {}


def group_of(test: str) -> str | None:
    """Always classic: the textbook solution is right on every valid lock, and quick."""
    return "classic"


def smaller(test: str) -> Iterator[str]:
    """Tests with fewer rows or smaller numbers, and still no tie."""
    for rows in _simpler(parse(test.encode())):
        simpler = _test(rows)
        try:
            parse(simpler.encode())
        except Fault:
            continue
        yield simpler


def test_of(problem: Lock) -> str:
    return _test([list(row) for row in problem.rows()])


def _simpler(rows: Rows) -> Iterator[Rows]:
    size = len(rows)
    for width in sorted({size // 2, size // 4, 2, 1} - {0}, reverse=True):
        middle = (size - width) // 2
        for first, last in (middle, middle + width), (0, width), (size - width, size):
            yield [row[:first] + row[last:] for row in rows[:first] + rows[last:]]
        yield [row[width:-width] for row in rows[width:-width]]
    for divisor in 100, 10, 2:
        yield [[number // divisor for number in row] for row in rows]
    for index, row in enumerate(rows):
        for col, number in enumerate(row):
            for less in range(min(number, 2)):
                yield [*rows[:index], [*row[:col], less, *row[col + 1 :]], *rows[index + 1 :]]


def _test(rows: Rows) -> str:
    return "\n".join([str(len(rows)), *(" ".join(map(str, row)) for row in rows), ""])
