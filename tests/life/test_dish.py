import subprocess
import sys

import numpy as np
import pytest

from gridwright.errors import BadInput, Undecided
from gridwright.life import evolve, load
from gridwright.life.dish import Dish, advance
from gridwright.life.engines import costs
from tests.life.soups import EDGES, GLIDER, placed, soup
from tests.oracles.life import array_after, array_after_many

ALLOWANCES = {"bitboard": 10**15, "tiles": 0, "both": 100_000}


@pytest.fixture(params=ALLOWANCES)
def engines(request, monkeypatch):
    """Runs a test on each engine, and with a change from one to the other after some 20 steps."""
    monkeypatch.setattr(costs, "_affordable", lambda work, *_: work <= ALLOWANCES[request.param])
    monkeypatch.setattr(costs, "_SETTLING_STEPS", 1)


def after(steps, *rows):
    numbers = tuple(int(row[::-1].replace("o", "0").replace("x", "1"), 2) for row in rows)
    later = advance(Dish(len(rows[0]), len(rows), numbers), steps)
    return ["".join("ox"[row >> place & 1] for place in range(later.width)) for row in later.rows]


def test_a_birth_in_the_corner_completes_a_block(engines):
    assert after(0, "ox", "xx") == ["ox", "xx"]
    assert after(1, "ox", "xx") == after(10**30, "ox", "xx") == ["xx", "xx"]


@pytest.mark.parametrize("edge", EDGES)
def test_every_step_around_the_start_of_the_cycle(engines, edge):
    start = cells = soup(9, 10, seed=3)
    seen = set()
    while cells.tobytes() not in seen:
        assert np.array_equal(evolve(start, len(seen), edge=edge), cells)
        seen.add(cells.tobytes())
        cells = array_after(cells, 1, edge=edge)
    assert len(seen) > 20
    for steps in range(len(seen), 2 * len(seen) + 20):
        assert np.array_equal(evolve(start, steps, edge=edge), cells)
        cells = array_after(cells, 1, edge=edge)


@pytest.mark.parametrize("steps", [10**18, 10**18 + 1, 2**64 + 7, 3**200])
def test_a_glider_on_a_torus(engines, steps):
    cells = placed(11, 13, (0, 0, GLIDER))
    expected = array_after_many(cells, steps, edge="wrap")
    assert np.array_equal(evolve(cells, steps, edge="wrap"), expected)


def test_progress_rises_and_may_stop_the_run(engines):
    calls = []

    def progress(done, total):
        calls.append((done, total))
        if len(calls) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        evolve(soup(40, 40), 10**18, rule="B34/S34", edge="wrap", progress=progress)
    assert calls == sorted(set(calls))
    assert {total for _, total in calls} == {10**18}


def test_a_timeout_names_the_step(engines):
    with pytest.raises(Undecided, match=r"ran out at step \d+$"):
        evolve(soup(40, 40), 10**18, rule="B34/S34", edge="wrap", timeout=0.01)


def test_too_little_memory():
    with pytest.raises(Undecided, match="1 MB is allowed"):
        load("glider", size=(8192, 8192)).advance(100, memory=1)


@pytest.mark.parametrize(
    "dish", [Dish(2, 1, (4,)), Dish(2, 2, (1,)), Dish(2, 1, (-1,)), Dish(32769, 1, (0,))]
)
def test_a_malformed_dish(dish):
    with pytest.raises(BadInput):
        advance(dish, 1)


def test_small_work_never_imports_numpy():
    script = """
import random, sys
from gridwright.life.dish import Dish, advance
random.seed(1)
for size, steps in (100, 1000), (64, 10**18):
    advance(Dish(size, size, tuple(random.getrandbits(size) for _ in range(size))), steps)
print(sorted({"numpy", "numba"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
