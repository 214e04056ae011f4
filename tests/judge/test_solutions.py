"""The example solutions get the verdicts that their folders name, and their failures shrink."""

import io
import runpy
import subprocess
from contextlib import closing, redirect_stdout
from functools import cache
from unittest.mock import patch

import pytest

from gridwright import tasks
from gridwright.judge import examples
from gridwright.judge.building.builder import Builder
from gridwright.judge.building.source import Source
from gridwright.judge.contest_task import ContestTask
from gridwright.judge.export.package import caught_by
from gridwright.judge.export.standalone import rules_of
from gridwright.judge.process import Runner
from gridwright.judge.shrinking import failure_to_show, shrink
from gridwright.judge.suite import Case, generate, problem_in, suite
from gridwright.judge.trial import Outcome, Verdict, trial
from gridwright.tasks.referee import Fault
from tests.judge.programs import ROOMY, python
from tests.support import program

LARGEST_SHRUNK_SIZE = {"sablon": 5, "life": 4, "cifru": 5}


def each_solution(verdict):
    found = [(name, path) for name in tasks.names() for path in examples.solutions(name, verdict)]
    return pytest.mark.parametrize(("name", "path"), found, ids=[path.name for _, path in found])


class Direct:
    """Stands for a trial of a program that we trust, at a fraction of a watched run's cost."""

    def __init__(self, name, path, scratch):
        self.name, self.assignment, self.path = name, ContestTask(name), path
        if path.suffix != ".py":
            program("g++", "clang++")
            with closing(Runner()) as runner:
                self.command = Builder(Source(path), scratch / "build", runner, ROOMY).build()

    def output(self, test):
        if self.path.suffix != ".py":
            return subprocess.check_output(self.command, input=test.encode())
        with patch("sys.stdin", io.StringIO(test)), redirect_stdout(io.StringIO()) as printed:
            runpy.run_path(str(self.path))
        return printed.getvalue().encode()

    def run(self, test):
        try:
            tasks.find(self.name).check(problem_in(self.name, test), self.output(test))
        except Fault:
            return Outcome(Verdict.WRONG_ANSWER)
        return Outcome(Verdict.ACCEPTED)


@cache
def cases_of(name):
    return suite(name, seed=0)


def size_of(name, test):
    parsed = rules_of(name).parse(test.encode())
    return len(parsed if isinstance(parsed, list) else parsed[1])


@pytest.mark.parametrize("name", tasks.names())
def test_each_task_has_right_solutions_in_two_languages_and_four_wrong_ones(name):
    assert {path.suffix for path in examples.solutions(name, "accepted")} == {".py", ".cpp"}
    wrong = examples.solutions(name, "wrong_answer")
    assert len(wrong) >= 4
    assert all(set() < caught_by(path) <= set(tasks.find(name).SUITE) for path in wrong)


@each_solution("accepted")
def test_a_right_solution_passes_every_test(name, path, tmp_path):
    judged = Direct(name, path, tmp_path)
    assert {judged.run(case.text).verdict for case in cases_of(name)} == {Verdict.ACCEPTED}


@each_solution("wrong_answer")
def test_a_wrong_solution_fails_just_the_groups_that_it_lists_and_shrinks(name, path, tmp_path):
    judged = Direct(name, path, tmp_path)
    cases = cases_of(name)
    failed = [case for case in cases if judged.run(case.text).verdict is not Verdict.ACCEPTED]
    assert {case.group for case in failed} - {"sample"} == caught_by(path)
    failure = shrink(judged, failed[0], Outcome(Verdict.WRONG_ANSWER), seconds=600)
    tasks.find(name).validate(failure.test.encode())
    assert judged.run(failure.test).verdict is Verdict.WRONG_ANSWER
    assert tasks.find(name).group_of(failure.test) == failed[0].group.replace("sample", "classic")
    assert size_of(name, failure.test) <= LARGEST_SHRUNK_SIZE[name]


@each_solution("time_limit_exceeded")
def test_a_slow_solution_is_right_but_runs_out_of_time(name, path, tmp_path):
    judged = Direct(name, path, tmp_path)
    quick = [case for case in cases_of(name) if case.group not in caught_by(path)]
    assert {judged.run(case.text).verdict for case in quick} == {Verdict.ACCEPTED}
    with trial(ContestTask(name), [str(path)], ROOMY._replace(seconds=0.3)) as watched:
        slow = next(case for case in cases_of(name) if case not in quick)
        assert watched.run(slow.text).verdict is Verdict.TIME_LIMIT


class FailsFromSeven:
    """Stands for a trial whose program has room for six rows."""

    def __init__(self, name):
        self.name, self.assignment = name, ContestTask(name)

    def run(self, test):
        fails = size_of(self.name, test) >= 7
        return Outcome(Verdict.RUNTIME_ERROR if fails else Verdict.ACCEPTED)


@pytest.mark.parametrize("name", tasks.names())
def test_a_failure_that_needs_size_is_cut_down_to_that_size(name):
    case = Case("classic", "random", 31, 0, generate(name, size=31, seed=0))
    failure = shrink(FailsFromSeven(name), case, Outcome(Verdict.RUNTIME_ERROR), seconds=600)
    assert size_of(name, failure.test) == 7


def test_shrinking_keeps_the_verdict_and_stops_in_time():
    case = suite("life", seed=0)[0]
    with trial(ContestTask("life"), python("assert int(input()) < 3"), ROOMY) as judged:
        outcome = judged.run(case.text)
        assert shrink(judged, case, outcome, seconds=0).test == case.text
        assert shrink(judged, case, outcome, seconds=600).test == "3\n1\nooo\nooo\nooo\n"


@pytest.mark.parametrize(
    ("results", "index"),
    [
        ("classic passed, classic slow, classic wrong, classic wrong", 2),
        ("classic passed, classic slow, classic slow", 1),
        ("strict wrong, classic passed, classic slow", 2),
        ("own wrong, own slow, own passed", 1),
        ("classic passed", None),
    ],
)
def test_the_failure_shown_is_classic_before_strict_and_the_smallest_of_own_tests(results, index):
    verdicts = {"passed": "accepted", "slow": "time limit", "wrong": "wrong answer"}
    ever_smaller = [
        (Case(group, "", None, None, "x" * (9 - at)), Outcome(Verdict(verdicts[word])))
        for at, (group, word) in enumerate(map(str.split, results.split(",")))
    ]
    assert failure_to_show(ever_smaller) == index
