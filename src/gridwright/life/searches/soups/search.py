"""A census of random soups, in batches that threads or any executor's workers take.

Each soup is made from the seed and its index, and batches are added up in order. So neither the
sizes of the batches, which are timed, nor who ran them shows in the result.
"""

import os
from collections import Counter, deque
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
from gridwright.life.soups import parse_soup_name, soup_name
from gridwright.life.symmetries import as_symmetry
from gridwright.progress import Progress
from gridwright.text import short

MOST_SOUPS, LARGEST_SEED = 10**15, 2**256 - 1

_BATCH_SECONDS = 0.2
_BATCHES_A_WORKER = 8
"""Handed out ahead, so that no worker is idle while the oldest batch runs a long-lived soup."""
USUAL_WORKERS = 32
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
    symmetry: str = "C1"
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
    symmetry: str = "C1",
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Census:
    """The census of `soups` random soups. It depends only on the seed, the rule and the symmetry.

    A soup is 16×16 cells, which a `symmetry` such as "D8_1" copies about a centre.
    With an `executor`, that runs the soups, and `threads` says how many workers to keep busy.
    """
    job = Search(soups, seed, rule, symmetry)
    job.run(threads, executor, progress)
    return job.census()


class Search:
    """A search whose census so far can be had even if `run` is interrupted."""

    def __init__(self, soups: int, seed: int | None, rule: Rule | str, symmetry: str) -> None:
        self.soups = whole_number(soups, "the number of soups", least=0)
        if self.soups > MOST_SOUPS:
            raise BadInput(f"the number of soups is {short(self.soups)}, past the limit of 10^15")
        chosen = int.from_bytes(os.urandom(4)) if seed is None else seed
        self.seed = whole_number(chosen, "the seed", least=0)
        if self.seed > LARGEST_SEED:
            raise BadInput(f"the seed is {short(self.seed)}, expected one below 2^256")
        self.rule = as_rule(rule)
        require_bounded(self.rule, None)
        self.symmetry = as_symmetry(symmetry)
        self._total, self._resumed_at = Batch(), 0

    @classmethod
    def resumed(cls, soups: int, census: Census) -> "Search":
        """The search that has got as far as `census`."""
        search = cls(soups, census.seed, census.rule, census.symmetry)
        growing = set(census.growing)
        search._resumed_at = census.soups
        search._total = Batch(
            soups=census.soups,
            counts=Counter({find.apgcode: find.count for find in census.objects}),
            first_soups={find.apgcode: _index_of(find.soup) for find in census.objects},
            unsettled={_index_of(soup): soup in growing for soup in census.unsettled},
        )
        return search

    def run(
        self, threads: int | None, executor: Executor | None, progress: Progress | None
    ) -> None:
        if threads is not None:
            threads = whole_number(threads, "the number of threads", least=1)
        if executor is None:
            self._run_here(min(threads or usable_cores(), usable_cores()), progress)
        elif hasattr(executor, "submit"):
            self._hand_out(executor, threads or USUAL_WORKERS, progress, None)
        else:
            raise wrong_type(executor, "an Executor")

    def census(self) -> Census:
        total = self._total
        unsettled = {self._name(index): grows for index, grows in sorted(total.unsettled.items())}
        finds = (
            Find(**vars(one), soup=self._name(total.first_soups[one.apgcode]))
            for one in tallies(total.counts, self.rule)
        )
        return Census(
            soups=total.soups,
            seed=self.seed,
            rule=self.rule,
            symmetry=self.symmetry,
            objects=tuple(finds),
            unsettled=tuple(unsettled),
            growing=tuple(name for name, grows in unsettled.items() if grows),
        )

    def _name(self, index: int) -> str:
        return soup_name(self.seed, index, self.symmetry)

    def _run_here(self, threads: int, progress: Progress | None) -> None:
        # The first soup may need a compile, which only this thread can be interrupted in.
        if self._total.soups < self.soups:
            self._add(run_batch(self.rule, self.seed, self.symmetry, self._total.soups, 1))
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
                    batch = self.rule, self.seed, self.symmetry, handed, size, stop
                    pending.append(executor.submit(run_batch, *batch))
                    handed += size
                with suppress(TimeoutError):  # Windows lets no Ctrl-C into an endless wait.
                    pending[0].exception(timeout=_BATCH_SECONDS)
                if pending[0].done():
                    self._add(pending.popleft().result())
                if progress:
                    progress(self._total.soups, self.soups)
        finally:
            for future in pending:
                future.cancel()

    def _batch_size(self, left: int, workers: int) -> int:
        """Small while little is known of the rate, and again at the end, so all finish together."""
        done, seconds = self._total.soups - self._resumed_at, self._total.seconds
        in_time = int(_BATCH_SECONDS * done / seconds) if seconds else 0
        return max(1, min(in_time, done, left // workers))

    def _add(self, batch: Batch) -> None:
        """In one assignment, so that Ctrl-C leaves a whole census."""
        self._total = self._total + batch


def _index_of(soup: str) -> int:
    parts = parse_soup_name(soup)
    assert parts
    return parts[1]
