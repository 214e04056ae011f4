import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import BadInput, Undecided, life
from gridwright.life.analysis.fate import fate_after
from tests.oracles.life import plane_after
from tests.support import outside_data

SWITCH_ENGINE = "6bo$4bob2o$4bobo$4bo$2bo$obo!"
BLINKER_PUFFER = "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!"
SPACE_RAKE = (
    "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$"
    "11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"
)
SIMKIN_GUN = (
    "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$"
    "23bo!"
)
UNKNOWN = life.Fate(kind="unknown")
GLIDER, BLOCK, GUN = map(life.load, ["glider", "block", "gosper-gun"])


def named(fate):
    return {one.name: one.count for one in fate.objects}


def test_the_r_pentomino():
    fate = life.fate(life.load("r-pentomino"))
    assert (fate.kind, fate.lifespan, fate.period, fate.displacement) == ("settles", 1103, 4, None)
    common = {"block": 8, "glider": 6, "beehive": 4, "blinker": 4}
    assert named(fate) == {**common, "boat": 1, "loaf": 1, "ship": 1}
    assert pickle.loads(pickle.dumps(fate)) == fate


@pytest.mark.parametrize(
    ("pattern", "words", "period", "displacement"),
    [
        (life.parse("!"), "empty", None, None),
        (life.load("diehard"), "dies at step 130", None, None),
        (life.parse("4o!"), "settles at step 2 into 1 object", 1, (0, 0)),
        (life.load("lwss"), "settles at step 0 into 1 object", 4, (-2, 0)),
        (life.parse("10o!"), "settles at step 2 into 1 object", 15, (0, 0)),
        (GLIDER | GLIDER.shift(9, 9), "settles at step 0 into 2 objects", 4, (1, 1)),
        (GLIDER | BLOCK.shift(10**8 + 30, 10**8), "settles at step 0 into 2 objects", 4, None),
    ],
)
def test_small_fates(pattern, words, period, displacement):
    fate = life.fate(pattern)
    assert (str(fate), fate.period, fate.displacement) == (words, period, displacement)


def test_a_glider_on_its_way_to_a_block_has_not_settled():
    near, far = (life.fate(GLIDER | BLOCK.shift(way, way)) for way in (10, 10**7 + 10))
    assert far.lifespan == near.lifespan + 4 * 10**7
    assert (far.kind, far.objects) == (near.kind, near.objects)
    assert life.fate(GLIDER | BLOCK.shift(10**7, 10**7), steps=10**6) == UNKNOWN


@settings(max_examples=20)
@given(st.integers(0, 3), st.integers(1, 2), st.integers(-5, 5), st.integers(0, 2))
def test_the_lifespan_of_a_collision_is_the_first_step_of_its_objects(phase, turns, lane, gap):
    other = GLIDER.advance(phase).rotate(turns).shift(14 + lane, 14 * (turns - 1) + gap)
    fate = life.fate(GLIDER | other)
    cells = set((GLIDER | other).to_coordinates())
    populations = []
    for _ in range(fate.lifespan + 60):
        populations.append(len(cells))
        cells = plane_after(cells, 1)
    assert populations[fate.lifespan : -4] == populations[fate.lifespan + 4 :]
    later = life.fate(life.Pattern.from_coordinates(cells))
    assert (later.lifespan, later.objects) == (0, fate.objects)
    if fate.lifespan:
        assert life.fate((GLIDER | other).advance(fate.lifespan - 1)).lifespan == 1


@pytest.mark.parametrize(
    ("pattern", "kind", "period", "displacement", "output"),
    [
        (GUN, "gun", 30, (0, 0), {"glider": 1}),
        (GUN | GUN.rotate(2).shift(-9, -9), "gun", 30, (0, 0), {"glider": 2}),
        (life.parse(SIMKIN_GUN), "gun", 120, (0, 0), {"glider": 1}),
        (life.parse(SPACE_RAKE), "rake", 20, (10, 0), {"glider": 1}),
        (life.parse(BLINKER_PUFFER), "puffer", 8, (-4, 0), {"blinker": 1}),
        (life.parse(SWITCH_ENGINE), "puffer", 288, (-24, -24), {"block": 8}),
    ],
)
def test_what_grows_for_ever(pattern, kind, period, displacement, output):
    fate = life.fate(pattern)
    assert (fate.kind, fate.lifespan, fate.period) == (kind, None, period)
    assert (fate.displacement, named(fate)) == (displacement, output)
    cells = sum(one.count * life.load(one.apgcode).population for one in fate.objects)
    late = pattern.advance(10**9)
    assert late.advance(period).population - late.population == cells


def test_an_oscillator_in_the_debris_does_not_lengthen_the_period():
    assert life.fate(life.parse(SPACE_RAKE) | life.load("pulsar").shift(-99, 99)).period == 20


@pytest.mark.parametrize(
    "doomed",
    [
        GUN | BLOCK.shift(10**5 + 14, 10**5),
        GUN | GLIDER.rotate(2).shift(10**5 + 16, 10**5),
        GUN | life.load("lwss").shift(10**5, 2),
        life.parse(BLINKER_PUFFER) | BLOCK.shift(-(10**5), 8),
        life.parse(BLINKER_PUFFER) | GLIDER.shift(-2 * 10**5, -(10**5)),
    ],
)
def test_nothing_is_claimed_of_an_engine_that_will_meet_something(doomed):
    assert life.fate(doomed, steps=0) == UNKNOWN


def test_a_ship_that_leaves_an_engine_alone_is_no_obstacle():
    assert life.fate(GUN | life.load("lwss").shift(10**5, -200), steps=0).kind == "gun"


def test_known_methuselahs_and_guns():
    """The benchmark runs all fifty."""
    known = json.loads(outside_data("life/fates.json").read_text())
    for entry in known["methuselahs"][:9]:
        assert life.fate(life.parse(entry["rle"])).lifespan == entry["lifespan"]
    for entry in known["guns"][2::12]:
        fate = life.fate(life.parse(entry["rle"], note=lambda _: None))
        assert (fate.kind, fate.period) == ("gun", entry["glider_every"] * named(fate)["glider"])


def test_names_are_only_for_conways_rule():
    (one,) = life.fate(life.load("block", rule="B36/S23")).objects
    assert (one.apgcode, one.name) == ("xs4_33", None)


def test_steps_is_the_longest_lifespan_looked_for():
    diehard = life.load("diehard")
    assert [life.fate(diehard, steps=steps).kind for steps in (129, 130)] == ["unknown", "dies"]


@pytest.mark.parametrize(
    ("pattern", "steps", "reason"),
    [
        (life.soup(8, 8, seed=1, rule="B12/S1"), None, "it has grown past 524,288 cells"),
        (GUN.advance(10**18), None, "more than 524,288 cells"),
        (BLOCK | BLOCK.shift(10**30, 0), None, "more than 2^30 apart"),
        (life.load("diehard"), 129, "--steps 130 is enough"),
        (life.load("rabbits"), 9, "at step 4120 it has 1,033 cells and is still growing"),
        (life.load("rabbits").advance(8000), 9, "not shown to settle or to grow steadily by step"),
        (GUN | BLOCK.shift(10**5 + 14, 10**5), 0, "it grows steadily, but"),
        (life.load("acorn", size=(50, 50)), 9, "does not repeat as a whole within 9 steps"),
    ],
)
def test_an_unknown_fate_says_why(pattern, steps, reason):
    fate = life.fate(pattern, steps=steps)
    assert (fate, str(fate), repr(fate)) == (UNKNOWN, "unknown", repr(UNKNOWN))
    assert reason in fate.reason


@pytest.mark.parametrize("name", ["glider", "diehard", "gosper-gun"])
@pytest.mark.parametrize("place", [(2**30 - 5, 0), (0, -(2**40)), (10**30, 10**30)])
def test_a_fate_does_not_depend_on_the_place(name, place):
    pattern = life.load(name)
    assert life.fate(pattern.shift(*place)) == life.fate(pattern) != UNKNOWN


def test_time_that_runs_out_is_an_error_only_in_the_library():
    with pytest.raises(Undecided):
        life.fate(GUN, timeout=0)
    fate = fate_after(life.identify(GUN, steps=1), GUN, None, 0, None)
    assert (fate, "--timeout" in fate.reason) == (UNKNOWN, True)


@pytest.mark.parametrize(("pattern", "steps"), [("glider", None), (GLIDER, -1), (GLIDER, 1.5)])
def test_bad_arguments(pattern, steps):
    with pytest.raises(BadInput):
        life.fate(pattern, steps=steps)


@pytest.mark.parametrize(
    ("rows", "edge", "period", "objects"),
    [
        ("o.....o ....... ....... ....... ....... o.....o", "wrap", 1, {"xs4_33": 1}),
        (".o.... ..o... ooo... ...... ...... ......", "wrap", 24, {"xq4_153": 1}),
        ("oo..... oo..... ....... ....ooo .......", "dead", 2, {"xs4_33": 1, "xp2_7": 1}),
        ("oo.oo.oo. oo.oo.oo. .........", "wrap", 1, {"xs4_33": 3}),
        ("oooo ....", "wrap", 1, {None: 1}),
    ],
)
def test_dishes(rows, edge, period, objects):
    cells = [[cell == "o" for cell in row] for row in rows.split()]
    fate = life.fate(life.Pattern.from_array(cells, edge=edge))
    assert (fate.kind, fate.lifespan, fate.period) == ("settles", 0, period)
    assert {one.apgcode: one.count for one in fate.objects} == objects


def test_what_leans_on_a_wall_is_one_unnamed_object():
    leaning = life.parse("b4o$o4bo$2o2b2o3$2o$2o!")
    fate = life.fate(life.Pattern.from_array(leaning.to_array(), edge="dead"))
    assert {one.apgcode: one.count for one in fate.objects} == {"xs4_33": 1, None: 1}
