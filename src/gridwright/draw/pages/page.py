"""Solving a problem and putting its page together."""

from collections.abc import Iterable, Iterator, Mapping
from importlib import import_module
from typing import Any, NamedTuple, Protocol, cast

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from gridwright import language, tasks
from gridwright.draw.pages.bundle import bundle, messages, source
from gridwright.errors import BadInput, NoSolution
from gridwright.progress import Note, Progress

LARGEST_PAGE = 5_000_000
"""Bytes."""

_PACKAGE = "gridwright.draw.pages"


class Subject(Protocol):
    """What each task's package here must define."""

    LIMITS: Mapping[str, int]
    """What the page takes, built in or typed. The scripts get these too."""

    def excess(self, problem: Any) -> str | None:
        """What makes the problem too large for a page, if anything does."""

    def known(self, answer: Any | None) -> object:
        """What Python found, as JSON, so that the scripts need not search again."""


class Input(NamedTuple):
    problem: object
    text: str
    """As it was typed. The page reads it again, to give its notes in each language."""


class Page(NamedTuple):
    html: bytes
    failure: NoSolution | None
    """Why the problem has no answer, in which case the page shows that."""


def read(name: str, lines: Iterable[str], note: Note) -> Input:
    """An input of the named task, if it is small enough for a page."""
    kept: list[str] = []

    def keeping() -> Iterator[str]:
        length = 0
        for line in lines:
            if length <= LARGEST_PAGE:
                kept.append(f"{line}\n")
                length += len(line) + 1
            yield line

    problem = tasks.find(name).read(keeping(), note)
    if excess := _subject(name).excess(problem):
        raise _too_large(name, excess)
    return Input(problem, "".join(kept))


def explain(
    name: str,
    given: Input,
    note: Note,
    *,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Page:
    """The page for an input of the named task. It opens in the language in use."""
    task, subject = tasks.find(name), _subject(name)
    try:
        answer = task.solve(given.problem, note, timeout=timeout, progress=progress)
        output, failure = "\n".join(task.write(answer)), None
    except NoSolution as error:
        answer, output, failure = None, str(error), error
    script = bundle(f"{name}/page.js")
    used = messages(script)
    data = {
        "task": name,
        "language": language.spoken(),
        "catalogues": {code: language.translations(code, used) for code in language.LANGUAGES},
        "limits": subject.LIMITS,
        "input": given.text,
        "known": subject.known(answer),
    }
    html = _render(name, data=data, script=Markup(script), answer=output)
    if len(html) > LARGEST_PAGE:
        raise _too_large(name, f"it would pass the limit of {LARGEST_PAGE // 10**6} MB")
    return Page(html, failure)


def _subject(name: str) -> Subject:
    return cast(Subject, import_module(f"{_PACKAGE}.{name}"))


def _too_large(name: str, excess: str) -> BadInput:
    advice = f"explain a smaller input, or get the answer alone with `gridwright solve {name}`"
    return BadInput(f"too large for a page: {excess}; {advice}")


def _render(name: str, **values: object) -> bytes:
    environment = Environment(
        loader=PackageLoader(_PACKAGE, "shared"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    page = environment.get_template("page.html").render(
        style=Markup(source("shared/style.css") + source(f"{name}/page.css")),
        _=language._,
        **values,
    )
    return page.encode()
