"""Why no grille fits, as a sentence and as data that a page can draw."""

from typing import Literal

from gridwright.errors import NoSolution
from gridwright.grille.key import Cell

Kind = Literal["too many holes", "missing", "order", "competition", "search"]


class Misfit(NoSolution):
    """No grille fits in the `paper` convention. Holes count from 0, in reading order.

    | `kind` | `holes` | `cells` |
    |---|---|---|
    | too many holes | none | none |
    | missing | one, whose characters no cell shows | none |
    | order | one, which cannot follow the holes before it | the cells that show its characters |
    | competition | some, which can lie in fewer orbits than their number | where they can lie |
    | search | none: every placement in order uses an orbit twice | none |

    `needs` has the four characters of each of `holes`. For `order`, `placed` has the earliest
    cell of each hole before the one that fails.
    """

    def __init__(
        self,
        reason: str,
        kind: Kind = "search",
        holes: tuple[int, ...] = (),
        needs: tuple[str, ...] = (),
        cells: tuple[Cell, ...] = (),
        placed: tuple[Cell, ...] = (),
    ) -> None:
        super().__init__(reason)
        self.kind = kind
        self.holes = holes
        self.needs = needs
        self.cells = cells
        self.placed = placed
