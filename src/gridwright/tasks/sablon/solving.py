"""Solving sablon as typed: the message may have lost its last spaces, or be in another case."""

from gridwright.errors import NoSolution
from gridwright.grille.conventions import Convention
from gridwright.grille.recovery.search import Search
from gridwright.grille.recovery.variants import cases, further_spaces
from gridwright.language import _, ngettext
from gridwright.progress import Deadline, Note, Progress, ReportingDeadline
from gridwright.tasks.sablon.format import Answer, Problem
from gridwright.text import series


def solve(
    problem: Problem, note: Note, *, timeout: float | None = None, progress: Progress | None = None
) -> Answer:
    short = problem.padded_lines
    try:
        answer = _solve_as_typed(problem, ReportingDeadline(timeout, progress), note)
    except NoSolution as failure:
        if short:
            reason = ngettext(
                "{reason}; a likely cause: line {lines}, too short and padded with spaces",
                "{reason}; a likely cause: lines {lines}, too short and padded with spaces",
                len(short),
                reason=str(failure),
                lines=series(short),
            )
            failure.args = (reason,)
        raise
    if not problem.message:
        note(_("found no message above the size N, so the grille has no holes"))
    if short:
        remark = ngettext(
            "padded the short line {lines} with spaces",
            "padded the short lines {lines} with spaces",
            len(short),
            lines=series(short),
        )
        note(remark)
    if added := len(answer.message) - len(problem.message):
        spaces = ngettext("{n} space", "{n} spaces", added)
        note(_("padded the message with {spaces}", spaces=spaces))
    return answer


def _solve_as_typed(problem: Problem, deadline: Deadline, note: Note) -> Answer:
    """The grille with the fewest spaces added, letter for letter or else in any case."""
    size = len(problem.rows)
    paper = Convention("paper", (size, size))
    shortest = problem.message + " " * (-len(problem.message) % 4)
    for wanted, cells, folded in cases(shortest, "".join(problem.rows)):
        message, square = "".join(wanted), "".join(cells)
        search = Search(message, square, paper, deadline)
        grille, longer = search.first(), further_spaces(message, square, size, deadline)
        while not grille and (padded := next(longer, None)):
            grille = Search(padded, square, paper, deadline).first()
        if grille:
            if folded:
                note(_("no grille fits letter for letter; this one fits if case is ignored"))
            return Answer(grille, shortest.ljust(4 * len(grille.holes)))
    raise search.misfit()
