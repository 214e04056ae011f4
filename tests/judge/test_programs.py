"""Programs as pupils write them get the verdict and the explanation that they deserve."""

import sys
from functools import partial

import pytest

from gridwright.judge.contest_task import ContestTask
from gridwright.judge.judging import judged
from gridwright.judge.shrinking import shrink
from gridwright.judge.suite import suite
from gridwright.judge.trial import Io, Verdict
from gridwright.tasks import sablon
from tests.judge.programs import ANSWER, PROGRAMS, ROOMY, needs_compiler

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
        pytest.param("cifru_cpp20.cpp", slice(2), marks=pytest.mark.slow),
        ("sablon_textbook_get.cpp", slice(None)),
        ("Main.java", slice(2)),
    ],
)
def test_a_right_program_is_accepted(file, chosen):
    found = judging(file, chosen=chosen)
    assert found.counterexample is None and len(found.results) >= 2
    assert found.warnings == []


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "hint"),
    [
        ("cifru_not_closed.pas", "line 14: this file is never closed"),
        ("cifru_fstream_output.cpp", "line 5: cifru.out is never created"),
        ("sablon_getline_after_number.cpp", "line 12: `getline` reads the rest of the number's"),
        ("cifru_stray_cin.cpp", "line 23: this line reads from the console (`cin`)"),
        ("cifru_total_on_screen.cpp", "line 40: the program writes 'TOTAL' to the console"),
        ("cifru_prompt.cpp", "line 21: a judge wants no prompt such as 'n='"),
        ("cifru_no_spaces.cpp", "the values are right, but they need spaces between them"),
    ],
)
def test_a_mistake_in_reading_or_writing_gets_one_hint(file, hint):
    (found,) = judging(file, chosen=slice(1)).hints
    assert found.startswith(hint.replace("TOTAL", ANSWER.split()[0]))


@pytest.mark.slow
def test_a_wrapped_total_looks_like_an_overflow():
    (hint,) = judging("cifru_short_total.cpp").hints
    assert hint.startswith("line 22: ") and "looks like an overflow of 16 bits" in hint


@pytest.mark.slow
def test_a_program_that_passes_by_luck_gets_a_warning():
    found = judging("life_reads_past_border.cpp")
    assert found.counterexample is None
    assert found.warnings == ["line 15: index 101, but `a` has 101 columns (0 to 100)"]


@pytest.mark.slow
def test_a_variable_with_no_value_is_named_whether_or_not_the_program_passes():
    # The total starts as whatever a register held, which is 0 only on some machines.
    found = judging("cifru_uninitialised.cpp")
    said = found.hints if found.counterexample else found.warnings
    assert said == ["line 40: `S` may be used before it is given a value; give it one on line 22"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot interrupt a program")
def test_an_endless_loop_is_stopped_at_a_line_inside_it():
    hints = judging("cifru_endless_loop.cpp", ROOMY._replace(seconds=0.3), slice(1)).hints
    # It may be stopped anywhere in `rot`, or in the loop on line 37 that calls it.
    assert hints[0].line.number in {*range(7, 19), 37} and "here when its time ran out" in hints[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "hint", "mistake", "remedy"),
    [
        ("sablon_message_array_short.cpp", "line 10: the size 1000 is too small", "1000", "1001"),
        ("sablon_row_array_short.cpp", "line 13: the size 50 is too small", "50", "51"),
        ("sablon_short_string.pas", "line 4: the size of `m` is too small", "m:", "m:ansi"),
    ],
)
def test_following_the_hint_on_a_short_array_wins_the_classic_points(
    tmp_path, monkeypatch, file, hint, mistake, remedy
):
    monkeypatch.setattr("gridwright.judge.counterexample.shrink", partial(shrink, seconds=1))
    example = judging(file).counterexample
    assert example.case.group == sablon.group_of(example.failure.test) == "classic"
    assert example.hints[0].startswith(hint) and not example.demand

    mended = tmp_path / file
    mended.write_text((PROGRAMS / file).read_text().replace(mistake, remedy))
    classic = [case for case in suite("sablon", seed=0) if case.group == "classic"]
    found = judged(ContestTask("sablon"), [str(mended)], classic, ROOMY, thorough=False)
    assert found.counterexample is None
