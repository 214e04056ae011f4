"""cifru on paper: a lock before and after its rings are turned."""

from collections.abc import Collection, Sequence

from gridwright.draw.statements.panels import Panel, Square, blank
from gridwright.language import _
from gridwright.tasks.cifru.cases import KINDS
from gridwright.tasks.cifru.rules import parse, ring_cells, side_sums
from gridwright.tasks.dice import Dice

_SIZES = (3, 4, 5, 6)


def exercise(index: int, dice: Dice) -> str:
    """A lock of digits whose outer ring needs turning."""
    while True:
        test = KINDS["digits"].make(_SIZES[index % len(_SIZES)], dice)
        if _best_side(parse(test.encode()), 0):
            return test


def instructions() -> str:
    return _("Turn the rings of each lock. Write down the open lock and the total.")


def unsolved(test: str) -> list[Panel]:
    rows = parse(test.encode())
    size, rings = len(rows), len(rows) // 2
    heading = [Square(sign, "marked") for sign in " ↑→↓←"]
    sums = [heading, *([Square(str(ring + 1), "marked"), *[Square()] * 4] for ring in range(rings))]
    # No-break spaces keep the sum on one line of its caption.
    adding = _addition(["___"] * rings, "____").replace(" ", "\xa0")
    return [
        _lock(_("The lock"), rows, ()),
        Panel(_("Each ring's top, right, bottom and left sums"), sums, frames=0),
        blank(_("Total: {total}", total=adding), size, (size + 1) // 2),
    ]


def solved(test: str, answer: str) -> list[Panel]:
    given = parse(test.encode())
    total, *lines = answer.splitlines()
    turned = [list(map(int, line.split())) for line in lines]
    sums = [str(max(_sums(given, ring))) for ring in range(len(given) // 2)]
    return [
        _lock(_("The best side of each ring"), given, _best_cells(given)),
        _lock(_("Total: {total}", total=_addition(sums, total)), turned, _best_cells(turned)),
    ]


def _addition(terms: Sequence[str], total: str) -> str:
    return f"{' + '.join(terms)} = {total}" if len(terms) > 1 else total


def _lock(
    caption: str, rows: Sequence[Sequence[int]], marked: Collection[tuple[int, int]]
) -> Panel:
    squares = [
        [
            Square(str(number), "marked" if (row, col) in marked else "plain")
            for col, number in enumerate(numbers)
        ]
        for row, numbers in enumerate(rows)
    ]
    return Panel(caption, squares, frames=(len(rows) + 1) // 2)


def _sums(rows: Sequence[Sequence[int]], ring: int) -> list[int]:
    return side_sums([rows[row][col] for row, col in ring_cells(ring, len(rows))])


def _best_side(rows: Sequence[Sequence[int]], ring: int) -> int:
    sums = _sums(rows, ring)
    return sums.index(max(sums))


def _best_cells(rows: Sequence[Sequence[int]]) -> set[tuple[int, int]]:
    best = set()
    for ring in range(len(rows) // 2):
        cells = ring_cells(ring, len(rows))
        step = len(cells) // 4
        start = _best_side(rows, ring) * step
        best.update((cells * 2)[start : start + step + 1])
    return best
