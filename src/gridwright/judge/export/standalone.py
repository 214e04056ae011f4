"""A checker or a validator as one file, made from the source that `check` and `validate` run."""

import ast
import inspect
from importlib import import_module

from gridwright import __version__, language
from gridwright.tasks import referee
from gridwright.tasks.statement import rules_of

# A minimal `gridwright.language`, for a file that cannot import it.
_WORDING = """\
TRANSLATIONS = {{{translations}}}
plural_form = gettext.c2py({plural!r})


def N_(template):
    return template


def _(template, /, **values):
    return TRANSLATIONS.get(template, [template])[0].format_map(values)


def ngettext(one, many, n, /, **values):
    return TRANSLATIONS.get(one, [one, many])[plural_form(n)].format(n=n, **values)"""


def program(name: str, purpose: str, main: str) -> str:
    """`referee`, the task's `rules`, the functions that they import from Gridwright, and `main`.

    It speaks the language in use, in UTF-8 whatever the judge's locale.
    """
    imports = {"import gettext", "import sys"}
    functions: dict[str, str] = {}
    bodies = []
    for module in referee, rules_of(name):
        header, body = _split(inspect.getsource(module))
        bodies.append(body)
        for node in header:
            origin = getattr(node, "module", "")
            if origin in ("__future__", referee.__name__, language.__name__):
                continue
            if origin.startswith("gridwright."):
                for alias in node.names:
                    function = getattr(import_module(origin), alias.name)
                    functions[alias.name] = inspect.getsource(function).strip()
            else:
                imports.add(ast.unparse(node))
    top = [
        "#!/usr/bin/env python3",
        f'"""{purpose}\n\nMade by Gridwright {__version__}. It needs Python 3.8 or later.\n"""\n',
        "from __future__ import annotations\n",
        *sorted(imports, key=lambda line: (line.startswith("from"), line)),
    ]
    main = f'sys.stderr.reconfigure(encoding="utf-8")\n{main}'
    code = "\n\n\n".join([*functions.values(), *bodies, main])
    return "\n\n\n".join(["\n".join(top), _wording(code), code])


def _wording(code: str) -> str:
    """The functions that fill in messages, with the translations of those that `code` has."""
    constants = (node.value for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant))
    used = {constant for constant in constants if isinstance(constant, str)}
    rows = [
        f"    {template!r}: {forms!r},\n"
        for template, forms in language.translations(language.spoken(), used).items()
    ]
    plural = language.plural_rule(language.spoken())
    return _WORDING.format(translations="".join(["\n", *rows]) if rows else "", plural=plural)


def _split(source: str) -> tuple[list[ast.Import | ast.ImportFrom], str]:
    """A module's top-level imports, and its text without them and without its docstring."""
    tree = ast.parse(source)
    header = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    docstring = tree.body[:1] if ast.get_docstring(tree) is not None else []
    lines = source.split("\n")
    for node in reversed([*docstring, *header]):
        del lines[node.lineno - 1 : node.end_lineno]
    return header, "\n".join(lines).strip()


def validator(name: str) -> str:
    """A validator in the Kattis manner."""
    purpose = f"Validates a test of {name} on standard input: exits 42 if it is valid, or else 43."
    return program(name, purpose, _VALIDATOR)


_VALIDATOR = """\
try:
    parse(sys.stdin.buffer.read())
except Fault as fault:
    print(fault, file=sys.stderr)
    sys.exit(43)
sys.exit(42)
"""
