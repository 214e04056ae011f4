"""Joining a page's ES modules into one script, so that making a page needs no Node.

The modules keep to the forms that this knows: `import { a, b } from "./file.js";` with no cycles,
and `export` before a declaration.
"""

import json
import posixpath
import re
from importlib import resources

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function\*?) (\w+))", re.MULTILINE)
_MESSAGE = re.compile(r'\b(?:_|N_|ngettext)\(\s*("[^"]*")')


def source(path: str, package: str = __package__) -> str:
    """The text of a file of this package, or of another."""
    return resources.files(package).joinpath(path).read_text("utf-8")


def messages(script: str) -> set[str]:
    """The templates that a script translates, so that its page need carry no others."""
    return set(map(json.loads, _MESSAGE.findall(script)))


def bundle(entry: str, package: str = __package__) -> str:
    """A script that runs this module after all that it imports, each in a scope of its own."""
    scopes: dict[str, str] = {}

    def add(path: str) -> None:
        def link(statement: re.Match[str]) -> str:
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), statement[2]))
            if target not in scopes:
                add(target)
            return f'const {statement[1]} = modules["{target}"];'

        text = _IMPORT.sub(link, source(path, package))
        body, names = _EXPORT.sub("", text), ", ".join(_EXPORT.findall(text))
        scopes[path] = f'modules["{path}"] = (() => {{\n{body}return {{ {names} }};\n}})();'

    add(entry)
    return "\n".join(["const modules = {};", *scopes.values()])
