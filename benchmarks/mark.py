"""`gridwright mark` against one `judge` command a pupil, and time limits on a busy machine.

A class is half C++ and half Python, and a third of it is wrong. No two files are the same. The
C++ programs begin as pupils' do: a third each with <bits/stdc++.h>, <iostream> and <fstream>, or
<cstdio>. Every mark is compared with the verdict and the score that `judge` gives.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from benchmarks.measure import GRIDWRIGHT, ROOT, Process, Row, run_process
from gridwright.cores import usable_cores
from gridwright.judge import examples

PROGRAMS = ROOT / "tests" / "data" / "programs"
CLASS, SCHOOL = 30, 300
SPINNERS_A_CORE = 3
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
        yield from under_load(Path(scratch))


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


def marking(scratch: Path) -> Iterator[Row]:
    seed = str(int.from_bytes(os.urandom(3)))
    files = make_class(scratch / "class", CLASS)
    make_class(scratch / "school", SCHOOL)
    judged = [
        run_process(
            [GRIDWRIGHT, "judge", "cifru", "--seed", seed, "--json", "--", file], check=False
        )
        for file in files
    ]
    reports = [json.loads(done.stdout) for done in judged]
    scores = [report["groups"]["classic"] for report in reports]
    expected = [
        (report["verdict"], score["passed"]) for report, score in zip(reports, scores, strict=True)
    ]
    if sum(not report["accepted"] for report in reports) != CLASS // 3:
        raise RuntimeError(f"not a third of the class is wrong: {expected}")

    def mark(folder: str, *options: str | Path) -> Process:
        command = (
            sys.executable,
            "-c",
            WITH_OWN_PEAK,
            "mark",
            "cifru",
            scratch / folder,
            "--seed",
            seed,
            "--json",
        )
        done = run_process([*command, "-o", scratch / "marks.xlsx", *options])
        found = [(row["verdict"], row["passed"]) for row in json.loads(done.stdout)["pupils"]]
        if found != expected * (SCHOOL // CLASS if folder == "school" else 1):
            raise RuntimeError(f"with seed {seed}, mark gave {found} and judge {expected}")
        return done._replace(peak_bytes=1024 * int(done.stderr.split()[-1]))

    one_by_one = sum(done.seconds for done in judged)
    small = sorted(mark("class") for _ in range(3))[1]
    share = small.seconds / one_by_one
    measured = (
        f"{small.seconds:.1f} s, {share:.2f} of the {one_by_one:.1f} s of 30 `judge` commands"
    )
    yield Row("`mark cifru` on 30 programs", measured, "at most 0.5", share <= 0.5, small.seconds)
    pages = mark("class", "--feedback", scratch / "pages")
    yield Row("The same with `--feedback`", f"{pages.seconds:.1f} s", seconds=pages.seconds)
    large = mark("school")
    times, memory = large.seconds / small.seconds, large.peak_bytes / small.peak_bytes
    measured = (
        f"{large.seconds:.1f} s, {times:.1f}× the time of 30; `mark` itself holds"
        f" {large.peak_bytes >> 20} MB, against {small.peak_bytes >> 20} MB"
    )
    target = "at most 11×, and memory flat"
    yield Row("`mark cifru` on 300 programs", measured, target, times <= 11 and memory < 1.25)


@contextmanager
def busy_cores() -> Iterator[None]:
    with ExitStack() as spinners:
        for _ in range(SPINNERS_A_CORE * usable_cores()):
            spinner = subprocess.Popen([sys.executable, "-S", "-c", "while True: pass"])
            spinners.enter_context(spinner)
            spinners.callback(spinner.kill)
        yield


def under_load(scratch: Path) -> Iterator[Row]:
    """Life's four strict tests are the longest that a right program meets."""
    built = scratch / "life"
    subprocess.run(
        ["g++", "-O2", "-pthread", "-o", built, PROGRAMS / "life_second_thread.cpp"], check=True
    )
    subprocess.run(["javac", "-d", scratch, PROGRAMS / "Main.java"], check=True)
    java = ["java", "-cp", scratch, "Main"]
    python = [examples.solutions("life", "accepted")[0]]
    commands = [[built]] * 15 + [[built, "threaded"]] * 20 + [python] * 10 + [java] * 5
    with busy_cores():
        ours = time_limits(commands)
    work = f"Right programs for life's strict tests, with {SPINNERS_A_CORE} busy loops on each core"
    measured = (
        f"{ours[0]} false time limits in {ours[1]} runs; the longest charged {ours[2]:.2f} s."
    )
    yield Row(work, measured, "0 in 200", ours[:2] == (0, 200))


def time_limits(commands: list[list[str | Path]]) -> tuple[int, int, float]:
    """How many runs ran out of time, of how many, and the longest time charged."""
    runs = []
    for seed, command in enumerate(commands):
        options = "--group", "strict", "--seed", str(seed), "--json"
        done = run_process([GRIDWRIGHT, "judge", "life", *options, "--", *command], check=False)
        tests = json.loads(done.stdout)["tests"]
        runs += [
            test for test in tests if test["group"] == "strict" and test["verdict"] != "skipped"
        ]
    if wrong := [run for run in runs if run["verdict"] not in ("accepted", "time limit")]:
        raise RuntimeError(f"a right program failed: {wrong[0]}")
    late = sum(run["verdict"] == "time limit" for run in runs)
    return late, len(runs), max(run["seconds"] for run in runs)
