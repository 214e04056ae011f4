"""Still lifes, oscillators and spaceships to order, in a box."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import compress, islice, pairwise
from math import gcd

import numpy as np

from gridwright.errors import BadInput
from gridwright.life.arguments import integer, whole_number
from gridwright.life.formats import apgcode
from gridwright.life.pattern import Pattern
from gridwright.life.rule import Rule, as_rule, require_bounded
from gridwright.life.searches.formula import Formula, Literals, require_small, solved
from gridwright.life.symmetries import NAMES, Orbits, as_symmetry, layouts
from gridwright.progress import Progress, ReportingDeadline
from gridwright.sat import FALSE

_GUESSED_SYMMETRIES = ("D2_+", "D2_x", "C2", "C1")
_SMALLEST_GUESS = 4
_CONFLICTS_A_TURN = 2000  # More finds harder objects in small boxes, and others later.


def find(
    width: int,
    height: int,
    *,
    period: int = 1,
    displacement: tuple[int, int] = (0, 0),
    symmetry: str = "C1",
    rule: Rule | str = "B3/S23",
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Iterator[Pattern]:
    """The patterns of exactly that period and move whose phases 0 to `period` − 1 fit the box.

    The box has its top left cell at (0, 0). No two patterns differ only by phase, place and
    orientation, and when the iterator ends there is no other. It raises `Undecided` once `timeout`
    seconds have passed since this call.
    """
    width, height = (
        whole_number(width, "the width", least=1),
        whole_number(height, "the height", least=1),
    )
    period = whole_number(period, "the period", least=1)
    try:
        dx, dy = displacement
    except (TypeError, ValueError):
        raise BadInput(f"the displacement is {displacement!r}, expected (dx, dy)") from None
    dx, dy = integer(dx, "dx"), integer(dy, "dy")
    symmetry, rule = as_symmetry(symmetry, NAMES), as_rule(rule)
    require_bounded(rule, None)
    require_small(period * (width + 2) * (height + 2), rule)
    check = partial(ReportingDeadline(timeout, progress).check, "before the search was complete")
    if max(abs(dx), abs(dy)) > period:  # Nothing outruns a cell a step.
        return iter(())
    return _Order(period, dx, dy, rule, check).patterns(width, height, symmetry)


@dataclass(frozen=True)
class _Order:
    period: int
    dx: int
    dy: int
    rule: Rule
    check: Callable[[], None]

    def patterns(self, width: int, height: int, symmetry: str) -> Iterator[Pattern]:
        complete = (self._formula(each, symmetry) for each in layouts(symmetry, width, height))
        seen = set()
        for formula in solved(complete, self._guesses(width, height, symmetry), _CONFLICTS_A_TURN):
            cells = formula.solution()
            formula.forbid(cells)
            pattern = Pattern.from_array(cells, rule=self.rule)
            if (code := self._apgcode(pattern)) not in seen:
                seen.add(code)
                yield pattern

    def _guesses(self, width: int, height: int, symmetry: str) -> Iterator[Formula]:
        """With no symmetry asked for: smaller boxes, and symmetric patterns, which come sooner."""
        if symmetry != "C1":
            return
        for side in range(_SMALLEST_GUESS, max(width, height) + 1):
            for guess in _GUESSED_SYMMETRIES[: -1 if side == max(width, height) else None]:
                ways = layouts(guess, min(width, side), min(height, side))
                for orbits in compress(ways, self._keeps_the_move(guess)):
                    yield self._formula(orbits, guess)

    def _keeps_the_move(self, symmetry: str) -> list[bool]:
        """For each layout, whether the displacement is its own image, as a ship's must be."""
        reach = max(abs(self.dx), abs(self.dy))
        squares = layouts(symmetry, 2 * reach + 1, 2 * reach + 1)
        return [(each == each[reach + self.dy, reach + self.dx]).sum() == 1 for each in squares]

    def _formula(self, orbits: Orbits, symmetry: str) -> Formula:
        formula = Formula(self.rule, self.check)
        phases = [formula.unknown(orbits) for _ in range(self.period)]
        formula.start = phases[0]
        # Round the box there is room for one step's births, and for the start to move.
        room = 1 + max(abs(self.dx), abs(self.dy))
        frames = [np.pad(phase, room, constant_values=FALSE) for phase in phases]
        for before, after in pairwise([*frames, self._moved(frames[0], 1)]):
            formula.require_step(np.pad(before, 1, constant_values=FALSE), after)
        common = gcd(self.period, self.dx, self.dy)
        for parts in range(2, common + 1):  # It must not have repeated after a part of the period.
            if common % parts == 0:
                formula.require_difference(
                    self._moved(frames[0], parts), frames[self.period // parts]
                )
        formula.require_life(phases[0])
        if symmetry == "C1":  # Of all its places in the box, only the top left one.
            formula.require_life(np.array(phases)[:, 0, :])
            formula.require_life(np.array(phases)[:, :, 0])
        return formula

    def _moved(self, frame: Literals, parts: int) -> Literals:
        """Moved by one of so many equal parts of the displacement."""
        return np.roll(frame, (self.dy // parts, self.dx // parts), (0, 1))

    def _apgcode(self, pattern: Pattern) -> str:
        """The same for every phase, place and orientation. The pattern is run to check it."""
        *phases, last = islice(pattern.evolution(), self.period + 1)
        if last.cells != pattern.shift(self.dx, self.dy).cells:
            raise AssertionError("the pattern that was found does not repeat")
        arrays = (phase.to_array() for phase in phases)
        return apgcode.encode(arrays, moves=bool(self.dx or self.dy), rule=self.rule)
