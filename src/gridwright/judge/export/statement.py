"""A task's statement, from its one source, as Markdown or as LaTeX.

A `statement.md` is a Jinja template. It keeps to paragraphs of one line, `##` headings, `-` lists,
`code`, **bold** and $mathematics$, which is all that `as_latex` knows.
"""

import re
from importlib import resources

import jinja2

from gridwright import tasks
from gridwright.judge.export.package import Package
from gridwright.judge.export.standalone import rules_of
from gridwright.judge.process import MB

_TO_LATEX = (
    (r"(?m)^## (.*)$", r"\\section*{\1}"),
    (r"(?m)(^- .*\n)+", r"\\begin{itemize}\n\g<0>\\end{itemize}\n"),
    (r"(?m)^- ", r"    \\item "),
    (r"`(.+?)`", r"\\texttt{\1}"),
    (r"\*\*(.+?)\*\*", r"\\textbf{\1}"),
)


def as_markdown(package: Package) -> str:
    """The statement without its title and its sample, which judges add in their own ways."""
    name, limits = package.name, package.limits
    source = resources.files(f"gridwright.tasks.{name}").joinpath("statement.md").read_text("utf-8")
    body = jinja2.Template(source, trim_blocks=True, undefined=jinja2.StrictUndefined).render(
        rules=rules_of(name),
        groups=package.groups,
        input="the standard input" if package.console else f"the file `{name}.in`",
        output="the standard output" if package.console else f"the file `{name}.out`",
    )
    return (
        f"{body.rstrip()}\n"
        f"- Each test allows ${limits.seconds:g}$ s and ${limits.memory_bytes // MB}$ MB.\n"
        f"\n## Origin\n\nThe task comes from {tasks.find(name).ORIGIN}."
        " This statement and the secret tests were made anew.\n"
    )


def as_latex(package: Package) -> str:
    text = as_markdown(package)
    for pattern, replacement in _TO_LATEX:
        text = re.sub(pattern, replacement, text)
    return f"\\problemname{{{tasks.find(package.name).TITLE}}}\n\n{text}"
