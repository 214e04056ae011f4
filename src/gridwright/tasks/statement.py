"""A task's statement in the language in use, from its one source, as Markdown.

A `statement.md` is a Jinja template. It keeps to what `export/latex.py` can set: paragraphs, `##`
headings, `-` lists, `code`, **bold** and $mathematics$ with \\le, \\times and \\cdot. The text
of each line is one message of the catalogues.
"""

import re
from collections.abc import Collection, Iterator
from importlib import import_module, resources
from types import ModuleType
from typing import NamedTuple

import jinja2
from markdown_it import MarkdownIt

from gridwright import tasks
from gridwright.language import _, catalogue, spoken

MARKDOWN = MarkdownIt("commonmark", {"html": False})

_TAG_OR_FORMULA = re.compile(r"\{%.*%\}|\$[^$]*\$\.")


class Statement(NamedTuple):
    name: str
    title: str
    body: str
    """From the story to the limits. Judges add the title and the sample in their own ways."""
    origin: str
    console: bool
    """Whether programs use the standard streams, and not `TASK.in` and `TASK.out`."""
    sample: tuple[str, str]

    @property
    def labels(self) -> tuple[str, str]:
        """What stands above an input and above its output."""
        if self.console:
            return _("Input"), _("Output")
        return f"{self.name}.in", f"{self.name}.out"


def rules_of(name: str) -> ModuleType:
    return import_module(f"gridwright.tasks.{name}.rules")


def statement_of(
    name: str,
    sample: tuple[str, str],
    *,
    console: bool,
    seconds: float,
    megabytes: int,
    groups: Collection[str] = (),
) -> Statement:
    """The statement for these limits, with what each of these groups of tests promises."""
    task, translate = tasks.find(name), catalogue(spoken()).gettext
    source = resources.files(f"gridwright.tasks.{name}").joinpath("statement.md").read_text("utf-8")
    lines = source.split("\n")
    for index, message in messages_in(source):
        lines[index] = lines[index].replace(message, translate(message))
    template = jinja2.Template("\n".join(lines), trim_blocks=True, undefined=jinja2.StrictUndefined)
    reads, writes = _streams(name, console)
    body = template.render(rules=rules_of(name), groups=groups, input=reads, output=writes)
    limits = _(
        "Each test allows ${seconds:g}$ s and ${megabytes}$ MB.",
        seconds=seconds,
        megabytes=megabytes,
    )
    origin = _(
        "The task comes from {origin}. This statement and the secret tests were made anew.",
        origin=_(task.ORIGIN),
    )
    return Statement(name, _(task.TITLE), f"{body.rstrip()}\n- {limits}\n", origin, console, sample)


def messages_in(source: str) -> Iterator[tuple[int, str]]:
    """The lines of a `statement.md` that need translating: each one's index, and its text."""
    for token in MARKDOWN.parse(source):
        if token.type == "inline" and token.map:
            lines = enumerate(token.content.split("\n"), token.map[0])
            yield from (line for line in lines if not _TAG_OR_FORMULA.fullmatch(line[1]))


def _streams(name: str, console: bool) -> tuple[str, str]:
    """What fills `{{ input }}` and `{{ output }}`."""
    if console:
        # Translators: this fills {{ input }}, so it has a capital if that starts your sentences.
        return _("the standard input"), _("the standard output")
    return _("the file `{name}.in`", name=name), _("the file `{name}.out`", name=name)
