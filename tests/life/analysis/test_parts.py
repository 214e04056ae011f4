"""Proving a pattern part by part, and handing its objects out."""

import operator
from collections import Counter
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import BadInput, Undecided, life
from gridwright.life.analysis.envelopes import find_objects_by_parts
from gridwright.life.analysis.parts import objects_now
from gridwright.life.analysis.separation import RESTLESS
from tests.life.analysis.test_objects import as_set
from tests.life.formats.support import cells_of
from tests.oracles import ash
from tests.support import DATA, program

THREE = life.load(DATA / "life" / "three-oscillators.rle")
GLIDER, BLOCK = life.load("glider"), life.load("block")


def test_oscillators_with_a_vast_common_period_settle():
    fate = life.fate(THREE)
    assert (fate.kind, fate.lifespan, fate.period) == ("settles", 0, 255_300)
    assert sorted(life.identify(part).period for part in life.separate(THREE)) == [37, 100, 138]
    assert life.identify(THREE).kind == "not settled"


def test_ash_and_escaping_ships_beside_them():
    fate = life.fate(THREE | life.load("herschel").shift(100, 400))
    assert (fate.kind, fate.lifespan, fate.displacement) == ("settles", 128, None)


def test_a_ship_on_its_way_to_them_is_followed_until_it_arrives():
    doomed = THREE | BLOCK.shift(-50, 200) | GLIDER.shift(-50 - 10**6, 200 - 10**6)
    alone = life.fate(doomed - THREE)
    assert life.fate(doomed).lifespan == alone.lifespan > 10**6


@pytest.mark.parametrize("name", ["billiard-table", "low-period"])
def test_gollys_collections_of_oscillators(name):
    program("bgolly")
    pattern = life.load(f"/usr/share/golly/Patterns/Life/Oscillators/{name}.rle")
    fate = life.fate(pattern)
    repeats = [
        pattern.advance(age).cells == pattern.advance(age + fate.period).cells
        for age in range(fate.lifespan + 1)
    ]
    assert repeats == [False] * fate.lifespan + [True]


placed = st.builds(
    lambda name, phase, turns, x, y: life.load(name).advance(phase).rotate(turns).shift(x, y),
    st.sampled_from(["glider", "lwss", "copperhead", "blinker", "block", "pulsar", "mold"]),
    st.integers(0, 9),
    st.integers(0, 3),
    st.integers(-30, 30),
    st.integers(-30, 30),
)


@settings(max_examples=40)
@given(st.lists(placed, min_size=1, max_size=3))
def test_parts_do_not_meet_sooner_than_is_said(objects):
    pattern = reduce(operator.or_, objects)
    found = find_objects_by_parts(pattern, 12, lambda: None)
    assert found.settled or len(objects) > 1
    if found.verdict != RESTLESS:
        parts = [as_set(one.cells()) for one in found.objects]
        assert set().union(*parts) == cells_of(pattern)
        if found.settled:
            later = set().union(*(as_set(one.after(10**4).cells()) for one in found.objects))
            assert cells_of(pattern.advance(10**4)) == later
        else:
            assert ash.independent(parts, found.verdict)


def test_objects_whose_envelopes_share_a_neighbour_are_one_part():
    for gap, settled in (1, False), (2, True):
        pair = BLOCK | life.load("blinker").rotate().shift(3 + gap, 0)
        assert find_objects_by_parts(pair, 12, lambda: None).settled == settled


@pytest.mark.parametrize("place", [(0, 0), (10**30, -(10**20))])
def test_separate_gives_each_object_in_its_place(place):
    ash_ = life.load("r-pentomino").advance(1103).shift(*place)
    parts = life.separate(ash_)
    assert reduce(operator.xor, parts) == ash_
    assert reduce(operator.xor, (part.advance(999) for part in parts)) == ash_.advance(999)
    codes = Counter(life.identify(part).apgcode for part in parts)
    assert codes == {one.apgcode: one.count for one in life.fate(ash_).objects}
    assert [part.pattern for part in objects_now(ash_)] == parts


def test_separate_in_a_dish():
    torus = (BLOCK | life.load("blinker").shift(5, 4)).in_dish(12, 12, "wrap").shift(5, 5)
    parts = life.separate(torus)
    assert sorted(part.population for part in parts) == [3, 4]
    assert reduce(operator.xor, parts) == torus
    leaning = life.Pattern.from_array(life.parse("b4o$o4bo$2o2b2o3$2o$2o!").to_array(), edge="dead")
    assert [part.population for part in life.separate(leaning)] == [4, 10]


def test_nothing_has_no_objects():
    for empty in BLOCK - BLOCK, (BLOCK - BLOCK).in_dish(4, 4):
        assert life.separate(empty) == objects_now(empty) == []


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        (life.load("r-pentomino"), "settles only at step 1103"),
        (GLIDER | BLOCK.shift(99, 99), "settles only at step"),
        (life.load("gosper-gun"), "it is a gun"),
        (life.load("glider", size=(5, 5)), "settles only at step 7"),
        (BLOCK | BLOCK.shift(10**30, 0), r"2\^30 apart"),
        ("block", "expected a Pattern"),
    ],
)
def test_only_a_settled_pattern_is_separated(pattern, message):
    with pytest.raises(BadInput, match=message):
        life.separate(pattern)


def test_separate_keeps_to_its_time():
    with pytest.raises(Undecided):
        life.separate(THREE, timeout=0)


def test_the_objects_that_stand_free_of_an_active_pattern():
    assert [part.name for part in objects_now(life.load("gosper-gun").advance(150))] == [
        "glider"
    ] * 5
    assert len(objects_now(THREE)) == 3
