"""One program on one task: running it on a test, and giving the verdict."""

import os
import signal
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from gridwright import tasks
from gridwright.judge import examples, process
from gridwright.judge.process import MB, Limits, Streams, Usage
from gridwright.judge.program import Program, prepare
from gridwright.judge.suite import Case, problem_in
from gridwright.tasks.referee import Fault
from gridwright.text import quote

MOST_TIME_LIMITS = 3
"""After this many in a group, the group's larger tests are skipped."""


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong answer"
    TIME_LIMIT = "time limit"
    MEMORY_LIMIT = "memory limit"
    OUTPUT_LIMIT = "output limit"
    RUNTIME_ERROR = "runtime error"
    SKIPPED = "skipped"


class Io(StrEnum):
    """Where a program reads and writes. One that is neither plain way gets its input both ways."""

    CONSOLE = "console"
    FILES = "files"
    MIXED = "mixed"
    UNKNOWN = "unknown"


class Outcome(NamedTuple):
    verdict: Verdict
    reason: str = ""
    seconds: float = 0.0
    peak_bytes: int = 0
    output: bytes = b""
    errors: bytes = b""
    in_file: bool = False
    """Whether the output came from the task's output file."""


@contextmanager
def trial(name: str, command: Sequence[str], limits: Limits) -> Iterator["Trial"]:
    """A program ready to be judged. Whatever it and its compiler wrote goes when the block ends."""
    with tempfile.TemporaryDirectory(prefix="gridwright-", ignore_cleanup_errors=True) as folder:
        scratch = Path(folder).absolute()
        program = prepare(command, scratch, own_files=(f"{name}.in", f"{name}.out"))
        yield Trial(name, program, limits, scratch)


class Trial:
    def __init__(self, name: str, program: Program, limits: Limits, scratch: Path) -> None:
        self.name = name
        self.limits = limits
        self._program = program
        self._scratch = scratch
        self.io = self._find_io()

    def run(self, test: str) -> Outcome:
        """The program's verdict on a valid test, from a run in a new, empty folder."""
        return self._run(test, self.io)

    def run_all(self, cases: Iterable[Case]) -> Iterator[tuple[Case, Outcome]]:
        time_limits: Counter[str] = Counter()
        for case in cases:
            if time_limits[case.group] >= MOST_TIME_LIMITS:
                reason = f"{MOST_TIME_LIMITS} smaller tests of the group ran out of time"
                yield case, Outcome(Verdict.SKIPPED, reason)
                continue
            outcome = self.run(case.text)
            time_limits[case.group] += outcome.verdict is Verdict.TIME_LIMIT
            yield case, outcome

    def _find_io(self) -> Io:
        """Give the sample both ways and see where the answer goes; then see if that way will do."""
        sample, _ = examples.sample(self.name)
        both = self._run(sample, Io.UNKNOWN)
        if both.verdict not in (Verdict.ACCEPTED, Verdict.WRONG_ANSWER) or not both.output:
            return Io.UNKNOWN
        io = Io.FILES if both.in_file else Io.CONSOLE
        alone = self._run(sample, io)
        if alone.verdict is Verdict.ACCEPTED or alone.output == both.output:
            return io
        return Io.MIXED if both.verdict is Verdict.ACCEPTED else Io.UNKNOWN

    def _run(self, test: str, io: Io) -> Outcome:
        with tempfile.TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as folder:
            box = Path(folder)
            work = self._furnished(box / "work")
            answer_file = work / f"{self.name}.out"
            streams = Streams(box / "stdin", box / "stdout", box / "stderr", [answer_file])
            streams.stdin.write_bytes(b"" if io is Io.FILES else test.encode())
            if io is not Io.CONSOLE:
                (work / f"{self.name}.in").write_bytes(test.encode())
            environment = _environment(temporary=box)
            usage = process.run(self._program.command, work, environment, streams, self.limits)
            most = self.limits.output_bytes
            written, printed = _start(answer_file, most), _start(streams.stdout, most)
            errors = _start(streams.stderr, most)
            stray = self._stray_file(work)
        in_file = io is Io.FILES or (io is not Io.CONSOLE and bool(written))
        output = written if in_file else printed
        verdict, reason = self._verdict(test, output, usage)
        if verdict is Verdict.WRONG_ANSWER and not output and stray:
            reason += f": the program wrote to {quote(stray)}, not to {answer_file.name}"
        return Outcome(verdict, reason, usage.seconds, usage.peak_bytes, output, errors, in_file)

    def _furnished(self, work: Path) -> Path:
        work.mkdir()
        for name, entry in self._program.links.items():
            with suppress(OSError):  # Windows lets few users make links.
                (work / name).symlink_to(entry, entry.is_dir())
        return work

    def _stray_file(self, work: Path) -> str | None:
        """A file that the program made under a name that is not the task's."""
        expected = {f"{self.name}.in", f"{self.name}.out", *self._program.links}
        with suppress(OSError):
            files = (entry.name for entry in work.iterdir() if entry.is_file())
            return min((name for name in files if name not in expected), default=None)
        return None

    def _verdict(self, test: str, output: bytes, usage: Usage) -> tuple[Verdict, str]:
        seconds, memory_bytes, output_bytes = self.limits
        if usage.output_bytes > output_bytes:
            return Verdict.OUTPUT_LIMIT, f"it wrote more than {output_bytes / MB:g} MB"
        if usage.peak_bytes > memory_bytes:
            return Verdict.MEMORY_LIMIT, f"it held more than {memory_bytes / MB:g} MB"
        if usage.seconds > seconds:
            return Verdict.TIME_LIMIT, f"it ran for more than {seconds:g} s"
        if usage.exit_code:
            return Verdict.RUNTIME_ERROR, _ending(usage.exit_code)
        try:
            tasks.find(self.name).check(problem_in(self.name, test), output)
        except Fault as fault:
            return Verdict.WRONG_ANSWER, str(fault)
        return Verdict.ACCEPTED, ""


def _environment(temporary: Path) -> dict[str, str]:
    """The user's environment, set so that a program's by-products go when its folder does."""
    return {
        "CLASSPATH": os.getcwd(),
        **os.environ,
        **dict.fromkeys(("TMPDIR", "TMP", "TEMP"), str(temporary)),
        "PYTHONDONTWRITEBYTECODE": "1",
    }


def _start(path: Path, most: int) -> bytes:
    """The first bytes of a file; none if the program left something else there."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                return stream.read(most)
    return b""


def _ending(exit_code: int) -> str:
    if -exit_code in list(signal.Signals):
        meaning = (signal.strsignal(-exit_code) or "").lower()
        return f"it was ended by {signal.Signals(-exit_code).name} ({meaning})"
    return f"it ended with exit code {exit_code}"
