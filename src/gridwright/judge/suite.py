"""Generated tests, one at a time and as a task's graded suite."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import Any, NamedTuple

from gridwright import tasks
from gridwright.errors import BadInput
from gridwright.judge import examples
from gridwright.language import _
from gridwright.tasks.dice import Dice
from gridwright.text import quote

SAMPLE = "sample"
"""The group and the kind of the statement's own test."""
OWN = "own"
"""The group of a teacher's own inputs. Their kind is their file's name."""
STRICT = "strict"
"""The group that asks for more than the textbook solution gives."""

_USUAL_SIZE = 10
_SEEDS_APART = 10**6


class Case(NamedTuple):
    """One test. `generate` makes its text again from its kind, size and seed."""

    group: str
    kind: str
    size: int | None
    seed: int | None
    text: str


def generate(name: str, *, kind: str | None = None, size: int | None = None, seed: int) -> str:
    """A valid test of a task. The same arguments give the same text everywhere."""
    kinds = tasks.find(name).KINDS
    kind = next(iter(kinds)) if kind is None else kind
    if kind not in kinds:
        raise BadInput(f"{name} has no kind {quote(kind)}, expected one of: {', '.join(kinds)}")
    sizes = kinds[kind].sizes
    if size is None:
        size = min(sizes, key=lambda size: abs(size - _USUAL_SIZE))
    if size not in sizes:
        raise BadInput(
            f"the size is {size}; {name}'s {kind} tests have size {_sizes_in_words(sizes)}"
        )
    return kinds[kind].make(size, Dice(f"{name} {kind} {size} {seed}"))


def kinds_table(name: str) -> Iterator[str]:
    """A task's kinds of test, with their sizes and their aims."""
    yield f"{'Kind':13}{'Sizes':15}Tests"
    for kind, recipe in tasks.find(name).KINDS.items():
        yield f"{kind:13}{_sizes_in_words(recipe.sizes):15}{recipe.summary}"


def _sizes_in_words(sizes: range) -> str:
    """`2`, `1 to 50`, `3, 5, ..., 49`."""
    if len(sizes) == 1:
        return str(sizes[0])
    return (
        f"{sizes[0]} to {sizes[-1]}"
        if sizes.step == 1
        else f"{sizes[0]}, {sizes[1]}, ..., {sizes[-1]}"
    )


def suite(name: str, *, seed: int, groups: Collection[str] = ()) -> list[Case]:
    """The sample, and then the tests of these groups (or of all) from the smallest up.

    Each test takes the first seed, from a range that no other suite uses, that gives a new test
    of its group.
    """
    task = tasks.find(name)
    for group in groups:
        if group not in task.SUITE:
            known = ", ".join(task.SUITE)
            raise BadInput(
                _(
                    "{task} has no group {group}, expected one of: {groups}",
                    task=name,
                    group=quote(group),
                    groups=known,
                )
            )
    planned = [
        (group, kind, size)
        for group, kinds in task.SUITE.items()
        for kind, sizes in kinds.items()
        for size in sizes
        if group in groups or not groups
    ]
    cases = [Case(SAMPLE, SAMPLE, None, None, examples.sample(name)[0])]
    for group, kind, size in sorted(planned, key=lambda plan: plan[2]):
        for attempt in count(seed * _SEEDS_APART):
            text = generate(name, kind=kind, size=size, seed=attempt)
            if task.group_of(text) == group and all(text != case.text for case in cases):
                cases.append(Case(group, kind, size, attempt, text))
                break
    return cases


def problem_in(name: str, test: str) -> Any:
    """A valid test as the task's `Problem`."""
    return tasks.find(name).read(test.splitlines(), _ignore)


def answer_to(name: str, test: str) -> str:
    """A right output for a valid test."""
    task = tasks.find(name)
    return "".join(f"{line}\n" for line in task.write(task.solve(problem_in(name, test), _ignore)))


def _ignore(note: str) -> None:
    """Drops a note: a valid test causes none."""
