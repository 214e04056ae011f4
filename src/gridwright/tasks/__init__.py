"""The contest tasks. Each is a package here that meets the `Task` protocol, found by its name."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gridwright.tasks.protocol import Task

# What `solve` does not need of a task lives in these modules of its package.
_MODULES = {
    "validate": ".verdicts",
    "check": ".verdicts",
    "KINDS": ".cases",
    "SUITE": ".cases",
    "group_of": ".cases",
    "smaller": ".cases",
}


def names() -> list[str]:
    """The names of all tasks, without importing any."""
    (folder,) = __path__
    return sorted(
        name
        for name in os.listdir(folder)
        if os.path.isfile(os.path.join(folder, name, "__init__.py"))
    )


def find(name: str) -> "Task[Any, Any]":
    """The task of that name, one of `names()`."""
    return _Package(f"{__name__}.{name}")


class _Package:
    """A task's names, each imported when it is first used."""

    def __init__(self, package: str) -> None:
        self._package = package

    def __getattr__(self, attribute: str) -> Any:
        return getattr(import_module(self._package + _MODULES.get(attribute, "")), attribute)
