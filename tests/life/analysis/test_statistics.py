import json
from dataclasses import asdict, replace

import numpy as np
import pytest

from gridwright import life
from gridwright.life.analysis import statistics
from gridwright.life.analysis.report import report
from gridwright.life.names import OBJECT_NAMES
from gridwright.life.rule import Rule, as_rule, tables
from tests.life.formats.support import cells_of
from tests.oracles.life import array_after, plane_after
from tests.oracles.patterns import cropped, orientations


def of(source, **options):
    return life.identify(life.load(source, **options)).statistics


@pytest.mark.parametrize(
    ("name", "heat", "volatility", "mod", "speed", "populations"),
    [
        ("block", 0, 0, 1, None, (4, 4)),
        ("blinker", 4, 0.8, 1, None, (3, 3)),
        ("pulsar", 42.67, 0.73, 3, None, (48, 72)),
        ("glider", 4, None, 2, "c/4 diagonal", (5, 5)),
        ("lwss", 11, None, 2, "2c/4 orthogonal", (9, 12)),
        ("10o!", 22.4, 1, 15, None, (12, 40)),
    ],
)
def test_published_statistics(name, heat, volatility, mod, speed, populations):
    found = of(name)
    assert (found.heat, found.volatility) == pytest.approx((heat, volatility), abs=0.005)
    assert (found.mod, found.speed) == (mod, speed)
    assert (found.min_population, found.max_population) == populations


@pytest.mark.parametrize(
    ("period", "move", "speed"),
    [(6, (-1, 2), "(2,1)c/6"), (1, (0, -1), "c orthogonal"), (12, (3, -3), "3c/12 diagonal")],
)
def test_speeds(period, move, speed):
    assert statistics._speed(period, move) == speed


def expected(phases):
    """From one period and then its first phase again, as sets of cells."""
    period, ever = len(phases) - 1, set().union(*phases)
    shapes = [cropped(side) for side in orientations(phases[0])]
    return {
        "heat": sum(len(phases[step] ^ phases[step + 1]) for step in range(period)) / period,
        "volatility": 1 - len(set.intersection(*phases)) / len(ever),
        "mod": next(step for step in range(1, period + 1) if cropped(phases[step]) in shapes),
        "min_population": min(map(len, phases)),
        "max_population": max(map(len, phases)),
    }


@pytest.mark.parametrize("code", [code for code in OBJECT_NAMES if code[1] != "s"])
def test_statistics_follow_their_definitions(code):
    behaviour = life.identify(life.load(code).shift(10**30, -7))
    phases = [cells_of(life.load(code))]
    while len(phases) <= behaviour.period:
        phases.append(plane_after(phases[-1], 1))
    wanted = expected(phases) | ({"volatility": None} if code[1] == "q" else {})
    assert {key: getattr(behaviour.statistics, key) for key in wanted} == pytest.approx(wanted)


@pytest.mark.parametrize("edge", ["dead", "wrap"])
@pytest.mark.parametrize("rule", ["B3/S23", "B34/S34", "B0123478/S0134678", "B03/S23"])
def test_in_a_dish(edge, rule):
    for seed, shape in enumerate([(1, 5), (2, 3), (4, 4), (5, 4)]):
        start = life.soup(*shape, seed=seed, rule=rule, edge=edge)
        if not (behaviour := life.identify(start)).period:
            continue
        arrays = [start.advance(behaviour.settles_at).to_array()]
        while len(arrays) <= behaviour.period:
            arrays.append(array_after(arrays[-1], 1, start.rule, edge))
        wanted = expected([set(map(tuple, np.argwhere(array).tolist())) for array in arrays])
        if edge == "wrap":  # A move may cross the seam, which `expected` does not see.
            assert wanted.pop("mod") % behaviour.statistics.mod == 0
        assert {key: getattr(behaviour.statistics, key) for key in wanted} == pytest.approx(wanted)
        for other in behaviour.statistics.min_rule, behaviour.statistics.max_rule:
            later = array_after(arrays[0], behaviour.period, as_rule(other), edge)
            assert np.array_equal(later, arrays[0])


def test_the_mod_on_a_torus_does_not_depend_on_the_seam():
    glider = life.load("glider", edge="wrap", size=(8, 8))
    assert {life.identify(glider.shift(way, way)).statistics.mod for way in (0, 3, 4)} == {2}


@pytest.mark.parametrize("name", ["block", "glider", "toad"])
def test_a_rule_is_in_the_range_just_if_the_pattern_evolves_alike(name):
    start, found = cells_of(life.load(name)), of(name)
    least, greatest = (as_rule(rule).table for rule in (found.min_rule, found.max_rule))
    conway = as_rule("B3/S23").table
    kinds = {sum(set(tables.orientations(1 << square))) for square in range(1, 512)}
    assert len(kinds) == 101
    for kind in kinds:
        table = conway ^ kind
        rule = Rule.from_table(table)
        alike = all(plane_after(start, n, rule) == plane_after(start, n) for n in range(1, 5))
        assert alike == (least & table == least and greatest | table == greatest)
    assert not greatest & 1


def test_a_rule_that_is_not_isotropic_has_no_range():
    found = of("2o!", rule="B2/S34H")
    assert (found.min_rule, found.max_rule, found.heat) == (None, None, 4)


def test_only_what_repeats_has_statistics():
    assert of("diehard") is of("gosper-gun") is None


def test_past_the_limit_there_are_none(monkeypatch):
    monkeypatch.setattr(statistics, "MOST_WORK", 3000)
    assert (of("blinker").mod, of("pulsar")) == (1, None)
    assert of("blinker", size=(64, 64)).mod == 1
    assert of("blinker", size=(512, 512)) is None


def test_statistics_that_run_out_of_time_leave_the_kind_and_the_fate(monkeypatch):
    def endless(start, period, displacement, tick):
        while True:
            tick()

    report(life.load("pulsar"))  # Compiles the kernels.
    monkeypatch.setattr("gridwright.life.analysis.behaviour.statistics", endless)
    found = report(life.load("pulsar"), timeout=1)
    assert (found.behaviour.period, found.fate.kind) == (3, "settles")
    assert found.behaviour.statistics is None


def test_a_behaviour_compares_and_prints_without_them():
    found = life.identify(life.load("glider"))
    bare = replace(found, statistics=None)
    assert (found, hash(found), repr(found)) == (bare, hash(bare), repr(bare))
    assert json.loads(json.dumps(asdict(found)))["statistics"]["mod"] == 2
