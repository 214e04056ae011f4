import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import Undecided, life
from gridwright.life import Pattern
from gridwright.life.cells.quadtree import Tree
from gridwright.life.engines.hashlife import engine, store, table
from gridwright.life.engines.hashlife.engine import HashLife
from gridwright.life.engines.protocol import Job
from gridwright.life.engines.tiles.plane import TiledPlane
from gridwright.life.rule import CONWAY, Rule, as_rule
from tests.oracles.life import plane_after
from tests.support import program

MB = 1 << 20
RULES = ["B3/S23", "B36/S23", "B2/S", "B1357/S1357", "B3678/S34678", "B1/S012345678", "B/S08"]


def finish(hashlife, steps):
    while steps:
        steps -= hashlife.run(steps)
    return hashlife.snapshot()


def by_hashlife(cells, steps, rule=CONWAY):
    return finish(HashLife(cells, Job(rule, memory=500 * MB)), steps)


def by_tiles(cells, steps, rule=CONWAY):
    plane = TiledPlane(cells, Job(rule))
    while steps:
        steps -= plane.run(steps)
    return Tree.from_blocks(plane.snapshot())


def soup(side, seed=1):
    return Pattern.from_array(np.random.default_rng(seed).random((side, side)) < 0.4).cells


def tree_of(cells):
    return Pattern.from_coordinates(cells).cells


@settings(max_examples=60)
@given(
    st.sets(st.tuples(st.integers(-4, 4), st.integers(-4, 4)), max_size=40),
    st.integers(0, 35),
    st.sampled_from(RULES).map(as_rule),
    st.integers(5, 60),
)
def test_hashlife_agrees_with_the_oracle(cells, steps, rule, offset):
    placed = tree_of(cells).window(-offset, -offset, 7)
    assert by_hashlife(placed, steps, rule) == tree_of(plane_after(cells, steps, rule))


@pytest.mark.parametrize("seed", range(8))
def test_hashlife_runs_any_rule_as_the_oracle_does(seed):
    birth, survival = np.random.default_rng(seed).random((2, 9)) < 0.5
    counts = (frozenset(np.flatnonzero(chosen).tolist()) for chosen in (birth, survival))
    rule = Rule(next(counts) - {0}, next(counts))
    cells = Pattern(soup(66, seed)).to_coordinates()
    assert by_hashlife(tree_of(cells), 2, rule) == tree_of(plane_after(cells, 2, rule))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("steps", [15, 16, 17, 48, 64, 255, 256, 777])
def test_hashlife_agrees_with_the_tiles(rule, steps):
    cells, rule = soup(64), as_rule(rule)
    assert by_hashlife(cells, steps, rule) == by_tiles(cells, steps, rule)


def test_every_step_count_is_split_into_the_right_jumps():
    cells = life.load("r-pentomino").to_coordinates()
    start = tree_of(cells)
    for steps in range(1, 200):
        cells = plane_after(cells, 1)
        assert by_hashlife(start, steps) == tree_of(cells)


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B368/S245"])
def test_a_long_run_gives_gollys_cells(tmp_path, rule):
    steps, start, end = 3 * 2**28, tmp_path / "start.mc", tmp_path / "end.mc"
    Pattern(soup(80), as_rule(rule)).save(start)
    command = [program("bgolly"), "-a", "HashLife", "-m", steps, "-i", steps, "-o", end, start]
    subprocess.run(list(map(str, command)), check=True, capture_output=True, timeout=60)
    assert by_hashlife(soup(80), steps, as_rule(rule)) == life.load(end).cells


def test_a_run_may_go_on_with_shorter_jumps():
    hashlife = HashLife(soup(100), Job(CONWAY, memory=100 * MB))
    for steps in (1024, 3, 3, 48, 5):
        cells = finish(hashlife, steps)
    assert cells == by_tiles(soup(100), 1083)


def test_a_spaceship_travels_past_64_bits():
    glider = life.load("glider").cells
    assert by_hashlife(glider, 4 * 10**40) == glider.moved(10**40, 10**40)


def test_collections_change_no_cell(monkeypatch):
    monkeypatch.setattr(store, "_SLICE", 1000)
    hashlife = HashLife(soup(300), Job(CONWAY, memory=1 * MB))
    assert finish(hashlife, 5000) == by_tiles(soup(300), 5000)
    assert hashlife.store.collections > 3
    assert hashlife.store.nbytes < 1 * MB


@pytest.mark.parametrize("batch", [1, 3, 64])
@pytest.mark.parametrize("steps", [5, 96])
def test_a_collection_may_come_between_any_two_stages(monkeypatch, batch, steps):
    marks = store.Store._marks
    monkeypatch.setattr(store.Store, "_marks", lambda self, generous: marks(self, generous=False))
    monkeypatch.setattr(store, "_LARGEST_BATCH", batch)
    monkeypatch.setattr(store, "_FIRST_ARENA", 1 << 17)
    monkeypatch.setattr(engine, "_WORK", 1)
    hashlife, left = HashLife(soup(40), Job(CONWAY, memory=64 * MB)), steps
    while left:
        left -= hashlife.run(left)
        hashlife.store._collect()
    assert hashlife.snapshot() == by_tiles(soup(40), steps)


@given(st.lists(st.lists(st.tuples(*[st.integers(-2, 0)] * 4), max_size=30), max_size=5))
def test_equal_quarters_give_one_node_even_in_a_crowded_table(batches):
    squares = store.Store(8 * MB, lambda: None)
    squares.counters[table.SLOTS] = 3**4
    known = {(0, 0, 0, 0): 0}
    for batch in batches:
        quarters, found = np.array(batch, np.int32), np.empty(len(batch), np.int32)
        table.join(squares.address, quarters.ctypes.data, len(batch), found.ctypes.data)
        assert found.tolist() == [known.setdefault(key, len(known)) for key in batch]
    assert squares.nodes[:, :4].tolist() == list(map(list, known))


def test_growing_changes_no_cell():
    hashlife = HashLife(soup(400), Job(CONWAY, memory=60 * MB))
    at_first = hashlife.store.nbytes
    assert finish(hashlife, 3000) == by_tiles(soup(400), 3000)
    assert hashlife.store.nbytes > 2 * at_first


def test_the_cells_are_right_in_the_midst_of_a_jump(monkeypatch):
    monkeypatch.setattr(engine, "_WORK", 50)
    hashlife, done = HashLife(soup(100), Job(CONWAY, memory=100 * MB)), 0
    while done < 256:
        done += hashlife.run(1024 - done)
    assert hashlife.run(1024 - done) == 0
    assert hashlife.snapshot() == by_tiles(soup(100), done)


def test_a_pattern_that_outgrows_the_memory_is_undecided():
    with pytest.raises(Undecided, match="1 MB"):
        finish(HashLife(soup(64), Job(as_rule("B34/S34"), memory=1 * MB)), 10**6)
    with pytest.raises(Undecided, match="1 MB"):
        HashLife(soup(2500), Job(CONWAY, memory=1 * MB))
