"""life's tests: their kinds, their groups, and how one is made smaller."""

from collections.abc import Iterator, Sequence

from gridwright.language import N_
from gridwright.life.dish import advance
from gridwright.tasks.dice import Dice
from gridwright.tasks.life.format import Problem, read, write
from gridwright.tasks.life.rules import LEAST_STRICT_WORK, MOST_CLASSIC_WORK, SIZES, STEPS, parse
from gridwright.tasks.protocol import Kind

Cells = list[list[str]]

_GLIDER = ("oxo", "oox", "xxx")
_BLINKER = ("xxx",)
_BEACON = ("xxoo", "xxoo", "ooxx", "ooxx")
_PENTADECATHLON = ("ooxooooxoo", "xxoxxxxoxx", "ooxooooxoo")


def _random(size: int, dice: Dice) -> str:
    return _test(_few_steps(size, dice), _soup(size, dice.between(30, 55), dice))


def _no_steps(size: int, dice: Dice) -> str:
    return _test(0, _soup(size, 50, dice))


def _border(size: int, dice: Dice) -> str:
    cells = _soup(size, 15, dice)
    for along in range(size):
        for row, col in (0, along), (-1, along), (along, 0), (along, -1):
            cells[row][col] = "x" if dice.chance(70) else "o"
    return _test(dice.between(1, 2), cells)


def _crowded(size: int, dice: Dice) -> str:
    return _test(1, _soup(size, 85, dice))


def _empty(size: int, dice: Dice) -> str:
    return _test(_few_steps(size, dice), _soup(size, 0, dice))


def _gliders(size: int, dice: Dice) -> str:
    return _test(dice.between(3 * size, 4 * size), _scattered(size, [_GLIDER], 7, dice))


def _oscillators(size: int, dice: Dice) -> str:
    shapes = [_BLINKER, _BEACON, _PENTADECATHLON][: 1 + (size >= 6) + (size >= 18)]
    cells = _scattered(size, shapes, 18, dice)
    return _test(STEPS[-1] - dice.between(1, 29), cells)


def _long_run(size: int, dice: Dice) -> str:
    return _test(STEPS[-1], _soup(size, 37, dice))


KINDS = {
    "random": Kind("a random dish and a few steps", SIZES, _random),
    "no-steps": Kind("I = 0", SIZES, _no_steps),
    "border": Kind("live cells along the border", SIZES, _border),
    "crowded": Kind("a nearly full dish, with up to eight neighbours", SIZES, _crowded),
    "empty": Kind("no live cell", SIZES, _empty),
    "gliders": Kind("gliders that run into the border", SIZES[4:], _gliders),
    "oscillators": Kind("periods 2 and 15, for nearly 1000 steps", SIZES[4:], _oscillators),
    "long-run": Kind("a random dish and 1000 steps", SIZES, _long_run),
}

SUITE = {
    "classic": {
        "random": (2, 3, 4, 5, 10, 33, 65, 100),
        "no-steps": (1, 4, 100),
        "border": (1, 3, 4, 8, 64),
        "crowded": (3, 20),
        "empty": (5,),
        "gliders": (6, 21),
        "oscillators": (6,),
        "long-run": (7,),
    },
    "strict": {"oscillators": (90,), "long-run": (80, 99, 100)},
}
DEMANDS = {
    "strict": N_(
        "The strict tests ask for size and speed: n is up to 100 and I up to 1000, so the arrays"
        " must hold the largest dish and its border, and each step must be quick."
    )
}


def group_of(test: str) -> str | None:
    """Classic if updating cell by cell is quick even in CPython; strict if it is far too slow."""
    steps, rows = parse(test.encode())
    work = steps * len(rows) ** 2
    if work <= MOST_CLASSIC_WORK:
        return "classic"
    return "strict" if work >= LEAST_STRICT_WORK else None


def smaller(test: str) -> Iterator[str]:
    """Tests with fewer steps, fewer rows or fewer live cells."""
    steps, rows = parse(test.encode())
    size = len(rows)
    dish = read(test.splitlines(), lambda _: None).dish
    for fewer in sorted({1, steps // 2, steps - 1} & set(range(1, steps))):
        yield _test(fewer, rows)
        yield _test(fewer, list(write(advance(dish, steps - fewer))))
    for width in sorted({size // 2, size // 4, 1} & set(range(1, size)), reverse=True):
        starts = sorted({0, (size - width) // 2, size - width})
        for top in starts:
            kept = rows[:top] + rows[top + width :]
            for left in starts:
                yield _test(steps, [row[:left] + row[left + width :] for row in kept])
    for index, row in enumerate(rows):
        for col in (col for col, cell in enumerate(row) if cell == "x"):
            yield _test(steps, [*rows[:index], f"{row[:col]}o{row[col + 1 :]}", *rows[index + 1 :]])


def test_of(problem: Problem) -> str:
    return _test(problem.steps, list(write(problem.dish)))


def _few_steps(size: int, dice: Dice) -> int:
    """Few enough that a small dish has seldom died out, which would hide a mistake."""
    return dice.between(1, min(1 + size // 3, MOST_CLASSIC_WORK // size**2))


def _soup(size: int, percent: int, dice: Dice) -> Cells:
    return [["x" if dice.chance(percent) else "o" for _ in range(size)] for _ in range(size)]


def _scattered(size: int, shapes: Sequence[Sequence[str]], plot: int, dice: Dice) -> Cells:
    """A dish with a shape, flipped at random, in the middle of each square of side `plot`."""
    cells = [["o"] * size for _ in range(size)]
    plot = min(plot, size)
    for top in range(0, size - plot + 1, plot):
        for left in range(0, size - plot + 1, plot):
            across = dice.pick((1, -1))
            shape = [line[::across] for line in dice.pick(shapes)[:: dice.pick((1, -1))]]
            start = left + (plot - len(shape[0])) // 2
            for row, line in enumerate(shape, top + (plot - len(shape)) // 2):
                cells[row][start : start + len(line)] = line
    return cells


def _test(steps: int, cells: Sequence[Sequence[str]]) -> str:
    return "\n".join([str(len(cells)), str(steps), *map("".join, cells), ""])
