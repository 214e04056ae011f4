import pickle
import random
import textwrap
from collections import defaultdict
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import BadInput, NoSolution, Undecided
from gridwright.grille import decrypt, encrypt, new, recover
from gridwright.grille.recovery import search
from gridwright.grille.recovery.belief import portfolio
from tests.grille.strategies import grilles, turns
from tests.oracles import grille as oracle


@cache
def shown_by_every_card(size, turn):
    paper = oracle.numbered(size)
    return [(card, oracle.readings(card, paper, turn)) for card in oracle.all_cards(size)]


def cards_by_message(rows, turn):
    """Exhaustive search, for every message at once."""
    size = len(rows[0])
    squares = textwrap.wrap("".join(rows), size * size)
    cards = defaultdict(list)
    for card, cells in shown_by_every_card(size, turn):
        cards["".join(square[cell] for square in squares for cell in cells)].append(card)
    return cards


def compare_with_exhaustive_search(size, turn, squares, pages):
    """Returns how many cards, up to 2, the messages had."""
    source = random.Random(f"{size} {turn} {squares}")
    counts = set()
    for _ in range(pages):
        weights = [source.choice([1, 3, 8]), 1]
        rows = ["".join(source.choices("AB", weights, k=size)) for _ in range(size * squares)]
        cards = cards_by_message(rows, turn)
        fitting = source.choices(list(cards), k=8)
        shuffled = ["".join(source.sample(message, len(message))) for message in fitting]
        spliced = []
        for message in fitting:
            other = source.choice([other for other in cards if len(other) == len(message)])
            spliced.append(message[:1] + other[1:])
        for message in fitting + shuffled + spliced:
            expected = cards.get(message, [])
            counts.add(min(len(expected), 2))
            if not expected:
                with pytest.raises(NoSolution, match="no grille fits: "):
                    recover(message, rows, turn=turn)
                continue
            found = recover(message, rows, turn=turn)
            assert found.grille.rows in expected
            assert (found.turn, found.unique) == (turn, len(expected) == 1)
    return counts


@pytest.mark.parametrize("turn", oracle.TURNS)
@pytest.mark.parametrize(
    ("size", "squares", "pages"),
    [(2, 1, 20), (3, 1, 20), (3, 3, 10), (4, 1, 20), (4, 2, 10), (5, 1, 4)],
)
def test_against_exhaustive_search(size, squares, pages, turn):
    assert compare_with_exhaustive_search(size, turn, squares, pages) >= {0, 1}


@pytest.mark.parametrize("turn", oracle.TURNS)
def test_belief_propagation_against_exhaustive_search(turn, monkeypatch):
    monkeypatch.setattr(search, "_FEW_CANDIDATES", 0)
    monkeypatch.setattr(search, "_FEW_FOR_EACH_HOLE", 0)
    monkeypatch.setattr(search, "_PROBE_WORK", 1)
    monkeypatch.setattr(portfolio, "_BATCH_WORK", 5000)
    assert compare_with_exhaustive_search(5, turn, 1, 3) == {0, 1, 2}


@pytest.mark.parametrize("turn", oracle.TURNS)
def test_a_prefix_against_exhaustive_search(turn):
    source = random.Random(turn)
    for _ in range(60):
        rows = ["".join(source.choices("AB", k=4)) for _ in range(4)]
        start = "".join(source.choices("AB", k=source.randint(1, 12)))
        cards = cards_by_message(rows, turn)
        for length in (16, len(start) + -len(start) % 4):
            expected = [
                card
                for message in cards
                if len(message) == length and message.startswith(start)
                for card in cards[message]
            ]
            if expected:
                found = recover(start, rows, turn=turn, prefix=True)
                assert found.grille.rows in expected
                assert found.unique == (len(expected) == 1)
                break
        else:
            with pytest.raises(NoSolution):
                recover(start, rows, turn=turn, prefix=True)


@given(
    grilles(largest=9), turns, st.booleans(), st.integers(1, 3), st.randoms(use_true_random=True)
)
def test_what_was_encrypted_is_recovered(key, turn, through, squares, source):
    through = through and len(key.holes) == key.size**2 // 4
    length = 4 * len(key.holes) * squares
    message = "".join(source.choices(["A", "B", "ș", " ", "q\u0303"], k=length))
    secret = encrypt(message, key, turn=turn, read_through=through)
    grille, found, unique = recover(message, secret, size=key.size, read_through=through)
    assert decrypt(secret, grille, turn=found, read_through=through) == message
    if found == turn and unique:
        assert grille == key


def test_paper_is_tried_first():
    assert recover("ABDC", ["AB", "CD"]).turn == "paper"
    assert recover("ACDB", ["AB", "CD"]).turn == "counterclockwise"


def test_the_empty_message_has_the_grille_without_holes():
    for rows in (["A"], ["AB", "CD"]):
        found = recover("", rows)
        assert (found.grille.holes, found.unique) == ((), True)
        assert pickle.loads(pickle.dumps(found)) == found


def test_time_running_out_leaves_uniqueness_open_and_never_guesses():
    assert recover("AAAA", ["AA", "AA"], timeout=0).unique is None
    with pytest.raises(Undecided):
        recover("AAABBBBA", ["BAA", "ABB", "BBA"], timeout=0)


@pytest.mark.parametrize("turn", oracle.TURNS)
def test_a_large_square(turn):
    key = new(100, seed=1)
    message = "".join(random.Random(1).choices("ETAOINSHRDLU", k=100**2))
    grille, _, _ = recover(message, encrypt(message, key, turn=turn), turn=turn)
    assert decrypt(encrypt(message, key, turn=turn), grille, turn=turn) == message


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        ("ABCDA", "has 5 characters, and there is room for 4 in 1 square of 2×2"),
        ("ABCA", "has 'A' 2 times, and the ciphertext 1 time"),
        ("ABC", "must have a multiple of 4"),
        (
            "ABCD",
            "in any convention; turning clockwise, hole 1 of the first reading must show 'AC'",
        ),
    ],
)
def test_reasons(message, reason):
    with pytest.raises(NoSolution, match=reason):
        recover(message, ["AB", "CD"])


@pytest.mark.parametrize(
    ("message", "rows", "options"),
    [
        ("ABDC", [], {}),
        ("ABDC", ["AB", "C"], {}),
        ("ABDC", ["AB", "CD", "EF"], {}),
        ("ABDC", [[1, 2], [3, 4]], {}),
        ("ABDC", None, {}),
        (None, ["AB", "CD"], {}),
        ("ABDC", ["AB", "CD"], {"turn": "left"}),
        ("ABDC", ["AB", "CD"], {"timeout": -1}),
        ("ABDC", ["AB", "CD"], {"size": 3}),
    ],
)
def test_bad_arguments_are_bad_input(message, rows, options):
    with pytest.raises(BadInput):
        recover(message, rows, **options)


def test_a_reason_names_only_the_characters_that_are_known():
    with pytest.raises(NoSolution, match="must show 'I', and"):
        recover("RRIEELNT", "TILUNRGHGELTENIR", prefix=True)
