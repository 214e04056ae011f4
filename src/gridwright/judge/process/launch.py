"""The description of a run, and the interface that each operating system implements."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

import psutil


class Streams(NamedTuple):
    """The files that stand for the standard streams, and others whose size counts as output."""

    stdin: Path
    stdout: Path
    stderr: Path
    others: Sequence[Path] = ()

    @classmethod
    def made_in(cls, folder: Path, given: bytes = b"", others: Sequence[Path] = ()) -> "Streams":
        streams = cls(folder / "stdin", folder / "stdout", folder / "stderr", others)
        for path, content in (streams.stdin, given), (streams.stdout, b""), (streams.stderr, b""):
            path.write_bytes(content)
        return streams

    def largest_output(self) -> int:
        sizes = [0]
        for path in self.stdout, self.stderr, *self.others:
            with suppress(OSError):
                sizes.append(path.stat().st_size)
        return max(sizes)


class Launch(NamedTuple):
    command: Sequence[str]
    """Its first word is an absolute path."""
    folder: Path
    environment: Mapping[str, str]
    streams: Streams
    stack_bytes: int
    backtrace: bool = False
    """Whether a run that passes a limit is made to crash, so that its runtime says where it was."""


class Ending(NamedTuple):
    exit_code: int
    cpu_seconds: float = 0.0
    peak_bytes: int = 0


class Supervisor(Protocol):
    """Runs one program at a time, and accounts for all the processes that it starts."""

    def start(self, launch: Launch) -> None: ...

    def ends_within(self, seconds: float) -> bool: ...

    def members(self) -> list[psutil.Process]:
        """The program and its descendants."""

    def cpu_seconds(self, members: Sequence[psutil.Process]) -> float:
        """The CPU time of these processes and of those that have already exited."""

    def crash(self) -> None:
        """Fake a segmentation fault in the program, where the system has a way, and let it end."""

    def finish(self) -> Ending:
        """Kill whatever is left of the program."""

    def close(self) -> None: ...


def start_of(path: Path, most: int) -> bytes:
    """The first bytes of a file; none if the program left something else there."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(min(most, path.stat().st_size))
    return b""
