"""The statement, the exercises and their answers, as one HTML page or as Markdown."""

import re
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup

from gridwright.draw.statements.panels import Panel, as_text, key
from gridwright.language import _, spoken
from gridwright.tasks.dice import Dice
from gridwright.tasks.statement import MARKDOWN, Statement

_PACKAGE = "gridwright.draw.statements"
_SIGNS = {r"\le": "≤", r"\times": "×", r"\cdot": "·"}


class Subject(Protocol):
    """A task's module here has these names."""

    def exercise(self, index: int, dice: Dice) -> str:
        """A valid test that is small enough to do by hand. The first ones are the easiest."""

    def instructions(self) -> str:
        """What to do with the exercises."""

    def unsolved(self, test: str) -> list[Panel]:
        """A picture of a test, and empty grids for the answer."""

    def solved(self, test: str, answer: str) -> list[Panel]:
        """A picture of how a test leads to its answer."""


class Exercises(NamedTuple):
    seed: int
    tests: Sequence[tuple[str, str]]
    """Each test and its answer."""


def exercises(name: str, count: int, seed: int, answer_to: Callable[[str, str], str]) -> Exercises:
    """Different tests to do by hand. A seed gives the same ones everywhere, in every language."""
    subject, dice = _subject(name), Dice(f"{name} exercises {seed}")
    answers: dict[str, str] = {}
    while len(answers) < count:
        test = subject.exercise(len(answers), dice)
        answers[test] = answer_to(name, test)
    return Exercises(seed, list(answers.items()))


def as_html(statement: Statement, exercises: Exercises | None = None) -> str:
    """One file that needs no other. The exercises and the answers each start a new sheet."""
    return _render("sheets.html", statement, exercises)


def as_markdown(statement: Statement, exercises: Exercises | None = None) -> str:
    """The same sheets, with the pictures drawn in text so that every viewer shows them."""
    return _render("sheets.md", statement, exercises)


def _subject(name: str) -> Subject:
    return cast(Subject, import_module(f"{_PACKAGE}.{name}"))


def _render(template: str, statement: Statement, exercises: Exercises | None) -> str:
    environment = Environment(
        loader=PackageLoader(_PACKAGE, "."),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(html=_html, as_text=as_text, key=key)
    subject = _subject(statement.name)
    tests = exercises.tests if exercises else ()
    signs = key([panel for test, _answer in tests for panel in subject.unsolved(test)])
    return environment.get_template(template).render(
        _=_,
        language=spoken(),
        statement=statement,
        subject=subject,
        instructions=f"{subject.instructions()} {signs}".strip(),
        exercises=exercises,
    )


def _html(markdown: str) -> Markup:
    return Markup(re.sub(r"\$(.+?)\$", _formula, MARKDOWN.render(markdown)))


def _formula(found: re.Match[str]) -> str:
    text = re.sub(r"\\[a-z]+", lambda command: _SIGNS[command[0]], found[1])
    return re.sub(r"\b[A-Za-z]\b", r"<var>\g<0></var>", text).replace(" ", "&nbsp;")
