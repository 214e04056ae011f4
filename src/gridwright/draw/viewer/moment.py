"""The pattern on show, with as much of its past as the viewer needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self, TypeVar

from gridwright.errors import BadInput
from gridwright.life.cells import algebra
from gridwright.life.cells.quadtree import Tree
from gridwright.life.pattern import Pattern
from gridwright.text import short

if TYPE_CHECKING:
    from gridwright.draw.viewer.report import Report

MOST_KEPT = 100
"""Of the generations for going back, and of the changes for undoing."""

# These bound the memory, however long a pattern plays. A node takes 8 or 16 bytes.
_MOST_KEPT_NODES = 2_000_000
_MOST_TRAIL_NODES = 200_000
_MOST_PLOTTED = 300

Kept = TypeVar("Kept")


@dataclass(frozen=True)
class Moment:
    """Immutable, so that a job can work out the next while a screen draws this one."""

    pattern: Pattern
    title: str
    start: Pattern
    """The pattern as it was opened or last changed. Any later generation can be made from it."""
    trail: Tree | None = None
    """The cells of the generations that were shown before this one."""
    populations: tuple[tuple[int, int], ...] = ()
    """The latest of those generations, each with its population."""
    earlier: tuple[Pattern, ...] = ()
    """And the last few whole, so that going back seldom has to run from the start."""
    report: "Report | None" = None

    @classmethod
    def of(cls, pattern: Pattern, title: str) -> Self:
        return cls(pattern, title, pattern)

    @property
    def nodes(self) -> int:
        return self.pattern.cells.node_count + self.start.cells.node_count

    def nearest(self, generation: int) -> Pattern:
        """The latest pattern at hand from which that generation can be reached."""
        if generation < self.start.generation:
            raise BadInput(
                f"generation {short(generation)} is before generation "
                f"{short(self.start.generation)}, at which the pattern was opened or changed"
            )
        known = self.pattern, *reversed(self.earlier), self.start
        return next(pattern for pattern in known if pattern.generation <= generation)

    def showing(self, pattern: Pattern, *, trail: bool) -> Self:
        """With another generation of the same run on show."""
        now, generation = self.pattern, pattern.generation
        if generation == self.start.generation:
            return replace(self.of(self.start, self.title), report=self.report)
        populations = *self.populations, (now.generation, now.population)
        earlier = [each for each in (*self.earlier, now) if each.generation < generation]
        return replace(
            self,
            pattern=pattern,
            trail=self._longer_trail() if trail else None,
            populations=tuple(one for one in populations if one[0] < generation)[-_MOST_PLOTTED:],
            earlier=latest(earlier, lambda each: each.cells.node_count),
        )

    def _longer_trail(self) -> Tree:
        if not self.trail or self.trail.node_count > _MOST_TRAIL_NODES:
            return self.pattern.cells
        return algebra.union(self.pattern.cells, self.trail)


def latest(items: Sequence[Kept], nodes: Callable[[Kept], int]) -> tuple[Kept, ...]:
    """As many of the last items as there is room for, and at least one."""
    count = total = 0
    for item in reversed(items[-MOST_KEPT:]):
        total += nodes(item)
        if count and total > _MOST_KEPT_NODES:
            break
        count += 1
    return tuple(items[len(items) - count :])
