"""Populations that follow from a proved fate, against those of a plain run."""

import pytest

from gridwright import Undecided, life
from gridwright.life.analysis import population
from gridwright.life.analysis.population import populations

BLOCK_LAYER = "6bo$4bob2o$4bobo$4bo$2bo$obo!"


@pytest.fixture
def leaps(monkeypatch):
    """A proof is tried at once and has all the time; this lists the rhythms that were used."""
    used, extrapolated = [], population._extrapolated
    monkeypatch.setattr(population, "_WORTH_A_PROOF", 0)
    monkeypatch.setattr(population, "_PROOF_SHARE", 1e9)
    monkeypatch.setattr(
        population, "_extrapolated", lambda *a: used.append(a[2]) or extrapolated(*a)
    )
    return used


def counts(pattern, steps, every, **options):
    return [sample.population for sample in populations(pattern, steps, every, **options)]


def by_running(pattern, steps, every):
    universe = pattern.universe()
    ages = universe.visit([*range(0, steps, every), steps], lambda _: None)
    return [universe.population for _ in ages]


@pytest.mark.parametrize(
    ("pattern", "steps", "every"),
    [
        (life.load("diehard"), 300, 1),
        (life.load("r-pentomino"), 1500, 1),
        (life.load("pulsar") | life.load("lwss").shift(0, 50), 100, 7),
        (life.load("gosper-gun"), 3000, 1),
        (life.load("gosper-gun") | life.load("pulsar").shift(0, -90), 9001, 7),
        (life.parse(BLOCK_LAYER), 12_000, 13),
    ],
)
def test_the_counts_are_those_of_a_plain_run(leaps, pattern, steps, every):
    assert counts(pattern, steps, every) == by_running(pattern, steps, every)
    assert len(leaps) == 1


def test_vast_step_counts(leaps):
    gun = life.load("gosper-gun")
    assert counts(gun, 3 * 10**43, 3 * 10**41) == [36 + 5 * 10**40 * lap for lap in range(101)]
    assert leaps


def test_a_proof_that_runs_out_of_time_changes_nothing(leaps, monkeypatch):
    monkeypatch.setattr(population, "_PROOF_SHARE", 0)
    gun = life.load("gosper-gun")
    assert counts(gun, 2000, 1) == by_running(gun, 2000, 1)
    assert not leaps


def test_a_dish_is_always_run(leaps):
    gun = life.load("gosper-gun", size=(60, 60))
    assert counts(gun, 2000, 9) == by_running(gun, 2000, 9)
    assert not leaps


def test_progress_never_falls_and_the_timeout_stops_a_proof(leaps):
    heard = []
    counts(life.load("gosper-gun"), 10**6, 10**4, progress=lambda done, _: heard.append(done))
    assert heard == sorted(heard)
    with pytest.raises(Undecided, match=r"0\.05 s ran out at step \d+$"):
        counts(life.soup(40, 40, seed=1, rule="B34/S34"), 10**5, 1, timeout=0.05)
