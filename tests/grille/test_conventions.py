"""Cards that are turned over, and sheets that are copied off by columns."""

import json
import random
import textwrap
from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import BadInput, NoSolution
from gridwright.grille import FlipGrille, Grille, decrypt, encrypt, new, parse_key, recover
from tests.grille.strategies import flip_grilles, keys_with_turns
from tests.oracles import grille as oracle
from tests.support import outside_data

DISTINCT = "".join(map(chr, range(0x4E00, 0x4F00)))


def by_columns(rows, height):
    sheets = (rows[top : top + height] for top in range(0, len(rows), height))
    return ["".join(column) for sheet in sheets for column in zip(*sheet, strict=True)]


@given(keys_with_turns(), st.integers(1, 3))
def test_decrypting_is_moving_the_card(key_and_turn, sheets):
    key, turn = key_and_turn
    height, width = key.shape
    rows = textwrap.wrap(DISTINCT[: sheets * height * width], width)
    message = oracle.read(key.rows, rows, turn)
    for joint in "", "\n":
        assert decrypt(joint.join(rows), key, turn=turn) == message
        assert (
            decrypt(joint.join(by_columns(rows, height)), key, turn=turn, columns=True) == message
        )


@given(keys_with_turns(full=True), st.booleans(), st.booleans(), st.booleans())
def test_from_a_message_to_its_key(key_and_turn, columns, through, rows):
    key, turn = key_and_turn
    message = DISTINCT[: 8 * len(key.holes)]
    how = {"turn": turn, "columns": columns, "read_through": through}
    secret = encrypt(message, key, rows=rows, **how)
    assert decrypt(secret, key, **how) == message
    assert recover(message, secret, size=key.shape, **how) == (key, turn, True)


@pytest.mark.parametrize("turn", oracle.FLIPS)
@pytest.mark.parametrize("shape", [(2, 6), (6, 2), (4, 4)])
def test_recovering_a_flip_against_exhaustive_search(shape, turn):
    source, counts = random.Random(f"{shape} {turn}"), set()
    every = list(oracle.all_cards(shape, turn))
    for _ in range(8):
        rows = ["".join(source.choices("AAB", k=shape[1])) for _ in range(shape[0])]
        cards = defaultdict(list)
        for card in every[1:]:
            cards[oracle.read(card, rows, turn)].append(card)
        fitting = source.choices(list(cards), k=8)
        for message in fitting + ["".join(source.sample(each, len(each))) for each in fitting]:
            counts.add(min(len(cards.get(message, [])), 2))
            if message not in cards:
                with pytest.raises(NoSolution):
                    recover(message, rows, turn=turn, size=shape)
                continue
            found = recover(message, rows, turn=turn, size=shape)
            assert found.grille.rows in cards[message]
            assert found.unique == (len(cards[message]) == 1)
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("turn", oracle.FLIPS)
def test_rows_that_make_no_squares_are_recovered_as_a_flipped_card(turn):
    key = new((6, 10), seed=1, turn=turn)
    rows = encrypt(DISTINCT[:60], key, turn=turn, rows=True).split()
    assert recover(DISTINCT[:60], rows) == (key, turn, True)


@pytest.mark.parametrize(("size", "holes"), [((6, 10), None), ((8, 2), 3), (4, None)])
def test_a_new_flipped_card_shows_no_cell_twice(size, holes):
    key = new(size, holes=holes, seed=1, turn="flip")
    assert isinstance(key, FlipGrille) and oracle.is_valid(key.rows, "flip")
    assert len(key.holes) == (holes or len(oracle.orbits(size, "flip")))


@given(flip_grilles())
def test_a_flipped_card_is_read_in_each_notation(key):
    assert parse_key(str(key), turn="flip") == key
    pairs = " ".join(map(str, key.holes))
    for text in " ".join(map(str, key.numbers)), pairs, "".join(key.rows):
        assert parse_key(text, size=key.shape, turn="flip") == key


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: new((6, 10)), "a rectangle needs --turn flip"),
        (lambda: new((5, 10), turn="flip"), "needs even sides"),
        (lambda: FlipGrille((2, 4), [(0, 0), (0, 3)]), "collide: as the grille is turned over"),
        (lambda: FlipGrille((2, 4), [(2, 0)]), "outside the 2×4 card"),
        (lambda: parse_key("OOXX/XXXX"), "add --turn flip"),
        (lambda: parse_key("1 2 3", turn="flip"), "give its size"),
        (lambda: encrypt("A", Grille(2, [(0, 0)]), turn="flip"), "expected clockwise"),
        (lambda: encrypt("A", FlipGrille(2, [(0, 0)]), turn="paper"), "expected flip"),
    ],
)
def test_a_card_and_a_turn_that_do_not_go_together(call, reason):
    with pytest.raises(BadInput, match=reason):
        call()


def test_ciphertexts_from_the_wild_are_decrypted_and_recovered():
    records = json.loads(outside_data("grille/wild.json").read_text(encoding="utf-8"))
    assert records
    for record in records:
        how = {name: record[name] for name in ("turn", "columns", "side_by_side") if name in record}
        key = parse_key(record["key_as_published"], turn=record["turn"])
        assert decrypt(record["ciphertext"], key, **how) == record["plaintext"]
        assert recover(record["plaintext"], record["ciphertext"], **how).grille == key
