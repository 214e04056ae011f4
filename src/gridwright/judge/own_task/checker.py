"""A teacher's checker, in testlib's convention: `INPUT OUTPUT ANSWER`, and an exit code."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from queue import Empty, SimpleQueue

from gridwright.errors import BadInput
from gridwright.files import remember_input
from gridwright.judge.assignment import encoded
from gridwright.judge.building.builder import Builder, CompileError, scratch_environment
from gridwright.judge.building.source import Language, Source, language_of
from gridwright.judge.own_task.folder import Test
from gridwright.judge.printing import printable
from gridwright.judge.process import MB, Limits, Runner
from gridwright.judge.process.endings import ending
from gridwright.judge.process.launch import Launch, Streams, start_of
from gridwright.judge.process.scratch import scratch_folder
from gridwright.judge.program import relocated
from gridwright.language import _

_LIMITS = Limits(seconds=10, memory_bytes=1024 * MB)
_WRONG_ANSWER, _PRESENTATION_ERROR = 1, 2
_LONGEST_MESSAGE = 300


class CheckerFailure(BadInput):
    """The checker gave no verdict. That is no pupil's fault, so it stops the command."""


class Checker:
    """Several threads may call it at the same time."""

    def __init__(self, path: Path, scratch: Path, tests: Sequence[Test]) -> None:
        self._path, self._scratch = path, scratch
        self._names = {test.text: test.name for test in reversed(tests)}
        self._idle: SimpleQueue[Runner] = SimpleQueue()
        os.stat(path)
        remember_input(path)
        if language_of(path) is None:
            self._command = relocated([str(path.absolute())], ()).command
        elif language_of(path) is Language.PYTHON:
            self._command = [sys.executable, str(path.absolute())]
        else:
            runner = Runner()
            try:
                self._command = Builder(Source(path), scratch / "checker", runner, _LIMITS).build()
            except CompileError as error:
                raise not_built(error) from None
            finally:
                runner.close()

    def verify(self, answers: Mapping[str, str]) -> None:
        """Raise `BadInput` unless it accepts each answer, and rejects an empty output for it."""
        for test, answer in answers.items():
            values = {"file": self._path, "test": self._names[test]}
            if fault := self.fault_in(test, encoded(answer), answer):
                reason = _(
                    "the checker {file} rejects the answer to {test}: {reason}",
                    reason=fault,
                    **values,
                )
                raise BadInput(reason)
            if answer.strip() and not self.fault_in(test, b"", answer):
                reason = _(
                    "the checker {file} accepts an empty output for {test};"
                    " it has to take INPUT OUTPUT ANSWER, and exit 1 if the output is wrong",
                    **values,
                )
                raise BadInput(reason)

    def fault_in(self, test: str, output: bytes, answer: str) -> str | None:
        try:
            runner = self._idle.get_nowait()
        except Empty:
            runner = Runner()
        try:
            with scratch_folder(self._scratch) as box:
                files = {"input": encoded(test), "output": output, "answer": encoded(answer)}
                for name, content in files.items():
                    (box / name).write_bytes(content)
                streams = Streams.made_in(box)
                environment = {**scratch_environment(box), "PYTHONIOENCODING": "utf-8"}
                command = [*self._command, *files]
                usage = runner.run(
                    Launch(command, box, environment, streams, _LIMITS.stack_bytes), _LIMITS
                )
                said = _message(
                    start_of(streams.stderr, MB).strip() or start_of(streams.stdout, MB)
                )
        finally:
            self._idle.put(runner)
        if usage.exceeds(_LIMITS):
            cause = _("it took too much time, memory or output")
        elif usage.exit_code in (_WRONG_ANSWER, _PRESENTATION_ERROR):
            return said or _("the checker rejects the output")
        elif usage.exit_code:
            cause = f"{ending(usage.exit_code)} ({said})" if said else ending(usage.exit_code)
        else:
            return None
        values = {"file": self._path, "test": self._names[test], "reason": cause}
        raise CheckerFailure(_("the checker {file} fails on {test}: {reason}", **values))

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()


def not_built(error: CompileError) -> BadInput:
    """One line for a teacher's solution or checker that does not compile."""
    return BadInput(f"{_('{file} does not compile:', file=error.source.path)} {error.first_error}")


def _message(said: bytes) -> str:
    """The first line of what a checker wrote; of a Python traceback, the last."""
    lines = said.decode(errors="replace").strip().splitlines() or [""]
    return printable(
        lines[-1 if lines[0].startswith(("Traceback", "File ")) else 0][:_LONGEST_MESSAGE]
    )
