"""Sharing time among the theories, and knowing when to stop.

The search goes in rounds. In each, every theory that is due makes an attempt from random keys,
twice as long as its last. Once a find is convincing only its theory goes on, until two attempts
have reached its key or two more rounds have not bettered it. Rounds depend on the seed alone, not
on the threads or the clock.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import NamedTuple

import numpy as np

from gridwright.cores import usable_cores
from gridwright.grille.cracking.searches.crossover import agreement
from gridwright.grille.cracking.searches.hypothesis import Attempt, Find, Theory, ranked
from gridwright.grille.cracking.verdict import is_convincing, is_promising
from gridwright.progress import Deadline, Progress

Task = Callable[[], list[Find]]

_CONFIRMING_ROUNDS = 6
_OPEN_ROUNDS = 2
"""Until then, only decisive evidence ends the attempts at other theories."""
_SAME_KEY, _STEADY_ROUNDS = 0.98, 2
_UNLIKELY_LETTERS = 16
"""A language gets half the attempts for every so many bits by which the letters disfavour it."""
_LONGEST_PERIOD = 16
_FAR_AHEAD, _OTHERS_PERIOD = 600.0, 4
"""Bits; and every how many rounds the theories that are so far behind still get attempts."""
_KEPT_FINDS = 16
_CLIMBED_STARTS, _DONORS = 2, 8
_TICK_SECONDS = 0.1


class Outcome(NamedTuple):
    finds: list[Find]
    """Best first."""
    finished: bool
    """Whether the search ended before its time did."""
    settled: bool


class Search:
    """One search. `finds` are the best so far, best first, with no text twice."""

    def __init__(self, theories: Sequence[Theory], random: np.random.Generator) -> None:
        self.finds: list[Find] = []
        self._theories = theories
        self._periods = _periods(theories)
        self._attempts: Counter[Theory] = Counter()
        self._reached: list[Find] = []  # The best of each attempt from random keys.
        self._leaders: list[Find] = []  # The best find after each round.
        self._random = random
        self._stop = np.zeros(1, np.uint8)
        self._compile_kernels()

    def run(self, deadline: Deadline, progress: Progress | None) -> Outcome:
        """Search until more would not help, or the time is up."""
        finished = self._run_rounds(deadline, progress)
        settled = finished and self._is_settled()
        if self.finds and is_promising(best := self.finds[0]):
            self._try_starts(best, best.theory.centred(), deadline)
        return Outcome(self.finds, finished, settled)

    def _run_rounds(self, deadline: Deadline, progress: Progress | None) -> bool:
        """False if the time ran out first."""
        rounds = max(theory.patience for theory in self._theories)
        done = 0
        with ThreadPoolExecutor(usable_cores()) as pool:
            try:
                while done < rounds + _CONFIRMING_ROUNDS and not self._is_settled():
                    fresh = [pool.submit(self._fresh_attempt(due)) for due in self._due(done)]
                    reheated = [pool.submit(task) for task in self._reheating()]
                    tick = partial(progress or _no_progress, min(done, rounds - 1), rounds)
                    in_time = _wait(fresh + reheated, deadline, tick)
                    self._reached += [ranked(finds)[0] for finds in _results(fresh)]
                    self._keep([find for finds in _results(fresh + reheated) for find in finds])
                    if not in_time:
                        return False
                    self._polish(deadline)
                    if not deadline.left():
                        return False
                    self._leaders.append(self.finds[0])
                    done += 1
            finally:
                self._stop[0] = 1
                pool.shutdown(cancel_futures=True)
        return True

    def _is_settled(self) -> bool:
        """Whether the best find is convincing, and more attempts are unlikely to better it."""
        if not self._leaders or not self._is_decided(len(self._leaders)):
            return False
        best = self.finds[0]
        is_steady = sum(leader is best for leader in self._leaders) > _STEADY_ROUNDS
        if is_steady and not best.theory.has_domains:
            return True
        keys = [find.key for find in self._reached if find.theory.is_like(best.theory)]
        return sum(agreement(best.key, key) >= _SAME_KEY for key in keys) >= 2

    def _compile_kernels(self) -> None:
        """Run each kernel once in this thread, where Ctrl-C can end a compilation."""
        theory = self._theories[-1]
        find = theory.find(theory.ways[0], np.zeros(theory.orbits, np.uint8))
        theory.reheated(find, Attempt(0, 0, np.ones(1, np.uint8)))
        theory.neighbours(find, [])

    def _is_decided(self, done: int) -> bool:
        """Whether, after `done` rounds, the best find's theory is the only one left."""
        if not self.finds or not is_convincing(best := self.finds[0]):
            return False
        return best.evidence >= best.theory.decisive or done >= _OPEN_ROUNDS

    def _is_far_ahead(self) -> bool:
        """Whether the best find, though it may not read yet, leaves other sizes and ways behind."""
        others = [
            find.score for find in self._reached if not find.theory.is_like(self.finds[0].theory)
        ]
        return bool(others) and self.finds[0].score > max(others) + _FAR_AHEAD

    def _due(self, done: int) -> list[Theory]:
        """The theories to attempt after `done` rounds."""
        if self._is_decided(done):
            return [self.finds[0].theory] * 2
        if self._is_far_ahead() and done % _OTHERS_PERIOD:
            return [self.finds[0].theory] * (1 + is_promising(self.finds[0]))
        due = [
            theory
            for theory in self._theories
            if (done + 1) % self._periods[theory] == 0 and done < theory.patience
        ]
        if self.finds and is_promising(best := self.finds[0]) and best.theory not in due:
            due.append(best.theory)
        return due

    def _fresh_attempt(self, theory: Theory) -> Task:
        attempt = Attempt(self._attempts[theory], self._seed(), self._stop, self._leader(theory))
        self._attempts[theory] += 1
        return partial(theory.attempt, attempt)

    def _leader(self, theory: Theory) -> Find | None:
        """The best find, if it is this theory's and there is little doubt of the theory."""
        if not self.finds or (best := self.finds[0]).theory is not theory:
            return None
        is_clear = self._is_decided(len(self._leaders)) or self._is_far_ahead()
        return best if is_clear and is_promising(best) else None

    def _reheating(self) -> list[Task]:
        """An attempt from the best key so far, if part of it is right: the rest may follow."""
        if not self.finds or not (is_promising(best := self.finds[0]) or self._is_far_ahead()):
            return []
        return [partial(best.theory.reheated, best, Attempt(0, self._seed(), self._stop))]

    def _seed(self) -> int:
        return int(self._random.integers(1 << 62))

    def _polish(self, deadline: Deadline) -> None:
        """Climb by its words from the best find, in other languages and from its other starts."""
        polished = None
        while (best := self.finds[0]) is not polished and deadline.left():
            if not is_promising(best):
                return
            polished, theory = best, best.theory
            translations = filter(theory.is_like, self._theories)
            self._keep([other.find(best.way, best.key) for other in translations])
            self._try_starts(best, [theory], deadline)
            if theory.has_domains:
                return

    def _try_starts(self, find: Find, theories: list[Theory], deadline: Deadline) -> None:
        """Read a find's key under these theories, from each of its starts."""
        keys = find.theory.starts(find.key[None, :])
        starts = ranked([it.find(way, key) for it in theories for way in it.ways for key in keys])
        self._keep(starts)
        if not find.theory.has_domains:  # It would crawl along their walls, a hole at a time.
            # One wrong hole at a seam can put the right start behind, so each is mended by itself.
            for start in starts[:_CLIMBED_STARTS]:
                self._climb(start, deadline)

    def _climb(self, find: Find, deadline: Deadline) -> None:
        """Move single holes, and cross with other attempts, for as long as the words get better."""
        theory = find.theory
        rivals = ranked([rival for rival in self._reached if rival.theory.is_like(theory)])
        donors = [rival.key for rival in rivals[:_DONORS]]
        while deadline.left():
            near = theory.neighbours(find, donors)
            self._keep(near)
            if (better := ranked(near)[0]).score <= find.score:
                return
            find = better

    def _keep(self, finds: list[Find]) -> None:
        self.finds = ranked(self.finds + finds)[:_KEPT_FINDS]


def _wait(futures: list[Future[list[Find]]], deadline: Deadline, tick: Callable[[], None]) -> bool:
    """Wait for all the futures, ticking. False if the time ran out first."""
    while deadline.left():
        tick()
        if not wait(futures, min(_TICK_SECONDS, deadline.left())).not_done:
            return True
    return False


def _results(futures: list[Future[list[Find]]]) -> list[list[Find]]:
    return [future.result() for future in futures if future.done()]


def _no_progress(done: int, total: int) -> None:
    pass


def _periods(theories: Sequence[Theory]) -> dict[Theory, int]:
    """Every how many rounds each theory is due, by what the mix of letters says of its language."""
    readers = {theory.reader.model.language: theory.reader for theory in theories}
    costs = {code: it.model.loose_costs[it.text].sum() for code, it in readers.items()}
    halvings = {
        code: (cost - min(costs.values())) // _UNLIKELY_LETTERS for code, cost in costs.items()
    }
    return {
        theory: min(1 << int(halvings[theory.reader.model.language]), _LONGEST_PERIOD)
        if theory.fills_the_page
        else 1
        for theory in theories
    }
