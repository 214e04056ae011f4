"""Solving a problem and putting its page together."""

from collections.abc import Mapping
from importlib import import_module, resources
from typing import Any, NamedTuple, Protocol, cast

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from gridwright import tasks
from gridwright.errors import BadInput, NoSolution
from gridwright.progress import Deadline, Progress

LARGEST_PAGE = 5_000_000
"""Bytes."""

_PACKAGE = "gridwright.draw.pages"


class Subject(Protocol):
    """A task's package of page files has these names."""

    def excess(self, problem: Any) -> str | None:
        """What makes the problem too large for a page, if anything does."""

    def describe(
        self, problem: Any, outcome: Any, deadline: Deadline, progress: Progress | None
    ) -> Mapping[str, object]:
        """The `data` of the template and the scripts, in JSON's types.

        `outcome` is the task's answer, or the `NoSolution` that it raised. An integer that may
        pass 2^53 must be a string, or JavaScript will round it.
        """


class Page(NamedTuple):
    html: bytes
    failure: NoSolution | None
    """Why the problem has no answer, in which case the page shows that."""


def explain(
    name: str,
    problem: object,
    notes: list[str],
    *,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Page:
    """The page for a problem of the named task. It shows `notes`, to which solving adds its own."""
    task = tasks.find(name)
    subject = cast(Subject, import_module(f"{_PACKAGE}.{name}"))
    if excess := subject.excess(problem):
        raise _too_large(name, excess)
    deadline = Deadline(timeout)
    try:
        outcome = task.solve(problem, notes.append, timeout=timeout, progress=progress)
        answer, failure = "\n".join(task.write(outcome)), None
    except NoSolution as error:
        outcome, answer, failure = error, None, error
    data = subject.describe(problem, outcome, deadline, progress)
    html = _render(name, data=data, notes=notes, answer=answer, failure=failure)
    if len(html) > LARGEST_PAGE:
        raise _too_large(name, f"it would pass the limit of {LARGEST_PAGE // 10**6} MB")
    return Page(html, failure)


def _too_large(name: str, excess: str) -> BadInput:
    advice = f"explain a smaller input, or get the answer alone with `gridwright solve {name}`"
    return BadInput(f"too large for a page: {excess}; {advice}")


def _render(name: str, **values: object) -> bytes:
    environment = Environment(
        loader=PackageLoader(_PACKAGE, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["sentence"] = _sentence
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    template = environment.get_template(f"{name}/page.html")
    style, script = _sources(name, ".css"), _sources(name, ".js")
    return template.render(name=name, style=style, script=script, **values).encode()


def _sources(name: str, suffix: str) -> Markup:
    """The shared files of one kind and then the task's, to go into the page as they are."""
    files = [
        file
        for folder in ("shared", name)
        for file in sorted(
            resources.files(_PACKAGE).joinpath(folder).iterdir(),
            key=lambda file: (file.name == f"page{suffix}", file.name),
        )
        if file.name.endswith(suffix)
    ]
    return Markup("\n".join(file.read_text("utf-8") for file in files))


def _sentence(remark: object) -> str:
    """A remark worded for the terminal, with a capital and a full stop."""
    text = str(remark)
    return f"{text[:1].upper()}{text[1:]}."
