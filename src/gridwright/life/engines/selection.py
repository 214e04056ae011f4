"""Choosing between the compiled engines: by the pattern at first, and later by a trial.

A trial runs the other engine on a copy of the cells. Trials come at geometrically spaced ages of
the run and last a fixed share of its age, so they cost a bounded share of the time, and a change of
engine is never late by more than a constant factor. The cells never depend on the choice.
"""

import math
import time
from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

from gridwright.life import engines
from gridwright.life.cells.snapshot import Snapshot, as_tree
from gridwright.life.engines.cycles import Brent, Shortcuts
from gridwright.life.engines.protocol import Engine, Job, NoRoom

FEW_STEPS = 1 << 15
"""A call for fewer steps is short, and one for more is long."""
FIRST_TRIAL = 0.5  # Seconds into the run.
TRIAL_SPACING = 3

_TRIAL_SHARE = 1 / 8
_CLEARLY_FASTER = 1.5  # Timing noise must not cost the leader its remembered results.

_SECONDS_TO_LAY_A_BLOCK = 3e-7
_TILE_BYTES_READ_A_SECOND = 3e8
_FASTEST_TILES = 1e7  # Steps a second, with a single tile awake.
_MANY_BLOCKS = 10_000
_REPETITIVE = 4  # Blocks for each distinct node.

Result = TypeVar("Result")


class Runner:
    """An engine at work, with the steps that it has taken and how fast."""

    def __init__(self, kind: type[Engine], cells: Snapshot, job: Job) -> None:
        self.kind, self.job = kind, job
        self._stepping: Engine | Brent
        if not job.grid:
            self._stepping = kind(cells, job)
        else:
            self._stepping = (Brent if kind is engines.Bitboard else Shortcuts)(kind, cells, job)
        self.done = 0
        self.seconds = 0.0
        """The time that it has worked, but for its first slice, which may have had to compile."""
        self._latest, self._took, self._pending = 0, math.inf, 0.0
        self._reading = 0.0

    @property
    def engine(self) -> Engine:
        return self._stepping.engine if isinstance(self._stepping, Brent) else self._stepping

    @property
    def speed(self) -> float:
        """Steps a second in its latest slice. A jump under way is at most twice the one before."""
        return min(self._latest, 10**300) / max(self._took, self._pending / 2, 1e-9)

    @property
    def mean_speed(self) -> float:
        """Steps a second since it started, counting the time to read its cells."""
        return min(self.done, 10**300) / max(self.seconds + self._reading, 1e-9)

    def _timed(self, read: Callable[[Engine], Result]) -> Result:
        """The time that it takes to read the cells counts against the engine."""
        started = time.perf_counter()
        result = read(self.engine)
        self._reading += time.perf_counter() - started
        return result

    def snapshot(self) -> Snapshot:
        return self._timed(lambda engine: engine.snapshot())

    def population(self) -> int:
        return self._timed(lambda engine: engine.population)

    def work(self, steps: int) -> int:
        """As `Engine.run`."""
        started = time.perf_counter()
        done = self._stepping.run(steps)
        took = time.perf_counter() - started
        if self.done or self._pending:
            self.seconds += took
        self._pending += took
        if done:
            self.done += done
            self._latest, self._took, self._pending = done, self._pending, 0.0
        return done


def candidates(
    job: Job, *, hashlife_first: bool, without: Collection[type[Engine]]
) -> Iterator[type[Engine]]:
    """The compiled engines that run `job`. Each is imported only when its turn comes."""
    names = ["TiledDish", "TiledPlane"]
    for name in ["HashLife", *names] if hashlife_first else [*names, "HashLife"]:
        kind: type[Engine] = getattr(engines, name)
        if kind.runs(job.rule, job.grid) and kind not in without:
            yield kind


def suits_hashlife(cells: Snapshot, steps: int) -> bool:
    """True for a pattern with many equal parts, and for a long run of a small one."""
    tree = as_tree(cells)
    if tree.block_count > _REPETITIVE * tree.node_count:
        return True
    return steps >= FEW_STEPS and tree.block_count <= _MANY_BLOCKS


def trial(
    leader: Runner, rival: type[Engine], steps: int, age: float, *, short_calls: bool
) -> Runner | None:
    """The rival at work on the leader's cells, if it is clearly faster, `age` seconds into a run.

    `steps` are left. Among `short_calls` the rival is timed on a series of calls of that length,
    each with its snapshot, and so ends up past the end of this one.
    """
    seconds = age * _TRIAL_SHARE
    cells = _copy_for(rival, leader, seconds)
    if cells is None:
        return None
    memory = leader.job.memory
    if memory:
        memory = max(memory - leader.engine.nbytes, memory // 4)
    try:
        challenger = Runner(rival, cells, leader.job._replace(memory=memory))
        challenger.work(steps)  # This may compile.
        end = time.perf_counter() + seconds
        while time.perf_counter() < end and (short_calls or challenger.done < steps):
            if short_calls and challenger.done % steps == 0:
                challenger.snapshot()
            leader.job.pause()
            challenger.work(steps - challenger.done % steps)
    except (NoRoom, MemoryError):
        return None
    if short_calls:
        wins = challenger.seconds and challenger.mean_speed > _CLEARLY_FASTER * leader.mean_speed
    else:
        wins = challenger.done == steps or challenger.speed > _CLEARLY_FASTER * leader.speed
    return challenger if wins else None


def _copy_for(rival: type[Engine], leader: Runner, seconds: float) -> "Snapshot | None":
    """The leader's cells, unless copying them would outlast the trial or the rival cannot win."""
    if rival is not engines.TiledPlane:
        too_large = leader.engine.nbytes > seconds * _TILE_BYTES_READ_A_SECOND
        return None if too_large else leader.engine.snapshot()
    if leader.speed > _FASTEST_TILES:
        return None
    cells = as_tree(leader.engine.snapshot())
    return None if cells.block_count > seconds / _SECONDS_TO_LAY_A_BLOCK else cells
