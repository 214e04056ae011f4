"""Runs programs as their parent, and leaves none of their descendants alive. POSIX only.

    python -I -S keeper.py

It is a process of its own for two reasons. A child's peak memory starts from its parent's, and
this parent is small. And on Linux it adopts orphans, so a program that detaches a daemon cannot
hide it.

Each marshalled request on standard input, the arguments of `_exec`, gets a line in reply: the
program's exit code, CPU seconds and peak bytes. The end of the input, which also comes when the
judge dies, ends the running program early and then the keeper.
"""

import marshal
import os
import resource
import select
import signal
import sys

_PR_SET_CHILD_SUBREAPER = 36
# The judge watches the output's size. This stops a flood between two polls, or to another file.
_LARGEST_FILE = 1 << 28
_CANNOT_RUN = 127


def main() -> None:
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    deaths, waker = os.pipe()
    os.set_blocking(waker, False)
    signal.set_wakeup_fd(waker, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    while True:
        try:
            request = marshal.load(sys.stdin.buffer)
        except EOFError:
            return
        program = os.fork()
        if not program:
            _exec(*request)
        status, usage = _wait_for(program, deaths)
        _kill(-program)
        _kill_orphans()
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        reply = f"{os.waitstatus_to_exitcode(status)} {usage.ru_utime + usage.ru_stime} {peak}\n"
        os.write(sys.stdout.fileno(), reply.encode())


def _wait_for(program: int, deaths: int) -> tuple[int, resource.struct_rusage]:
    """Reap children until the program is among them. The end of the input kills it."""
    while True:
        ended, status, usage = os.wait4(-1, os.WNOHANG)
        if ended == program:
            return status, usage
        if ended:
            continue
        if sys.stdin in select.select([sys.stdin, deaths], [], [])[0]:
            _kill(program)
            return os.wait4(program, 0)[1:]
        os.read(deaths, 1 << 12)


def _exec(
    command: list[bytes],
    folder: bytes,
    environment: dict[bytes, bytes],
    streams: list[bytes],
    stack_bytes: int,
) -> None:
    """Turn this process into the program, in a new process group."""
    try:
        for number, path in enumerate(streams):
            os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT if number else os.O_RDONLY), number)
        os.chdir(folder)
        os.setpgid(0, 0)
        for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
            signal.signal(ignored_by_python, signal.SIG_DFL)
        _limit(resource.RLIMIT_CORE, 0)
        _limit(resource.RLIMIT_FSIZE, _LARGEST_FILE)
        _limit(resource.RLIMIT_STACK, stack_bytes)
        os.execve(command[0], command, environment)
    except OSError as error:
        print(f"cannot run {os.fsdecode(command[0])}: {error.strerror}", file=sys.stderr)
    finally:
        os._exit(_CANNOT_RUN)


def _limit(kind: int, wanted: int) -> None:
    """Come as near to a limit as the system allows. macOS may refuse any change to the stack's."""
    hard = resource.getrlimit(kind)[1]
    soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    try:  # noqa: SIM105
        resource.setrlimit(kind, (soft, hard))
    except (ValueError, OverflowError):
        pass


def _kill(target: int) -> None:
    try:  # noqa: SIM105 (contextlib would make every program's memory larger)
        os.kill(target, signal.SIGKILL)
    except OSError:
        pass


def _kill_orphans() -> None:
    """Kill this process's children until it has none: each death hands it the next generation."""
    try:
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for child in _children():
                    _kill(child)
                os.waitpid(-1, 0)
    except ChildProcessError:
        return


def _children() -> list[int]:
    children = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        try:
            with open(f"/proc/{name}/stat", "rb") as stream:
                _state, parent, *_ = stream.read().rpartition(b")")[2].split()
        except (OSError, ValueError):
            continue
        if int(parent) == os.getpid():
            children.append(int(name))
    return children


if __name__ == "__main__":
    main()
