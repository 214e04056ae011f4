"""Skipping ahead in a dish, which must repeat in the end. Cells are always compared exactly.

This is Brent's method ("An improved Monte Carlo factorization algorithm", 1980): the dish is
*marked* whenever its age has doubled, and the engine watches for the mark to come again. A long run
also tries two shortcuts, for cycles too long to wait for:

- A torus that is the mark *shifted* will shift as far again in as many steps, for ever.
- Oscillators that never meet can each be taken on by their own period.

The shortcuts get a share of the time, so the path may differ between runs; the cells never do.
"""

import math
import time

from gridwright.life.cells.rows import Rows
from gridwright.life.cells.snapshot import Snapshot, as_bytes, as_rows
from gridwright.life.engines import drift
from gridwright.life.engines.protocol import Engine, Job
from gridwright.life.topology import dish_box

_LONG_RUN = 8  # The steps left for each step taken, from which a shortcut is worth a search.
_SAMPLING_SHARE, _HISTORY_SHARE = 1 / 8, 1 / 32  # Of the time spent on stepping.
_HISTORY_BYTES = 1 << 27
_SHORTEST_HISTORY, _LONGEST_HISTORY = 64, 8192


class Brent:
    """Runs the engine of a dish, and counts whole cycles without running them."""

    def __init__(self, kind: type[Engine], cells: Snapshot, job: Job) -> None:
        self.engine = kind(cells, job)
        self._age, self._next_mark = 0, kind.FIRST_MARK

    def run(self, steps: int) -> int:
        """As `Engine.run`."""
        if period := self.engine.period:
            return steps - steps % period or self.engine.run(steps)
        if self._age >= self._next_mark:
            self._next_mark = 2 * self._age
            if done := self._mark(steps):
                return done
        return self._step(min(steps, self._next_mark - self._age))

    def _mark(self, steps: int) -> int:
        """Mark the dish. Gives the number of the steps that were taken on the way."""
        self.engine.mark()
        return 0

    def _step(self, steps: int) -> int:
        done = self.engine.run(steps)
        self._age += done
        return done


class Shortcuts(Brent):
    """Brent's method, with the shortcuts. It imports NumPy."""

    def __init__(self, kind: type[Engine], cells: Snapshot, job: Job) -> None:
        super().__init__(kind, cells, job)
        assert job.grid
        self._job, self._grid = job, job.grid
        self._seconds = 0.0
        # A torus is compared with `_marked` every `_stride` steps.
        self._marked: Rows | None = None
        self._marked_at = self._marked_population = 0
        self._stride, self._sampled_at_seconds = kind.FIRST_MARK, 0.0

    def run(self, steps: int) -> int:
        done = super().run(steps)
        if not self._marked or self.engine.period or self._until_sample() < self._stride:
            return done
        return done + self._skip_drift(self._marked, steps - done)

    def _step(self, steps: int) -> int:
        started = time.perf_counter()
        done = super()._step(min(steps, self._until_sample()) if self._marked else steps)
        self._seconds += time.perf_counter() - started
        return done

    def _mark(self, steps: int) -> int:
        self._marked, done = None, 0
        long_run = steps > _LONG_RUN * self._age
        if long_run and (done := self._skip_oscillators(steps)) == steps:
            return done
        self.engine.mark()
        if long_run and self._grid.edge == "wrap" and self._copies_that_fit(math.inf) >= 4:
            self._marked, self._marked_at = self._rows(), self._age
            self._marked_population = self.engine.population
        return done

    def _until_sample(self) -> int:
        return self._stride - (self._age - self._marked_at) % self._stride

    def _skip_drift(self, marked: Rows, steps: int) -> int:
        """Take as many of the steps as are whole periods, if the torus is the mark shifted."""
        period = self._age - self._marked_at
        if not 0 < period <= steps:
            return 0
        started = time.perf_counter()
        same_population = self.engine.population == self._marked_population
        if same_population and (shift := drift.shift_between(marked, rows := self._rows())):
            periods = steps // period
            self._restart(drift.rolled(rows, periods * shift[0], periods * shift[1]))
            return periods * period
        since_last = self._seconds - self._sampled_at_seconds
        if time.perf_counter() - started > _SAMPLING_SHARE * since_last:
            self._stride *= 2
        self._sampled_at_seconds = self._seconds
        return 0

    def _skip_oscillators(self, steps: int) -> int:
        """Record a history, and take all the steps if it proves that only oscillators are left."""
        import numpy as np

        from gridwright.life.engines.oscillators import leap

        room = min(self._copies_that_fit(_HISTORY_BYTES), _LONGEST_HISTORY, steps)
        if room < _SHORTEST_HISTORY:
            return 0
        end = time.perf_counter() + _HISTORY_SHARE * self._seconds
        history = np.empty((room, self._grid.height, math.ceil(self._grid.width / 8)), np.uint8)
        length = 0
        while length < room and time.perf_counter() < end:
            history[length] = as_bytes(self._rows())
            length += Brent._step(self, 1)
        later = leap(history[:length], self._grid, steps) if length >= _SHORTEST_HISTORY else None
        if later is None:
            return length
        self._restart(Rows(dish_box(self._grid), later.reshape(-1).data))
        return steps

    def _copies_that_fit(self, most_bytes: float) -> int:
        spare = min(most_bytes, (self._job.memory or 1 << 62) - self.engine.nbytes)
        return int(spare) // (self._grid.height * math.ceil(self._grid.width / 8))

    def _rows(self) -> Rows:
        return as_rows(self.engine.snapshot(), dish_box(self._grid))

    def _restart(self, cells: Rows) -> None:
        kind = type(self.engine)
        del self.engine  # So that two are never held at once.
        Shortcuts.__init__(self, kind, cells, self._job)
