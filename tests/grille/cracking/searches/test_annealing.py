import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.grille.cipher import decipher
from gridwright.grille.conventions import ALL_TURNS, FLIPS, TURNS
from gridwright.grille.cracking.models.alphabet import SYMBOLS, fold
from gridwright.grille.cracking.models.ngrams import BIT, train
from gridwright.grille.cracking.searches.annealed import families
from gridwright.grille.cracking.searches.annealing import anneal, changes
from gridwright.grille.cracking.searches.card import NO_HOLE, Card
from gridwright.grille.cracking.searches.read_through import beam_search
from gridwright.grille.cracking.searches.tape import Way, lay_out, shown
from tests.oracles.cracking import letters, total_gain

GO_ON = np.zeros(1, np.uint8)


@pytest.fixture(scope="module")
def automaton():
    return train(fold(letters(400) * 3), common=3)


@st.composite
def cases(draw):
    way = Way(draw(st.sampled_from(ALL_TURNS)), draw(st.booleans()), draw(st.booleans()))
    even = st.sampled_from([2, 4, 6, 8])
    shape = (draw(even), draw(even)) if way.turn in FLIPS else (draw(st.integers(2, 9)),) * 2
    area, random = shape[0] * shape[1], np.random.default_rng(draw(st.integers(0, 1000)))
    text = "".join(random.choice(list("THEAND"), draw(st.integers(1, 3)) * area))
    return text, shape, way, random.integers(4, size=area // 4, dtype=np.uint8)


def message(text, shape, way, key):
    plain = decipher(text, Card.of(shape, way.turn).grille(key), way.turn, columns=way.columns)
    return plain[::-1] if way.backwards else plain


def single_changes(key, values=4):
    for orbit in range(len(key)):
        for value in range(values):
            changed = key.copy()
            changed[orbit] = value
            yield changed


@given(cases())
def test_a_tape_shows_what_decrypting_gives(case):
    text, shape, way, key = case
    tape = lay_out(fold(text), shape, way)
    assert shown(tape, key[None, :])[0].tolist() == fold(message(*case)).tolist()


@given(case=cases())
def test_rescoring_a_change_equals_scoring_the_whole_message(automaton, case):
    text, shape, way, key = case
    before = total_gain(automaton, fold(message(*case)))
    after = [total_gain(automaton, fold(message(text, shape, way, k))) for k in single_changes(key)]
    gained = changes(lay_out(fold(text), shape, way), automaton, key)
    assert (gained[:, :NO_HOLE].ravel() * BIT + before).tolist() == after


@given(case=cases(), data=st.data())
def test_so_it_does_where_orbits_may_have_no_hole(automaton, case, data):
    text, shape, way, key = case
    key[data.draw(st.lists(st.integers(0, len(key) - 1)))] = NO_HOLE
    bonuses = np.arange(SYMBOLS) / BIT

    def gain(key):
        symbols = fold(message(text, shape, way, key))
        return total_gain(automaton, symbols) + sum(symbols.tolist())

    gained = changes(lay_out(fold(text), shape, way), automaton, key, bonuses)
    after = list(map(gain, single_changes(key, NO_HOLE + 1)))
    assert (gained.ravel() * BIT + gain(key)).tolist() == after


@given(case=cases(), floor=st.sampled_from([-128, -1]))
def test_after_many_changes_and_a_long_frost_no_change_helps(automaton, case, floor):
    text, shape, way, key = case
    tape = lay_out(fold(text), shape, way)
    frost = np.full(150, 1e-9)
    best = anneal(tape, automaton, key[None, :], frost, floor=floor, seed=1, stop=GO_ON)[0]

    def gain(key):
        return total_gain(automaton, shown(tape, key[None, :])[0], floor * BIT)

    assert gain(best) >= gain(key)
    assert max(map(gain, single_changes(best))) == gain(best)


@pytest.mark.parametrize(
    ("shape", "turn"),
    [((2, 2), "clockwise"), ((3, 3), "clockwise"), ((4, 4), "clockwise"), ((2, 6), "flip")],
)
def test_a_wide_beam_scores_every_key_of_a_read_through_ciphertext(automaton, shape, turn):
    card = Card.of(shape, turn)
    text, count = letters(2 * card.area), 4 ** len(card.cells)
    quarters = fold(text).reshape(2, -1)[:, np.sort(card.cells, axis=None)].reshape(2, 4, -1)
    keys, gains = beam_search(quarters, card, automaton, count, GO_ON)
    assert len(np.unique(keys, axis=0)) == count
    for key, gain in zip(keys, gains, strict=True):
        plain = decipher(text, card.grille(key), turn, read_through=True)
        assert gain * BIT == sum(total_gain(automaton, half) for half in fold(plain).reshape(4, -1))


def test_the_flag_stops_the_annealing_before_its_first_sweep(automaton):
    tape = lay_out(fold(letters(64)), (8, 8), Way("paper", False))
    keys, heat = np.zeros((1, 16), np.uint8), np.full(50, 1.0)
    assert anneal(tape, automaton, keys, heat, floor=-2, seed=1, stop=GO_ON).any()
    assert not anneal(
        tape, automaton, keys, heat, floor=-2, seed=1, stop=np.ones(1, np.uint8)
    ).any()


@pytest.mark.parametrize("ways", families(TURNS) + families(FLIPS, columns=True))
def test_the_ways_of_a_family_give_the_same_quarters(ways):
    text = "".join(map(chr, range(48, 48 + 36)))
    key = np.array([0, 3, 1, 1, 2, 0, 3, 2, 1], np.uint8)

    card = Card.of((6, 6), ways[0].turn)

    def quarters(way, angle):
        plain = message(text, (6, 6), way, card.moved(key, angle))
        return {plain[start : start + 9] for start in range(0, 36, 9)}

    assert quarters(ways[0], 0) == quarters(ways[1], card.half_turn)
