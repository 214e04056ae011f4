import dataclasses
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import BadInput, Undecided, life
from gridwright.life import Pattern
from gridwright.life.rule import as_rule
from gridwright.life.topology import Grid
from tests.life.cells.test_quadtree import full_square
from tests.oracles.life import dish_after, plane_after

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def test_a_pattern_describes_itself():
    glider = Pattern.from_array(GLIDER, rule="23/36").advance(4)
    assert (glider.population, glider.box, glider.generation) == (5, (1, 1, 3, 3), 4)
    assert (str(glider.rule), glider.edge, glider.size) == ("B36/S23", "none", None)
    assert glider.to_coordinates() == [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)]
    assert glider.to_array().tolist() == GLIDER
    assert glider.to_array((2, 2, 4, 1)).tolist() == [[0, 1, 0, 0]]
    assert repr(glider) == "<Pattern: 5 cells, B36/S23, generation 4>"


def test_a_pattern_is_a_value():
    glider = Pattern.from_array(GLIDER)
    twin = dataclasses.replace(Pattern.from_coordinates(glider.to_coordinates()), comments=("a",))
    assert len({glider, twin, pickle.loads(pickle.dumps(glider))}) == 1
    assert glider != Pattern.from_array(GLIDER, rule="B36/S23")
    assert glider != dataclasses.replace(glider, generation=1)
    assert twin.advance(8).comments == ("a",)
    for name in ("generation", "population", "anything"):
        with pytest.raises(AttributeError):
            setattr(glider, name, 1)


@pytest.mark.parametrize("empty", [Pattern.from_coordinates([]), Pattern.from_array([[0, 0]])])
def test_the_empty_pattern(empty):
    later = empty.advance(10**50)
    assert (later.population, later.box, later.generation) == (0, None, 10**50)
    assert later.to_coordinates() == []
    assert later.to_array().shape == (0, 0)


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int64, object])
def test_coordinates_may_be_an_array(kind):
    cells = [(100, 3), (0, 127)]
    assert Pattern.from_coordinates(np.array(cells, kind)).to_coordinates() == cells


def test_coordinates_may_be_vast():
    cells = [(10**30 + x, -(10**40)) for x in range(3)]
    turned = [(10**30 + 1, -(10**40) + y) for y in (-1, 0, 1)]
    assert Pattern.from_coordinates(cells).advance(1).to_coordinates() == turned


@settings(max_examples=40)
@given(
    st.sets(st.tuples(st.integers(-5, 5), st.integers(-5, 5)), max_size=50),
    st.integers(0, 70),
    st.sampled_from(["B3/S23", "B36/S23"]),
)
def test_the_plane_agrees_with_the_oracle(cells, steps, rule):
    later = Pattern.from_coordinates(cells, rule=rule).advance(steps)
    assert set(later.to_coordinates()) == plane_after(cells, steps, as_rule(rule))


@pytest.mark.parametrize("edge", ["dead", "wrap"])
@pytest.mark.parametrize("rule", ["B3/S23", "B013/S2"])
@pytest.mark.parametrize("shape", [(1, 1), (7, 9), (16, 8), (3, 65)])
def test_a_dish_agrees_with_the_oracle(edge, rule, shape):
    cells = np.random.default_rng(1).random(shape) < 0.4
    later = Pattern.from_array(cells, rule=rule, edge=edge).advance(9)
    assert (later.edge, later.size) == (edge, shape[::-1])
    assert later.to_array().tolist() == dish_after(cells, 9, as_rule(rule), edge)


def test_a_dish_too_large_to_hold_runs_while_no_cell_can_reach_its_edge():
    glider = dataclasses.replace(Pattern.from_array(GLIDER), grid=Grid("wrap", 10**6, 10**6))
    assert glider.advance(400).box == (100, 100, 3, 3)
    with pytest.raises(BadInput, match="32768"):
        glider.advance(10**6)


@pytest.mark.parametrize(
    ("name", "step", "cells"),
    [
        ("r-pentomino", 1103, 116),
        ("acorn", 5206, 633),
        ("diehard", 130, 0),
        ("rabbits", 17331, 1744),
    ],
)
def test_methuselahs_settle_when_they_are_known_to(name, step, cells):
    before = life.load(name).advance(step - 1)
    assert before.population != cells
    assert [before.advance(more).population for more in (1, 2, 3, 10**18)] == [cells] * 4


@pytest.mark.parametrize("periods", [1, 100, 10**29])
def test_the_gosper_gun_adds_a_glider_every_30_steps(periods):
    assert life.load("gosper-gun").advance(30 * periods).population == 36 + 5 * periods


def test_a_vast_pattern_runs_without_being_expanded():
    square = Pattern(full_square(100))
    # All that stays is the four corners, and a row is born along each side.
    assert square.advance(1).population == 4 + 4 * (2**100 - 2)
    assert square.to_array((-1, -1, 2, 2)).all()
    for expand in (square.to_array, square.to_coordinates):
        with pytest.raises(BadInput, match="more than"):
            expand()


def test_patterns_run_on_several_threads_at_once():
    gun = life.load("gosper-gun")
    with ThreadPoolExecutor(4) as pool:
        runs = pool.map(lambda power: gun.advance(30 * 10**power).population, range(4, 12))
    assert list(runs) == [36 + 5 * 10**power for power in range(4, 12)]


@pytest.mark.parametrize("steps", [100, 10**4, 10**20])
def test_progress_rises_to_the_end(steps):
    calls = []
    life.load("acorn").advance(steps, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1] == (steps, steps)


@pytest.mark.parametrize("steps", [100, 10**4, 10**20])
def test_a_timeout_names_the_step_reached(steps):
    with pytest.raises(Undecided, match=r"time limit of 0 s ran out at step \d+$"):
        life.load("acorn").advance(steps, timeout=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Pattern.from_array(GLIDER).advance(-1), "0 or more"),
        (lambda: Pattern.from_array(GLIDER).advance(1e18), "an integer"),
        (lambda: Pattern.from_array(GLIDER).advance(1, threads=0), "threads"),
        (lambda: Pattern.from_array(GLIDER).advance(1, memory=0), "memory"),
        (lambda: Pattern.from_array(GLIDER).to_array((0, 0, 3)), "width, height"),
        (lambda: Pattern.from_array(GLIDER).to_array((0, 0, -1, 3)), "0 or more"),
        (lambda: Pattern.from_array(GLIDER, edge="torus"), "'wrap'"),
        (lambda: Pattern.from_array(GLIDER, rule="B03/S23"), "B0"),
        (lambda: Pattern.from_coordinates([(0.5, 1)]), "pairs of integers"),
        (lambda: Pattern.from_coordinates([(0, 1, 2)]), "pairs of integers"),
        (lambda: Pattern.from_coordinates([(0, 0), (2**62, 0)]), "span"),
        (lambda: Pattern(GLIDER), "from_array"),
        (lambda: dataclasses.replace(life.load("acorn"), grid=Grid("dead", 2, 2)), "outside"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(BadInput, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "answer"), [("p.advance(1103).population", b"116"), ("life.fate(p).lifespan", b"1103")]
)
def test_a_small_run_never_waits_for_a_first_compile(call, answer, tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDWRIGHT_CACHE", str(tmp_path))
    script = (
        "import sys; from gridwright import life; assert 'numpy' not in sys.modules;"
        f"p = life.load('r-pentomino'); print({call}, 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [answer, b"False"]


def test_counts_with_more_digits_than_str_writes():
    block = life.load("block", size=(4, 4))
    assert repr(block.advance(10**5000)).endswith(f"generation 1.{'0' * 39}e+5000>")
    assert life.identify(block, steps=10**5000).kind == "still life"
