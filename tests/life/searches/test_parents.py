import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import BadInput, NoSolution, Undecided, life
from tests.life.searches.brute_force import after, every_grid, rules
from tests.oracles.life import array_after, plane_after
from tests.support import outside_data


@settings(max_examples=60)
@given(rules(b0=True), st.sampled_from(["dead", "wrap"]), st.integers(1, 2), st.data())
def test_a_dish_has_a_parent_exactly_when_brute_force_finds_one(rule, edge, steps, data):
    height, width = data.draw(st.integers(1, 3)), data.draw(st.integers(1, 4))
    grids = every_grid(height, width)
    children = after(grids, steps, rule, edge)
    wanted = data.draw(st.sampled_from([grids, children]))[
        data.draw(st.integers(0, len(grids) - 1))
    ]
    pattern = life.Pattern.from_array(wanted, rule=rule, edge=edge)
    if (children == wanted).all((1, 2)).any():
        found = life.parent(pattern, steps=steps)
        assert found.grid == pattern.grid
        assert np.array_equal(array_after(found.to_array(), steps, rule, edge), wanted)
    else:
        with pytest.raises(NoSolution):
            life.parent(pattern, steps=steps)


@settings(max_examples=40)
@given(rules(), st.sampled_from([(1, 1, 2, 2), (2, 0, 3, 4), (1, 0, 4, 3)]), st.data())
def test_the_plane_has_a_parent_exactly_when_brute_force_finds_one(rule, problem, data):
    steps, margin, height, width = problem
    cells = data.draw(st.sets(st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))))
    cells |= {(0, 0), (width - 1, height - 1)}
    pattern = life.Pattern.from_coordinates(cells, rule=rule).shift(-7, 10**30)
    grids = np.pad(every_grid(height + 2 * margin, width + 2 * margin), [[0], [steps], [steps]])
    wanted = np.pad(pattern.to_array(), margin + steps)
    if (after(grids, steps, rule, "dead") == wanted).all((1, 2)).any():
        found = life.parent(pattern, steps=steps, margin=margin)
        assert pattern.box.widened(margin * steps).holds(found.box)
        assert plane_after(found.to_coordinates(), steps, rule) == set(pattern.to_coordinates())
    else:
        with pytest.raises(NoSolution):
            life.parent(pattern, steps=steps, margin=margin)


@pytest.mark.parametrize(("name", "most"), [("xs4_33", 3), ("glider", 5), ("gosper-gun", 45)])
def test_a_parent_has_few_cells(name, most):
    assert life.parent(life.load(name)).population <= most


def test_the_generation_goes_back_but_not_below_zero():
    glider = life.load("glider")
    assert life.parent(glider.advance(7), steps=2).advance(2) == glider.advance(7)
    assert life.parent(glider).generation == 0


def test_nothing_comes_from_nothing():
    assert life.parent(life.Pattern.from_coordinates([])).population == 0


def test_a_published_garden_of_eden_is_proved():
    with pytest.raises(NoSolution, match="is a Garden of Eden"):
        life.parent(life.load(outside_data("life/orphan.cells")))


def test_a_narrower_no_does_not_claim_a_garden_of_eden():
    with pytest.raises(NoSolution, match=r"^the pattern has no parent within 0 cells of its box"):
        life.parent(life.Pattern.from_array([[1]]), margin=0)
    with pytest.raises(NoSolution, match=r"^the pattern has no parent in a dish of 2×1 with dead"):
        life.parent(life.Pattern.from_array([[1, 1]], edge="dead"))


def test_a_time_out_is_not_a_no():
    with pytest.raises(Undecided):
        life.parent(life.Pattern.from_array([[1]]), margin=0, timeout=0)


def test_progress_can_stop_a_hard_search():
    calls = itertools.count()

    def stop(done, total):
        assert done <= total
        if next(calls) == 1000:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        life.parent(life.soup(30, 30, seed=1, edge="wrap").advance(20), steps=12, progress=stop)


@pytest.mark.parametrize("options", [{"steps": 10**30}, {"margin": 10**9}, {"steps": 0}])
def test_a_vast_or_senseless_problem_is_refused(options):
    with pytest.raises(BadInput, match="expected"):
        life.parent(life.load("glider"), **options)
