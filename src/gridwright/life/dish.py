"""A bounded dish, and running it for any number of steps."""

from typing import NamedTuple

from gridwright.life.bitboard import Bitboard
from gridwright.life.rule import CONWAY, Edge, Rule
from gridwright.progress import Deadline, Progress

MAX_SIDE = 32768


class Dish(NamedTuple):
    """A rectangle of cells. Bit c of `rows[r]` is the cell at row r, column c."""

    width: int
    height: int
    rows: tuple[int, ...]


def advance(
    dish: Dish,
    steps: int,
    *,
    rule: Rule = CONWAY,
    edge: Edge = "dead",
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Dish:
    """The dish `steps` steps later."""
    deadline = Deadline(timeout)
    engine = Bitboard(dish.width, dish.height, rule, edge)
    board = saved = engine.pack(dish.rows)
    done = saved_at = 0
    while done < steps:
        board = engine.step(board)
        done += 1
        if board == saved:
            done = steps - (steps - done) % (done - saved_at)
        if done >= 2 * saved_at:
            saved, saved_at = board, done
        if done % 64 == 0:
            deadline.check(f"at step {done} of {steps}")
            if progress:
                progress(done, steps)
    return dish._replace(rows=engine.unpack(board))
