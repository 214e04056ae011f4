"""Writing files so that nothing is lost, and the folder for caches."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

StrPath = str | os.PathLike[str]


@contextmanager
def replacing(path: StrPath, *, backup: StrPath | None = None) -> Iterator[IO[bytes]]:
    """A stream whose bytes take the place of `path` once the block ends without an error.

    Until then an existing file stays whole. If `backup` is given and the old content differs
    from the new, the old file moves there. Links are followed and permissions kept. A device or
    a pipe cannot be replaced, so it is written directly.
    """
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".gridwright-{os.urandom(6).hex()}.part")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as stream:
                yield stream
            return
        with open(draft, "xb") as stream:
            yield stream
        if os.path.exists(target):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            if backup is not None and not _same_bytes(draft, target):
                os.replace(target, backup)
        os.replace(draft, target)
    except OSError as error:
        if error.filename in (None, draft):
            error.filename, error.filename2 = os.fspath(path), None
        raise
    finally:
        with suppress(OSError):
            os.remove(draft)


def _same_bytes(first: str, second: str) -> bool:
    import filecmp

    return filecmp.cmp(first, second, shallow=False)


def cache_folder() -> str:
    """Where disposable files go: `GRIDWRIGHT_CACHE`, or the user's cache. It may not exist yet."""
    import platformdirs

    return os.environ.get("GRIDWRIGHT_CACHE") or platformdirs.user_cache_dir("gridwright", False)
