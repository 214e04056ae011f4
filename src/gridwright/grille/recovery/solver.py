"""`recover`: trying a message on a ciphertext, in each convention and size."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gridwright.errors import BadInput, NoSolution, Undecided
from gridwright.grille.cells import Characters, characters, normalised
from gridwright.grille.cipher import message_characters
from gridwright.grille.ciphertext import Ciphertext, Spaces, readings
from gridwright.grille.conventions import (
    FLIPS,
    TURNS,
    Convention,
    Turn,
    checked_turn,
    from_columns,
    sheet_noun,
)
from gridwright.grille.geometry import Shape, Size, area_of, checked_shape, orbit_count, shape_name
from gridwright.grille.key import AnyGrille
from gridwright.grille.recovery.misfit import NO_GRILLE
from gridwright.grille.recovery.puzzle import Text
from gridwright.grille.recovery.search import Search
from gridwright.grille.recovery.variants import filled_up
from gridwright.grille.sheets import Sheets
from gridwright.progress import Deadline, Progress, ReportingDeadline
from gridwright.text import counted, quote


class Recovery(NamedTuple):
    """A grille that reads the message, and how it turns."""

    grille: AnyGrille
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
    size: Size | None = None,
    spaces: Spaces | None = None,
    read_through: bool = False,
    prefix: bool = False,
    progress: Progress | None = None,
    columns: bool = False,
    side_by_side: bool = False,
) -> Recovery:
    """A grille that reads exactly `message` from `rows`, which are one square or several.

    `rows` may also be one string in any layout that `decrypt` takes; every size that fits is then
    tried, unless `size` names one. `turn=None` tries `paper`, `clockwise` and `counterclockwise`
    or, on a rectangle, the flips. With `prefix`, the message may go on with any characters, such as
    padding, and `paper` is last. With `read_through`, only full grilles are sought.

    Raises `NoSolution` with the reason if no grille fits, and `Undecided` after `timeout` seconds.
    """
    wanted = message_characters(message)
    shape = None if size is None else checked_shape(size, smallest=1)
    sheets = Sheets(shape, is_flipped(turn, shape), columns)
    if isinstance(rows, str) or side_by_side:
        text = rows if isinstance(rows, str) else "\n".join(_texts(rows))
        flipped = sheets.flipped
        found = readings(
            text,
            size=size,
            spaces=spaces,
            side_by_side=side_by_side,
            flipped=flipped,
            columns=columns,
        )
    else:
        found = [_from_rows(rows, sheets, may_flip=turn is None)]
    solver = Solver(
        turns_to_try(turn, flipped=sheets.flipped or is_flipped(turn, found[0].shapes[0])),
        ReportingDeadline(timeout, progress),
        read_through=read_through,
        prefix=prefix,
        columns=columns,
    )
    layouts = [(reading.cells, fit) for reading in found for fit in reading.likely_shapes]
    for cells, fit in layouts:
        for whole in filled_up(wanted, None, cells, fit) if prefix else [wanted]:
            if recovery := solver.attempt(whole, cells, fit):
                return recovery
    raise solver.failure(wanted, *layouts[0])


def is_flipped(turn: Turn | None, shape: Shape | None) -> bool:
    """Whether the card is turned over: as `turn` says, or else if it is no square."""
    if turn is not None:
        return checked_turn(turn) in FLIPS
    return shape is not None and shape[0] != shape[1]


def turns_to_try(turn: Turn | None, *, flipped: bool) -> Sequence[Turn]:
    return [turn] if turn else FLIPS if flipped else TURNS


class Solver:
    """Tries messages on ciphertexts, in some conventions, under one time limit."""

    def __init__(
        self,
        turns: Sequence[Turn],
        deadline: Deadline,
        *,
        read_through: bool,
        prefix: bool,
        columns: bool,
    ) -> None:
        self.prefix = prefix
        # The first reading is the same in every convention, and `paper` is the rarest.
        self._turns = sorted(turns, key=lambda turn: prefix and turn == "paper")
        self._deadline = deadline
        self._read_through, self._columns = read_through, columns

    def attempt(self, message: Text, cells: Characters, shape: Shape) -> Recovery | None:
        """A grille that reads all of `message` from these whole sheets, if there is one."""
        conventions = [Convention(turn, shape) for turn in self._turns]
        if self._miscount(message, cells, shape):
            return None
        read, written = self._sides(message, cells, shape)
        for convention in conventions:
            search = Search(read, written, convention, self._deadline)
            if grille := search.first():
                try:
                    return Recovery(grille, convention.turn, search.is_unique(grille))
                except Undecided:
                    return Recovery(grille, convention.turn, None)
        return None

    def failure(self, message: Characters, cells: Characters, shape: Shape) -> NoSolution:
        """Why an attempt failed. If several conventions were tried, why the commonest did."""
        whole = next(filled_up(message, None, cells, shape), message) if self.prefix else message
        if reason := self._miscount(whole, cells, shape):
            return NoSolution(NO_GRILLE + reason)
        turn: Turn = "clockwise" if "clockwise" in self._turns else self._turns[0]
        search = Search(*self._sides(whole, cells, shape), Convention(turn, shape), self._deadline)
        reason = str(search.misfit()).removeprefix(NO_GRILLE)
        if len(self._turns) > 1:
            how = "turning clockwise" if turn == "clockwise" else f"under {turn}"
            return NoSolution(f"no grille fits in any convention; {how}, {reason}")
        return NoSolution(NO_GRILLE + reason)

    def _miscount(self, message: Text, cells: Characters, shape: Shape) -> str | None:
        """Why the message cannot fit, if counting its characters shows that."""
        count = len(cells) // area_of(shape)
        room = 4 * count * orbit_count(shape)
        has = f"the message has {counted(len(message), 'character')}"
        squares = f"{counted(count, sheet_noun(shape))} of {shape_name(shape)}"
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

    def _sides(self, message: Text, cells: Characters, shape: Shape) -> tuple[Text, Text]:
        """What is read through the holes, and what is written on the sheets, by rows."""
        read, written = self._as_copied(message, cells, area_of(shape))
        return read, from_columns(written, shape) if self._columns else written

    def _as_copied(self, message: Text, cells: Characters, area: int) -> tuple[Text, Text]:
        if not self._read_through or not message:
            return message, cells
        if area % 2 == 0:
            return cells, message
        read = [char for index, char in enumerate(cells) if index % area != area // 2]
        written: list[str | None] = []
        for start in range(0, len(message), area - 1):
            centre = start + area // 2
            written += [*message[start:centre], "", *message[centre : start + area - 1]]
        return read, written


def _texts(rows: Sequence[str]) -> list[str]:
    try:
        return ["".join(row) for row in rows]
    except TypeError:
        raise BadInput("expected the rows as strings") from None


def _from_rows(rows: Sequence[str], sheets: Sheets, *, may_flip: bool) -> Ciphertext:
    """Sheets given by rows. With `may_flip`, rows that make no squares may make rectangles."""
    split = [characters(normalised(text, "row")) for text in _texts(rows)]
    if not split:
        raise BadInput("there are no rows, expected one square or several")
    height, width = sheets.printed(sheets.shape or checked_shape(len(split[0]), smallest=1))
    for number, row in enumerate(split, 1):
        if len(row) != width:
            raise BadInput(f"row {number} has {counted(len(row), 'character')}, expected {width}")
    shapes = [] if len(split) % height else [sheets.printed((height, width))]
    if not sheets.shape and (sheets.flipped or (may_flip and not shapes)):
        shapes = sheets._replace(flipped=True).in_lines(len(split), width)
    if not shapes:
        expected = f"a multiple of {height} rows"
        if sheets.flipped and not sheets.shape:
            expected = "an even number of each"
        raise BadInput(
            f"found {counted(len(split), 'row')} of {width} characters, expected {expected}"
        )
    return Ciphertext([char for row in split for char in row], tuple(shapes))
