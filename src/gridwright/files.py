"""Writing files so that nothing is lost, and the folder for caches."""

import errno
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import IO

StrPath = str | os.PathLike[str]


@contextmanager
def replacing(
    path: StrPath, *, backup: StrPath | None = None, note: Callable[[str], None] | None = None
) -> Iterator[IO[bytes]]:
    """A stream whose bytes take the place of `path` once the block ends without an error.

    Until then an existing file stays whole. If `backup` is given and the old content differs
    from the new, the old file is kept there and `note` is told. Links are followed and permissions
    kept. A device or a pipe cannot be replaced, so it is written directly.
    """
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".gridwright-{os.urandom(6).hex()}.part")
    try:
        if not os.path.basename(path) or (os.path.exists(path) and not os.path.isfile(path)):
            with open(path, "wb") as stream:
                yield stream
            return
        if os.path.exists(target) and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with open(draft, "xb") as stream:
            yield stream
        if os.path.exists(target):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            if backup is not None and not _same_bytes(draft, target):
                _back_up(target, os.fspath(backup))
                if note is not None:
                    note(f"kept the old {os.fspath(path)}, which differs, as {os.fspath(backup)}")
        os.replace(draft, target)
    except OSError as error:
        if error.filename in (None, draft):
            error.filename, error.filename2 = os.fspath(path), None
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)


def _back_up(path: str, backup: str) -> None:
    """Copy a file to `backup`. An earlier backup moves on to the first free of `.1`, `.2`, ..."""
    import shutil

    if os.path.lexists(backup) and not _same_bytes(path, backup):
        names = (f"{backup}.{number}" for number in count(1))
        os.replace(backup, next(name for name in names if not os.path.lexists(name)))
    shutil.copy2(path, backup)


def _same_bytes(first: str, second: str) -> bool:
    import filecmp

    return filecmp.cmp(first, second, shallow=False)


def cache_folder() -> str:
    """Where disposable files go: `GRIDWRIGHT_CACHE`, or the user's cache. It may not exist yet."""
    import platformdirs

    return os.environ.get("GRIDWRIGHT_CACHE") or platformdirs.user_cache_dir("gridwright", False)
