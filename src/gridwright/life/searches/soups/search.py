"""A census of random soups, in batches that threads or any executor's workers take.

Each soup is made from the seed and its index, and batches are added up in order. So neither the
sizes of the batches, which are timed, nor who ran them shows in the result.
"""

import os
from collections import deque
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from threading import Event

from gridwright.cores import usable_cores
from gridwright.errors import BadInput
from gridwright.life.analysis.objects import Tally, tallies
from gridwright.life.arguments import whole_number, wrong_type
from gridwright.life.rule import Rule, as_rule, require_bounded
from gridwright.life.searches.soups.batches import Batch, run_batch
from gridwright.life.soups import soup_name
from gridwright.progress import Progress
from gridwright.text import short

MOST_SOUPS, LARGEST_SEED = 10**15, 2**256 - 1

_BATCH_SECONDS = 0.2
_BATCHES_A_WORKER = 8
"""Handed out ahead, so that no worker is idle while the oldest batch runs a long-lived soup."""
_USUAL_WORKERS = 32
"""An executor does not say how many it has."""


@dataclass(frozen=True)
class Find(Tally):
    soup: str
    """The name of the first soup that leaves it."""


@dataclass(frozen=True, kw_only=True)
class Census:
    """What the first `soups` soups of a seed leave."""

    soups: int
    seed: int
    rule: Rule
    objects: tuple[Find, ...]
    """The commonest first."""
    unsettled: tuple[str, ...]
    """The soups that were not shown to settle. Their objects are not counted."""
    growing: tuple[str, ...]
    """Those of them that were shown to grow for ever."""


def search(
    soups: int,
    *,
    seed: int | None = None,
    rule: Rule | str = "B3/S23",
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Census:
    """The census of `soups` random 16×16 soups. It depends only on the seed and the rule.

    With an `executor`, that runs the soups, and `threads` says how many workers to keep busy.
    """
    job = Search(soups, seed, rule)
    job.run(threads, executor, progress)
    return job.census()


class Search:
    """A search whose census so far can be had even if `run` is interrupted."""

    def __init__(self, soups: int, seed: int | None, rule: Rule | str) -> None:
        self.soups = whole_number(soups, "the number of soups", least=0)
        if self.soups > MOST_SOUPS:
            raise BadInput(f"the number of soups is {short(self.soups)}, past the limit of 10^15")
        chosen = int.from_bytes(os.urandom(4)) if seed is None else seed
        self.seed = whole_number(chosen, "the seed", least=0)
        if self.seed > LARGEST_SEED:
            raise BadInput(f"the seed is {short(self.seed)}, expected one below 2^256")
        self.rule = as_rule(rule)
        require_bounded(self.rule, None)
        self._total = Batch()

    def run(
        self, threads: int | None, executor: Executor | None, progress: Progress | None
    ) -> None:
        if threads is not None:
            threads = whole_number(threads, "the number of threads", least=1)
        if executor is None:
            self._run_here(min(threads or usable_cores(), usable_cores()), progress)
        elif hasattr(executor, "submit"):
            self._hand_out(executor, threads or _USUAL_WORKERS, progress, None)
        else:
            raise wrong_type(executor, "an Executor")

    def census(self) -> Census:
        total, seed = self._total, self.seed
        unsettled = {
            soup_name(seed, index, "C1"): kind for index, kind in sorted(total.unsettled.items())
        }
        finds = (
            Find(**vars(one), soup=soup_name(seed, total.first_soups[one.apgcode], "C1"))
            for one in tallies(total.counts, self.rule)
        )
        return Census(
            soups=total.soups,
            seed=seed,
            rule=self.rule,
            objects=tuple(finds),
            unsettled=tuple(unsettled),
            growing=tuple(name for name, kind in unsettled.items() if kind != "unknown"),
        )

    def _run_here(self, threads: int, progress: Progress | None) -> None:
        # The first soup may need a compile, which only this thread can be interrupted in.
        self._add(run_batch(self.rule, self.seed, 0, min(1, self.soups)))
        stop = Event()
        with ThreadPoolExecutor(threads) as pool:
            try:
                self._hand_out(pool, threads, progress, stop)
            finally:
                stop.set()

    def _hand_out(
        self, executor: Executor, workers: int, progress: Progress | None, stop: Event | None
    ) -> None:
        pending: deque[Future[Batch]] = deque()
        handed = self._total.soups
        try:
            while self._total.soups < self.soups:
                while handed < self.soups and len(pending) < _BATCHES_A_WORKER * workers:
                    size = self._batch_size(self.soups - handed, workers)
                    batch = self.rule, self.seed, handed, size, stop
                    pending.append(executor.submit(run_batch, *batch))
                    handed += size
                with suppress(TimeoutError):  # Windows lets no Ctrl-C into an endless wait.
                    self._add(pending[0].result(timeout=_BATCH_SECONDS))
                    pending.popleft()
                if progress:
                    progress(self._total.soups, self.soups)
        finally:
            for future in pending:
                future.cancel()

    def _batch_size(self, left: int, workers: int) -> int:
        """Small while little is known of the rate, and again at the end, so all finish together."""
        done, seconds = self._total.soups, self._total.seconds
        in_time = int(_BATCH_SECONDS * done / seconds) if seconds else 0
        return max(1, min(in_time, done, left // workers))

    def _add(self, batch: Batch) -> None:
        """In one assignment, so that Ctrl-C leaves a whole census."""
        self._total = self._total + batch
