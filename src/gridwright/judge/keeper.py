"""Runs a program as its parent, and leaves none of its descendants alive. POSIX only.

    python -I -S keeper.py REPORT COMMAND...

It is a process of its own for two reasons. A child's peak memory starts from its parent's, and
this parent is small. And on Linux it adopts orphans, so a program that detaches a daemon cannot
hide it. SIGTERM, which Linux also sends when the judge dies, ends the program early. REPORT
gets the program's exit code, CPU seconds and peak bytes.
"""

import os
import signal
import sys

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
# The judge watches the output's size. This stops a flood between two looks, or to another file.
_LARGEST_FILE = 1 << 28
_CANNOT_RUN = 127


def main(report: str, *command: str) -> None:
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    if sys.platform == "linux":
        import ctypes

        prctl = ctypes.CDLL(None).prctl
        prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        prctl(_PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0)
    program = os.fork()
    if not program:
        _become(command)
    signal.signal(signal.SIGTERM, lambda *_: _kill(program))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    ended = 0
    while ended != program:
        ended, status, usage = os.wait4(-1, 0)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    _kill(-program)
    _kill_orphans()
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    with open(report, "w") as stream:
        print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, peak, file=stream)


def _become(command: tuple[str, ...]) -> None:
    """Turn this process into the program, in a process group of its own."""
    import resource

    try:
        os.setpgid(0, 0)
        for ignored_by_python in signal.SIGPIPE, signal.SIGXFSZ:
            signal.signal(ignored_by_python, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_SETMASK, [])
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        if hard == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_FSIZE, (_LARGEST_FILE, _LARGEST_FILE))
        os.execvp(command[0], command)
    except OSError as error:
        print(f"cannot run {command[0]}: {error.strerror}", file=sys.stderr, flush=True)
    finally:
        os._exit(_CANNOT_RUN)


def _kill(target: int) -> None:
    try:  # noqa: SIM105 (contextlib would slow every run's start)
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
    main(*sys.argv[1:])
