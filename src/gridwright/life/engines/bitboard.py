"""All cells as one Python integer: the engine for small work, which needs no import.

Rows lie end to end, lowest bits first, with a blank guard bit on either side of each and a blank
guard row above and below. A shift by 1 then reaches every cell's left or right neighbour at once,
and a shift by `stride` the one above or below. On a torus the guards are first filled from the
opposite sides.

    bit 0 ->  . . . . .
              . a b c .      stride = width + 2, rounded up to whole bytes
              . d e f .
              . . . . .
"""

from collections.abc import Callable

from gridwright.life.cells.rows import Rows
from gridwright.life.cells.snapshot import Snapshot, as_rows, box_of
from gridwright.life.engines.protocol import Engine, Job
from gridwright.life.rule import CONWAY, Rule
from gridwright.life.topology import Box, Edge, Grid, dish_box

_MARGIN = (
    32  # On the plane: empty cells round the pattern, and so the steps until the box is refitted.
)
_OVERHEAD = 4000  # The fixed cost of a step, as cells stepped.
_SLICE = 5 * 10**7  # Cells stepped between two returns to the caller.


class Bitboard(Engine):
    """A dish, or a pattern on the plane with room to grow. Tested against the plain oracle."""

    _board: int
    _framed_at: int
    _work: int

    @staticmethod
    def runs(rule: Rule, grid: Grid | None) -> bool:
        return True

    def __init__(self, cells: Snapshot, job: Job) -> None:
        self._job = job
        self.steps_taken = 0
        self._marked, self._marked_at = -1, 0
        self._load(cells)

    def run(self, steps: int) -> int:
        if not self._job.grid:
            if not self._board:
                return steps
            if self.steps_taken == self._framed_at + _MARGIN:
                self._load(self.snapshot())
            steps = min(steps, self._framed_at + _MARGIN - self.steps_taken)
        board, step, start = self._board, self._frame.step, self.steps_taken
        for _ in range(min(steps, 1 + _SLICE // self._work)):
            board = step(board)
            self.steps_taken += 1
            if board == self._marked:
                self.period, self._marked = self.steps_taken - self._marked_at, -1
                break
        self._board = board
        return self.steps_taken - start

    def snapshot(self) -> Rows:
        return self._frame.rows_of(self._board)

    @property
    def population(self) -> int:
        return self._board.bit_count()

    @property
    def nbytes(self) -> int:
        return self._frame.box.width * self._frame.box.height // 2

    @property
    def step_work(self) -> int:
        """What the next step costs, as cells stepped."""
        empty_plane = not self._board and not self._job.grid
        return 0 if empty_plane else self._work

    def mark(self) -> None:
        self._marked, self._marked_at = self._board, self.steps_taken

    def _load(self, cells: Snapshot) -> None:
        rule, grid = self._job.rule, self._job.grid
        box = _box_for(cells, grid) or Box(0, 0, 1, 1)
        self._frame = _Frame(box, rule, grid.edge if grid else "dead")
        self._board = self._frame.board_of(as_rows(cells, box))
        self._framed_at, self._work = self.steps_taken, _work_of_step(box, rule)


def work_of_first_step(cells: Snapshot, job: Job) -> int:
    """What a bitboard's `step_work` would be."""
    box = _box_for(cells, job.grid)
    return _work_of_step(box, job.rule) if box else 0


def _work_of_step(box: Box, rule: Rule) -> int:
    weight = 1 if rule == CONWAY else 2 if rule.is_totalistic else 4
    return ((box.width + 8) * box.height + _OVERHEAD) * weight


def _box_for(cells: Snapshot, grid: Grid | None) -> Box | None:
    if grid:
        return dish_box(grid)
    box = box_of(cells)
    return box and box.widened(_MARGIN)


class _Frame:
    """Steps the cells of one box. A *board* is the integer that holds them.

    Equal cells have equal boards. Each method takes time linear in the area.
    """

    def __init__(self, box: Box, rule: Rule, edge: Edge) -> None:
        self.box, self.edge = box, edge
        self._stride = (box.width + 2 + 7) // 8 * 8
        self._padded = box._replace(width=self._stride)
        self._inside = self._in_every_row((1 << box.width) - 1)
        self._first_column = self._in_every_row(1)
        self._step: Callable[[int, int], int] = _conway
        if rule != CONWAY:
            from gridwright.life.engines.codegen.circuit import board_stepper

            self._step = board_stepper(rule)

    def board_of(self, rows: Rows) -> int:
        return int.from_bytes(rows.within(self._padded).data, "little") << self._stride + 1

    def rows_of(self, board: int) -> Rows:
        """With a few empty columns beyond the box."""
        size = self._stride // 8 * self.box.height
        return Rows(self._padded, (board >> self._stride + 1).to_bytes(size, "little"))

    def _in_every_row(self, row: int) -> int:
        data = row.to_bytes(self._stride // 8, "little") * self.box.height
        return self.board_of(Rows(self._padded, data))

    def step(self, board: int) -> int:
        """The board one step later."""
        if self.edge == "wrap":
            board = self._with_guards_filled(board)
        return self._step(board, self._stride) & self._inside

    def _with_guards_filled(self, board: int) -> int:
        width, span = self.box.width, self._stride * self.box.height
        first = board & self._first_column
        last = board >> width - 1 & self._first_column
        board |= first << width | last >> 1
        top = board & (1 << 2 * self._stride) - 1
        return board | top << span | board >> span


def _conway(board: int, stride: int) -> int:
    """Each pair is the low and the high bit of a count, for every cell at once."""
    left, right = board << 1, board >> 1
    beside_low, beside_high = left ^ right, left & right
    row_low, row_high = beside_low ^ board, beside_high | beside_low & board
    ones, carry = _full_add(row_low << stride, row_low >> stride, beside_low)
    twos, fours = _full_add(row_high << stride, row_high >> stride, beside_high)
    two_or_three = (twos ^ carry | fours) ^ fours
    return two_or_three & (ones | board)


def _full_add(a: int, b: int, c: int) -> tuple[int, int]:
    odd = a ^ b
    return odd ^ c, a & b | odd & c
