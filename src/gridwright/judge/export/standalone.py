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
        source = inspect.getsource(module)
        _docstring, *statements = ast.parse(source).body
        header = [node for node in statements if isinstance(node, ast.Import | ast.ImportFrom)]
        bodies.append("\n".join(source.splitlines()[header[-1].end_lineno :]).strip())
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
