"""Object files in the cache folder. One that is missing, damaged or foreign costs a compile.

A file is named after its function and its fingerprint. It holds a checksum of the name and of all
that follows; a line with the results' format and the outside symbols; and the object code.
"""

import logging  # noqa: F401  See `_llvm`.
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from typing import Any

from gridwright.files import cache_folder, kernel_folder, replacing
from gridwright.jit.objects import MachineCode, ObjectFile
from gridwright.progress import announce

MOST_FILES = 1000
"""Past this, those that have gone unused the longest are removed. Most have under 50 KB."""

_CHECKSUM_BYTES = 16
_llvm = threading.RLock()
"""Held to compile or load, because LLVM has one context for all threads."""

# A fork waits for the lock, or the child would inherit it from a thread that it does not have.
# Hooks run last registered first, and logging's must come after ours, because Numba logs.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_llvm.acquire, after_in_parent=_llvm.release, after_in_child=_llvm.release
    )

announce_once = cache(announce)


def generated(write: Callable[..., Any], *arguments: int) -> MachineCode:
    """The machine code of `write(processor, *arguments)`, a function in LLVM IR.

    `write` should import what it needs in its own body, so that a warm run does not. The
    arguments are integers because the key holds their text, and a set's differs between processes.
    """

    def build() -> ObjectFile:
        from gridwright.jit import backend

        processor = backend.this_processor()
        return backend.compile_function(write(processor, *arguments), processor)

    return machine_code(write, arguments, build)


def machine_code(
    function: Callable[..., Any], variant: object, build: Callable[[], ObjectFile]
) -> MachineCode:
    """Load what `build` makes of `function`, from the cache if it is there."""
    with _llvm:
        from gridwright.jit import backend

        path = _path(function, variant)
        found = _read(path)
        if found is None:
            found = build()
            _write(path, found)
        return backend.load(found)


def has(function: Callable[..., Any], variant: object) -> bool:
    with _llvm:
        return os.path.exists(_path(function, variant))


def _path(function: Callable[..., Any], variant: object) -> str:
    from gridwright.jit.fingerprint import fingerprint  # It starts LLVM, to name the processor.

    name = f"{function.__name__.strip('_<>')}-{fingerprint(function, variant)}.o"
    return os.path.join(kernel_folder(), name)


def _read(path: str) -> ObjectFile | None:
    try:
        with open(path, "rb") as stream:
            checksum, content = stream.read(_CHECKSUM_BYTES), stream.read()
    except OSError:
        return None
    if checksum != _checksum(path, content):
        return None
    with suppress(OSError):
        os.utime(path)
    line, _, code = content.partition(b"\n")
    results, *symbols = line.decode().split(" ")
    return ObjectFile(code, tuple(symbols), results)


def _write(path: str, file: ObjectFile) -> None:
    """Two processes may do this at once: each puts a whole file in place."""
    content = " ".join([file.results, *file.symbols]).encode() + b"\n" + file.code
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with replacing(path) as stream:
            stream.write(_checksum(path, content) + content)
    except OSError as error:
        if _read(path) is None:  # Windows does not replace a file that another process reads.
            announce_once(
                f"could not keep the kernels in {cache_folder()} ({error.strerror}); "
                "set GRIDWRIGHT_CACHE to a folder that can be written"
            )
    _prune(os.path.dirname(path))


def _checksum(path: str, content: bytes) -> bytes:
    name = os.path.basename(path).encode()
    return blake2b(name + content, digest_size=_CHECKSUM_BYTES).digest()


def _prune(folder: str) -> None:
    with suppress(OSError), os.scandir(folder) as listing:
        files = [file for file in listing if file.name.endswith((".o", ".part"))]
        if len(files) > MOST_FILES:
            files.sort(key=lambda file: file.stat().st_mtime_ns)
            for file in files[:-MOST_FILES]:
                os.remove(file)
