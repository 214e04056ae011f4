import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

from gridwright import BadInput, life
from gridwright.life.rule import CONWAY
from gridwright.life.searches.soups.batches import run_batch
from gridwright.life.searches.soups.search import Search
from gridwright.life.symmetries import SYMMETRIES
from tests.life.analysis.test_settling import general_fate

SWITCH_ENGINE = 330, 1221


def counts(objects):
    return Counter({one.apgcode: one.count for one in objects})


@pytest.mark.parametrize(
    ("rule", "symmetry", "soups"),
    [("B3/S23", "C1", 25), ("B36/S125", "C1", 15), ("B2-a/S12", "C1", 15), ("B36/S125", "C4_1", 5)]
    + [("B3/S23", symmetry, 4) for symmetry in SYMMETRIES[1:]],
)
def test_a_census_is_the_sum_of_its_soups_fates(rule, symmetry, soups):
    census = life.search(soups, seed=5, rule=rule, symmetry=symmetry)
    names = [f"soup_5_{index}_{symmetry}".removesuffix("_C1") for index in range(soups)]
    fates = {name: counts(general_fate(life.load(name, rule=rule)).objects) for name in names}
    assert (census.soups, census.seed, str(census.rule), census.unsettled) == (soups, 5, rule, ())
    assert census.symmetry == symmetry
    assert counts(census.objects) == sum(fates.values(), Counter())
    for find in census.objects:
        assert find.soup == next(name for name in names if fates[name][find.apgcode])


def test_a_name_always_means_the_same_soup():
    assert life.load("soup_7_0") == life.soup(16, 16, seed=7)
    words = np.random.PCG64(7).random_raw(4 * 1001)[-4:]
    soup = life.load("soup_7_1000").to_array((0, 0, 16, 16))
    assert np.packbits(soup[8:, :8], bitorder="little").view("<u8") == words[2]


def test_a_soup_that_grows_for_ever_is_listed_and_harms_no_other():
    seed, index = SWITCH_ENGINE
    together = run_batch(CONWAY, seed, "C1", index - 2, 5)
    assert together.unsettled == {index: True}
    with ThreadPoolExecutor(1) as fresh:
        around = [fresh.submit(run_batch, CONWAY, seed, "C1", index + at, 2) for at in (-2, 1)]
    assert together.counts == around[0].result().counts + around[1].result().counts


def test_soups_that_explode_are_all_listed():
    census = life.search(3, seed=2, rule="B2/S")
    assert (census.objects, census.growing) == ((), ())
    assert census.unsettled == ("soup_2_0", "soup_2_1", "soup_2_2")


def test_the_census_depends_on_the_seed_alone():
    census = life.search(300, seed=3, threads=1)
    assert census == life.search(300, seed=3, threads=5) == pickle.loads(pickle.dumps(census))
    assert census.objects != life.search(300, seed=4).objects
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert life.search(300, seed=3, executor=pool) == census


@pytest.mark.parametrize("error", [TimeoutError, OSError])
def test_a_batch_that_fails_ends_the_search(error):
    def fail(*_):
        raise error("lost")

    class Failing(ThreadPoolExecutor):
        def submit(self, *_):
            return super().submit(fail)

    with Failing(1) as pool, pytest.raises(error, match="lost"):
        life.search(100, executor=pool)


def test_an_interrupted_search_has_the_census_of_its_first_soups():
    def interrupt(done, total):
        if done > 100:
            raise KeyboardInterrupt

    job = Search(10**12, 3, "B3/S23", "C1")
    with pytest.raises(KeyboardInterrupt):
        job.run(2, None, interrupt)
    assert job.census() == life.search(job.census().soups, seed=3)


def test_no_soups():
    assert life.search(0).objects == ()


@pytest.mark.parametrize(
    ("soups", "options", "message"),
    [
        (-1, {}, "0 or more"),
        (1e6, {}, "integer"),
        (10**16, {}, "limit"),
        (1, {"seed": -1}, "seed"),
        (1, {"seed": 2**256}, "seed"),
        (1, {"threads": 0}, "threads"),
        (1, {"rule": "B03/S23"}, "B0"),
        (1, {"rule": "B3/S23:T20,20"}, "grid"),
        (1, {"symmetry": "C2"}, "expected one of C1, C2_1"),
        (1, {"executor": 4}, "Executor"),
    ],
)
def test_bad_arguments(soups, options, message):
    with pytest.raises(BadInput, match=message):
        life.search(soups, **options)
