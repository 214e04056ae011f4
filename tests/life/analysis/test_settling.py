"""The fates of small patterns in one kernel, against the general search."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import Undecided, life
from gridwright.life.analysis.fate import Limits, _settled, prove
from gridwright.life.analysis.settling import settle

GLIDER = life.load("glider")


def general_fate(pattern):
    return prove(pattern, Limits(), lambda age: None)[0]


def quick_fate(pattern):
    found = settle(pattern.snapshot, pattern.rule)
    return found and _settled(*found, pattern.rule)


@settings(max_examples=40)
@given(
    st.sampled_from(["B3/S23", "B36/S125", "B2-a/S12"]),
    st.integers(3, 30),
    st.integers(3, 30),
    st.integers(0, 10**6),
    st.integers(-(10**12), 10**12),
)
def test_soups_of_any_shape_and_place(rule, width, height, seed, far):
    soup = life.soup(width, height, seed=seed, rule=rule)
    if found := quick_fate(soup.shift(far, -far)):
        assert found == general_fate(soup)


def test_collisions_of_two_gliders():
    for turns, x, phase in product((1, 2), range(-6, 7), range(4)):
        other = GLIDER.advance(phase).rotate(turns).shift(18 + x, 18 * (turns - 1))
        assert quick_fate(GLIDER | other) == general_fate(GLIDER | other)


@pytest.mark.parametrize(
    ("name", "steps", "lifespan"),
    [("r-pentomino", 0, 1103), ("r-pentomino", 1102, 1), ("acorn", 7, 5199), ("diehard", 0, 130)]
    + [(name, 1, 0) for name in ("block", "glider", "pulsar", "pentadecathlon")],
)
def test_known_lifespans_from_any_snapshot(name, steps, lifespan):
    pattern = life.load(name).advance(steps)
    assert quick_fate(pattern).lifespan == lifespan


def test_what_is_handed_back_harms_no_other():
    empty, wide = GLIDER - GLIDER, GLIDER | GLIDER.shift(10**6, 0)
    explosive = life.load("glider", rule="B1/S")
    for pattern in empty, wide, explosive, life.load("gosper-gun"), life.soup(200, 200, seed=1):
        assert quick_fate(pattern) is None
        assert quick_fate(life.load("diehard")).lifespan == 130


def test_many_fates_on_threads_keep_their_options():
    soups = [life.soup(16, 16, seed=seed) for seed in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(life.fate, soups)) == list(map(general_fate, soups))
    pentomino = life.load("r-pentomino")
    assert life.fate(pentomino, steps=1102).kind == "unknown"
    assert life.fate(pentomino, steps=1103).lifespan == 1103
    with pytest.raises(Undecided):
        life.fate(pentomino, timeout=0)
