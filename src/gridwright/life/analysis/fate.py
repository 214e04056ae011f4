"""What a pattern becomes in the end: nothing, ash and escaping ships, a gun, a puffer or a rake.

The pattern is run and its population sampled. When the changes of the population repeat, their
period suggests the pattern's, and `separation` or `growth` is asked for a proof with that period.
The population alone never decides.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from math import gcd, inf, lcm
from operator import gt
from typing import Literal, NamedTuple

import numpy as np

from gridwright.errors import Undecided
from gridwright.life.analysis.behaviour import Behaviour, identify
from gridwright.life.analysis.dish_objects import objects_in_dish
from gridwright.life.analysis.growth import Growth, GrowthCandidate
from gridwright.life.analysis.objects import (
    LARGEST_PROOF,
    MOST_CELLS,
    Cells,
    Object,
    OutOfRange,
    Tally,
    advanced,
    as_move,
    cells_of,
    find_objects,
    tally,
    tree_of,
    union,
)
from gridwright.life.analysis.separation import RESTLESS
from gridwright.life.arguments import whole_number, wrong_type
from gridwright.life.cells.snapshot import Snapshot
from gridwright.life.engines.universe import Universe
from gridwright.life.pattern import Pattern
from gridwright.life.rule import Rule
from gridwright.progress import Deadline, Progress
from gridwright.text import counted, short

Kind = Literal["dies", "settles", "gun", "puffer", "rake", "unknown"]

_STRIDE = 8
"""Steps between samples: one pass of the tiles."""
_SHORTEST_MATCH = 4
"""Samples that must repeat to suggest a period."""
_SHORTEST_LEAP = 4096
"""Steps. If no two objects can meet for so long, those steps are taken at once, unsampled."""
_FARTHEST_START = 1 << 20
_MOST_WORK_ON_A_LIST = 50_000
"""Cells × steps. Up to this, stepping a list of cells is quicker than starting an engine."""


@dataclass(frozen=True, kw_only=True)
class Fate:
    """What a pattern was shown to become. Steps count from the pattern as given."""

    kind: Kind
    lifespan: int | None = None
    """The first step from which there are only objects that never meet, or nothing."""
    period: int | None = None
    """The least that suits all the objects; or that of the gun, puffer or rake."""
    displacement: tuple[int, int] | None = None
    """The move in a period, right and then down. None if the objects move differently."""
    objects: tuple[Tally, ...] = ()
    """All that is left, or what one period gives off. The commonest are first."""

    def __str__(self) -> str:
        if self.kind == "unknown":
            return self.kind
        if self.kind == "dies":
            return f"dies at step {self.lifespan}" if self.lifespan else "empty"
        objects = counted(sum(one.count for one in self.objects), "object")
        if self.kind == "settles":
            return f"settles at step {self.lifespan} into {objects}"
        moves = "" if self.kind == "gun" else f", displacement {self.displacement}"
        return f"{self.kind}, period {self.period}{moves}; gives off {objects} a period"


UNKNOWN = Fate(kind="unknown")


class Limits(NamedTuple):
    """When to give a pattern up."""

    cells: int = MOST_CELLS
    steps: float = 1 << 18
    """Sampled steps. A leap of any length counts as `_SHORTEST_LEAP`."""
    work: float = 1 << 29
    """The sum of the populations at those steps."""
    age: float = inf


def fate(
    pattern: Pattern,
    *,
    steps: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Fate:
    """What `pattern` becomes, if that can be shown; else a fate of the kind "unknown".

    `steps` is the longest lifespan to look for. The default suits the longest known methuselahs,
    and is lower for a pattern that is or grows large.
    """
    if not isinstance(pattern, Pattern):
        raise wrong_type(pattern, "a Pattern")
    if pattern.grid:
        behaviour = identify(pattern, steps=steps, timeout=timeout, progress=progress)
        return _from_behaviour(pattern, behaviour)
    limits = Limits()
    if steps is not None:
        steps = whole_number(steps, "the number of steps", least=0)
        # A pattern is seen to have settled only some time after it has.
        limits = Limits(steps=inf, work=inf, age=2 * steps + _SHORTEST_LEAP)
    deadline, total = Deadline(timeout), int(limits.steps) if steps is None else steps

    def tick(age: int) -> None:
        deadline.check(f"at step {short(age)}")
        if progress:
            progress(min(age, total), total)

    found = follow(pattern, limits, tick)
    return UNKNOWN if steps is not None and (found.lifespan or 0) > steps else found


def fate_after(
    behaviour: Behaviour, pattern: Pattern, steps: int | None, timeout: float, progress: Progress
) -> Fate:
    """The fate of a pattern that has been identified. If time or memory runs out, it is unknown."""
    try:
        if pattern.grid or behaviour.kind == "dies":
            return _from_behaviour(pattern, behaviour)
        return fate(pattern, steps=steps, timeout=timeout, progress=progress)
    except Undecided:
        return UNKNOWN


def follow(pattern: Pattern, limits: Limits, tick: Callable[[int], None]) -> Fate:
    """The fate on the open plane. `tick(age)` is called often, and may raise."""
    if pattern.population > limits.cells:
        return UNKNOWN
    if (box := pattern.box) and max(abs(box.x), abs(box.y)) > _FARTHEST_START:
        pattern = pattern.shift(-box.x, -box.y)  # The proofs hold coordinates in 32 bits.
    try:
        return _FateSearch(pattern, limits, tick).fate()
    except (OutOfRange, MemoryError):
        return UNKNOWN


class _FateSearch:
    def __init__(self, start: Pattern, limits: Limits, tick: Callable[[int], None]) -> None:
        self.rule, self.limits, self.tick = start.rule, limits, tick
        self.universe = self.universe_of(start.snapshot)
        self.checkpoints = [(0, start.snapshot)]
        self.populations = [start.population]
        """Since the last leap."""
        self.changes = bytearray()
        """The low bytes of the differences of `populations`, so that `rfind` can seek a repeat."""
        self.steps_run = self.work = 0
        self.attempts = 1

    def fate(self) -> Fate:
        while self.sample(max(_SHORTEST_MATCH, len(self.changes) // 8)):
            self.checkpoints.append((self.universe.age, self.universe.snapshot()))
            if not (lag := self.sampled_period()):
                self.attempts = 1
                continue
            gain = self.populations[-1] - self.populations[-1 - lag]
            attempt = self.prove_growth if gain else self.prove_settled
            if gain >= 0 and (found := attempt(lag * _STRIDE)):
                return found
        return UNKNOWN

    def sample(self, times: int) -> bool:
        """Run on, and say whether the pattern is still within bounds."""
        for _ in range(times):
            self.advance(self.universe, _STRIDE)
            population = self.universe.population
            self.changes.append((population - self.populations[-1]) & 255)
            self.populations.append(population)
            self.steps_run += _STRIDE
            self.work += _STRIDE * population
            used = Limits(population, self.steps_run, self.work, self.universe.age)
            if any(map(gt, used, self.limits)):
                return False
        return True

    def sampled_period(self) -> int:
        """How many samples ago the latest run of population changes last occurred; 0 if never."""
        length = max(_SHORTEST_MATCH, len(self.changes) // 8)
        place = self.changes.rfind(self.changes[-length:], 0, -1)
        return len(self.changes) - length - place if place >= 0 else 0

    def prove_settled(self, guess: int) -> Fate | None:
        """A population may repeat sooner than the cells do, so each failure tries a multiple."""
        period, size = guess * self.attempts, self.populations[-1]
        if period * size > LARGEST_PROOF:
            self.attempts = 1
            return None
        self.work += period * size
        found = find_objects(cells_of(self.checkpoints[-1][1]), self.rule, period)
        if found.settled:
            return _settled(found.objects, self.lifespan(found.objects), self.rule)
        if found.verdict == RESTLESS:
            self.attempts += 1
        elif found.verdict >= _SHORTEST_LEAP:
            self.leap(found.verdict)
        return None

    def leap(self, steps: int) -> None:
        """Skip the steps in which ships only fly towards a distant collision."""
        self.advance(self.universe, steps)
        self.populations, self.changes = [self.universe.population], bytearray()
        self.checkpoints.append((self.universe.age, self.universe.snapshot()))
        self.steps_run += _SHORTEST_LEAP

    def lifespan(self, objects: list[Object]) -> int:
        """The first step at which the cells are just these objects, run backwards. By bisection."""
        now = self.universe.age

        def settled(age: int, cells: Cells) -> bool:
            return np.array_equal(cells, union(one.after(age - now) for one in objects))

        low = high = now
        for low, snapshot in reversed(self.checkpoints[:-1]):
            if not settled(low, cells := cells_of(snapshot)):
                break
            high = low
        while high - low > 1:
            middle = (low + high) // 2
            if settled(middle, later := self.after(cells, middle - low)):
                high = middle
            else:
                low, cells = middle, later
        return high

    def prove_growth(self, guess: int) -> Fate | None:
        """Try the periods that would make the sampled population repeat after `guess` steps."""
        age = _STRIDE * len(self.changes)
        multiples = (guess * times // _STRIDE for times in (1, 2, 3, 4, 6, 8, 12, 16, 24, 32))
        periods = [period for period in multiples if 4 * period <= age]
        # The output's periods must divide `object_period`. Short ones are quicker to look for and
        # far commoner, so two attempts in three take only the divisors of 24.
        self.attempts += 1
        object_period = 2 * guess if guess <= 512 else gcd(guess, 1680)
        if self.attempts % 3:
            object_period = gcd(object_period, 24)
        if not periods or object_period * self.populations[-1] > LARGEST_PROOF:
            return None
        cells = cells_of(self.checkpoints[-1][1])
        margin = 8 + object_period // 2 + age // 64
        candidate = GrowthCandidate(cells, self.rule, object_period, margin)
        if not (growth := self.first_growth(candidate, periods)):
            return None
        # An oscillator in the debris may have lengthened the guess.
        divisors = [period for period in range(1, growth.period) if growth.period % period == 0]
        return _growing(self.first_growth(candidate, divisors) or growth, self.rule)

    def first_growth(self, candidate: GrowthCandidate, periods: list[int]) -> Growth | None:
        later = candidate.cells
        for before, period in pairwise([0, *periods]):
            later = self.after(later, period - before)
            if growth := candidate.growth(period, later):
                return growth
        return None

    def after(self, cells: Cells, steps: int) -> Cells:
        if len(cells) * steps <= _MOST_WORK_ON_A_LIST:
            later = advanced(cells, self.rule, steps)
            if later is not None:
                return later
        universe = self.universe_of(tree_of(cells))
        self.advance(universe, steps)
        return cells_of(universe.snapshot())

    def universe_of(self, cells: Snapshot) -> Universe:
        return Universe(cells, self.rule, threads=1)  # Calls are too short for more threads.

    def advance(self, universe: Universe, steps: int) -> None:
        self.tick(self.universe.age)
        universe.advance(steps, lambda _: self.tick(self.universe.age))


def _settled(objects: list[Object], lifespan: int, rule: Rule) -> Fate:
    if not objects:
        return Fate(kind="dies", lifespan=lifespan)
    cycles = {one.cycle for one in objects}
    period = lcm(*(cycle.period for cycle in cycles))
    shifts = {cycle.shift * (period // cycle.period) for cycle in cycles}
    return Fate(
        kind="settles",
        lifespan=lifespan,
        period=period,
        displacement=as_move(shifts.pop()) if len(shifts) == 1 else None,
        objects=tally(objects, rule),
    )


def _growing(growth: Growth, rule: Rule) -> Fate:
    only_ships = all(one.cycle.shift for one in growth.output)
    return Fate(
        kind="gun" if not growth.shift else "rake" if only_ships else "puffer",
        period=growth.period,
        displacement=as_move(growth.shift),
        objects=tally(growth.output, rule),
    )


def _from_behaviour(pattern: Pattern, behaviour: Behaviour) -> Fate:
    """A dish has settled once it repeats as a whole."""
    if behaviour.settles_at is None:
        return UNKNOWN
    if behaviour.period is None:
        return Fate(kind="dies", lifespan=behaviour.settles_at)
    return Fate(
        kind="settles",
        lifespan=behaviour.settles_at,
        period=behaviour.period,
        displacement=(0, 0),
        objects=objects_in_dish(pattern.advance(behaviour.settles_at), behaviour.period),
    )
