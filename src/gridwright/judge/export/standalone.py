"""A checker or a validator as one file, cut from the source that `check` and `validate` run."""

import ast
import inspect
from importlib import import_module
from types import ModuleType

from gridwright import __version__
from gridwright.tasks import referee


def rules_of(name: str) -> ModuleType:
    return import_module(f"gridwright.tasks.{name}.rules")


def program(name: str, purpose: str, main: str) -> str:
    """`referee`, the task's `rules`, the functions that they import from Gridwright, and `main`."""
    imports = {"import sys"}
    functions: dict[str, str] = {}
    bodies = []
    for module in referee, rules_of(name):
        header, body = _split(inspect.getsource(module))
        bodies.append(body)
        for node in header:
            origin = getattr(node, "module", "")
            if origin.startswith("gridwright.") and origin != referee.__name__:
                for alias in node.names:
                    function = getattr(import_module(origin), alias.name)
                    functions[alias.name] = inspect.getsource(function).strip()
            elif origin not in ("__future__", referee.__name__):
                imports.add(ast.unparse(node))
    top = [
        "#!/usr/bin/env python3",
        f'"""{purpose}\n\nMade by Gridwright {__version__}. It needs Python 3.8 or later.\n"""\n',
        "from __future__ import annotations\n",
        *sorted(imports, key=lambda line: (line.startswith("from"), line)),
    ]
    return "\n\n\n".join(["\n".join(top), *functions.values(), *bodies, main])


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
