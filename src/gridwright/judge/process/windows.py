"""Running programs on Windows, each in a Job Object, which measures and kills its process tree."""

import ctypes
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, wintypes
from itertools import filterfalse

import psutil

from gridwright.judge.process.launch import Ending, Launch

assert sys.platform == "win32"

_CREATE_SUSPENDED = 0x4
# PROCESS_TERMINATE, PROCESS_VM_READ, PROCESS_SET_QUOTA and PROCESS_QUERY_INFORMATION.
_ROOT_RIGHTS = 0x1 | 0x10 | 0x100 | 0x400
_QUERY_LIMITED_INFORMATION = 0x1000
_DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x400, 0x2000
_NO_ERROR_DIALOGS = 0x8003
_TICKS_A_SECOND = 10**7
_MOST_MEMBERS = 256
# Well above what conhost.exe commits, so a larger process is the program's.
_MOST_CONSOLE_BYTES = 32 << 20
_GRACE_SECONDS = 5.0

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _Accounting(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION."""

    CLASS = 1
    _fields_ = (
        ("TotalUserTime", c_int64),
        ("TotalKernelTime", c_int64),
        ("ThisPeriodTotalUserTime", c_int64),
        ("ThisPeriodTotalKernelTime", c_int64),
        ("TotalPageFaultCount", c_uint32),
        ("TotalProcesses", c_uint32),
        ("ActiveProcesses", c_uint32),
        ("TotalTerminatedProcesses", c_uint32),
    )


class _Members(ctypes.Structure):
    """JOBOBJECT_BASIC_PROCESS_ID_LIST."""

    CLASS = 3
    _fields_ = (
        ("NumberOfAssignedProcesses", c_uint32),
        ("NumberOfProcessIdsInList", c_uint32),
        ("ProcessIdList", c_size_t * _MOST_MEMBERS),
    )


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with its basic part spelled out."""

    CLASS = 9
    _fields_ = (
        ("PerProcessUserTimeLimit", c_int64),
        ("PerJobUserTimeLimit", c_int64),
        ("LimitFlags", c_uint32),
        ("MinimumWorkingSetSize", c_size_t),
        ("MaximumWorkingSetSize", c_size_t),
        ("ActiveProcessLimit", c_uint32),
        ("Affinity", c_size_t),
        ("PriorityClass", c_uint32),
        ("SchedulingClass", c_uint32),
        ("IoInfo", c_uint64 * 6),
        ("ProcessMemoryLimit", c_size_t),
        ("JobMemoryLimit", c_size_t),
        ("PeakProcessMemoryUsed", c_size_t),
        ("PeakJobMemoryUsed", c_size_t),
    )


class _MemoryCounters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS."""

    _fields_ = (
        ("cb", c_uint32),
        ("PageFaultCount", c_uint32),
        ("WorkingSetAndPoolUsage", c_size_t * 6),
        ("PagefileUsage", c_size_t),
        ("PeakPagefileUsage", c_size_t),
    )


class Job:
    """Ignores `stack_bytes`: Windows takes the stack's size from the executable's header."""

    def __init__(self) -> None:
        # Programs inherit this. A crash or a missing DLL must not wait for a click.
        _kernel.SetErrorMode(_NO_ERROR_DIALOGS)
        self._job: wintypes.HANDLE | None = None
        self._root: subprocess.Popen[bytes] | None = None
        self._root_handle: wintypes.HANDLE | None = None

    def start(self, launch: Launch) -> None:
        self._job = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        limits = _Limits(LimitFlags=_DIE_ON_UNHANDLED_EXCEPTION | _KILL_ON_JOB_CLOSE)
        _checked(_kernel.SetInformationJobObject(self._job, *_passed(limits)))
        with (
            launch.streams.stdin.open("rb") as stdin,
            launch.streams.stdout.open("wb") as stdout,
            launch.streams.stderr.open("wb") as stderr,
        ):
            # It joins the job before it can start a child. A hidden console keeps `getch` and
            # Ctrl-C apart from the judge's keyboard.
            self._root = subprocess.Popen(
                launch.command,
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                cwd=launch.folder,
                env=launch.environment,
                creationflags=_CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW,
            )
        handle = _checked(_kernel.OpenProcess(_ROOT_RIGHTS, False, self._root.pid))
        self._root_handle = wintypes.HANDLE(handle)
        _checked(_kernel.AssignProcessToJobObject(self._job, self._root_handle))
        psutil.Process(self._root.pid).resume()

    def ends_within(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            return self._root is None or self._root.wait(seconds) is not None
        return False

    def members(self) -> list[psutil.Process]:
        """Without the hidden console's host, which joins the job but is not the program's."""
        members = []
        for pid in filterfalse(_is_console, self._pids()):
            with suppress(psutil.Error):
                members.append(psutil.Process(pid))
        return members

    def cpu_seconds(self, members: Sequence[psutil.Process] = ()) -> float:
        used = _Accounting()
        self._ask(used)
        return float(used.TotalUserTime + used.TotalKernelTime) / _TICKS_A_SECOND

    def crash(self) -> None:
        """Windows has no signals to send."""

    def finish(self) -> Ending:
        assert self._root is not None
        _kernel.TerminateJobObject(self._job, 1)
        exit_code = self._root.wait()
        # Termination is asynchronous, and a live process keeps its folder from being removed.
        given_up = time.monotonic() + _GRACE_SECONDS
        while self._pids() and time.monotonic() < given_up:
            time.sleep(0.002)
        ending = Ending(exit_code, self.cpu_seconds(), self._peak_bytes())
        self.close()
        return ending

    def close(self) -> None:
        if self._root:
            self._root.kill()
        for handle in filter(None, (self._job, self._root_handle)):
            _kernel.CloseHandle(handle)
        self._root = self._job = self._root_handle = None

    def _pids(self) -> list[int]:
        listed = _Members()
        self._ask(listed)
        return list(listed.ProcessIdList[: listed.NumberOfProcessIdsInList])

    def _peak_bytes(self) -> int:
        """The most that one process committed. The job's own total would count the console."""
        counters, limits = _MemoryCounters(), _Limits()
        size = ctypes.sizeof(counters)
        _kernel.K32GetProcessMemoryInfo(self._root_handle, ctypes.byref(counters), size)
        self._ask(limits)
        largest: int = limits.PeakProcessMemoryUsed
        return largest if largest > _MOST_CONSOLE_BYTES else int(counters.PeakPagefileUsage)

    def _ask(self, information: _Accounting | _Members | _Limits) -> None:
        _kernel.QueryInformationJobObject(self._job, *_passed(information), None)


def _is_console(pid: int) -> bool:
    process = wintypes.HANDLE(_kernel.OpenProcess(_QUERY_LIMITED_INFORMATION, False, pid))
    path = ctypes.create_unicode_buffer(wintypes.MAX_PATH)
    _kernel.QueryFullProcessImageNameW(process, 0, path, ctypes.byref(wintypes.DWORD(len(path))))
    _kernel.CloseHandle(process)
    return path.value.lower().endswith(r"\system32\conhost.exe")


def _passed(information: _Accounting | _Members | _Limits) -> tuple[int, object, int]:
    return information.CLASS, ctypes.byref(information), ctypes.sizeof(information)


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
