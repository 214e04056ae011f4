"""Scratch folders that compilers and programs can use."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform == "win32":
    from gridwright.judge.process.windows_paths import ascii_temporary_folder as _temporary_folder
else:
    _temporary_folder = tempfile.gettempdir


@contextmanager
def scratch_folder(inside: Path | None = None) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(
        prefix="gridwright-", dir=inside or _temporary_folder(), ignore_cleanup_errors=True
    ) as folder:
        yield Path(folder).absolute()
