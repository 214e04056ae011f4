import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import life
from gridwright.life.analysis import separation
from gridwright.life.analysis.objects import (
    advanced,
    cells_of,
    coordinates,
    find_objects,
    table_of,
    tally,
)
from gridwright.life.names import OBJECT_NAMES
from gridwright.life.rule import CONWAY
from tests.oracles import ash
from tests.oracles.life import plane_after

RULES = {
    "B3/S23": ({3}, {2, 3}),
    "B36/S125": ({3, 6}, {1, 2, 5}),
    "B3678/S34678": ({3, 6, 7, 8}, {3, 4, 6, 7, 8}),
}


def as_set(cells):
    return set(zip(*(axis.tolist() for axis in coordinates(cells)), strict=True))


def separated(pattern, period=12):
    return find_objects(cells_of(pattern.snapshot), pattern.rule, period)


@pytest.mark.parametrize(
    ("rle", "names"),
    [
        ("2ob2o$2ob2o!", {"block": 2}),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {"blinker": 4}),
        ("3ob3ob3o!", {"blinker": 3}),
        ("2o$obo$b2o$3b2o$3bobo$4b2o!", {"ship-tie": 1}),
        ("2o$o2bo$2b2o!", {"aircraft carrier": 1}),
        ("o2bo$4o2$4o$o2bo!", {"table on table": 1}),
        ("2o$o$3bo$2b2o!", {"beacon": 1}),
        ("2ob2o$2obo$3bo$3b2o!", {"block on table": 1}),
    ],
)
def test_objects_are_parted_as_catagolue_parts_them(rle, names):
    found = separated(life.parse(rle))
    assert found.settled
    assert {one.name: one.count for one in tally(found.objects, CONWAY)} == names


@pytest.mark.parametrize("phase", range(4))
@pytest.mark.parametrize("name", ["lwss", "mwss", "hwss", "pulsar", "toad"])
def test_sparks_belong_to_their_object(name, phase):
    pattern = life.load(name).advance(phase)
    found = separated(pattern)
    assert found.settled
    assert [as_set(one.cells()) for one in found.objects] == [set(pattern.to_coordinates())]


def test_a_spark_that_belongs_to_nothing_is_restless():
    assert separated(life.parse("2o2bo$2o!")).verdict == separation.RESTLESS


def test_every_name_is_that_of_one_object():
    for code, name in OBJECT_NAMES.items():
        period = 1 if code[1] == "s" else int(code[2:].partition("_")[0])
        (one,) = tally(separated(life.load(code), 2 * period).objects, CONWAY)
        assert (one.apgcode, one.name, one.count) == (code, name, 1)


@pytest.mark.parametrize("rule", RULES)
def test_the_objects_in_ash_are_independent_and_whole(rule):
    settled = 0
    for seed in range(8):
        pattern = life.soup(40, 12, seed=seed, rule=rule).advance(1500)
        if (found := separated(pattern)).settled:
            settled += 1
            parts = [as_set(one.cells()) for one in found.objects]
            assert set().union(*parts) == set(pattern.to_coordinates())
            assert ash.independent(parts, 12, RULES[rule])
            still = (as_set(one.cells()) for one in found.objects if one.cycle.period == 1)
            assert not any(ash.still_life_can_be_split(cells, RULES[rule]) for cells in still)
    assert settled >= 4


placed = st.builds(
    lambda name, phase, turns, x, y: life.load(name).advance(phase).rotate(turns).shift(x, y),
    st.sampled_from(["glider", "glider", "lwss", "blinker", "block"]),
    st.integers(0, 3),
    st.integers(0, 3),
    st.integers(-14, 14),
    st.integers(-14, 14),
)


@settings(max_examples=40)
@given(placed, placed)
def test_objects_do_not_meet_sooner_than_is_said(one, other):
    found = separated(one | other, 4)
    if found.verdict != separation.RESTLESS:
        parts = [as_set(part.cells()) for part in found.objects]
        assert ash.independent(parts, 160 if found.settled else found.verdict)


@given(st.sampled_from(list(RULES)), st.integers(0, 10**6), st.integers(0, 5))
def test_a_list_of_cells_steps_by_the_rule(rule, seed, steps):
    pattern = life.soup(9, 7, seed=seed, rule=rule).shift(-5, -3)
    later = advanced(cells_of(pattern.snapshot), pattern.rule, steps)
    assert as_set(later) == plane_after(pattern.to_coordinates(), steps, RULES[rule])
    assert later.tolist() == sorted(later)


def test_cells_that_outgrow_the_workspace_are_restless():
    dot = life.parse("o!", rule="B1/S012345678")
    assert advanced(cells_of(dot.snapshot), dot.rule, 40) is None
    assert separated(dot, 40) == ([], separation.RESTLESS)


@pytest.mark.parametrize("steps", [0, 100, 150])
def test_plain_python_finds_what_the_machine_code_does(steps):
    pattern = life.parse("o$3o$bobo!").advance(steps) | life.load("mwss").shift(-90, 0)
    cells, results = cells_of(pattern.snapshot), []
    for run in (separation.separate, separation.separate.__wrapped__):
        space = separation.Workspace.of_size(500, 500)
        count, verdict = run(space, table_of(CONWAY), cells, 4)
        results.append((verdict, space.objects[:count, : separation.SIZE + 1].tolist()))
    assert results[0] == results[1] and results[0][1]


def test_a_code_keeps_to_the_symmetries_of_its_rule():
    census = life.search(12, seed=1, rule="B2/S34H")
    assert len(census.objects) > 3
    for find in census.objects:
        alone = life.load(find.apgcode, rule="B2/S34H")
        assert life.identify(alone).settles_at == 0
        assert life.identify(alone).apgcode == find.apgcode
        assert [one.count for one in life.fate(alone).objects] == [1]
