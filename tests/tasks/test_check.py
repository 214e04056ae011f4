import re
from itertools import combinations, pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import tasks
from gridwright.judge import examples
from gridwright.judge.suite import answer_to, generate, problem_in
from gridwright.tasks.referee import Fault
from gridwright.tasks.sablon.rules import align
from tests.oracles import grille, life, rings

each_task = pytest.mark.parametrize("name", tasks.names())


def verdict(name, test, output):
    try:
        output = output if isinstance(output, bytes) else output.encode()
        tasks.find(name).check(problem_in(name, test), output)
    except Fault as fault:
        return str(fault)
    return "accepted"


def lock_text(first, rows):
    return "\n".join([str(first), *(" ".join(map(str, row)) for row in rows), ""])


@each_task
def test_how_an_output_was_saved_is_forgiven(name):
    test, answer = examples.sample(name)
    for output in (
        answer,
        answer.rstrip(),
        answer + "\n \n",
        answer.replace("\n", " \t\n"),
        answer.replace("\n", " \r\n"),
        answer.replace("\n", "\r"),
        answer.replace("\n", "\r\r\n"),
        answer.encode("utf-8-sig"),
        answer.replace("\n", "\r\n").encode("utf-16"),
    ):
        assert verdict(name, test, output) == "accepted"


@each_task
def test_nothing_may_be_missing_or_added(name):
    test, answer = examples.sample(name)
    assert verdict(name, test, " \n") == "the output is empty"
    last_row = answer.splitlines(keepends=True)[-1]
    for output in answer.removesuffix(last_row), answer + last_row, answer[:-2], answer + "\0":
        assert "expected" in verdict(name, test, output)


@each_task
@given(st.binary(max_size=20), st.integers(0, 120), st.integers(0, 120))
def test_any_bytes_get_a_verdict_of_one_line(name, junk, start, length):
    test, answer = examples.sample(name)
    output = answer.encode()[:start] + junk + answer.encode()[start + length :]
    assert verdict(name, test, output).isprintable()


@pytest.mark.parametrize("seed", range(6))
def test_sablon_accepts_exactly_the_grilles_that_read_the_message(seed):
    test = generate("sablon", kind="few-letters", size=3, seed=seed)
    message, _, *rows = test.splitlines()
    for card in product(map("".join, product("OX", repeat=3)), repeat=3):
        right = grille.is_valid(card) and grille.read(card, rows) == message
        assert (verdict("sablon", test, "\n".join(card)) == "accepted") == right


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        ("OXX XXX OXX", "the holes at row 1, column 1 and row 3, column 1 show the same cells"),
        ("OXX XOX XXX", "the hole at row 2, column 2 shows the centre four times"),
        ("OXX XXX XXX", "the grille has 1 hole; a message of 8 characters needs 2"),
        ("0XX XXX XXX", "row 1, column 1 is '0', expected 'O' (a hole) or 'X'"),
        (
            "OOX XXX XXX",
            "hole 1, at row 1, column 1, shows 'BBBA' as the paper turns; the message needs 'BBBB'",
        ),
    ],
)
def test_sablon_explains(output, reason):
    assert verdict("sablon", "BBBBBBBB\n3\nBBB\nBBB\nABB\n", output.replace(" ", "\n")) == reason


@pytest.mark.parametrize(
    "test",
    ["ABC\n2\nAB\n C\n", "abcd\n2\nAB\nDC\n", "ABCD\n3\nABC\n XD\n   \n", "\n2\nAB\nCD\n"],
)
def test_sablon_bends_the_message_as_solve_does(test):
    assert verdict("sablon", test, answer_to("sablon", test)) == "accepted"


def test_sablon_blames_the_one_hole_that_was_moved():
    test, answer = examples.sample("sablon")
    holes = {at for at, mark in enumerate("".join(answer.split())) if mark == "O"}
    moves = list(product(holes, set(range(100)) - holes))
    assert len(moves) == 475
    for hole, cell in moves:
        reason = verdict("sablon", test, "\n".join(grille.card_with(holes ^ {hole, cell}, 10)))
        place = re.search(r"row (\d+), column (\d+)", reason).groups()
        assert place == (str(cell // 10 + 1), str(cell % 10 + 1)) and "the holes" not in reason


def test_sablon_blames_no_hole_for_the_letter_case_that_solve_ignores():
    test, answer = examples.sample("sablon")
    test = test.replace("CODIFICARE", "codificare")
    assert "row 5, column 1" in verdict("sablon", test, answer.replace("\nXOX", "\nOXX"))


@given(st.text("abcd", max_size=8), st.text("abc", max_size=8))
def test_an_alignment_is_a_longest_common_subsequence(shown, needs):
    def subsequences(text):
        return {some for count in range(len(text) + 1) for some in combinations(text, count)}

    pairs = sorted(align(shown, needs).items())
    assert all(shown[hole] == needs[need] for hole, need in pairs)
    assert all(one[1] < other[1] for one, other in pairwise(pairs))
    assert len(pairs) == max(map(len, subsequences(shown) & subsequences(needs)))


def test_a_huge_wrong_grille_is_aligned_by_number():
    assert align("ab" * 3000, "a" * 3000 + "b" * 3000) == {
        hole: hole for hole in [*range(0, 3000, 2), *range(3001, 6000, 2)]
    }


def test_sablon_bends_the_message_no_further_than_it_must():
    assert verdict("sablon", "AAAA\n3\nAaA\na a\nAaA\n", "XOX\nXXX\nXXX") != "accepted"
    assert verdict("sablon", "\n2\n  \n  \n", "OX\nXX") != "accepted"


@pytest.mark.parametrize("seed", range(8))
def test_life_accepts_the_oracles_dish_and_finds_any_one_wrong_cell(seed):
    test = generate("life", size=6, seed=seed)
    _, steps, *rows = test.splitlines()
    after = life.dish_after([[cell == "x" for cell in row] for row in rows], int(steps))

    def output():
        return "\n".join("".join("ox"[cell] for cell in row) for row in after)

    assert verdict("life", test, output()) == "accepted"
    for row, col in product(range(6), repeat=2):
        state = "alive" if after[row][col] else "empty"
        after[row][col] ^= True
        reason = verdict("life", test, output())
        assert reason.startswith(f"row {row + 1}, column {col + 1} should be {state}: it had")
        after[row][col] ^= True


@pytest.mark.parametrize(
    ("steps", "output", "reason"),
    [
        (1, "ooo oxo oxo", "row 1, column 2 should be alive: it had 3 neighbours"),
        (1, "oxo xxo oxo", "row 2, column 1 should be empty: it had 1 neighbour"),
        (1, "oxo ooo oxo", "row 2, column 2 should be alive: it had 2 neighbours and was alive"),
        (10**18, "ooo oxx ooo", "row 2, column 1 should be alive: it had 3 neighbours"),
        (0, "ooo oxx ooo", "row 2, column 1 should be alive"),
    ],
)
def test_life_explains(steps, output, reason):
    assert verdict("life", f"3\n{steps}\nooo\nxxx\nooo\n", output.replace(" ", "\n")) == reason


@given(st.integers(1, 5), st.data())
def test_cifru_accepts_exactly_the_best_turns_ties_included(size, data):
    row = st.lists(st.integers(-1, 1), min_size=size, max_size=size)
    lock = data.draw(st.lists(row, min_size=size, max_size=size))
    best = rings.unlock(lock)[0]
    for turns in product(range(4), repeat=size // 2):
        turned = rings.turn(lock, turns)
        total = sum(sum(turned[ring][ring : size - ring]) for ring in range(size // 2))
        found = verdict("cifru", lock_text(size, lock), lock_text(total, turned))
        assert (found == "accepted") == (total == best)


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        ("24/9 8 7/6 5 4/3 2 1", "accepted"),
        ("24/  9  8  7/  6  5  4/  3  2  1", "accepted"),
        ("6/1 2 3/4 5 6/7 8 9", "ring 1's top side sums to 6; 24 is possible"),
        ("24/7 8 9/4 5 6/1 2 3", "ring 1 is mirrored, not turned"),
        ("24/9 8 7/6 0 4/3 2 1", "the centre is 0; it is no ring and stays 5"),
        ("25/9 8 7/6 5 4/3 2 1", "the total is 25, but the top sides sum to 24"),
        (
            "29/9 8 7/6 5 4/3 2 1",
            "the total is 29, but the top sides sum to 24: the centre is not counted",
        ),
        (
            "24/9 8 7/4 5 6/3 2 1",
            "ring 1 is not a turn of the given ring: with its south side on top,"
            " row 2, column 3 is 4, not 6",
        ),
        ("9 8 7/6 5 4/3 2 1", "the total's line has 3 numbers, expected 1"),
        ("24.0/9 8 7/6 5 4/3 2 1", "the total's line has '24.0', expected a whole number"),
        ("24/9 8 ٧/6 5 4/3 2 1", "row 1 of the matrix has '٧', expected a whole number"),
    ],
)
def test_cifru_explains(output, reason):
    assert verdict("cifru", "3\n1 2 3\n4 5 6\n7 8 9\n", output.replace("/", "\n")) == reason


def test_cifru_reads_numbers_as_long_as_the_locks_and_no_longer():
    test = f"2\n{10**60} 1\n0 0\n"
    assert verdict("cifru", test, answer_to("cifru", test)) == "accepted"
    assert "expected a whole number" in verdict("cifru", test, "9" * 10**6)


def test_cifru_is_exact_on_a_number_of_a_million_digits():
    vast = "9" * 10**6
    test, lock = f"2\n0 0\n1 {vast}\n", f"{vast} 1\n0 0\n"
    assert verdict("cifru", test, f"1{'0' * 10**6}\n{lock}") == "accepted"
    assert verdict("cifru", test, f"{vast}\n{lock}").startswith("the total is 999")


def test_life_takes_a_million_digits_of_steps():
    assert problem_in("life", f"1\n1{'0' * 10**6}\no\n").steps.bit_length() == 3321929
