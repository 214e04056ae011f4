"""`validate` and `check` for life: the rules, with the engine in place of an answer file."""

from gridwright.life.dish import advance
from gridwright.progress import Progress
from gridwright.tasks.life import rules
from gridwright.tasks.life.format import Problem, write


def validate(test: bytes, *, timeout: float | None = None) -> None:
    rules.parse(test)


def check(
    problem: Problem,
    output: bytes,
    *,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> None:
    dish, steps = problem
    found = rules.read_dish(output, dish.width)
    if steps == 0:
        rules.compare(found, list(write(dish)))
    else:
        before = advance(dish, steps - 1, timeout=timeout, progress=progress)
        rules.compare(found, list(write(advance(before, 1))), list(write(before)))
