"""Turning grilles done by hand: a card and a paper are rows of characters, and really turn."""

from itertools import product

TURNS = ["paper", "clockwise", "counterclockwise"]
FLIPS = ["flip", "flip-sideways"]


def clockwise(rows):
    return [list(row) for row in zip(*reversed(rows), strict=True)]


def counterclockwise(rows):
    return clockwise(clockwise(clockwise(rows)))


def through(card, paper):
    """What the holes show, by rows."""
    return [
        char
        for card_row, paper_row in zip(card, paper, strict=True)
        for mark, char in zip(card_row, paper_row, strict=True)
        if mark == "O"
    ]


def readings(card, paper, turn):
    """What the holes of `card`, rows of O and X, show in its four positions, as one list."""
    if turn in FLIPS:
        half = clockwise(clockwise(card))
        over = [row[::-1] for row in half] if turn == "flip" else half[::-1]
        lying = card, half, over, clockwise(clockwise(over))
        return [char for each in lying for char in through(each, paper)]
    seen = []
    for _ in range(4):
        seen += through(card, paper)
        if turn == "paper":
            paper = counterclockwise(paper)
        else:
            card = clockwise(card) if turn == "clockwise" else counterclockwise(card)
    return seen


def read(card, rows, turn="paper"):
    """The message in `rows`, which are one square or several."""
    size = len(card)
    squares = [rows[top : top + size] for top in range(0, len(rows), size)]
    return "".join(char for square in squares for char in readings(card, square, turn))


def numbered(size):
    """A paper of cell indices. `size` is a side, or rows and columns."""
    rows, columns = size if isinstance(size, tuple) else (size, size)
    return [[row * columns + col for col in range(columns)] for row in range(rows)]


def is_valid(card, turn="paper"):
    """Whether no cell is ever shown twice."""
    seen = readings(card, numbered((len(card), len(card[0]))), turn)
    return len(seen) == len(set(seen))


def card_with(holes, size):
    """The rows of the card that has holes at these cell indices."""
    return tuple("".join("O" if cell in holes else "X" for cell in row) for row in numbered(size))


def orbits(size, turn="paper"):
    """The sets of four cell indices that one hole shows."""
    paper = numbered(size)
    shown = (readings(card_with({cell}, size), paper, turn) for row in paper for cell in row)
    return sorted({tuple(sorted(cells)) for cells in shown if len(set(cells)) == 4})


def all_cards(size, turn="paper"):
    """Every valid card, full or not: 5 ** (size * size // 4) of them."""
    for choice in product(*[(None, *cells) for cells in orbits(size, turn)]):
        yield card_with(set(choice), size)


def cards_that_read(message, rows, turn="paper"):
    """Exhaustive search. Quick up to 4×4; 5×5 takes a second."""
    return [card for card in all_cards(len(rows[0])) if read(card, rows, turn) == message]
