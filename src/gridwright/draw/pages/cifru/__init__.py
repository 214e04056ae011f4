"""The data of cifru's page: the lock, and each ring's side sums, turn and running total."""

from itertools import accumulate

from gridwright.progress import Deadline, Progress
from gridwright.rings import SIDES, Lock
from gridwright.tasks.cifru.format import Answer

LARGEST_SIZE = 200


def excess(problem: Lock) -> str | None:
    size = problem.size
    return f"N is {size}, and the limit is {LARGEST_SIZE}" if size > LARGEST_SIZE else None


def describe(
    problem: Lock, outcome: Answer, deadline: Deadline, progress: Progress | None
) -> dict[str, object]:
    sums = problem.side_sums()
    totals = accumulate(map(max, sums))
    return {
        "size": problem.size,
        "sides": SIDES,
        "numbers": list(map(str, problem.numbers)),
        "rings": [
            {"sums": list(map(str, sides)), "turn": turn, "total": str(total)}
            for sides, turn, total in zip(sums, outcome.turns, totals, strict=True)
        ],
    }
