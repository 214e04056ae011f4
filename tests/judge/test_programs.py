"""Programs as pupils write them get the verdict and the explanation that they deserve."""

import pytest

from gridwright.judge.contest_task import ContestTask
from gridwright.judge.judging import judged
from gridwright.judge.suite import suite
from gridwright.judge.trial import Io, Verdict
from tests.judge.programs import PROGRAMS, ROOMY, needs_compiler

pytestmark = pytest.mark.usefixtures("unshrunk")

WAITED = "the answer was right, but the program then waited for a key"


def judging(file, limits=ROOMY, chosen=slice(None)):
    needs_compiler(file)
    name = file.partition("_")[0] if "_" in file else "life"
    return judged(ContestTask(name), [str(PROGRAMS / file)], suite(name, seed=0)[chosen], limits)


@pytest.mark.parametrize(
    ("file", "chosen"),
    [
        ("cifru_large_stack.cpp", slice(None)),
        ("cifru_online_judge.cpp", slice(None)),
        ("cifru_right.pas", slice(None)),
        ("sablon_textbook_get.cpp", slice(None)),
        ("Main.java", slice(2)),
    ],
)
def test_a_right_program_is_accepted(file, chosen):
    found = judging(file, chosen=chosen)
    assert found.counterexample is None and len(found.results) >= 2


@pytest.mark.parametrize(
    ("file", "verdict", "hint"),
    [
        ("cifru_out_of_bounds.cpp", None, "line 13: index 100, but `a` has 100 rows (0 to 99)"),
        ("cifru_press_enter.py", Verdict.RUNTIME_ERROR, f"line 11: {WAITED}"),
        (
            "cifru_wrong_input_name.cpp",
            Verdict.WRONG_ANSWER,
            "line 6: the program opens 'date.in', not cifru.in",
        ),
    ],
)
def test_a_mistake_is_traced_to_its_line(file, verdict, hint):
    example = judging(file, chosen=slice(-3, None)).counterexample
    assert example.hints == [hint]
    assert verdict in (None, example.failure.outcome.verdict)


def test_a_wait_at_the_end_is_still_a_time_limit():
    example = judging(
        "cifru_waits_at_end.cpp", ROOMY._replace(seconds=0.3), slice(1)
    ).counterexample
    assert example.failure.outcome.verdict is Verdict.TIME_LIMIT
    assert example.hints == [f"line 17: {WAITED}"]


def test_a_missing_return_gets_the_compilers_warning():
    fault, warning = judging("cifru_no_return.cpp", chosen=slice(1)).counterexample.hints
    assert fault.startswith("line 8: a function ends without returning a value")
    assert warning.startswith("line 10: ") and "warning: no" in warning


def test_a_file_mixed_with_a_stream_passes_no_test():
    found = judging("cifru_mixed_io.cpp", chosen=slice(3))
    assert found.trial.io is Io.MIXED
    assert {outcome.verdict for _, outcome in found.results} == {Verdict.WRONG_ANSWER}
    assert (
        "reads cifru.in but writes to the standard output"
        in found.counterexample.failure.outcome.reason
    )
