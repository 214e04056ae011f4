"""Recovery in the `paper` convention."""

from collections.abc import Sequence

from gridwright.grille.key import Grille, orbit
from gridwright.grille.misfit import Misfit
from gridwright.progress import Deadline


def find_grille(message: str, rows: Sequence[str], deadline: Deadline) -> Grille:
    """A grille that reads `message` from `rows` as the paper turns. Raises `Misfit`."""
    size, count = len(rows), len(message) // 4
    orbits = [orbit(divmod(index, size), size) for index in range(size * size)]
    shown = ["".join(rows[row][col] for row, col in cells) for cells in orbits]

    def extend(holes: list[int], used: set[tuple[int, int]]) -> list[int] | None:
        deadline.check("in the search for a grille")
        if len(holes) == count:
            return holes
        need = message[len(holes) :: count]
        for index in range(holes[-1] + 1 if holes else 0, size * size):
            cells = orbits[index]
            if shown[index] == need and cells[0] != cells[1] and cells[0] not in used:
                found = extend([*holes, index], used.union(cells))
                if found is not None:
                    return found
        return None

    holes = extend([], set())
    if holes is None:
        raise Misfit("no grille fits")
    return Grille(size, [divmod(index, size) for index in holes])
