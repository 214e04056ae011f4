import copy
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import BadInput, rings
from tests.oracles import rings as oracle
from tests.support import outside_data


@st.composite
def grids(draw):
    size = draw(st.integers(0, 8))
    number = draw(st.sampled_from([st.integers(0, 1), st.integers(-(2**70), 2**70)]))
    row = st.lists(number, min_size=size, max_size=size)
    return draw(st.lists(row, min_size=size, max_size=size))


def test_the_west_side_comes_up_in_one_clockwise_turn_and_the_centre_does_not_count():
    unlocked = rings.unlock([[1, 0, 0], [5, 99, 0], [2, 0, 0]])
    assert unlocked == (8, ((2, 5, 1), (0, 99, 0), (0, 0, 0)), (1,))


def test_east_wins_a_tie_with_south():
    assert rings.unlock([[0, 0], [0, 7]]) == (7, ((0, 7), (0, 0)), (3,))


@given(grids())
def test_unlock_agrees_with_trying_every_turn(grid):
    before = copy.deepcopy(grid)
    assert rings.unlock(grid) == oracle.unlock(grid)
    assert grid == before


@given(grids(), st.lists(st.integers(-9, 9), min_size=4, max_size=4))
def test_turn_agrees_with_moving_each_cell(grid, turns):
    turns = turns[: len(grid) // 2]
    assert rings.turn(grid, turns) == oracle.turn(grid, turns)


def test_an_array_gives_plain_integers_and_exact_sums():
    unlocked = rings.unlock(np.full((2, 2), 2**63 - 1))
    assert unlocked.total == 2**64 - 2
    assert {type(number) for row in unlocked.grid for number in row} == {int}
    assert pickle.loads(pickle.dumps(unlocked)) == unlocked


@pytest.mark.parametrize(
    ("grid", "turns", "reason"),
    [
        ([[1, 2], [3]], [0], r"grid\[1\] has 1 number, expected 2"),
        ([[1, 2], [3, 4.5]], [0], r"expected integers in grid\[1\]"),
        ([1, 2], [0], r"expected integers in grid\[0\]"),
        (7, [0], "expected rows"),
        ([[1, 2], [3, 4]], [0, 0], "found 2 turns, expected 1"),
        ([[1, 2], [3, 4]], [0.5], "expected integers in turns"),
    ],
)
def test_bad_arguments_are_named(grid, turns, reason):
    with pytest.raises(BadInput, match=reason):
        rings.turn(grid, turns)


def test_the_official_tests_of_atcoder_abc375_c():
    inputs = sorted(outside_data("rings/abc375_c").glob("*.in"))
    assert inputs
    for path in inputs:
        size, *rows = path.read_bytes().split()
        turned = rings.turn(rows, range(1, int(size) // 2 + 1))
        assert list(map(bytes, turned)) == path.with_suffix(".out").read_bytes().split(), path
