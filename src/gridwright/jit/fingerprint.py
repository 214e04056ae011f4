"""The key of a piece of machine code: its source files, the compilers and the processor."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import llvmlite
import numpy as np

from gridwright.jit.backend import this_processor

_PACKAGE = Path(__file__).parent.parent


def fingerprint(function: Callable[..., Any], variant: object) -> str:
    """32 hexadecimal digits, which are the same in every process that would compile alike."""
    code = function.__code__
    which = function.__module__, function.__qualname__, code.co_firstlineno, variant
    key = repr((_toolchain(), _sources(code.co_filename), which))
    return blake2b(key.encode(), digest_size=16).hexdigest()


def _sources(file: str) -> bytes:
    """A kernel may use any file of its subject, such as `life`; a test's may use any at all."""
    path = Path(file)
    if not path.is_relative_to(_PACKAGE):
        return _digest([path]) + _subject("")
    return _subject(path.relative_to(_PACKAGE).parts[0])


@cache
def _subject(name: str) -> bytes:
    return _digest((_PACKAGE / name).rglob("*.py"))


@cache
def _toolchain() -> tuple[object, ...]:
    """All that bears on every kernel. Numba's version is read as a file, to spare its import."""
    numba = find_spec("numba")
    return (
        sys.version,
        llvmlite.__version__,
        np.__version__,
        _digest([Path(numba.origin).with_name("_version.py")] if numba and numba.origin else []),
        sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_")),
        this_processor(),
        _digest(_PACKAGE.glob("*.py")),
        _subject("jit"),
    )


def _digest(files: Iterable[Path]) -> bytes:
    return blake2b(b"\0".join(file.read_bytes() for file in sorted(files))).digest()
