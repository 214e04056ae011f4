from math import gcd

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gridwright import BadInput, Undecided, life
from gridwright.life.rule import CONWAY, as_rule
from tests.life.searches.brute_force import after, every_grid, rules

ORDERS = [
    (1, (0, 0)),
    (2, (0, 0)),
    (4, (0, 0)),
    (1, (1, 0)),
    (2, (0, -1)),
    (2, (2, 0)),
    (4, (1, 1)),
]


def code(pattern):
    return life.identify(pattern).apgcode


def by_brute_force(width, height, period, move, rule):
    """The first phase of every pattern that the order asks for, in each of its places."""
    room = 1 + max(map(abs, move))
    phases = [np.pad(every_grid(height, width)[1:], [[0], [room], [room]])]
    inside = np.pad(np.ones((height, width), bool), room)
    for _ in range(period):
        phases.append(after(phases[-1], 1, rule, "dead"))

    def repeats(parts):
        moved = np.roll(phases[0], (move[1] // parts, move[0] // parts), (1, 2))
        return (phases[period // parts] == moved).all((1, 2))

    good = repeats(1) & ~(np.array(phases[:-1]) & ~inside).any((0, 2, 3))
    for parts in range(2, period + 1):
        if gcd(period, *move) % parts == 0:
            good &= ~repeats(parts)
    return [life.Pattern.from_array(cells, rule=rule) for cells in phases[0][good]]


@settings(max_examples=40)
@given(rules(), st.sampled_from([(4, 3), (3, 4), (5, 2), (1, 1)]), st.sampled_from(ORDERS))
@example(CONWAY, (4, 4), (4, (1, 1)))
@example(as_rule("B2/S"), (3, 4), (1, (1, 0)))
@example(as_rule("B2/S"), (4, 4), (2, (0, 0)))
def test_the_search_finds_what_brute_force_does_once_each(rule, size, order):
    period, move = order
    expected = by_brute_force(*size, period, move, rule)
    found = list(life.find(*size, period=period, displacement=move, rule=rule))
    assert sorted(map(code, found)) == sorted(set(map(code, expected)))
    assert {life.identify(each).displacement or (0, 0) for each in found} <= {move}


def turns(cells, quarters):
    return np.array_equal(cells, np.rot90(cells, quarters))


def mirrors(cells):
    """The lengths of the sides that a mirror halves."""
    return [cells.shape[axis] for axis in (0, 1) if np.array_equal(cells, np.flip(cells, axis))]


def diagonals(cells):
    return sum(np.array_equal(each, each.T) for each in (cells, cells[::-1]))


def odd_sides(cells):
    return sum(side % 2 for side in cells.shape)


SYMMETRIC = {
    "C2_1": lambda cells: turns(cells, 2) and odd_sides(cells) == 2,
    "C2_2": lambda cells: turns(cells, 2) and odd_sides(cells) == 1,
    "C2_4": lambda cells: turns(cells, 2) and odd_sides(cells) == 0,
    "c2": lambda cells: turns(cells, 2) and odd_sides(cells) == 0,
    "C4_1": lambda cells: turns(cells, 1) and odd_sides(cells) == 2,
    "C4_4": lambda cells: turns(cells, 1) and odd_sides(cells) == 0,
    "D2_+1": lambda cells: any(side % 2 for side in mirrors(cells)),
    "D2_+2": lambda cells: any(side % 2 == 0 for side in mirrors(cells)),
    "D2_x": diagonals,
    "D4_+1": lambda cells: len(mirrors(cells)) == 2 and odd_sides(cells) == 2,
    "D4_+2": lambda cells: len(mirrors(cells)) == 2 and odd_sides(cells) == 1,
    "D4_+4": lambda cells: len(mirrors(cells)) == 2 and odd_sides(cells) == 0,
    "D4_x1": lambda cells: diagonals(cells) == 2 and odd_sides(cells) == 2,
    "D4_x4": lambda cells: diagonals(cells) == 2 and odd_sides(cells) == 0,
    "D8_1": lambda cells: turns(cells, 1) and mirrors(cells) and odd_sides(cells) == 2,
    "D8_4": lambda cells: turns(cells, 1) and mirrors(cells) and odd_sides(cells) == 0,
}


@pytest.fixture(scope="module")
def still_lifes():
    return by_brute_force(4, 4, 1, (0, 0), as_rule("B45/S12346"))


@pytest.mark.parametrize("symmetry", SYMMETRIC)
def test_a_symmetry_gives_exactly_the_patterns_that_have_it(symmetry, still_lifes):
    expected = {code(each) for each in still_lifes if SYMMETRIC[symmetry](each.to_array())}
    assert expected
    found = life.find(4, 4, symmetry=symmetry, rule="B45/S12346")
    assert sorted(map(code, found)) == sorted(expected)


@pytest.mark.parametrize("move", [(1, 0), (0, -1)])
def test_a_mirror_lies_along_the_way_that_a_ship_goes(move):
    ship = next(life.find(4, 4, displacement=move, symmetry="D2_+", rule="B2/S"))
    assert life.identify(ship).displacement == move


def test_the_same_patterns_come_in_the_same_order():
    assert list(life.find(5, 4)) == list(life.find(5, 4))


def test_a_time_out_is_not_the_end_of_the_list():
    with pytest.raises(Undecided):
        list(life.find(5, 5, period=3, timeout=0))


@pytest.mark.parametrize(
    "options",
    [{"period": 10**9}, {"symmetry": "D3"}, {"displacement": 1}, {"rule": "B0/S"}, {"period": 0}],
)
def test_a_bad_order_is_refused_before_the_first_pattern_is_asked_for(options):
    with pytest.raises(BadInput):
        life.find(5, 5, **options)
