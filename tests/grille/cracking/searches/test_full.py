from itertools import permutations

import numpy as np

from gridwright.grille import encrypt
from gridwright.grille.ciphertext import readings
from gridwright.grille.cracking.constraints import Constraints
from gridwright.grille.cracking.models.alphabet import fold
from gridwright.grille.cracking.searches import full
from gridwright.grille.cracking.searches.card import Card
from gridwright.grille.cracking.searches.crossover import agreement
from gridwright.grille.cracking.searches.hypothesis import Attempt, ranked
from gridwright.grille.cracking.searches.tape import Way
from gridwright.grille.cracking.verdict import objection
from tests.oracles.cracking import letters

SIZE, WAY = 20, Way("clockwise", backwards=False)
CARD = Card((SIZE, SIZE), flips=False)


def test_a_key_of_two_domains_is_doubted_and_grows_whole_from_either(monkeypatch):
    monkeypatch.setattr(full, "_ORBITS_WITH_DOMAINS", 0)
    monkeypatch.setattr(full, "FIRST_SWEEPS", 20)
    key = np.random.default_rng(1).integers(4, size=SIZE**2 // 4, dtype=np.uint8)
    (reading,) = readings(encrypt(letters(SIZE**2), CARD.grille(key)), size=SIZE)
    hypothesis, _ = Constraints([reading], ["en"], ["clockwise"], holes=len(key)).partial(reading)
    split = key.reshape(SIZE // 2, -1).copy()
    split[4:, 4:] = CARD.moved(split[4:, 4:], 1)
    leader = hypothesis.scored(WAY, split.ravel())
    assert objection([leader])
    for number in range(2):
        best = ranked(hypothesis.attempt(Attempt(number, 1, np.zeros(1, np.uint8), leader)))[0]
        assert agreement(CARD, best.key, key) == 1
        assert best.text.tolist() == fold(letters(SIZE**2)).tolist()
        assert not objection([best])


def test_reheating_undoes_a_permutation_of_the_values_of_a_key(monkeypatch):
    monkeypatch.setattr(full, "_ORBITS_WITH_DOMAINS", 0)
    monkeypatch.setattr(full, "_STAGES", ())  # Annealing would by itself read so small a square.
    monkeypatch.setattr(full, "_SETTLING", (0.01, 0.01, -3.0))
    key = np.random.default_rng(1).integers(4, size=SIZE**2 // 4, dtype=np.uint8)
    (reading,) = readings(encrypt(letters(SIZE**2), CARD.grille(key)), size=SIZE)
    hypothesis, _ = Constraints([reading], ["en"], ["clockwise"], holes=len(key)).partial(reading)
    for values in permutations(range(4)):
        stuck = hypothesis.scored(WAY, np.array(values, np.uint8)[key])
        best = ranked(hypothesis.reheated(stuck, Attempt(0, 1, np.zeros(1, np.uint8))))[0]
        assert agreement(CARD, best.key, key) >= 0.95
