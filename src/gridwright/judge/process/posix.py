"""The judge's end of the keeper, which runs programs on Linux and macOS."""

import marshal
import os
import selectors
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from gridwright.judge.process.launch import Ending, Launch

_KEEPER = [sys.executable, "-I", "-S", str(Path(__file__).with_name("keeper.py"))]
_GRACE_SECONDS = 5.0
_BACKTRACE_SECONDS = 20.0


class Keeper:
    """Reuses one keeper process. Stopping a run early ends the keeper; the next starts another."""

    def __init__(self) -> None:
        self._link: _Link | None = None
        self._seen: set[psutil.Process] = set()
        self._earlier_seconds = 0.0

    def start(self, launch: Launch) -> None:
        self._link = link = self._link or _Link()
        self._earlier_seconds = _cpu_seconds(link.process, own=False)
        streams = launch.streams
        request = (
            [os.fsencode(word) for word in launch.command],
            os.fsencode(launch.folder),
            {os.fsencode(name): os.fsencode(value) for name, value in launch.environment.items()},
            [os.fsencode(path) for path in (streams.stdin, streams.stdout, streams.stderr)],
            launch.stack_bytes,
        )
        link.send(marshal.dumps(request))

    def ends_within(self, seconds: float) -> bool:
        return self._link is None or self._link.replies_within(seconds)

    def members(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            members = self._link.process.children(recursive=True) if self._link else []
            self._seen.update(members)
            return members
        return []

    def cpu_seconds(self, members: Sequence[psutil.Process]) -> float:
        reaped = _cpu_seconds(self._link.process, own=False) if self._link else 0.0
        return reaped - self._earlier_seconds + sum(map(_cpu_seconds, members))

    def crash(self) -> None:
        for member in self.members():
            with suppress(psutil.Error):
                member.send_signal(signal.SIGSEGV)
        self.ends_within(_BACKTRACE_SECONDS)

    def finish(self) -> Ending:
        assert self._link is not None
        cut_short = not self._link.replies_within(0)
        if cut_short:
            self._link.hang_up()
        reply = self._link.reply().split()
        # The keeper cannot reach them all outside Linux, or if the program has killed it.
        while self._seen:
            with suppress(psutil.Error):
                self._seen.pop().kill()
        if cut_short or not reply:
            self.close()
        return Ending(int(reply[0]), float(reply[1]), int(reply[2])) if reply else Ending(-9)

    def close(self) -> None:
        link, self._link = self._link, None
        if link:
            link.close()


class _Link:
    """A keeper's process, and the pipes to it."""

    def __init__(self) -> None:
        self._child = subprocess.Popen(
            _KEEPER,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert self._child.stdin and self._child.stdout
        self._requests, self._replies = self._child.stdin, self._child.stdout
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._replies, selectors.EVENT_READ)
        self.process = psutil.Process(self._child.pid)

    def send(self, request: bytes) -> None:
        with suppress(BrokenPipeError):
            self._requests.write(request)
            self._requests.flush()

    def replies_within(self, seconds: float) -> bool:
        return bool(self._selector.select(seconds))

    def reply(self) -> bytes:
        """Nothing, if the keeper has died or been stopped."""
        return self._replies.readline() if self.replies_within(_GRACE_SECONDS) else b""

    def hang_up(self) -> None:
        with suppress(BrokenPipeError):
            self._requests.close()

    def close(self) -> None:
        self.hang_up()
        self.reply()
        self._child.kill()
        self._child.wait()
        self._selector.close()
        self._replies.close()


def _cpu_seconds(process: psutil.Process, own: bool = True) -> float:
    """The time of the children that a process has reaped, and its own."""
    with suppress(psutil.Error):
        times = process.cpu_times()
        return times.children_user + times.children_system + own * (times.user + times.system)
    return 0.0
