"""How soon `gridwright judge` passes a right program, and breaks and shrinks a wrong one.

Each row is the whole command, with its default suite and limits, on a program in
`examples/solutions`. The time is wall time, compiling included.
A shrunk input counts only if `validate` takes it and `check` rejects the program's output for it.
"""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.measure import GRIDWRIGHT, Row, run_process
from gridwright import tasks
from gridwright.judge import examples
from gridwright.judge.suite import problem_in
from gridwright.tasks.referee import Fault

LARGEST_SHRUNK_SIZE = {"sablon": 4, "life": 4, "cifru": 5}
LINE_OF_SIZE = {"sablon": 1, "life": 0, "cifru": 0}
WRONG_SECONDS = 20


def rows() -> Iterator[Row]:
    for name in LARGEST_SHRUNK_SIZE:
        for verdict, measure in ("accepted", right), ("wrong_answer", wrong):
            for path in examples.solutions(name, verdict):
                work = f"`judge {name}`, {verdict.replace('_', ' ')}: `{path.name}`"
                if path.suffix == ".cpp" and not any(map(shutil.which, ("g++", "clang++"))):
                    yield Row(work, "skipped: no C++ compiler")
                else:
                    yield Row(work, *measure(name, path))


def judged(name: str, path: Path) -> tuple[float, dict]:
    done = run_process([GRIDWRIGHT, "judge", name, "--json", "--", path], check=False)
    if done.exit_code not in (0, 1):
        raise RuntimeError(done.stderr.decode())
    return done.seconds, json.loads(done.stdout)


def right(name: str, path: Path) -> tuple[str, str, None, float]:
    runs = [judged(name, path) for _ in range(3)]
    seconds, report = median(seconds for seconds, _ in runs), runs[0][1]
    if not report["accepted"]:
        raise RuntimeError(f"{path} failed: {report['failure']['reason']}")
    return f"{seconds:.1f} s for {len(report['tests'])} tests", "", None, seconds


def wrong(name: str, path: Path) -> tuple[str, str, bool, float]:
    seconds, report = judged(name, path)
    target = f"caught, N ≤ {LARGEST_SHRUNK_SIZE[name]}, under {WRONG_SECONDS} s"
    if report["accepted"]:
        return "not caught", target, False, seconds
    failure = report["failure"]
    confirm(name, failure["input"], failure["output"])
    size = int(failure["input"].splitlines()[LINE_OF_SIZE[name]])
    failed = sum(test["verdict"] != "accepted" for test in report["tests"])
    measured = f"fails {failed} of {len(report['tests'])}; N = {size} after {seconds:.1f} s"
    return measured, target, size <= LARGEST_SHRUNK_SIZE[name] and seconds < WRONG_SECONDS, seconds


def confirm(name: str, test: str, output: str) -> None:
    task = tasks.find(name)
    task.validate(test.encode())
    try:
        task.check(problem_in(name, test), output.encode())
    except Fault:
        return
    raise RuntimeError(f"the output is right for the shrunk input:\n{test}")
