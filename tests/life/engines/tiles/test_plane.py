import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright.errors import Undecided
from gridwright.life.cells.blocks import Blocks
from gridwright.life.engines.protocol import Job
from gridwright.life.engines.tiles import plane, store
from gridwright.life.engines.tiles.layout import HEIGHT, WIDTH
from gridwright.life.engines.tiles.plane import MAX_BLOCK, TiledPlane
from gridwright.life.rule import CONWAY
from tests.life.soups import GLIDER, on_tiles, placed, rule, run_out, soup
from tests.oracles.life import plane_after


def tiled(blocks, rule, **options):
    return TiledPlane(blocks, Job(rule, **options))


def blocks_of(cells, column=0, row=0):
    blocks = Blocks.from_array(np.array(cells, bool))
    return blocks._replace(columns=blocks.columns + column, rows=blocks.rows + row)


def cells_of(blocks):
    xs, ys = blocks.cells()
    return {(blocks.x + x, blocks.y + y) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)}


@settings(max_examples=60)
@given(
    st.integers(1, 20),
    st.integers(-7, 7),
    st.integers(-3, 1),
    st.lists(st.integers(1, 20), min_size=1, max_size=3),
    st.sampled_from([CONWAY, rule("B36/S23"), rule("B1/S"), rule("B2/S0")]),
)
def test_any_place_in_any_instalments(size, column, row, instalments, rule):
    blocks = blocks_of(soup(size, size), column, row)._replace(x=10**30, y=-5)
    running = tiled(blocks, rule)
    for steps in instalments:
        run_out(running, steps)
    assert cells_of(running.snapshot()) == plane_after(cells_of(blocks), sum(instalments), rule)


def test_a_sleeping_blinker_reaches_over_the_edge_of_its_tile():
    blocks = blocks_of(placed(HEIGHT, WIDTH, (0, 20, [[1, 1, 1]]), (30, WIDTH - 1, [[1]] * 3)))
    running = tiled(blocks, CONWAY)
    run_out(running, 10**18)
    assert running.awake == 0
    assert cells_of(run_out(running, 1).snapshot()) == plane_after(cells_of(blocks), 1)


def test_nothing_stays_nothing():
    assert not cells_of(run_out(tiled(blocks_of([[0]]), CONWAY), 10**18 + 3).snapshot())


@pytest.mark.parametrize("corner", [0, MAX_BLOCK - 1, 1 - MAX_BLOCK])
def test_a_glider_leaves_no_trail_of_tiles(corner):
    blocks = blocks_of(GLIDER, corner, corner)
    running = run_out(tiled(blocks, CONWAY), 400_000)
    assert cells_of(running.snapshot()) == {(x + 10**5, y + 10**5) for x, y in cells_of(blocks)}
    assert running.tiles < 1100


@pytest.mark.parametrize(("threads", "rule"), [(1, CONWAY), (4, CONWAY), (4, rule("B2/S"))])
def test_a_growing_soup_is_as_in_a_dish_too_wide_to_matter(monkeypatch, threads, rule):
    monkeypatch.setattr(store, "usable_cores", lambda: 8)
    monkeypatch.setattr(plane, "_SPARE_TILES", 0)
    cells, steps = soup(1200, 1200), 1000
    running = run_out(tiled(blocks_of(cells, 125, 125), rule, threads=threads), steps)
    expected = on_tiles(np.pad(cells, steps), steps, rule=rule)
    assert np.array_equal(running.snapshot().to_array(*expected.shape), expected)


def test_when_memory_runs_out_the_cells_are_those_of_the_last_step_reported():
    blocks, done = blocks_of([[1]]), 0
    running = tiled(blocks, rule("B1/S1"), memory=1 << 18)
    with pytest.raises(Undecided, match="memory"):
        while True:
            done += running.run(10**6)
            assert running.nbytes <= 1 << 18
    unlimited = run_out(tiled(blocks, rule("B1/S1")), done)
    assert done > 100
    assert cells_of(running.snapshot()) == cells_of(unlimited.snapshot())
