"""Sharing time among the hypotheses, and knowing when to stop.

The search goes in rounds. In each, every hypothesis that is due makes an attempt from random keys,
twice as long as its last. Once a key is convincing only its hypothesis goes on, until two attempts
have reached that key or two more rounds have not bettered it. Rounds depend on the seed alone, not
on the threads or the clock.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from gridwright.cores import usable_cores
from gridwright.grille.cracking.searches.crossover import agreement
from gridwright.grille.cracking.searches.hypothesis import Attempt, Hypothesis, ScoredKey, ranked
from gridwright.grille.cracking.verdict import is_convincing, is_promising, objection
from gridwright.progress import Deadline, Progress

Task = Callable[[], list[ScoredKey]]
Futures = list[Future[list[ScoredKey]]]

_CONFIRMING_ROUNDS = 6
_ROUNDS_AGAINST_A_RIVAL = 2
_OPEN_ROUNDS = 2
"""Until then, only decisive evidence ends the attempts at other hypotheses."""
_SAME_KEY, _STEADY_ROUNDS = 0.98, 2
_UNLIKELY_LETTERS = 16
"""A language gets half the attempts for every so many bits by which the letters disfavour it."""
_LONGEST_PERIOD = 16
_FAR_AHEAD, _OTHERS_PERIOD = 600.0, 4
"""Bits; and every how many rounds the hypotheses that are so far behind still get attempts."""
_KEPT_KEYS = 16
_CLIMBED_STARTS, _DONORS = 2, 8
_TICK_SECONDS = 0.1


@dataclass(frozen=True)
class Outcome:
    keys: list[ScoredKey]
    """Best first."""
    finished: bool
    """Whether the search ended before its time did."""
    settled: bool

    @property
    def convincing(self) -> bool:
        return bool(self.keys) and is_convincing(self.keys[0])

    @cached_property
    def objection(self) -> str | None:
        """Why a convincing best key is not confirmed, if it is not."""
        if not self.finished:
            return "the time ran out first, and some holes may be wrong"
        return objection(self.keys) if self.settled else "the search did not settle on one key"

    @property
    def confirmed(self) -> bool:
        return self.convincing and not self.objection


class Search:
    """One search among hypotheses about the same cells.

    `rival` is a convincing key from an earlier search. Where a wrong hypothesis has found one, the
    right one finds it at once, so the search then starts from that key and is short.
    """

    def __init__(
        self,
        hypotheses: Sequence[Hypothesis],
        random: np.random.Generator,
        rival: ScoredKey | None = None,
    ) -> None:
        self._best: list[ScoredKey] = []  # Best first, with no text twice.
        self._hypotheses = hypotheses
        self._periods = _periods(hypotheses)
        self._attempts: Counter[Hypothesis] = Counter()
        self._reached: list[ScoredKey] = []  # The best of each attempt from random keys.
        self._leaders: list[ScoredKey] = []  # The best key after each round.
        self._random = random
        self._stop = np.zeros(1, np.uint8)
        self._patience = _ROUNDS_AGAINST_A_RIVAL if rival else max(it.patience for it in hypotheses)
        self._compile_kernels()
        if rival:
            self._translate(rival)

    def run(self, deadline: Deadline, progress: Progress) -> Outcome:
        """Search until more would not help, or the time is up."""
        finished = self._run_rounds(deadline, progress)
        settled = finished and self._is_settled()
        if self._best and is_promising(best := self._best[0]):
            self._try_starts(best, best.hypothesis.centred(), deadline)
        return Outcome(self._best, finished, settled)

    def _run_rounds(self, deadline: Deadline, progress: Progress) -> bool:
        """False if the time ran out first."""
        done, rounds = 0, self._patience
        with ThreadPoolExecutor(usable_cores()) as pool:
            try:
                while done < rounds + _CONFIRMING_ROUNDS and not self._is_settled():
                    fresh = [pool.submit(self._fresh_attempt(due)) for due in self._due(done)]
                    reheated = [pool.submit(task) for task in self._reheating()]
                    tick = partial(progress, min(done, rounds - 1), rounds)
                    in_time = _wait(fresh + reheated, deadline, tick)
                    self._reached += [ranked(keys)[0] for keys in _results(fresh)]
                    self._keep([found for keys in _results(fresh + reheated) for found in keys])
                    if not in_time:
                        return False
                    self._polish(deadline)
                    if not deadline.left():
                        return False
                    self._leaders.append(self._best[0])
                    done += 1
            finally:
                self._stop[0] = 1
                pool.shutdown(cancel_futures=True)
        return True

    def _is_settled(self) -> bool:
        """Whether the best key is convincing, and more attempts are unlikely to better it."""
        if not self._leaders or not self._is_decided(len(self._leaders)):
            return False
        best = self._best[0]
        is_steady = sum(leader is best for leader in self._leaders) > _STEADY_ROUNDS
        if is_steady and not best.hypothesis.has_domains:
            return True
        keys = [found.key for found in self._reached if found.is_like(best)]
        return sum(agreement(best.hypothesis.card, best.key, key) >= _SAME_KEY for key in keys) >= 2

    def _compile_kernels(self) -> None:
        """Run each kernel once in this thread, where Ctrl-C can end a compilation."""
        hypothesis = self._hypotheses[-1]
        found = hypothesis.scored(hypothesis.ways[0], np.zeros(hypothesis.orbits, np.uint8))
        hypothesis.reheated(found, Attempt(0, 0, np.ones(1, np.uint8)))
        hypothesis.neighbours(found, [])

    def _is_decided(self, done: int) -> bool:
        """Whether, after `done` rounds, the best key's hypothesis is the only one left."""
        if not self._best or not is_convincing(best := self._best[0]):
            return False
        return best.evidence >= best.hypothesis.decisive or done >= _OPEN_ROUNDS

    def _is_far_ahead(self) -> bool:
        """Whether the best key, though it may not read yet, leaves other shapes and ways behind."""
        others = [it.merit for it in self._reached if not it.is_like(self._best[0])]
        return bool(others) and self._best[0].merit > max(others) + _FAR_AHEAD

    def _due(self, done: int) -> list[Hypothesis]:
        """The hypotheses to attempt after `done` rounds."""
        if self._is_decided(done):
            return [self._best[0].hypothesis] * 2
        if self._is_far_ahead() and done % _OTHERS_PERIOD:
            return [self._best[0].hypothesis] * (1 + is_promising(self._best[0]))
        due = [
            it
            for it in self._hypotheses
            if (done + 1) % self._periods[it] == 0 and done < min(it.patience, self._patience)
        ]
        if self._best and is_promising(best := self._best[0]) and best.hypothesis not in due:
            due.append(best.hypothesis)
        return due

    def _fresh_attempt(self, hypothesis: Hypothesis) -> Task:
        number = self._attempts[hypothesis]
        self._attempts[hypothesis] += 1
        attempt = Attempt(number, self._seed(), self._stop, self._leader(hypothesis))
        return partial(hypothesis.attempt, attempt)

    def _leader(self, hypothesis: Hypothesis) -> ScoredKey | None:
        """The best key, if it is this hypothesis's and there is little doubt of the hypothesis."""
        if not self._best or (best := self._best[0]).hypothesis is not hypothesis:
            return None
        is_clear = self._is_decided(len(self._leaders)) or self._is_far_ahead()
        return best if is_clear and is_promising(best) else None

    def _reheating(self) -> list[Task]:
        """An attempt from the best key so far, if part of it is right: the rest may follow."""
        if not self._best or not (is_promising(best := self._best[0]) or self._is_far_ahead()):
            return []
        return [partial(best.hypothesis.reheated, best, Attempt(0, self._seed(), self._stop))]

    def _seed(self) -> int:
        return int(self._random.integers(1 << 62))

    def _polish(self, deadline: Deadline) -> None:
        """Hill-climb on the word score from the best key, in each language and from each start."""
        polished = None
        while (best := self._best[0]) is not polished and deadline.left():
            if not is_promising(best):
                return
            polished, hypothesis = best, best.hypothesis
            self._translate(best)
            self._try_starts(best, [hypothesis], deadline)
            if hypothesis.has_domains:
                return

    def _translate(self, found: ScoredKey) -> None:
        """Score a key in every language."""
        others = (it for it in self._hypotheses if it.can_read(found.hypothesis))
        self._keep([other.scored(found.way, found.key) for other in others])

    def _try_starts(self, found: ScoredKey, under: list[Hypothesis], deadline: Deadline) -> None:
        """Read a key under these hypotheses, from each of its starts."""
        keys = found.hypothesis.starts(found.key[None, :])
        starts = ranked(it.scored(way, key) for it in under for way in it.ways for key in keys)
        self._keep(starts)
        if not found.hypothesis.has_domains:  # Moves of one hole cannot mend a rotated region.
            # One wrong hole at a seam can put the right start behind, so each is mended by itself.
            for start in starts[:_CLIMBED_STARTS]:
                self._climb(start, deadline)

    def _climb(self, found: ScoredKey, deadline: Deadline) -> None:
        """Move single holes, and cross with other attempts, for as long as the words get better."""
        hypothesis = found.hypothesis
        rivals = ranked([rival for rival in self._reached if rival.is_like(found)])
        donors = [rival.key for rival in rivals[:_DONORS]]
        while deadline.left():
            near = hypothesis.neighbours(found, donors)
            self._keep(near)
            if (better := ranked(near)[0]).merit <= found.merit:
                return
            found = better

    def _keep(self, keys: list[ScoredKey]) -> None:
        self._best = ranked(self._best + keys)[:_KEPT_KEYS]


def _wait(futures: Futures, deadline: Deadline, tick: Callable[[], None]) -> bool:
    """Wait for all the futures, ticking. False if the time ran out first."""
    while deadline.left():
        tick()
        if not wait(futures, min(_TICK_SECONDS, deadline.left())).not_done:
            return True
    return False


def _results(futures: Futures) -> list[list[ScoredKey]]:
    return [future.result() for future in futures if future.done()]


def _periods(hypotheses: Sequence[Hypothesis]) -> dict[Hypothesis, int]:
    """Every how many rounds each hypothesis is due, by how well the letters suit its language."""
    readers = {hypothesis.reader.model.language: hypothesis.reader for hypothesis in hypotheses}
    costs = {code: it.model.unigram_costs[it.text].sum() for code, it in readers.items()}
    halvings = {
        code: (cost - min(costs.values())) // _UNLIKELY_LETTERS for code, cost in costs.items()
    }
    return {
        hypothesis: min(1 << int(halvings[hypothesis.reader.model.language]), _LONGEST_PERIOD)
        if hypothesis.fills_the_page
        else 1
        for hypothesis in hypotheses
    }
