import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright.life.engines.tiles import store
from gridwright.life.engines.tiles.layout import HEIGHT, REACH, STACK, WIDTH
from tests.life.soups import EDGES, GLIDER, WIDTHS, on_tiles, placed, rule, run_out, soup, tiled
from tests.oracles.life import array_after, array_after_many, dish_after

RULES = [rule(text) for text in ("B3/S23", "B36/S23", "B1357/S1357", "B0123478/S01234678", "B0/S8")]


def sides(tile, wholes=(0, 1, 2)):
    """Lengths that leave the last tile of every kind: thin, just a rim, nearly full, full."""
    spare = st.sampled_from([1, 2, REACH - 1, REACH, REACH + 1, tile - 1, tile])
    return st.builds(lambda whole, rest: whole * tile + rest, st.sampled_from(wholes), spare)


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("width", WIDTHS)
def test_widths_around_a_word_and_a_vector(width, edge):
    for cells in soup(1, width), soup(6, width), soup(width, 6):
        assert on_tiles(cells, 9, edge=edge).tolist() == dish_after(cells, 9, edge=edge)


@settings(max_examples=250)
@given(
    sides(HEIGHT),
    sides(WIDTH),
    st.lists(st.integers(1, 30), min_size=1, max_size=3),
    st.sampled_from(RULES),
    st.sampled_from(EDGES),
)
def test_any_shape_in_any_instalments(height, width, instalments, rule, edge):
    cells = soup(height, width)
    expected = array_after(cells, sum(instalments), rule, edge)
    assert np.array_equal(on_tiles(cells, *instalments, rule=rule, edge=edge), expected)


@settings(max_examples=40)
@given(
    sides(HEIGHT, range(2 * STACK)),
    sides(WIDTH),
    st.lists(st.tuples(st.integers(0, 2 * STACK), st.integers(0, 3)), min_size=1, max_size=12),
    st.sampled_from([*RULES[:2], rule("B2/S")]),
    st.sampled_from(EDGES),
)
def test_stacks_of_any_height_among_sleeping_tiles(height, width, corners, rule, edge):
    """Small soups lie at or near the tiles' corners, and beyond the dish they wrap."""
    cells = np.zeros((height, width), bool)
    for seed, (down, across) in enumerate(corners):
        rows, columns = np.nonzero(soup(9, 9, seed))
        top, left = down * HEIGHT - 2 * seed, across * WIDTH - 7 * seed % 23
        cells[(top + rows) % height, (left + columns) % width] = True
    expected = array_after(cells, 43, rule, edge)
    assert np.array_equal(on_tiles(cells, 43, rule=rule, edge=edge), expected)


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("edge", EDGES)
def test_gliders_wake_sleeping_tiles_in_every_direction(edge, turns):
    blinker, block = [[1, 1, 1]], [[1, 1], [1, 1]]
    pieces = (16, 80, GLIDER), (60, 20, GLIDER), (95, 111, blinker), (140, 150, block)
    cells = np.rot90(placed(4 * HEIGHT + 3, 2 * WIDTH + 5, *pieces), turns)
    assert np.array_equal(on_tiles(cells, 1003, edge=edge), array_after(cells, 1003, edge=edge))


@pytest.mark.parametrize("across", [-1, 0, 1])
@pytest.mark.parametrize("down", [-1, 0, 1])
def test_a_change_at_the_speed_of_light_is_never_late(down, across):
    """In B1/S a lone cell grows by a cell a step, here from just within and beyond a rim."""
    for depth in (REACH - 1, REACH, 2 * REACH - 1, 2 * REACH):
        row = {-1: HEIGHT + depth, 0: HEIGHT + HEIGHT // 2, 1: 2 * HEIGHT - 1 - depth}[down]
        column = {-1: WIDTH + depth, 0: WIDTH + WIDTH // 2, 1: 2 * WIDTH - 1 - depth}[across]
        cells = placed(3 * HEIGHT, 3 * WIDTH, (row, column, [[1]]))
        expected = array_after(cells, 3 * REACH, rule("B1/S"))
        assert np.array_equal(on_tiles(cells, 3 * REACH, rule=rule("B1/S")), expected)


def test_settled_regions_are_not_stepped():
    blinkers = np.tile(placed(10, 10, (4, 4, [[1, 1, 1]])), (100, 100))
    blinkers[:300, :300] = placed(300, 300, (0, 0, GLIDER))
    dish = run_out(tiled(blinkers), 800)
    tiles = len(dish._store.cells)
    assert dish._store.work < tiles + 5 * 800 // REACH < 4 * tiles


@pytest.mark.parametrize("edge", EDGES)
def test_a_soup_for_ever(edge):
    cells = soup(HEIGHT + 9, WIDTH + 9)
    expected = array_after_many(cells, 10**18 + 5, edge=edge)
    assert np.array_equal(on_tiles(cells, 10**18 + 5, edge=edge), expected)


def test_a_glider_circles_a_large_torus():
    cells, laps = placed(300, 301, (0, 0, GLIDER)), 10**18
    expected = np.roll(cells, (laps % 300, laps % 301), (0, 1))
    assert np.array_equal(on_tiles(cells, 4 * laps, edge="wrap"), expected)


def test_steps_around_each_save_and_the_first_repeat():
    cells = placed(9, 11, (0, 0, GLIDER))
    states = [cells]
    for _ in range(4 * 9 * 11 - 1):
        states.append(array_after(states[-1], 1, edge="wrap"))
    for middle in (2048, 2048 + 2 * len(states), 4096):
        for steps in range(middle - 9, middle + 10):
            assert np.array_equal(on_tiles(cells, steps, edge="wrap"), states[steps % len(states)])


@pytest.mark.parametrize("threads", [2, 5])
def test_threads_agree_with_one(monkeypatch, threads):
    monkeypatch.setattr(store, "usable_cores", lambda: 8)
    cells = soup(1500, 1500)
    alone = on_tiles(cells, 3001, edge="wrap", threads=1)
    assert np.array_equal(on_tiles(cells, 3001, edge="wrap", threads=threads), alone)
    assert np.array_equal(on_tiles(cells, 17, threads=threads), array_after(cells, 17))
