import random
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from benchmarks import sablon_pages
from gridwright.grille.conventions import Convention
from gridwright.grille.recovery.lagrangian import Relaxation, forward_backward, viterbi
from gridwright.grille.recovery.propagation import keep_in_order, propagate
from gridwright.grille.recovery.puzzle import pose
from gridwright.progress import Deadline
from tests.oracles.grille import TURNS

SPOTS = 9


def candidates(domains):
    starts = np.cumsum([0, *map(len, domains)], dtype=np.int32)
    spots = np.concatenate(domains).astype(np.int32)
    return starts, spots, spots.copy()


@given(
    st.lists(st.sets(st.integers(0, SPOTS - 1), min_size=3).map(sorted), min_size=1, max_size=4),
    st.lists(st.integers(-5, 5), min_size=SPOTS, max_size=SPOTS),
)
def test_the_kernels_against_listing_all_placements(domains, costs):
    assume(keep_in_order(domains))
    costs = np.array(costs, float)
    placements = [list(at) for at in product(*domains) if all(a < b for a, b in pairwise(at))]
    totals = np.array([costs[at].sum() for at in placements])
    assert viterbi(*candidates(domains), costs, np.empty(sum(map(len, domains)))) == totals.min()

    likely = list(zip(placements, np.exp(-totals) / np.exp(-totals).sum(), strict=True))
    marginals, usage = np.empty(sum(map(len, domains))), np.empty(SPOTS)
    forward_backward(*candidates(domains), np.exp(-costs), marginals, usage)
    assert marginals == pytest.approx(
        [
            sum(chance for at, chance in likely if at[hole] == spot)
            for hole, spots in enumerate(domains)
            for spot in spots
        ]
    )
    assert usage == pytest.approx(
        [sum(chance for at, chance in likely if spot in at) for spot in range(SPOTS)]
    )


def test_more_placements_than_a_float_can_count():
    holes, spots = 700, 2800
    domains = [np.arange(hole, spots - holes + hole + 1) for hole in range(holes)]
    usage = np.empty(spots)
    forward_backward(*candidates(domains), np.ones(spots), np.empty(sum(map(len, domains))), usage)
    assert usage == pytest.approx(holes / spots)


@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize("family", sablon_pages.REGULAR)
@pytest.mark.parametrize("holes", [36, 33])
def test_multipliers_never_refute_a_message_that_fits(holes, family, turn):
    source = random.Random(family)
    rows = sablon_pages.REGULAR[family](12, source)
    message = sablon_pages.planted(rows, holes, source, turn)
    remainder = propagate(pose(message, "".join(rows), Convention(turn, (12, 12))), Deadline())
    assert not remainder.hole_count or not Relaxation(remainder).refutes(100, Deadline())


@pytest.mark.parametrize("turn", TURNS)
def test_multipliers_refute_more_holes_than_orbits(turn):
    remainder = propagate(pose("A" * 40, "A" * 36, Convention(turn, (6, 6))), Deadline())
    assert Relaxation(remainder).refutes(100, Deadline())
