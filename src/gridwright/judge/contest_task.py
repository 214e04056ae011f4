"""One of Gridwright's tasks as an `Assignment`."""

from collections.abc import Iterable, Iterator

from gridwright import tasks
from gridwright.judge import examples
from gridwright.judge.own_tests import breach_in
from gridwright.judge.suite import OWN, Case, answer_to, generate, problem_in
from gridwright.language import _
from gridwright.tasks.referee import Fault, output_lines

# How many new tests of each kind are tried at each size. The larger sizes are for faults that need
# room, such as an overflow; they are odd, which every kind of more than one size allows.
_FRESH_SEEDS = {1: 4, 2: 4, 3: 4, 4: 4, 5: 4, 9: 1, 15: 1, 25: 1}
# A sample has no stated size, but it is small.
_SAMPLE_SIZE = 6


class ContestTask:
    def __init__(self, name: str, solved: Iterable[Case] = ()) -> None:
        """The `solved` tests get their answers now. Only other outputs then need the checker."""
        self.name, self.probe = name, examples.sample(name)[0]
        self._task = tasks.find(name)
        self._answers = {
            case.text: output_lines(self.answer_to(case.text).encode()) for case in solved
        }

    def answer_to(self, test: str) -> str:
        return answer_to(self.name, test)

    def fault_in(self, test: str, output: bytes) -> str | None:
        try:
            if test not in self._answers or output_lines(output) != self._answers[test]:
                self._task.check(problem_in(self.name, test), output)
        except Fault as fault:
            return str(fault)
        return None

    def alternatives(self, case: Case) -> Iterator[str]:
        fresh = self._fresh(below=case.size or _SAMPLE_SIZE)
        shorter = (test for test in fresh if case.group != OWN or len(test) < len(case.text))
        return self._in_group_of(case, shorter)

    def cuts(self, case: Case, test: str) -> Iterator[str]:
        # A teacher's input may break the statement, and only a valid test can be cut.
        if test != case.text or self._is_valid(case):
            yield from self._in_group_of(case, self._task.smaller(test))

    def demand_of(self, group: str) -> str:
        return _(self._task.DEMANDS[group]) if group in self._task.DEMANDS else ""

    def _in_group_of(self, case: Case, tests: Iterator[str]) -> Iterator[str]:
        """A test of another group could fail for another reason, one that cost no points."""
        group = self._task.group_of(case.text) if self._is_valid(case) else None
        return (test for test in tests if group is None or self._task.group_of(test) == group)

    def _is_valid(self, case: Case) -> bool:
        return case.group != OWN or not breach_in(self.name, case.text)

    def _fresh(self, below: int) -> Iterator[str]:
        # Sizes below the suite's smallest are edge cases that no pupil is marked on.
        least = min(min(sizes) for kinds in self._task.SUITE.values() for sizes in kinds.values())
        for size, seeds in _FRESH_SEEDS.items():
            for seed in range(seeds if least <= size < below else 0):
                for kind, recipe in self._task.KINDS.items():
                    if size in recipe.sizes:
                        yield generate(self.name, kind=kind, size=size, seed=seed)
