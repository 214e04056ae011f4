"""The contest tasks. Each is a package here that meets the `Task` protocol, found by its name."""

import os
from typing import TYPE_CHECKING, Any

from gridwright import lazy

if TYPE_CHECKING:
    from gridwright.tasks import cifru, life, sablon
    from gridwright.tasks.protocol import Task

    # Here mypy holds each package to the protocol.
    _CIFRU: Task[Any, Any] = cifru
    _LIFE: Task[Any, Any] = life
    _SABLON: Task[Any, Any] = sablon

LAZY_NAMES = {
    "validate": "verdicts",
    "check": "verdicts",
    "KINDS": "cases",
    "SUITE": "cases",
    "DEMANDS": "cases",
    "group_of": "cases",
    "smaller": "cases",
    "test_of": "cases",
}
"""What `solve` does not need of a task, and the modules of its package that hold it."""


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
    task: Task[Any, Any] = _find_package(name)
    return task


_find_package, _ = lazy.exports(__name__, dict.fromkeys(names()))
