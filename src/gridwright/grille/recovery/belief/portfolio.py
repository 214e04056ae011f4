"""Eight differently tuned searches, four to a thread in the lanes of a vector.

Work is counted and never timed, and the threads wait for each other after every batch. So the
grille found is the same on any number of cores.
"""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import numpy as np

from gridwright.cores import usable_cores
from gridwright.grille.recovery.belief.lanes import Rows, rows
from gridwright.grille.recovery.belief.sweeps import (
    BLOCK,
    NOISES,
    Decoding,
    Messages,
    Page,
    State,
    Trellis,
    Tuning,
    iterate,
)
from gridwright.grille.recovery.belief.zones import Zones
from gridwright.grille.recovery.propagation import SEARCHING, Remainder
from gridwright.grille.recovery.slots import Candidates, Slots
from gridwright.progress import Deadline

# Work is counted in candidates swept by one thread. A batch is a few milliseconds.
_BATCH_WORK = 3_000_000
_WORK_FOR_A_SLOT = 4
_RUN_LENGTHS = (100, 200, 100, 400)
_FIRST_REINFORCEMENT = 0.1

# One for each thread. Bands of rows follow a chain closely; blocks also see left and right.
_ZONES = (Zones(32, 1), Zones(8, 8))
# No one tuning is best for all pages.
_TUNINGS = (
    (
        Tuning(min_strength=0.01, noise=0.2, target_ratio=4.5, learning=0.9, softness=5e-4),
        Tuning(min_strength=0.2, noise=1, target_ratio=4.5, learning=0.9, softness=5e-4),
        Tuning(min_strength=0.4, noise=0.3, target_ratio=4.5, learning=0.9, softness=5e-4),
        Tuning(min_strength=0.2, noise=0.7, target_ratio=3.0, learning=0.9, softness=2e-3),
    ),
    (
        Tuning(min_strength=0.2, noise=0.2, target_ratio=4.5, learning=0.9, softness=5e-4),
        Tuning(min_strength=0.05, noise=1.1, target_ratio=4.5, learning=0.9, softness=5e-4),
        Tuning(min_strength=0.4, noise=1, target_ratio=3.0, learning=0.5, softness=5e-4),
        Tuning(min_strength=0.3, noise=0.4, target_ratio=4.5, learning=0.9, softness=1e-4),
    ),
)


class Portfolio:
    """A resumable search for open holes other than `forbidden`."""

    def __init__(self, remainder: Remainder, forbidden: set[int], seed: int = 0) -> None:
        slots = Slots(remainder)
        self._cells, self._forbidden = slots.cells, forbidden
        trellises = tuple(_trellis(chain, slots) for chain in slots.chains)
        noises, shape = _noises(), remainder.geometry.shape
        self._runs = []
        for number, (zones, tunings) in enumerate(zip(_ZONES, _TUNINGS, strict=True)):
            page = Page(
                slots.orbits_to_spare, zones.of(slots.cells, shape), zones.nearness(), noises
            )
            self._runs.append(
                _VectorRun(
                    trellises, page, zones, remainder.hole_count, tunings, f"{seed} {number}"
                )
            )
        self._sweep_work = remainder.candidate_count + _WORK_FOR_A_SLOT * len(slots.cells)

    def search(self, work: int, deadline: Deadline) -> list[int] | None:
        """The holes' cells, if they are found with about that much more work."""
        sweeps = -(-_BATCH_WORK // self._sweep_work)
        with ThreadPoolExecutor(min(usable_cores(), len(self._runs))) as threads:
            for _ in range(0, work, sweeps * self._sweep_work):
                deadline.check(SEARCHING)
                for run in self._runs:
                    run.prepare(sweeps)
                for slots in list(threads.map(_VectorRun.advance, self._runs)):
                    holes: list[int] = self._cells[slots].tolist()
                    if holes and set(holes) != self._forbidden:
                        return holes
        return None


class _VectorRun:
    def __init__(
        self,
        trellises: tuple[Trellis, ...],
        page: Page,
        zones: Zones,
        holes: int,
        tunings: tuple[Tuning, ...],
        seed: str,
    ) -> None:
        self._trellises, self._page, self._zones, self._holes = trellises, page, zones, holes
        self._source = random.Random(seed)
        # An orbit's four slots start at odds of 1/3 each, and the spare orbits have no hole.
        vacancy = 4 / 3 * (len(page.zones) // 4 - holes) / holes
        self._controls = np.array(
            [(*tuning, _FIRST_REINFORCEMENT, vacancy, 0, 0) for tuning in tunings]
        ).T
        self._lengths = cycle(_RUN_LENGTHS)
        self._step = self._length = 0

    def prepare(self, sweeps: int) -> None:
        """Set up a batch. Any compiling happens here, where Ctrl-C can stop it."""
        if self._step >= self._length:
            self._restart()
        first, self._step = self._step, self._step + sweeps
        seed = int(self._source.random() * 2**31)
        self._batch = iterate.bind(
            self._trellises, self._messages, self._state, self._page, first, self._step, seed
        )

    def advance(self) -> list[int]:
        """Run the prepared batch. Returns the slots of a grille, or an empty list."""
        if not self._batch():
            return []
        self._length = 0
        return [slot for slot in self._state.decoding.chosen.tolist() if slot >= 0]

    def _restart(self) -> None:
        self._step, self._length = 0, next(self._lengths)
        slots = len(self._page.zones)
        odds = [rows(slots), rows(slots, len(self._trellises) == 1)]
        to_orbit = rows(slots)
        for trellis, own in zip(self._trellises, odds, strict=False):
            own[trellis.slots], to_orbit[trellis.slots] = 1, 1 / 3
        self._messages = tuple(
            Messages(
                passed=rows(len(trellis.holes)),
                marked=rows(int(trellis.marks[-1])),
                odds=odds[chain],
                rival_odds=odds[1 - chain],
                from_orbit=rows(slots, 1),
                weights=rows(slots, 1),
            )
            for chain, trellis in enumerate(self._trellises)
        )
        self._state = State(
            sums=rows(self._holes + 1),
            to_orbit=to_orbit,
            beliefs=rows(slots),
            orbit_penalties=rows(slots // 4, 1),
            densities=self._zones.guess(self._source),
            tallies=rows(2 * len(self._page.nearness)),
            controls=self._controls.copy(order="C"),
            decoding=Decoding(
                scores=np.empty(self._holes + 1),
                improved=np.empty(len(self._trellises[0].holes), bool),
                chosen=np.empty(slots // 4, np.int64),
            ),
        )


def _trellis(chain: Candidates, slots: Slots) -> Trellis:
    by_spot = np.argsort(chain.spots, kind="stable")
    holes = np.arange(len(chain.starts) - 1).repeat(np.diff(chain.starts))[by_spot]
    starts = np.flatnonzero(np.diff(chain.spots[by_spot], prepend=-1, append=-1))
    leaders = by_spot[starts[:-1]]
    checkpoints = np.append(chain.spots[leaders[::BLOCK]], chain.spots[-1] + 1)
    fewest = np.searchsorted(chain.spots[chain.starts[1:] - 1], checkpoints)
    most = np.searchsorted(chain.spots[chain.starts[:-1]], checkpoints)
    marks = np.append(0, np.cumsum(most - fewest + 1))
    parts = starts, holes, chain.slots[leaders], fewest, marks
    return Trellis(*(part.astype(np.uint32) for part in parts))


def _noises() -> Rows:
    source = random.Random(0)
    noises = rows(NOISES)
    noises.ravel()[:] = [source.random() - 0.5 for _ in range(noises.size)]
    return noises
