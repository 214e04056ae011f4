import re

import pytest

from gridwright import tasks
from tests.support import EXAMPLES, run

TEST, ANSWER = EXAMPLES / "cifru.in", EXAMPLES / "cifru.out"


@pytest.mark.parametrize("name", tasks.names())
def test_what_generate_prints_is_valid_and_its_solution_is_accepted(name, tmp_path):
    made = run("generate", name)
    seed = re.fullmatch(r"note: the seed is (\d+)\n", made.stderr)[1]
    assert run("generate", name, "--seed", seed, "-o", tmp_path / "in").stderr == ""
    assert (tmp_path / "in").read_text() == made.stdout
    assert run("validate", name, stdin=made.stdout).stdout == "valid\n"
    checked = run(
        "check", name, tmp_path / "in", "-", stdin=run("solve", name, tmp_path / "in").stdout
    )
    assert (checked.exit_code, checked.stdout) == (0, "accepted\n")


@pytest.mark.parametrize("name", tasks.names())
def test_the_list_has_every_kind(name):
    listed = [line.split()[0] for line in run("generate", name, "--list").stdout.splitlines()]
    assert listed == ["Kind", *tasks.find(name).KINDS]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--kind", "hard"], "cifru has no kind 'hard', expected one of: random, smallest,"),
        (["--size", 101], "the size is 101; cifru's random tests have size 2 to 100"),
        (["--kind", "odd-centre", "--size", 4], "have size 3, 5, ..., 99"),
    ],
)
def test_generate_names_what_it_can_make(options, reason):
    result = run("generate", "cifru", *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr


def test_an_invalid_test_exits_1():
    result = run("validate", "life", "-", stdin="1\n0\nx")
    assert result.exit_code == 1
    assert result.stdout == "invalid: line 3: the last line has no line end, expected LF\n"


def test_the_verdict_does_not_rest_on_the_answer_file():
    right = run("check", "cifru", TEST, ANSWER, ANSWER)
    assert (right.exit_code, right.stdout, right.stderr) == (0, "accepted\n", "")
    doubted = run("check", "cifru", TEST, ANSWER, TEST)
    assert (doubted.exit_code, doubted.stdout) == (0, "accepted\n")
    assert "cifru.in is itself wrong: ring 1's top side" in doubted.stderr
    wrong = run("check", "cifru", TEST, TEST, TEST)
    assert wrong.exit_code == 1
    assert wrong.stdout == "wrong answer: ring 1's top side sums to 12; 27 is possible\n"


def test_a_vast_output_is_wrong_without_being_read():
    result = run("check", "cifru", TEST, "-", stdin=bytes(40 << 20))
    assert result.stdout == "wrong answer: the output is far longer than any right one\n"


@pytest.mark.parametrize(
    "files", [(EXAMPLES / "life.in", ANSWER), (TEST, "none"), (TEST, ANSWER, "none"), ("-", "-")]
)
def test_a_question_that_cannot_be_asked_exits_2(files):
    result = run("check", "cifru", *files)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
