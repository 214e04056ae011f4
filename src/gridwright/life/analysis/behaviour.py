"""What a pattern is: a still life, an oscillator, a spaceship, one that dies, or none so far.

Comparing each of N steps would be slow, so this is Shanks's baby-step giant-step search: strides
of √N up to step N, and then √N single steps. If the pattern has completed a period by step N, two
of these samples are a multiple of the period apart. The least period and the first step of the
cycle then take O(log N) more runs.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from math import inf, isqrt
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from gridwright.errors import Undecided
from gridwright.life.analysis.statistics import Statistics, statistics
from gridwright.life.arguments import whole_number, wrong_type
from gridwright.life.cells.blocks import Blocks
from gridwright.life.cells.quadtree import MAX_SPAN, Tree
from gridwright.life.cells.snapshot import as_blocks
from gridwright.life.formats import apgcode
from gridwright.life.pattern import Pattern
from gridwright.progress import Deadline, Progress
from gridwright.text import counted, short

Kind = Literal["still life", "oscillator", "spaceship", "dies", "not settled"]

DEFAULT_STEPS = 10_000
"""How far a small pattern is followed, unless the caller says."""

_FEW_CELLS = 10_000
_DEFAULT_WORK = 1_000_000
"""Unless the caller gives the steps, no stage is begun whose samples would cost more."""


@dataclass(frozen=True, kw_only=True)
class Behaviour:
    """What a pattern turns into. Steps count from the pattern as given, not from generation 0."""

    kind: Kind
    steps: int
    """The steps within which it completed its first period, or died, or did neither."""
    settles_at: int | None = None
    """The first step of the cycle, or the step at which the last cell has died."""
    period: int | None = None
    displacement: tuple[int, int] | None = None
    """How far it moves in one period: right, then down."""
    apgcode: str | None = None
    """Of the cycle that it settles into."""
    statistics: Statistics | None = field(default=None, compare=False, repr=False)
    """Of that cycle, unless it is past the limits of `statistics`, or the time ran out."""

    def __str__(self) -> str:
        if self.kind == "not settled":
            return f"not settled within {counted(self.steps, 'step')}"
        if self.kind == "dies":
            return f"dies at step {self.settles_at}" if self.settles_at else "empty"
        text: str = self.kind
        if self.kind != "still life":
            text += f", period {self.period}"
        if self.kind == "spaceship":
            text += f", displacement {self.displacement}"
        return f"{text}, from step {self.settles_at}" if self.settles_at else text


def identify(
    pattern: Pattern,
    *,
    steps: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Behaviour:
    """What `pattern` is, or becomes within `steps` steps.

    By default that is 10,000, or a lower power of ten if the pattern is or grows large. The
    whole pattern must repeat, so one that sends gliders away from its ash never settles.
    """
    if not isinstance(pattern, Pattern):
        raise wrong_type(pattern, "a Pattern")
    deadline = Deadline(timeout)
    found = behaviour_of(pattern, steps, deadline, progress)
    return with_statistics(found, pattern, deadline, progress)


def behaviour_of(
    pattern: Pattern,
    steps: int | None,
    deadline: Deadline,
    progress: Progress | None,
    *,
    no_further: float = inf,
) -> Behaviour:
    """All that `identify` finds but the statistics.

    If it stops at `no_further`, "not settled" has the steps that a whole search would have taken.
    """
    if steps is not None:
        steps = whole_number(steps, "the number of steps", least=0)
    search = _CycleSearch(pattern, steps, deadline, progress)
    if repeat := search.first_repeat(no_further):
        found = search.cycle(*repeat)
        if found.steps <= search.limit:
            return found
    return Behaviour(kind="not settled", steps=search.limit)


def with_statistics(
    found: Behaviour, pattern: Pattern, deadline: Deadline, progress: Progress | None
) -> Behaviour:
    """With those of its cycle, if it has one. If time or memory runs out, `found` as it is."""

    def tick(*_: int) -> None:
        deadline.check("in the statistics")
        if progress:
            progress(found.steps, found.steps)

    if found.period and found.displacement:
        with suppress(Undecided):
            start = pattern.advance(found.settles_at or 0, progress=tick)
            measured = statistics(start, found.period, found.displacement, tick)
            return replace(found, statistics=measured)
    return found


class _CycleSearch:
    def __init__(
        self, start: Pattern, steps: int | None, deadline: Deadline, progress: Progress | None
    ) -> None:
        self.start, self.deadline, self.progress = start, deadline, progress
        self.may_stop_early = steps is None
        self.limit = DEFAULT_STEPS if steps is None else steps
        self.reached = 0

    def first_repeat(self, no_further: float) -> tuple[Pattern, int] | None:
        """A later pattern that lies in the cycle, and a multiple of the period."""
        seen: dict[bytes, int] = {}
        for sample in self._samples(no_further):
            gap = self.reached - seen.setdefault(_fingerprint(sample), self.reached)
            if gap and self._repeats(sample, gap):
                return sample, gap
        return None

    def _samples(self, no_further: float) -> Iterator[Pattern]:
        """Samples in stages that each look ten times as far, to find short cycles early."""
        yield (sample := self.start)
        horizon = 0
        while horizon < self.limit:
            further = min(self.limit, 10 * horizon or 10)
            stride = isqrt(further)
            if (
                self.may_stop_early
                and horizon
                and 2 * stride * _sample_cost(sample) > _DEFAULT_WORK
            ):
                self.limit = horizon
                return
            if horizon >= no_further:
                return
            horizon = further
            end = max(horizon, self.reached) + stride
            while self.reached < end:
                step = max(1, min(stride, horizon - self.reached))
                sample = self._after(sample, step)
                self.reached += step
                yield sample

    def cycle(self, sample: Pattern, multiple: int) -> Behaviour:
        """The behaviour, from any phase and a multiple of the period."""
        period = multiple
        for prime in _prime_factors(multiple):
            if self._repeats(sample, period // prime):
                period //= prime
        settled, settles_at = self._first_in_cycle(sample, period)
        if period == 1 and not settled.population:
            return Behaviour(kind="dies", steps=settles_at, settles_at=settles_at)
        shift = _shift(settled, self._after(settled, period))
        moves = shift != (0, 0)
        return Behaviour(
            kind="spaceship" if moves else "oscillator" if period > 1 else "still life",
            steps=settles_at + period,
            settles_at=settles_at,
            period=period,
            displacement=shift,
            apgcode=self._apgcode(settled, period, moves),
        )

    def _first_in_cycle(self, sample: Pattern, period: int) -> tuple[Pattern, int]:
        """By bisection between the start and `sample`, which is known to lie in the cycle."""
        if self._repeats(self.start, period):
            return self.start, 0
        outside, low, high = self.start, 0, self.reached
        while high - low > 1:
            half = (high - low) // 2
            middle = self._after(outside, half)
            if self._repeats(middle, period):
                sample, high = middle, low + half
            else:
                outside, low = middle, low + half
        return sample, high

    def _apgcode(self, settled: Pattern, period: int, moves: bool) -> str | None:
        """A code describes the open plane, so a cycle that needs the dish's edge has none."""
        if period > apgcode.LONGEST_PERIOD or 0 in settled.rule.birth:
            return None
        phases: list[NDArray[np.bool_]] = []
        first = phase = replace(settled, grid=None)
        while not phases or _shift(first, phase) is None:
            box = phase.box
            if len(phases) == period or not box:
                return None
            if box.width * box.height * period > apgcode.LARGEST_VOLUME:
                return None
            phases.append(phase.to_array())
            phase = self._after(phase, 1)
        as_in_the_dish = len(phases) == period and moves == (_shift(first, phase) != (0, 0))
        return apgcode.encode(phases, moves=moves, rule=first.rule) if as_in_the_dish else None

    def _repeats(self, pattern: Pattern, steps: int) -> bool:
        return _shift(pattern, self._after(pattern, steps)) is not None

    def _after(self, pattern: Pattern, steps: int) -> Pattern:
        self.tick()
        return pattern.advance(steps, progress=lambda *_: self.tick())

    def tick(self) -> None:
        done = min(self.reached, self.limit)
        self.deadline.check(f"at step {done} of {short(self.limit)}")
        if self.progress:
            self.progress(done, self.limit)


def _sample_cost(pattern: Pattern) -> int:
    """The cost of a short run, in units of about a microsecond."""
    nodes, blocks = pattern.cells.node_count, pattern.cells.block_count
    if pattern.grid:
        return max(nodes, blocks, pattern.grid.width * pattern.grid.height // 2048)
    # On the plane, HashLife pays only once for each of the squares that repeat.
    return max(nodes, min(blocks, 2 * nodes))


def _shift(before: Pattern, after: Pattern) -> tuple[int, int] | None:
    """The move that takes one pattern's cells to the other's, or None. A dish allows (0, 0)."""
    right = down = 0
    if before.box and after.box and not before.grid:
        right, down = after.box.x - before.box.x, after.box.y - before.box.y
    return (right, down) if before.cells.moved(right, down) == after.cells else None


def _fingerprint(pattern: Pattern) -> bytes:
    """A hash that ignores position on the open plane."""
    snapshot = pattern.snapshot
    listable = not isinstance(snapshot, Tree) or max((snapshot.box or (0,) * 4)[2:]) <= MAX_SPAN
    if listable and pattern.population <= _FEW_CELLS:
        return _fingerprint_of_few(as_blocks(snapshot), in_place=bool(pattern.grid))
    cells = pattern.cells.cornered()
    digest = blake2b(repr(pattern.grid and pattern.box).encode(), digest_size=16)
    digest.update(cells.blocks.tobytes())
    for nodes in cells.levels:
        digest.update(nodes.tobytes())
    return digest.digest()


def _fingerprint_of_few(blocks: Blocks, *, in_place: bool) -> bytes:
    """Listing a few cells is quicker than building their tree."""
    xs, ys = blocks.cells()
    if not len(xs):
        return b""
    first = blocks.x + int(xs[0]), blocks.y + int(ys[0])
    digest = blake2b(repr(in_place and first).encode(), digest_size=16)
    digest.update((xs - xs[0]).tobytes() + (ys - ys[0]).tobytes())
    return digest.digest()


def _prime_factors(number: int) -> Iterator[int]:
    """Each as often as it divides the number."""
    for divisor in range(2, isqrt(number) + 1):
        while number % divisor == 0:
            yield divisor
            number //= divisor
    if number > 1:
        yield number
