"""A statement as the LaTeX that Kattis packages hold."""

from gridwright.language import ENGLISH, _, spoken
from gridwright.tasks.statement import MARKDOWN, Statement

# What each token of markdown-it becomes, with its content at `%s`.
_LATEX = {
    "heading_open": "\n\\section*{",
    "heading_close": "}\n",
    "paragraph_open": "\n",
    "paragraph_close": "\n",
    "bullet_list_open": "\n\\begin{itemize}\n",
    "bullet_list_close": "\\end{itemize}\n",
    "list_item_open": "    \\item ",
    "list_item_close": "\n",
    "strong_open": "\\textbf{",
    "strong_close": "}",
    "code_inline": "\\texttt{%s}",
    "text": "%s",
}


def as_latex(statement: Statement) -> str:
    heading = _("Origin")
    blocks = MARKDOWN.parse(f"{statement.body}\n## {heading}\n\n{statement.origin}\n")
    tokens = (token for block in blocks if not block.hidden for token in block.children or [block])
    text = "".join(_LATEX[token.type].replace("%s", token.content) for token in tokens)
    if spoken() != ENGLISH:
        # problemtools has the sample's headings in few languages.
        for stream, label in zip(("input", "output"), statement.labels, strict=True):
            text += f"\\gdef\\sample{stream}name{{{label}}}\n"
    return f"\\problemname{{{statement.title}}}\n{text}"
