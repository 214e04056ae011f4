"""`validate` and `check` for sablon: the rules, and what only a solver can add to them."""

from contextlib import suppress

from gridwright.errors import NoSolution
from gridwright.grille.conventions import Convention
from gridwright.grille.recovery.search import Search
from gridwright.progress import Deadline, Progress
from gridwright.tasks.referee import Fault
from gridwright.tasks.sablon import rules
from gridwright.tasks.sablon.format import Problem
from gridwright.tasks.sablon.solving import solve


def validate(test: bytes, *, timeout: float | None = None) -> None:
    message, rows = rules.parse(test)
    paper = Convention("paper", (len(rows), len(rows)))
    search = Search(message, "".join(rows), paper, Deadline(timeout))
    if not search.first():
        raise Fault(str(search.misfit()))


def check(
    problem: Problem,
    output: bytes,
    *,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> None:
    holes = rules.read_holes(output, len(problem.rows))
    shown = rules.reading(problem.rows, holes)
    message = problem.message.ljust(-(-len(problem.message) // 4) * 4)
    if shown != problem.message and _is_accepted_variant(shown, problem, timeout):
        message = shown
    rules.check_grille(message, problem.rows, holes)


def _is_accepted_variant(shown: str, problem: Problem, timeout: float | None) -> bool:
    """Whether `shown` differs from the message only in padding or case that `solve` needs too."""
    if shown.rstrip(" ").casefold() != problem.message.casefold():
        return False
    with suppress(NoSolution):
        grille, message = solve(problem, lambda _: None, timeout=timeout)
        case_ignored = rules.reading(problem.rows, grille.holes) != message
        return len(shown) == len(message) and (case_ignored or shown == message)
    return False
