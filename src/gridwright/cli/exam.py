"""The arguments with which `judge` and `mark` choose their tests."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from gridwright import tasks
from gridwright.cli.console import note
from gridwright.cli.limits import group_option, limits_of, memory_limit_option, time_limit_option
from gridwright.errors import BadInput
from gridwright.language import _

if TYPE_CHECKING:
    from gridwright.judge.exam import Exam


class ExamOptions(NamedTuple):
    """What `exam_options` gives a command, by keyword."""

    task: str
    time_limit: float | None
    memory_limit: int | None
    groups: tuple[str, ...]
    tests: str | None
    solution: Path | None
    checker: Path | None
    stem: str | None

    @property
    def own_task(self) -> bool:
        """Whether `task` is a folder or zip of tests. A task's name wins over such a folder."""
        return self.task.lower() not in tasks.names()

    @property
    def files(self) -> dict[str, Path]:
        """The teacher's own files, by the argument that names each."""
        named = {
            "TESTS": self.task if self.own_task else None,
            "--tests": self.tests,
            "--solution": self.solution,
            "--checker": self.checker,
        }
        return {argument: Path(path) for argument, path in named.items() if path}

    @contextmanager
    def exam(self, seed: int, *, handins: Path | None = None) -> Iterator["Exam"]:
        """`handins` is the class's folder, if there is a class."""
        from gridwright.judge.contest_task import ContestTask
        from gridwright.judge.exam import Exam
        from gridwright.judge.own_tests import chosen_tests

        limits = limits_of(self.time_limit, self.memory_limit)
        self._check()
        if self.own_task:
            from gridwright.judge.own_task import own_exam

            programs = {"solution": self.solution, "checker": self.checker}
            path = Path(self.task)
            with own_exam(
                path, limits, stem=self.stem, handins=handins, note=note, **programs
            ) as own:
                yield own
            return
        name = self.task.lower()
        cases = chosen_tests(name, self.tests, seed=seed, groups=self.groups, note=note)
        # Solving the tests ahead pays only when many programs follow.
        task = ContestTask(name, solved=cases if handins else ())
        yield Exam(task, cases, limits, self.stem or name, seed if self.tests is None else None)

    def _check(self) -> None:
        if not self.own_task:
            if self.solution or self.checker:
                raise BadInput(
                    _(
                        "--solution and --checker go with your own tests, and {task} is a task;"
                        " for a folder of that name, write ./{task}",
                        task=self.task,
                    )
                )
        elif not os.path.lexists(self.task):
            raise BadInput(
                _(
                    "found no task or tests {name!r}, expected a folder, a zip, or one of: {tasks}",
                    name=self.task,
                    tasks=", ".join(tasks.names()),
                )
            )
        elif self.groups or self.tests is not None:
            raise BadInput(_("--tests and --group go with a task's name, not with your own tests"))


def _stem(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    stem = name and re.sub(r"\.(in|out)$", "", name)
    if stem is not None and not re.fullmatch(r"\w[\w.-]{0,99}", stem):
        raise BadInput(_("--name is {found!r}, expected a plain name such as cifru1", found=name))
    return stem


_FILE = click.Path(readable=False, path_type=Path)
_OPTIONS = (
    click.argument("task", metavar="TASK|TESTS"),
    time_limit_option,
    memory_limit_option,
    group_option,
    click.option("--tests", metavar="DIR", help="With TASK: use the *.in files of this folder."),
    click.option(
        "--solution", metavar="FILE", type=_FILE, help="With TESTS: makes the missing answers."
    ),
    click.option(
        "--checker",
        metavar="FILE",
        type=_FILE,
        help="With TESTS: gets INPUT OUTPUT ANSWER; exits 0 if right, 1 or 2 if wrong.",
    ),
    click.option(
        "--name",
        "stem",
        metavar="STEM",
        callback=_stem,
        help="The files are STEM.in and STEM.out; by default named after TASK or TESTS.",
    ),
)


def exam_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
