"""What a pattern becomes in the end: nothing, ash and escaping ships, a gun, a puffer or a rake.

The pattern is run and its population sampled. When the changes of the population repeat, their
period suggests the pattern's, and `separation` or `growth` is asked for a proof with that period.
If it only stays level, the common period may be too long to see, and `envelopes` is asked. The
population alone never decides.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count, pairwise
from math import gcd, inf, lcm
from operator import gt
from typing import Literal, NamedTuple

import numpy as np

from gridwright.errors import Undecided
from gridwright.life.analysis.behaviour import Behaviour, behaviour_of
from gridwright.life.analysis.dish_objects import objects_in_dish
from gridwright.life.analysis.envelopes import find_objects_by_parts
from gridwright.life.analysis.growth import Growth, GrowthCandidate
from gridwright.life.analysis.objects import (
    LARGEST_PROOF,
    MOST_CELLS,
    Cells,
    Object,
    OutOfRange,
    Separation,
    Tally,
    advanced,
    as_move,
    cells_of,
    find_objects,
    near_origin,
    tally,
    tree_of,
    union,
)
from gridwright.life.analysis.separation import RESTLESS
from gridwright.life.analysis.settling import settle
from gridwright.life.arguments import whole_number, wrong_type
from gridwright.life.cells.snapshot import Snapshot
from gridwright.life.engines.costs import nothing_compiled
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
_FIRST_SPLIT = 2048
"""Steps before the first proof by parts. Each seeks periods up to an eighth of the steps run."""
_MOST_WORK_ON_A_LIST = 50_000
"""Cells × steps. Up to this, stepping a list of cells is quicker than starting an engine."""
_FEW_FATES = 2
"""`life info` asks for up to so many, which do not repay compiling the kernel of `settle`."""
_fates_asked = count()
_CLEAR_GROWTH = 1.5
"""In the later half of a run, a rough puffer's population doubles and a breeder's quadruples."""
_OUT_OF_MEMORY = "the memory ran out; try a part of it by itself"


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
    reason: str | None = field(default=None, compare=False, repr=False)
    """Why the kind is unknown, and what would help."""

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


def _unknown(reason: str) -> Fate:
    return Fate(kind="unknown", reason=reason)


class Limits(NamedTuple):
    """When to give a pattern up."""

    cells: int = MOST_CELLS
    steps: float = 1 << 18
    """Sampled steps. A leap of any length counts as `_SHORTEST_LEAP`."""
    work: float = 1 << 29
    """The sum of the populations at those steps."""
    age: float = inf


class Rhythm(NamedTuple):
    """From step `start` on, the population gains as much in any `period` steps as in the next."""

    start: int
    period: int


class Proof(NamedTuple):
    fate: Fate
    objects: list[Object]
    """If it settles, those of `near_origin(pattern)`, run back to step 0."""
    rhythm: Rhythm | None = None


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
    deadline = Deadline(timeout)
    if pattern.grid:
        return _from_behaviour(pattern, behaviour_of(pattern, steps, deadline, progress))
    if steps is None:
        return follow(pattern, Limits(), ticker(Limits().steps, deadline, progress))
    steps = whole_number(steps, "the number of steps", least=0)
    # A pattern is seen to have settled only some time after it has.
    limits = Limits(steps=inf, work=inf, age=2 * steps + _SHORTEST_LEAP)
    found = follow(pattern, limits, ticker(steps, deadline, progress))
    if found.lifespan and found.lifespan > steps:
        return _unknown(f"it lasts longer than the steps given; --steps {found.lifespan} is enough")
    return found


def ticker(steps: float, deadline: Deadline, progress: Progress | None) -> Callable[[int], None]:
    """The `tick` for a search of about so many steps."""

    def tick(age: int) -> None:
        deadline.check(f"at step {short(age)}")
        if progress:
            progress(min(age, int(steps)), int(steps))

    return tick


def fate_after(
    behaviour: Behaviour,
    pattern: Pattern,
    steps: int | None,
    timeout: float,
    progress: Progress | None,
) -> Fate:
    """The fate of a pattern that has been identified. If time or memory runs out, it is unknown."""
    deadline = Deadline(timeout)
    try:
        if pattern.grid or behaviour.kind == "dies":
            return _from_behaviour(pattern, behaviour)
        return fate(pattern, steps=steps, timeout=timeout, progress=progress)
    except Undecided:
        if deadline.left():
            return _unknown(_OUT_OF_MEMORY)
        return _unknown("the time ran out before it was proved; a longer --timeout may be enough")


def follow(pattern: Pattern, limits: Limits, tick: Callable[[int], None]) -> Fate:
    """The fate on the open plane, quickly if it is small. `tick(age)` may raise to stop it."""
    if next(_fates_asked) >= _FEW_FATES:
        tick(0)
        if found := settle(pattern.snapshot, pattern.rule):
            return _settled(*found, pattern.rule)
    return prove(pattern, limits, tick).fate


def prove(pattern: Pattern, limits: Limits, tick: Callable[[int], None]) -> Proof:
    """The fate on the open plane, by the general search."""
    if pattern.population > limits.cells:
        reason = f"it has more than {limits.cells:,} cells, too many to split into objects"
        return Proof(_unknown(f"{reason}; try a part of it by itself"), [])
    try:
        search = _FateSearch(near_origin(pattern), limits, tick)
        return Proof(search.fate(), search.objects, search.rhythm)
    except OutOfRange:
        reason = "its cells lie or fly more than 2^30 apart"
        return Proof(_unknown(f"{reason}; try each part by itself, or bring them closer"), [])
    except MemoryError:
        return Proof(_unknown(_OUT_OF_MEMORY), [])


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
        self.attempts, self.next_split = 1, _FIRST_SPLIT
        self.grows = False
        """Whether the population was last seen to rise by the same amount each period."""
        self.objects: list[Object] = []
        self.rhythm: Rhythm | None = None

    def fate(self) -> Fate:
        while self.sample(max(_SHORTEST_MATCH, len(self.changes) // 8)):
            self.checkpoints.append((self.universe.age, self.universe.snapshot()))
            if found := self.prove_whole() or self.prove_by_parts():
                return found
        return _unknown(self.reason())

    def reason(self) -> str:
        step = f"step {short(self.universe.age)}"
        if self.populations[-1] > self.limits.cells:
            return (
                f"by {step} it has grown past {self.limits.cells:,} cells, too many to split into "
                "objects; `life plot` shows how it grows"
            )
        if self.grows:
            return (
                f"at {step} it grows steadily, but is not shown to be one gun, puffer or rake "
                "whose output meets nothing; try a larger --steps, or each engine by itself"
            )
        first_half = self.populations[: len(self.populations) // 2 + 1]
        if self.populations[-1] > _CLEAR_GROWTH * max(first_half):
            return (
                f"at {step} it has {self.populations[-1]:,} cells and is still growing, but not "
                "steadily; `life plot` shows how, and a larger --steps looks further"
            )
        return f"it is not shown to settle or to grow steadily by {step}; try a larger --steps"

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

    def prove_whole(self) -> Fate | None:
        """Try a proof with the period that the population suggests."""
        lag = self.sampled_period()
        gain = self.populations[-1] - self.populations[-1 - lag]
        self.grows = gain > 0
        if not lag:
            self.attempts = 1
        if not lag or gain < 0:
            return None
        return (self.prove_growth if gain else self.prove_settled)(lag * _STRIDE)

    def prove_by_parts(self) -> Fate | None:
        """Tried each time that the steps have doubled, once the population is level."""
        sampled = _STRIDE * len(self.changes)
        if sampled < self.next_split or not _is_level(self.populations):
            return None
        self.next_split = 2 * sampled
        size = self.populations[-1]
        steps = min(sampled // 8, LARGEST_PROOF // max(size, 1))
        self.work += steps * size
        now = Pattern(self.checkpoints[-1][1], self.rule)
        return self.concluded(
            find_objects_by_parts(now, steps, lambda: self.tick(self.universe.age))
        )

    def prove_settled(self, guess: int) -> Fate | None:
        """A population may repeat sooner than the cells do, so each failure tries a multiple."""
        period, size = guess * self.attempts, self.populations[-1]
        if period * size > LARGEST_PROOF:
            self.attempts = 1
            return None
        self.work += period * size
        found = find_objects(cells_of(self.checkpoints[-1][1]), self.rule, period)
        self.attempts += found.verdict == RESTLESS
        return self.concluded(found)

    def concluded(self, found: Separation) -> Fate | None:
        if found.settled:
            self.objects = [one.after(-self.universe.age) for one in found.objects]
            ash = _settled(found.objects, lifespan := self.lifespan(found.objects), self.rule)
            self.rhythm = Rhythm(lifespan, ash.period or 1)
            return ash
        if found.verdict >= _SHORTEST_LEAP:
            self.leap(found.verdict)
        return None

    def leap(self, steps: int) -> None:
        """Skip the steps in which ships only fly towards a distant collision."""
        self.advance(self.universe, steps)
        self.populations, self.changes = [self.universe.population], bytearray()
        self.checkpoints.append((self.universe.age, self.universe.snapshot()))
        self.steps_run += _SHORTEST_LEAP
        self.next_split = _FIRST_SPLIT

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
        self.rhythm = Rhythm(self.universe.age, lcm(growth.period, object_period))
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
        if len(cells) * steps <= _MOST_WORK_ON_A_LIST and not nothing_compiled():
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


def _is_level(populations: list[int]) -> bool:
    """Whether the later half has no trend: the means of its quarters vary far less than it does.

    The ratio is near 1 for the random walk of an active pattern, and near 0 for oscillators.
    """
    later = np.array(populations[-(len(populations) // 8 * 4) :]).reshape(4, -1)
    return bool(later.mean(axis=1).std() <= later.std() / 4)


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
        steps = counted(behaviour.steps, "step")
        return _unknown(f"the dish does not repeat as a whole within {steps}; try a larger --steps")
    if behaviour.period is None:
        return Fate(kind="dies", lifespan=behaviour.settles_at)
    return Fate(
        kind="settles",
        lifespan=behaviour.settles_at,
        period=behaviour.period,
        displacement=(0, 0),
        objects=objects_in_dish(pattern.advance(behaviour.settles_at), behaviour.period),
    )
