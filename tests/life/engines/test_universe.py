"""One engine across many calls, behind patterns that stay plain values."""

import gc
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, islice

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gridwright import BadInput, life
from gridwright.life.engines import costs, keeping, selection, short_runs
from gridwright.life.engines.selection import Runner
from tests.life.soups import soup
from tests.oracles.life import array_after, plane_after

ALLOWANCES = {"bitboard": 10**15, "both": 200_000, "tiles": 0, "hashlife": 0}


@pytest.fixture(params=ALLOWANCES)
def engine(request, monkeypatch):
    monkeypatch.setattr(costs, "_affordable", lambda work, *_: work <= ALLOWANCES[request.param])
    monkeypatch.setattr(selection, "suits_hashlife", lambda *_: request.param == "hashlife")


@pytest.fixture(autouse=True)
def no_trials_or_short_runs(monkeypatch):
    monkeypatch.setattr(short_runs, "advance", lambda *_: None)
    monkeypatch.setattr(selection, "FIRST_TRIAL", float("inf"))


@pytest.fixture
def started(monkeypatch):
    """A weak reference to each engine that starts."""
    engines, start = [], Runner.__init__

    def watched(self, *arguments):
        start(self, *arguments)
        engines.append(weakref.ref(self.engine))

    monkeypatch.setattr(Runner, "__init__", watched)
    return engines


calls = st.lists(st.sampled_from([0, 1, 1, 1, 2, 3, 8, 9, 33]), max_size=8)
with_fixtures = settings(
    max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


@with_fixtures
@given(calls, st.integers(0, 99))
def test_every_pattern_of_a_chain_keeps_its_cells(engine, calls, seed):
    start = life.Pattern.from_array(soup(9, 9, seed))
    chain = list(accumulate(calls, life.Pattern.advance, initial=start))
    cells = start.to_coordinates()
    for steps, pattern in zip(calls, chain[1:], strict=True):
        cells = plane_after(cells, steps)
        assert pattern.population == len(cells)
        assert set(pattern.to_coordinates()) == cells


@with_fixtures
@given(calls, st.integers(0, 99), st.sampled_from(["dead", "wrap"]))
def test_a_chain_in_a_dish(engine, calls, seed, edge):
    cells = soup(7, 60, seed)
    chain = accumulate(
        calls, life.Pattern.advance, initial=life.Pattern.from_array(cells, edge=edge)
    )
    for steps, pattern in zip(calls, list(chain)[1:], strict=True):
        cells = array_after(cells, steps, edge=edge)
        assert pattern.population == cells.sum()
        assert (pattern.to_array() == cells).all()


def test_single_steps_follow_gliders_over_many_tiles(engine):
    pattern = start = life.load("r-pentomino")
    for _ in range(1103):
        pattern = pattern.advance(1)
    assert pattern.population == 116
    assert pattern == start.advance(1103)


def test_a_chain_runs_on_one_engine_which_goes_with_its_pattern(monkeypatch, started):
    monkeypatch.setattr(costs, "_affordable", lambda *_: False)
    pattern = life.load("acorn")
    gc.disable()
    try:
        for _ in range(100):
            pattern = pattern.advance(1, timeout=100)
        assert [engine() is not None for engine in started] == [True]
        del pattern
        assert started[0]() is None
    finally:
        gc.enable()


def test_a_list_of_results_holds_few_engines(started):
    results = [life.load("acorn").advance(steps) for steps in range(1, 30)]
    assert len(started) == len(results)
    assert sum(engine() is not None for engine in started) == keeping._MOST_KEPT


def test_one_pattern_advanced_twice_or_from_many_threads(engine):
    middle = life.load("acorn").advance(50)
    with ThreadPoolExecutor(4) as pool:
        ends = set(pool.map(lambda _: middle.advance(7).advance(3), range(12)))
    assert ends == {life.load("acorn").advance(60)}
    assert pickle.loads(pickle.dumps(middle)).advance(10) in ends


def test_a_run_that_was_stopped_spoils_no_pattern(engine):
    def stop(done, total):
        raise KeyboardInterrupt

    middle = life.load("acorn").advance(50)
    with pytest.raises(KeyboardInterrupt):
        middle.advance(200, progress=stop)
    assert middle.advance(1) == life.load("acorn").advance(51)


def test_evolution_starts_with_the_pattern_and_stays_on_one_engine(engine, started):
    gun = life.load("gosper-gun")
    first, *later = islice(gun.evolution(every=30), 5)
    assert first is gun
    assert len(started) <= 2
    assert later == [gun.advance(steps) for steps in (30, 60, 90, 120)]
    with pytest.raises(BadInput, match="1 or more"):
        gun.evolution(every=0)


def test_b0_is_refused_on_the_plane():
    with pytest.raises(BadInput, match="B0"):
        life.Pattern(life.load("glider").cells, life.load("block", rule="B0/S:P4").rule).advance(1)


def test_a_wide_and_empty_box_is_never_made_a_bitboard(monkeypatch, started):
    monkeypatch.setattr(costs, "_affordable", lambda *_: True)
    glider = life.load("glider")
    later = (glider | glider.shift(20_000, 20_000)).advance(1)
    assert later.population == 10
    assert started[0]().nbytes < 10**7
