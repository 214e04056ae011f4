"""Writing files so that nothing is lost, and the folder for caches."""

import errno
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import count
from typing import IO, Any, NamedTuple

from gridwright import termination
from gridwright.language import _

StrPath = str | os.PathLike[str]
_Note = Callable[[str], None]


class _Inputs(NamedTuple):
    files: list[os.stat_result]
    note: _Note


class _Backup(NamedTuple):
    path: str
    why: str
    note: _Note | None


_inputs: ContextVar[_Inputs | None] = ContextVar("inputs", default=None)


@contextmanager
def keeping_inputs(note: _Note) -> Iterator[None]:
    """In this block, an input that is replaced is first kept as `.bak`, and `note` is told."""
    token = _inputs.set(_Inputs([], note))
    try:
        yield
    finally:
        _inputs.reset(token)


def remember_input(file: StrPath | IO[Any]) -> None:
    """Count a file or an open stream among the inputs of `keeping_inputs`, if that is in force."""
    if (inputs := _inputs.get()) is not None:
        with suppress(OSError):  # A stream in memory is no file.
            inputs.files.append(
                os.stat(file if isinstance(file, str | os.PathLike) else file.fileno())
            )


def forget_input(path: StrPath) -> None:
    """Let this input be replaced with no backup."""
    if (inputs := _inputs.get()) is not None and (status := _status(path)):
        inputs.files[:] = [file for file in inputs.files if not os.path.samestat(file, status)]


@contextmanager
def replacing(
    path: StrPath, *, backup: StrPath | None = None, note: _Note | None = None
) -> Iterator[IO[bytes]]:
    """A stream whose bytes take the place of `path` once the block ends without an error.

    Until then an existing file stays whole. If `backup` is given and the old content differs
    from the new, the old file is kept there and `note` is told. Links are followed and permissions
    kept. A device, a pipe or an open descriptor cannot be replaced, so it is written directly.
    """
    name, target = os.fspath(path), os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".gridwright-{os.urandom(6).hex()}.part")
    with termination.unwinding():
        try:
            old = _status(name)
            descriptor = _descriptor(name) if old else None
            if descriptor or not os.path.basename(name) or (old and not stat.S_ISREG(old.st_mode)):
                with open(os.dup(int(descriptor)) if descriptor else name, "wb") as stream:
                    yield stream
                return
            if old and not os.access(target, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            with open(draft, "xb") as stream:
                yield stream
            if old:
                os.chmod(draft, stat.S_IMODE(old.st_mode))
            _install(draft, target, name, _backup_for(name, old, backup, note) if old else None)
        except OSError as error:
            if error.filename in (None, draft):
                error.filename, error.filename2 = name, None
            raise
        finally:
            with suppress(OSError):
                os.remove(draft)


def _status(path: StrPath) -> os.stat_result | None:
    """None if there is no such file. Any other fault, such as a loop of links, is raised."""
    try:
        return os.stat(path)
    except FileNotFoundError:
        return None


def _descriptor(path: str) -> str | None:
    """The digits of the descriptor that an existing path leads to, as /dev/stdout does to 1."""
    while True:
        folder, name = os.path.split(path)
        if name.isdigit() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return name
        if not os.path.islink(path):
            return None
        path = os.path.join(folder, os.readlink(path))


def _backup_for(
    name: str, old: os.stat_result, path: StrPath | None, note: _Note | None
) -> _Backup | None:
    inputs = _inputs.get()
    if inputs and any(os.path.samestat(old, file) for file in inputs.files):
        return _Backup(f"{name}.bak", _("which was an input"), inputs.note)
    return None if path is None else _Backup(os.fspath(path), _("which differs"), note)


def _install(draft: str, target: str, name: str, backup: _Backup | None) -> None:
    if backup is None or _same_bytes(draft, target):
        os.replace(draft, target)
        return
    path, why, note = backup
    copied = _back_up(target, path)
    try:
        os.replace(draft, target)
    except OSError:
        if copied:
            os.remove(path)
        raise
    if note is not None:
        note(_("kept the old {name}, {why}, as {backup}", name=name, why=why, backup=path))


def _back_up(path: str, backup: str) -> bool:
    """Copy a file to `backup`, unless a copy is there.

    An earlier backup moves on to the first free of `.1`, `.2`, ...
    """
    import shutil

    if os.path.isfile(backup) and not os.path.islink(backup) and _same_bytes(path, backup):
        return False
    if os.path.lexists(backup):
        names = (f"{backup}.{number}" for number in count(1))
        os.replace(backup, next(name for name in names if not os.path.lexists(name)))
    try:
        shutil.copy2(path, backup)
    except BaseException:
        with suppress(OSError):
            os.remove(backup)
        raise
    return True


def _same_bytes(first: str, second: str) -> bool:
    import filecmp

    return filecmp.cmp(first, second, shallow=False)


def cache_folder() -> str:
    """Where disposable files go: `GRIDWRIGHT_CACHE`, or the user's cache. It may not exist yet."""
    if folder := os.environ.get("GRIDWRIGHT_CACHE"):
        return folder
    import platformdirs

    return platformdirs.user_cache_dir("gridwright", False)


def kernel_folder() -> str:
    """Where compiled kernels go."""
    return os.path.join(cache_folder(), "kernels")
