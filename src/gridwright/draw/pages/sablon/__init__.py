"""sablon's page. It is given the grille, since a script cannot search as hard as Python."""

from gridwright.tasks.sablon.format import Answer, Problem

LIMITS = {"size": 100, "message": 10_000}


def excess(problem: Problem) -> str | None:
    size, length = len(problem.rows), len(problem.message)
    if size > LIMITS["size"]:
        return f"N is {size}, and the limit is {LIMITS['size']}"
    if length > LIMITS["message"]:
        return f"the message has {length} characters, and the limit is {LIMITS['message']}"
    return None


def known(answer: Answer | None) -> object:
    if answer is None:
        return {"holes": None}
    return {"holes": [row * answer.grille.shape[1] + col for row, col in answer.grille.holes]}
