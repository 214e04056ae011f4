"""One program on one task: running it on a test, and giving the verdict."""

import os
import sys
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from gridwright.judge.assignment import Assignment, encoded
from gridwright.judge.building.builder import Builder, scratch_environment
from gridwright.judge.building.headers import Headers
from gridwright.judge.building.source import Language, Source
from gridwright.judge.printing import without_folders
from gridwright.judge.process import MB, Limits, Runner, Usage
from gridwright.judge.process.endings import ending
from gridwright.judge.process.launch import Launch, Streams, start_of
from gridwright.judge.process.scratch import scratch_folder as scratch_folder
from gridwright.judge.program import Program, relocated, source_in
from gridwright.judge.suite import OWN, SAMPLE, Case
from gridwright.language import N_, _, ngettext
from gridwright.text import quote

MOST_TIME_LIMITS = 3
"""After this many in a group, the group's larger tests are skipped."""


class Verdict(StrEnum):
    ACCEPTED = N_("accepted")
    WRONG_ANSWER = N_("wrong answer")
    TIME_LIMIT = N_("time limit")
    MEMORY_LIMIT = N_("memory limit")
    OUTPUT_LIMIT = N_("output limit")
    RUNTIME_ERROR = N_("runtime error")
    SKIPPED = N_("skipped")
    COMPILE_ERROR = N_("compile error")
    NO_PROGRAM = N_("no program")
    NOT_MARKED = N_("not marked")


class Io(StrEnum):
    """Where a program reads and writes. `MIXED` and `UNKNOWN` get the input both ways."""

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
    exit_code: int = 0
    screen: bytes = b""
    """The standard output of a run whose output came from the file."""


class Batch(NamedTuple):
    """What the trials of a whole class share."""

    folder: Path
    """Its scripts belong to different pupils, so none may import another."""
    headers: Headers
    stop: threading.Event


@contextmanager
def trial(
    assignment: Assignment,
    command: Sequence[str],
    limits: Limits,
    *,
    stem: str | None = None,
    batch: Batch | None = None,
    parts: Sequence[Path] = (),
) -> Iterator["Trial"]:
    """A program ready to be judged. Whatever it and its compiler wrote goes when the block ends.

    Its files are `stem`.in and `stem`.out, by default the task's. `parts` are the other source
    files of a command that is one source file. Raises `CompileError`.
    """
    with scratch_folder() as scratch, closing(Runner(batch.stop if batch else None)) as runner:
        stem = stem or assignment.name
        yield Trial(assignment, command, parts, limits, stem, scratch, runner, batch)


class Trial:
    def __init__(
        self,
        assignment: Assignment,
        command: Sequence[str],
        parts: Sequence[Path],
        limits: Limits,
        stem: str,
        scratch: Path,
        runner: Runner,
        batch: Batch | None,
    ) -> None:
        self.assignment, self.limits = assignment, limits
        self.input_file, self.output_file = f"{stem}.in", f"{stem}.out"
        self._scratch, self._runner, self._batch = scratch, runner, batch
        self.source = source_in(command)
        self.builder: Builder | None = None
        self.program = self._prepare(command, parts)
        self.io, self.on_sample = self._find_io()
        self._mixes = self.io is Io.MIXED

    def run(self, test: str) -> Outcome:
        """The program's verdict on a valid test, from a run in a new, empty folder."""
        outcome = self._run(test, self.io)
        if self.io in (Io.CONSOLE, Io.FILES) or outcome.verdict is not Verdict.ACCEPTED:
            return outcome
        if self._mixes:
            return self._rejected_as_mixed(outcome)
        io, outcome = self._one_way(test, outcome)
        self._mixes = io is Io.MIXED
        return outcome

    def run_all(self, cases: Iterable[Case]) -> Iterator[tuple[Case, Outcome]]:
        time_limits: Counter[str] = Counter()
        for case in cases:
            # A teacher's own tests need not come from the smallest up.
            if time_limits[case.group] >= MOST_TIME_LIMITS and case.group != OWN:
                reason = ngettext(
                    "{n} smaller test of the group ran out of time",
                    "{n} smaller tests of the group ran out of time",
                    MOST_TIME_LIMITS,
                )
                yield case, Outcome(Verdict.SKIPPED, reason)
                continue
            outcome = self.on_sample if case.group == SAMPLE else self.run(case.text)
            time_limits[case.group] += outcome.verdict is Verdict.TIME_LIMIT
            yield case, outcome

    def rerun(self, program: Program, test: str, limits: Limits) -> Outcome:
        """A run of another build of the program, for its standard error. It gives no points."""
        return self._execute(program, test, self.io, limits)[0]

    def _prepare(self, command: Sequence[str], parts: Sequence[Path]) -> Program:
        if self.source is None or len(command) > 1:
            return relocated(command, own_files=(self.input_file, self.output_file))
        if self.source.language is Language.PYTHON:
            return Program([sys.executable], {}, self.source, self._module_path(self.source))
        self.builder = Builder(
            self.source,
            self._scratch / "build",
            self._runner,
            self.limits,
            parts=parts,
            headers=self._batch.headers if self._batch else None,
            paths=self._batch is None,
        )
        return Program(self.builder.build(), {})

    def _module_path(self, script: Source) -> tuple[tuple[str, str], ...]:
        """Lets the copy of a script import the modules beside the original."""
        if self._batch and script.path.parent == self._batch.folder:
            return ()
        folders = str(script.path.absolute().parent), os.environ.get("PYTHONPATH")
        return (("PYTHONPATH", os.pathsep.join(filter(None, folders))),)

    def _find_io(self) -> tuple[Io, Outcome]:
        """Run the sample with both stdin and the input file, then with one of them alone."""
        sample = self.assignment.probe
        both = self._run(sample, Io.UNKNOWN)
        if both.verdict not in (Verdict.ACCEPTED, Verdict.WRONG_ANSWER) or not both.output:
            return Io.UNKNOWN, both
        return self._one_way(sample, both)

    def _one_way(self, test: str, both: Outcome) -> tuple[Io, Outcome]:
        """Whether files alone, or streams alone, reproduce the run that was given both."""
        for io in (Io.FILES, Io.CONSOLE) if both.in_file else (Io.CONSOLE,):
            alone = self._run(test, io)
            if alone.verdict is Verdict.ACCEPTED or alone.output == both.output:
                return io, alone
        if both.verdict is Verdict.ACCEPTED:
            return Io.MIXED, self._rejected_as_mixed(both)
        return Io.UNKNOWN, both

    def _rejected_as_mixed(self, outcome: Outcome) -> Outcome:
        if outcome.in_file:
            reason = _(
                "it reads the standard input but writes to {output};"
                " use files for both, or the standard streams for both",
                output=self.output_file,
            )
        else:
            reason = _(
                "it reads {input} but writes to the standard output;"
                " use files for both, or the standard streams for both",
                input=self.input_file,
            )
        return outcome._replace(verdict=Verdict.WRONG_ANSWER, reason=reason)

    def _run(self, test: str, io: Io) -> Outcome:
        outcome, stray = self._execute(self.program, test, io, self.limits)
        fault = outcome.verdict is Verdict.ACCEPTED and self.assignment.fault_in(
            test, outcome.output
        )
        if not fault:
            return outcome
        if outcome.in_file and not outcome.output.strip():
            fault = _("{file} is empty", file=self.output_file)
        if stray and not outcome.output:
            fault = _(
                "{fault}: the program wrote to {found}, not to {expected}",
                fault=fault,
                found=quote(stray),
                expected=self.output_file,
            )
        return outcome._replace(verdict=Verdict.WRONG_ANSWER, reason=fault)

    def _execute(
        self, program: Program, test: str, io: Io, limits: Limits
    ) -> tuple[Outcome, str | None]:
        """One run, with its output unchecked, and the name of any unexpected file it made."""
        with scratch_folder(self._scratch) as box:
            work = box / "work"
            command = program.set_up(work)
            if io is not Io.CONSOLE:
                (work / self.input_file).write_bytes(encoded(test))
            answer_file = work / self.output_file
            expected = {*os.listdir(work), self.output_file}
            streams = Streams.made_in(box, b"" if io is Io.FILES else encoded(test), [answer_file])
            environment = {"CLASSPATH": os.getcwd(), **scratch_environment(box)}
            environment.update(program.environment)
            stack_bytes = self.limits.stack_bytes
            launch = Launch(command, work, environment, streams, stack_bytes, program.backtrace)
            usage = self._runner.run(launch, limits)
            written, printed, errors = (
                start_of(path, limits.output_bytes)
                for path in (answer_file, streams.stdout, streams.stderr)
            )
            stray = _stray_file(work, expected)
        if program.script:
            original = program.script.path.absolute()
            errors = errors.replace(os.fsencode(command[-1]), os.fsencode(original))
        if self._batch and errors:
            said = (errors.replace(os.fsencode(os.path.join(work, "")), b"")).decode(
                errors="replace"
            )
            errors = without_folders(said).encode()
        in_file = io is Io.FILES or (io is not Io.CONSOLE and bool(written))
        output, screen = (written, printed) if in_file else (printed, b"")
        used = usage.seconds, usage.peak_bytes
        verdict = _verdict(usage, limits)
        return Outcome(*verdict, *used, output, errors, in_file, usage.exit_code, screen), stray


def _stray_file(work: Path, expected: set[str]) -> str | None:
    with suppress(OSError):
        files = (entry.name for entry in work.iterdir() if entry.is_file())
        return min((name for name in files if name not in expected), default=None)
    return None


def _verdict(usage: Usage, limits: Limits) -> tuple[Verdict, str]:
    seconds, memory_bytes, output_bytes = limits
    if usage.output_bytes > output_bytes:
        return Verdict.OUTPUT_LIMIT, _("it wrote more than {most:g} MB", most=output_bytes / MB)
    if usage.peak_bytes > memory_bytes:
        return Verdict.MEMORY_LIMIT, _("it held more than {most:g} MB", most=memory_bytes / MB)
    if usage.seconds > seconds:
        return Verdict.TIME_LIMIT, _("it ran for more than {most:g} s", most=seconds)
    if usage.exit_code:
        return Verdict.RUNTIME_ERROR, ending(usage.exit_code)
    return Verdict.ACCEPTED, ""
