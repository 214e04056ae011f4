"""`gridwright mark` on a class, with a task's name and with its exported tests.

A class is half C++ and half Python, and a third of it is wrong. No two files are the same. The
C++ programs begin as pupils' do: a third each with <bits/stdc++.h>, <iostream> and <fstream>, or
<cstdio>.
"""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import GRIDWRIGHT, ROOT, Process, Row, run_process
from gridwright.judge import examples

PROGRAMS = ROOT / "tests" / "data" / "programs"
CLASS = 30
TESTLIB = "checker-testlib.py"
Marks = list[tuple[str, int]]
# Each mistake is one edit of the right C++ program.
MISTAKES = [("t<4", "t<3"), ("void rot", "int rot")]
INCLUDES = ["<bits/stdc++.h>", "<iostream>\n#include <fstream>"]
# The largest process is a compiler, which says nothing of how `mark` itself grows.
WITH_OWN_PEAK = """
import atexit, resource, sys
from gridwright.cli import main
atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, file=sys.stderr))
main()
"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        yield from marking(Path(scratch))


def program(number: int) -> tuple[str, str]:
    """A pupil's suffix and source. The kinds repeat every 30."""
    turn = number % CLASS // 2
    wrong = turn >= 10
    if number % 2:
        paths = examples.solutions("cifru", "wrong_answer" if wrong else "accepted")
        scripts = [path for path in paths if path.suffix == ".py"]
        return ".py", f"{scripts[turn % len(scripts)].read_text()}\npupil = {number}\n"
    if turn % 3 == 2:
        source = examples.solutions("cifru", "accepted")[0].read_text()
        source = source.replace("total +=", "total =") if wrong else source
    else:
        body = (PROGRAMS / "cifru_online_judge.cpp").read_text().partition("using")[2]
        source = f"#include {INCLUDES[turn % 3]}\nusing{body}"
        source = source.replace(*MISTAKES[turn % 2]) if wrong else source
    return ".cpp", f"{source}\nint pupil = {number};\n"


def make_class(folder: Path, size: int) -> list[Path]:
    folder.mkdir()
    for number in range(size):
        suffix, source = program(number)
        (folder / f"pupil{number:03}{suffix}").write_text(source)
    return sorted(folder.iterdir())


def new_seed() -> str:
    return str(int.from_bytes(os.urandom(3)))


def mark(tests: str | Path, handins: Path, *options: str | Path) -> tuple[Process, Marks]:
    """One run, with the peak memory of `mark` itself. A third of the pupils have to be wrong."""
    command = sys.executable, "-c", WITH_OWN_PEAK, "mark", tests, handins, "--json"
    done = run_process([*command, "-o", handins.with_name("marks.xlsx"), *options])
    marks = [(row["verdict"], row["passed"]) for row in json.loads(done.stdout)["pupils"]]
    if 3 * sum(verdict != "accepted" for verdict, _passed in marks) != len(marks):
        raise RuntimeError(f"not a third of the class is wrong with {options}: {marks}")
    return done._replace(peak_bytes=1024 * int(done.stderr.split()[-1])), marks


def marking(scratch: Path) -> Iterator[Row]:
    folder, exported, seed = scratch / "class", scratch / "cifru", new_seed()
    make_class(folder, CLASS)
    run_process([GRIDWRIGHT, "export", "cifru", "--to", "tests", "--seed", seed, "-o", exported])
    pages = "--feedback", scratch / "pages"

    def timed(tests: str | Path, *options: str | Path) -> float:
        return mark(tests, folder, "--seed", seed, *options)[0].seconds

    named = min(timed("cifru") for _ in range(2))
    yield Row("`mark cifru` on 30 programs", f"{named:.1f} s", seconds=named)
    thorough = timed("cifru", *pages)
    yield Row("The same with `--feedback`", f"{thorough:.1f} s", seconds=thorough)
    for work, seconds, peer in (
        ("With cifru's exported tests", min(timed(exported) for _ in range(2)), named),
        ("Those with `--feedback`", timed(exported, *pages), thorough),
        ("Those with `--checker`", timed(exported, "--checker", exported / TESTLIB), named),
    ):
        measured = f"{seconds:.1f} s, {seconds / peer:.2f}× the time with the task's name"
        yield Row(work, measured, seconds=seconds)
