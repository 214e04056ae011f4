"""Recovery as the sablon task asks for it: the paper turns, and any grille will do."""

from collections.abc import Sequence

from gridwright.grille.key import Grille
from gridwright.grille.recovery.misfit import explain
from gridwright.grille.recovery.puzzle import Puzzle, pose
from gridwright.grille.recovery.search import Search, verified
from gridwright.progress import Deadline


def find_grille(message: str, rows: Sequence[str], deadline: Deadline) -> Grille:
    """A grille that reads exactly `message`, a multiple of 4 long, from the square `rows`.

    Raises `NoSolution` with the reason, or `Undecided`.
    """
    puzzle = pose(message, "".join(rows), len(rows), "paper")
    grille = _solved(puzzle, message, rows, deadline)
    if grille is None:
        raise explain(puzzle, "paper", deadline)
    return grille


def fitting_grille(message: str, rows: Sequence[str], deadline: Deadline) -> Grille | None:
    """As `find_grille`, but None in place of a reason."""
    return _solved(pose(message, "".join(rows), len(rows), "paper"), message, rows, deadline)


def _solved(puzzle: Puzzle, message: str, rows: Sequence[str], deadline: Deadline) -> Grille | None:
    holes = Search(puzzle, deadline).first()
    return None if holes is None else verified(holes, message, "".join(rows), len(rows), "paper")
