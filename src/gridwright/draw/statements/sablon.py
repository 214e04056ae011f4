"""sablon on paper: the four readings of a text through its grille."""

from collections.abc import Collection, Sequence
from itertools import product

from gridwright.draw.statements.panels import SPACE, Panel, Square, blank
from gridwright.language import _, ngettext
from gridwright.tasks.dice import Dice
from gridwright.tasks.sablon.rules import orbit, parse, read_holes, reading

# Names read alike in every language. Each has 8, 12 or 16 characters.
_SHORT = ("EINSTEIN", "BUDAPEST", "SHERLOCK", "NAPOLEON", "INTERNET", "HONOLULU", "LEONARDO")
_LONG = (
    "ADA LOVELACE",
    "HENRI COANDA",
    "ISAAC NEWTON",
    "NIKOLA TESLA",
    "GRACE HOPPER",
    "AUREL VLAICU",
    "BUENOS AIRES",
    "JOHN VON NEUMANN",
)
_SIZES_AND_MESSAGES = ((4, _SHORT), (5, _SHORT), (5, _LONG), (6, _LONG))


def exercise(index: int, dice: Dice) -> str:
    """A name hidden among its own letters, so that many cells tempt but one grille alone fits."""
    size, messages = _SIZES_AND_MESSAGES[index % len(_SIZES_AND_MESSAGES)]
    message = dice.pick(messages)
    count, letters = len(message) // 4, message.replace(" ", "")
    cells = list(product(range(size), range(size)))
    quarter = list(product(range(size // 2), range((size + 1) // 2)))
    while True:
        page = {cell: dice.pick(letters) for cell in cells}
        holes = sorted(dice.pick(orbit(*cell, size)) for cell in dice.shuffled(quarter)[:count])
        for number, hole in enumerate(holes):
            page.update(zip(orbit(*hole, size), message[number::count], strict=True))
        rows = ["".join(page[row, col] for col in range(size)) for row in range(size)]
        shown = [reading(rows, [cell]) for cell in cells]
        if all(shown.count(message[number::count]) == 1 for number in range(count)):
            return "\n".join([message, str(size), *rows, ""])


def instructions() -> str:
    return _("Find the grille that shows each message, and mark its holes.")


def unsolved(test: str) -> list[Panel]:
    _message, rows = parse(test.encode())
    text = [[Square(character.replace(" ", SPACE)) for character in row] for row in rows]
    return [Panel(_("The text"), text), blank(_("The grille"), len(rows))]


def solved(test: str, answer: str) -> list[Panel]:
    _message, rows = parse(test.encode())
    holes = read_holes(answer.encode(), len(rows))
    paper = [row.replace(" ", SPACE) for row in rows]
    panels = []
    for turns in range(4):
        panels.append(_through(holes, paper, turns))
        paper = ["".join(column) for column in zip(*paper, strict=True)][::-1]
    return panels


def _through(holes: Collection[tuple[int, int]], paper: Sequence[str], turns: int) -> Panel:
    squares = [
        [
            Square(character, "plain" if (row, col) in holes else "covered")
            for col, character in enumerate(characters)
        ]
        for row, characters in enumerate(paper)
    ]
    when = ngettext("After {n} turn", "After {n} turns", turns) if turns else _("At the start")
    return Panel(f"{when}: {''.join(paper[row][col] for row, col in holes)}", squares)
