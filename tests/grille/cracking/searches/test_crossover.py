import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gridwright.grille.conventions import ALL_TURNS
from gridwright.grille.cracking.searches.card import Card
from gridwright.grille.cracking.searches.crossover import agreement, offspring
from gridwright.grille.cracking.searches.tape import Way, lay_out

SIZE, ORBITS = 20, 100


def tape(turn):
    return lay_out(np.zeros(SIZE * SIZE, np.uint8), (SIZE, SIZE), Way(turn, backwards=False))


def moved(key, orbits):
    other = key.copy()
    other[orbits] = (other[orbits] + 2) % 4
    return other


def test_of_two_faults_far_apart_each_can_be_mended_alone():
    key = np.random.default_rng(1).integers(4, size=ORBITS, dtype=np.uint8)
    outer, inner = [0, 1], [98, 99]
    key[outer + inner] = 0  # Each pair then lies side by side.
    found = offspring(
        Card((SIZE, SIZE), flips=False), tape("paper"), key, moved(key, outer + inner)
    )
    for part in outer, inner:
        assert any(np.array_equal(child, moved(key, part)) for child in found)


@given(
    st.sampled_from(ALL_TURNS),
    st.integers(0, 99),
    st.sets(st.integers(0, ORBITS - 1), max_size=30),
    st.integers(0, 3),
)
def test_offspring_offer_all_the_donors_holes_and_no_others(turn, seed, changed, quarters):
    key = np.random.default_rng(seed).integers(4, size=ORBITS, dtype=np.uint8)
    donor = moved(key, list(changed))
    card = Card.of((SIZE, SIZE), turn)
    turned = card.moved(donor, quarters)
    assert agreement(card, key, turned) == (ORBITS - len(changed)) / ORBITS
    found = offspring(card, tape(turn), key, turned)
    assert all(((child == key) | (child == donor)).all() for child in found)
    assert {int(orbit) for child in found for orbit in np.flatnonzero(child != key)} == changed
