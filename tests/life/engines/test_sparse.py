"""Short runs of small patterns, against the plain oracle and the universe."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import life
from gridwright.life.cells.patch import SteppedPatch
from gridwright.life.engines import short_runs, sparse
from gridwright.life.rule import CONWAY, Rule
from tests.life.cells.test_patch import cell_sets, forms, moves
from tests.oracles.life import plane_after

rules = st.just(CONWAY) | st.builds(
    Rule, st.frozensets(st.integers(2, 8)), st.frozensets(st.integers(0, 8))
)


@pytest.fixture
def loaded(monkeypatch):
    monkeypatch.setattr(short_runs, "_kernel", sparse.advance)


def by_universe(pattern, steps):
    universe = pattern.universe()
    universe.advance(steps)
    return life.Pattern(universe.snapshot(), pattern.rule, generation=steps)


@settings(max_examples=80)
@given(cell_sets.filter(bool), rules, st.integers(1, 12), moves, st.sampled_from([1, 30, 10**6]))
def test_any_rule_for_as_long_as_the_work_lasts(cells, rule, steps, move, work):
    cells = {(x + move, y - move) for x, y in cells}
    later, done = sparse.advance(forms(cells)[0], rule, steps, work)
    expected = plane_after(cells, done, rule)
    assert set(later.to_blocks().coordinates()) == expected
    assert later.population == len(expected)
    assert done == steps if work == 10**6 else 0 < done <= steps


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("gap", [20, 4000, 4030, 4040, 4048, 4056, 10**6])
def test_ships_at_the_speed_of_light_stay_on_the_square(gap, turns):
    moon = life.parse("bo$o$o$bo!", rule="B2/S")
    pair = (moon | moon.flip("x").shift(gap, 0)).rotate(turns)
    later, done = sparse.advance(pair.snapshot, pair.rule, 4000, 10**9) or (pair.snapshot, 0)
    assert life.Pattern(later, pair.rule) == (
        moon.shift(-done, 0) | moon.flip("x").shift(gap + done, 0)
    ).rotate(turns)
    assert done or gap > 4000


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S", "B1/S1", "B2-a/S12"])
def test_the_universe_takes_over_where_the_kernel_stops(loaded, rule):
    start = life.load("acorn", rule=rule)
    steps = 3000 if rule == "B3/S23" else 200
    assert start.advance(steps) == by_universe(start, steps)


def test_too_many_blocks_end_a_run():
    seeds = life.load("acorn", rule="B2/S")
    later, done = sparse.advance(seeds.as_patch(9), seeds.rule, 1000, 10**9)
    assert done < 1000
    assert life.Pattern(later).cells == by_universe(seeds, done).cells
    assert sparse.advance(later, seeds.rule, 1, 10**9) is None


def test_a_chain_of_steps_and_its_envelope(loaded):
    envelope = phase = start = life.load("r-pentomino")
    for _ in range(1103):
        phase = phase.advance(1)
        envelope |= phase
    assert isinstance(phase.snapshot, SteppedPatch)
    assert (phase, envelope) == (by_universe(start, 1103), start.envelope(1103))
    assert life.load("diehard").advance(200).advance(1).generation == 201


def test_threads_have_a_square_each(loaded):
    glider = life.load("glider")
    pairs = [glider | glider.rotate(1).shift(x, y) for x in range(8, 16) for y in range(-6, 6)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda pair: pair.advance(256), pairs))
    assert results == [by_universe(pair, 256) for pair in pairs]


def test_only_many_calls_load_the_kernel(loaded):
    life.load("glider").advance(1)  # So that it is in the cache.
    script = """
import sys
from gridwright import life
p = life.load("glider")
for calls in 20, 1000:
    for _ in range(calls):
        p = p.advance(1)
    print("llvmlite" in sys.modules, type(p.snapshot).__name__)
"""
    lines = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert lines == ["False Rows", "True SteppedPatch"]
