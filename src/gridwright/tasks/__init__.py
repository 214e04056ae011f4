"""The contest tasks. Each is a package here that meets the `Task` protocol, found by its name."""

import os
from importlib import import_module
from typing import Any, cast

from gridwright.tasks.protocol import Task


def names() -> list[str]:
    """The names of all tasks, without importing any."""
    (folder,) = __path__
    return sorted(
        name
        for name in os.listdir(folder)
        if os.path.isfile(os.path.join(folder, name, "__init__.py"))
    )


def find(name: str) -> Task[Any, Any]:
    """The task of that name, one of `names()`."""
    return cast(Task[Any, Any], import_module(f"{__name__}.{name}"))
