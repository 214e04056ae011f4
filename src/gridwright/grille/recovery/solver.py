"""`recover`: trying a message on a ciphertext, in each convention and size."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gridwright.errors import BadInput, NoSolution, Undecided
from gridwright.grille.cipher import message_characters
from gridwright.grille.ciphertext import Characters, Spaces, characters, normalised, readings
from gridwright.grille.conventions import TURNS, Turn, checked_turn
from gridwright.grille.key import Grille, checked_size, orbit_count
from gridwright.grille.recovery.misfit import NO_GRILLE
from gridwright.grille.recovery.puzzle import Text
from gridwright.grille.recovery.search import Search
from gridwright.grille.recovery.variants import filled_up
from gridwright.progress import Deadline, Progress, ReportingDeadline
from gridwright.text import counted, quote


class Recovery(NamedTuple):
    """A grille that reads the message, and how it turns."""

    grille: Grille
    turn: Turn
    unique: bool | None
    """Whether no other grille with as many holes does so in that convention.

    None if the time or the memory ran out before that was known.
    """


def recover(
    message: str,
    rows: Sequence[str] | str,
    *,
    turn: Turn | None = None,
    timeout: float | None = None,
    size: int | None = None,
    spaces: Spaces | None = None,
    read_through: bool = False,
    prefix: bool = False,
    progress: Progress | None = None,
) -> Recovery:
    """A grille that reads exactly `message` from `rows`, which are one square or several.

    `rows` may also be one string in any layout that `decrypt` takes; every size that fits is then
    tried, unless `size` names one. `turn=None` tries every convention, `paper` first. With
    `prefix`, the message may go on with any characters, such as padding, and `paper` is last.
    With `read_through`, only full grilles are sought.

    Raises `NoSolution` with the reason if no grille fits, and `Undecided` after `timeout` seconds.
    """
    solver = Solver(
        turn, ReportingDeadline(timeout, progress), read_through=read_through, prefix=prefix
    )
    wanted = message_characters(message)
    if isinstance(rows, str):
        found = readings(rows, size=size, spaces=spaces)
        layouts = [(reading.cells, fit) for reading in found for fit in reading.likely_sizes]
    else:
        layouts = [_squares(rows, size)]
    for cells, fit in layouts:
        for whole in filled_up(wanted, None, cells, fit) if prefix else [wanted]:
            if recovery := solver.attempt(whole, cells, fit):
                return recovery
    raise solver.failure(wanted, *layouts[0])


class Solver:
    """Tries messages on ciphertexts, in one convention or in all, under one time limit."""

    def __init__(
        self, turn: Turn | None, deadline: Deadline, *, read_through: bool, prefix: bool
    ) -> None:
        self.prefix = prefix
        self._turns = list(TURNS) if turn is None else [checked_turn(turn)]
        if prefix:  # The first reading is the same in every convention, and `paper` is the rarest.
            self._turns.sort(key=lambda turn: turn == "paper")
        self._deadline = deadline
        self._read_through = read_through

    def attempt(self, message: Text, cells: Characters, size: int) -> Recovery | None:
        """A grille that reads all of `message` from these whole squares, if there is one."""
        if self._miscount(message, cells, size):
            return None
        for turn in self._turns:
            search = Search(*self._sides(message, cells, size), size, turn, self._deadline)
            if grille := search.first():
                try:
                    return Recovery(grille, turn, search.is_unique(grille))
                except Undecided:
                    return Recovery(grille, turn, None)
        return None

    def failure(self, message: Characters, cells: Characters, size: int) -> NoSolution:
        """Why an attempt failed. If several conventions were tried, why the commonest did."""
        whole = next(filled_up(message, None, cells, size), message) if self.prefix else message
        if reason := self._miscount(whole, cells, size):
            return NoSolution(NO_GRILLE + reason)
        turn: Turn = "clockwise" if len(self._turns) > 1 else self._turns[0]
        misfit = Search(*self._sides(whole, cells, size), size, turn, self._deadline).misfit()
        reason = str(misfit).removeprefix(NO_GRILLE)
        if len(self._turns) > 1:
            return NoSolution(f"no grille fits in any convention; turning {turn}, {reason}")
        return NoSolution(NO_GRILLE + reason)

    def _miscount(self, message: Text, cells: Characters, size: int) -> str | None:
        """Why the message cannot fit, if counting its characters shows that."""
        count = len(cells) // size**2
        room = 4 * count * orbit_count(size)
        has = f"the message has {counted(len(message), 'character')}"
        squares = f"{counted(count, 'square')} of {size}×{size}"
        if len(message) > room:
            return f"{has}, and there is room for {room} in {squares}"
        on_offer = Counter[object](cells)
        for char, needed in Counter(message).items():
            if char is not None and needed > on_offer[char]:
                return (
                    f"the message has {quote(char)} {counted(needed, 'time')}, "
                    f"and the ciphertext {counted(on_offer[char], 'time')}"
                )
        if self._read_through and len(message) < room:
            return f"{has}, and with its padding it must fill the {room} cells of {squares}"
        if len(message) % (4 * count):
            return (
                f"{has}, and with its padding it must have a multiple of {4 * count} for {squares}"
            )
        return None

    def _sides(self, message: Text, cells: Characters, size: int) -> tuple[Text, Text]:
        """What is read through the holes, and what is written in the squares."""
        if not self._read_through or not message:
            return message, cells
        if size % 2 == 0:
            return cells, message
        area = size * size
        read = [char for index, char in enumerate(cells) if index % area != area // 2]
        written: list[str | None] = []
        for start in range(0, len(message), area - 1):
            centre = start + area // 2
            written += [*message[start:centre], "", *message[centre : start + area - 1]]
        return read, written


def _squares(rows: Sequence[str], size: int | None) -> tuple[Characters, int]:
    """The cells and the size of squares that are given by rows."""
    try:
        texts = ["".join(row) for row in rows]
    except TypeError:
        raise BadInput("expected the rows as strings") from None
    split = [characters(normalised(text, "row")) for text in texts]
    if not split:
        raise BadInput("there are no rows, expected one square or several")
    width = checked_size(len(split[0]) if size is None else size, smallest=1)
    for number, row in enumerate(split, 1):
        if len(row) != width:
            raise BadInput(f"row {number} has {counted(len(row), 'character')}, expected {width}")
    if len(split) % width:
        raise BadInput(
            f"found {counted(len(split), 'row')} of {width} characters, "
            f"expected a multiple of {width} rows"
        )
    return [char for row in split for char in row], width
