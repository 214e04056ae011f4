import json
import pickle
import random
import string
import threading

import pytest

from gridwright import BadInput, Undecided
from gridwright.grille import crack, decrypt, encrypt, new
from gridwright.grille.conventions import TURNS, message_cells
from gridwright.grille.cracking.schedule import Search
from gridwright.grille.languages import USUAL_LANGUAGES
from tests.oracles.cracking import MESSAGES, letters, secret
from tests.support import outside_data


def best_of(ciphertext, **options):
    result = crack(ciphertext, **{"language": "en", "seed": 1, "timeout": None, **options})
    assert result.convincing
    for found in result.candidates:
        how = {"turn": found.turn, "read_through": options.get("read_through", False)}
        how |= {"columns": found.columns, "side_by_side": found.side_by_side}
        again = decrypt(ciphertext, found.grille, spaces=found.spaces, **how)
        assert again == found.plaintext
    scores = [found.score for found in result.candidates]
    assert scores == sorted(scores, reverse=True)
    return result.candidates[0]


def shuffled(text):
    return "".join(random.Random(1).sample(text, len(text)))


@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize(("size", "length"), [(2, 60), (5, 96), (6, 108), (9, 80), (20, 400)])
def test_size_direction_and_key_are_found(size, length, turn):
    message = letters(length)
    best = best_of(secret(message, size, turn))
    assert (best.plaintext, best.reversed) == (message, False)
    if size > 2:  # A single hole is the same clockwise and under the paper.
        assert (best.grille, best.turn) == (new(size, seed=size), turn)


@pytest.mark.parametrize("language", USUAL_LANGUAGES)
def test_the_language_is_found(language):
    message = letters(100, language)
    best = best_of(secret(message, 10), language=None)
    assert best.language == language
    assert best.plaintext in {message[at:] + message[:at] for at in (0, 25, 50, 75)}


def test_another_language_can_be_named():
    best = best_of(secret(letters(100, "it"), 10), language="Italian")
    assert best.spaced.startswith("DOMANI MATTINA PARTIAMO PER LA MONTAGNA")


@pytest.mark.parametrize("turn", TURNS)
def test_a_message_written_backwards_is_turned_round(turn):
    message = letters(100)[::-1]
    best = best_of(secret(message, 10, turn))
    assert (best.plaintext, best.reversed) == (message, True)
    assert best.spaced.startswith("WE LEFT THE HARBOUR BEFORE SUNRISE")


def test_accents_digits_punctuation_and_spaces_are_carried_through():
    message = "La 5:30, " + MESSAGES["ro"][:111].replace("plecăm", "plecăm x\u0302")
    best = best_of(secret(message, 11, "paper"), language="ro")
    assert best.plaintext.startswith(message)
    assert best.spaced.startswith(message)


@pytest.mark.parametrize("padding", ["X" * 56, "Q" * 20, "QJZVKWPFGB"])
def test_padding_is_set_apart(padding):
    message = letters(144 - len(padding)) + padding
    best = best_of(secret(message, 12))
    assert best.plaintext == message
    assert best.spaced.endswith(padding)
    assert best.spaced.startswith("WE LEFT THE HARBOUR")


def test_the_padding_of_a_backwards_message_with_spaces_is_set_apart():
    message = "We left the harbour before sunrise, and by noon the island was out of sight at last"
    best = best_of(encrypt(message[::-1], new(10, seed=1)), language="en")
    assert best.spaced == "X" * (100 - len(message)) + " " + message


def among_filler(message, size, turn, filler=string.ascii_uppercase):
    """A page with seeded filler, and its key."""
    key = new(size, holes=len(message) // 4, seed=size)
    page = random.Random(size).choices(filler, k=size * size)
    for cell, char in zip(message_cells(key, turn), message, strict=True):
        page[cell] = char
    return "".join(page), key


@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize("holes", [None, 14])
def test_a_message_among_filler_is_read(turn, holes):
    page, key = among_filler(letters(56), 10, turn)
    best = best_of(page, holes=holes)
    assert (best.plaintext, best.grille, best.turn) == (letters(56), key, turn)


def test_the_filler_of_a_nearly_full_grille_is_left_out():
    page, key = among_filler(letters(92), 10, "clockwise", filler=letters(400))
    assert best_of(page).grille == key


@pytest.mark.parametrize("message", ["WE LEFT THE HARBOUR BEFORE SUNRISE", letters(37)])
def test_the_spaces_among_filler_may_part_words_or_only_pad(message):
    page, _ = among_filler(message.ljust(40), 10, "paper")
    assert best_of(page, size=10).plaintext == message.ljust(40)


def test_the_number_of_holes_is_obeyed():
    page, _ = among_filler(letters(40), 8, "paper")
    result = crack(page, language="en", size=8, turn="paper", holes=7, seed=1, timeout=None)
    assert {len(found.grille.holes) for found in result.candidates} == {7}


def test_too_few_holes_are_said_to_be_too_little_evidence():
    notes = []
    page, _ = among_filler(letters(8), 8, "paper")
    result = crack(page, language="en", seed=1, timeout=None, note=notes.append)
    assert (result.convincing, result.confirmed) == (False, False)
    assert "too few holes to be told from luck" in notes[0]


@pytest.mark.parametrize(
    ("size", "length", "turn", "step"),
    [
        (12, 144, "clockwise", 1),
        (9, 80, "counterclockwise", 1),
        (8, 64, "counterclockwise", -1),
        (5, 120, "clockwise", -1),
    ],
)
def test_a_ciphertext_that_was_read_through_the_holes_is_read(size, length, turn, step):
    message, key = letters(length)[::step], new(size, seed=size)
    best = best_of(encrypt(message, key, turn=turn, read_through=True), read_through=True)
    assert (best.plaintext, best.grille, best.reversed) == (message, key, step < 0)


@pytest.mark.parametrize("language", ["ru", "uk", "bg"])
def test_cyrillic_is_tried_without_being_asked(language):
    message = letters(90, language)
    best = best_of(secret(message, 10), language=None)
    assert (best.plaintext, best.language) == (message + "X" * 10, language)


def test_the_order_of_words_picks_the_start_where_their_frequencies_tie():
    quarters = ["THEYHADBEENINTHE", "GARDENWHENHEWENT", "TOTHEDOORANDSAID", "THATSHEWOULDCOME"]
    for seed in range(4):
        best = best_of(encrypt("".join(quarters), new(8, seed=seed)), seed=seed)
        assert best.plaintext == "".join(quarters)


def test_a_settled_search_of_a_whole_message_is_confirmed():
    assert crack(secret(letters(144), 12), language="en", seed=1, timeout=None).confirmed


def test_quarters_that_read_in_either_direction_are_not_confirmed():
    notes = []
    quarters = [
        "THEYHADLEFTTHEHARBOURBEFORETHEWINTER",
        "THECAPTAINWOULDNOTOPENANYOFHISLETTER",
        "THEWINDDROPPEDANDWESATTHEREFORANHOUR",
        "THECOOKTOLDUSTHATHEHADFOUNDSOMEWATER",
    ]
    result = crack(secret("".join(quarters), 12), language="en", seed=1, note=notes.append)
    assert (result.convincing, result.confirmed) == (True, False)
    assert "turning the other way" in notes[0]


def test_language_with_a_stretch_that_does_not_read_is_not_confirmed():
    notes = []
    message = letters(200) + shuffled(letters(60)) + letters(340)[200:]
    result = crack(secret(message, 20), language="en", seed=1, timeout=None, note=notes.append)
    assert (result.convincing, result.confirmed) == (True, False)
    assert "not confirmed as the whole message" in notes[0]


def test_a_search_that_the_time_limit_ends_is_not_confirmed(monkeypatch):
    def end_the_time(search, deadline):
        monkeypatch.setattr(deadline, "left", lambda: 0.0)

    notes = []
    monkeypatch.setattr(Search, "_polish", end_the_time)
    result = crack(secret(letters(64), 8), language="en", seed=1, timeout=None, note=notes.append)
    assert (result.convincing, result.confirmed) == (True, False)
    assert "the time ran out" in notes[0]


def test_the_other_starts_are_offered():
    message = letters(144)
    result = crack(secret(message, 12), language="en", seed=1, timeout=None)
    texts = [found.plaintext for found in result.candidates]
    assert {message[at:] + message[:at] for at in (0, 36, 72, 108)} <= set(texts)


def test_a_long_text_is_read_to_its_end_from_its_first_squares():
    message, notes = letters(396) * 20 + letters(36, "it"), []
    assert best_of(secret(message, 6), crib="domani", note=notes.append).plaintext == message
    assert not notes


def test_a_crib_reads_what_the_language_alone_cannot():
    message = "ASKXQZVJKWPFORITNOWX" + "ANDTHENGOHOMEXXX"
    ciphertext = secret(message, 6)
    assert crack(ciphertext, language="en", seed=1).candidates[0].plaintext != message
    result = crack(ciphertext, language="en", crib="xqz vjkwp", seed=1)
    assert result.candidates[0].plaintext == message
    assert all("XQZVJKWP" in found.plaintext for found in result.candidates)


def test_every_crib_is_used():
    message = "ASKXQZVJKWPFORITNOWX" + "ANDTHENZZYQGHJKX"
    for cribs in ["xqzvjkwp", "zzyqghjk"], ("zzyqghjk", "xqzvjkwp"):
        result = crack(secret(message, 6), language="en", crib=cribs, seed=1)
        assert all(crib.upper() in it.plaintext for crib in cribs for it in result.candidates)


def test_one_wrong_crib_of_two_is_noted():
    notes = []
    best_of(secret(letters(100), 10), crib=["mother", "harbour"], note=notes.append)
    assert notes == ["a crib is not in the best candidate"]


def test_a_wrong_crib_does_not_hide_a_clear_message():
    notes = []
    best = best_of(secret(letters(100), 10), crib="mother", note=notes.append)
    assert best.plaintext == letters(100)
    assert notes == ["the crib is not in the best candidate"]
    assert best.score == best_of(secret(letters(100), 10)).score


@pytest.mark.parametrize(
    "text",
    [
        shuffled(letters(64)),
        shuffled(letters(144)),
        shuffled(letters(60) + "X" * 40),
        "".join(random.Random(1).choices(string.ascii_uppercase, k=100)),
        "".join(chr((ord(letter) - 62) % 26 + 65) for letter in letters(100)),
        "".join(letters(100)[column::10] for column in range(10)),
        "X" * 64,
    ],
    ids=["shuffled", "shuffled-12", "shuffled-padded", "random", "caesar", "columns", "one-letter"],
)
def test_what_is_no_grille_is_not_convincing(text):
    assert not crack(text, language="en", seed=1, timeout=None).convincing


@pytest.mark.slow
def test_a_text_that_was_never_encrypted_is_pointed_out():
    notes = []
    assert not crack(letters(144), language="en", seed=1, note=notes.append).convincing
    assert notes == ["the text reads as language as it stands, forwards or backwards"]


def test_a_seed_repeats_the_result_which_can_be_pickled():
    first, second = (crack(shuffled(letters(64)), language="en", seed=7) for _ in range(2))
    assert first == pickle.loads(pickle.dumps(second))


def test_what_is_given_is_obeyed():
    ciphertext = encrypt(letters(144), new(12, seed=1), turn="clockwise")
    result = crack(ciphertext, size=6, turn="paper", language="en", seed=1)
    assert {(found.grille.size, found.turn) for found in result.candidates} == {(6, "paper")}


def test_running_out_of_time_is_undecided():
    with pytest.raises(Undecided, match="0 s ran out"):
        crack(secret(letters(100), 10), language="en", timeout=0)


def test_progress_can_stop_the_search_and_its_threads():
    def interrupt(done, total):
        assert 0 <= done < total
        raise KeyboardInterrupt

    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        crack(shuffled(letters(400)), language="en", seed=1, progress=interrupt)
    assert threading.active_count() == threads


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("", {}, "empty"),
        ("ABCDEFG", {}, "no size"),
        ("1234", {}, "no letter of the Latin script"),
        ("A" * 101**2, {}, "101×101, larger than the limit of 100×100"),
        ("A" * 100_004, {}, "limit of 100000"),
        ("ABCD", {"language": "klingon"}, "the language is 'klingon'"),
        ("ABCD", {"language": "ru"}, "no letter of the Cyrillic script, which Russian"),
        ("ABCD" * 4, {"holes": 5}, "the number of holes is 5, expected 1 to 4"),
        ("ABCD", {"read_through": True, "turn": "paper"}, "only for the turns"),
        ("ABCD" * 4, {"read_through": True, "holes": 3}, "only for a full grille"),
        ("ABCD", {"turn": "left"}, "the turn is 'left'"),
        ("ABCD", {"seed": 1.5}, "the seed is 1.5"),
        ("ABCD", {"timeout": -1}, "the timeout is -1"),
        ("ABCD", {"crib": ["a", 5]}, "expected the crib as a text"),
        ("ABCD", {"crib": ["a"] * 11}, "11 cribs, expected at most 10"),
        ("ABCD" * 6, {"size": (4, 6), "turn": "paper"}, "4×6"),
        ("ABCD", {"crib": " "}, "expected a word"),
        ("ABCD", {"crib": "dad"}, "more of 'd' than the ciphertext has"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_arguments_are_named(text, options, reason):
    with pytest.raises(BadInput, match=reason):
        crack(text, **options)


def test_published_ciphertexts_are_read_with_no_option():
    records = json.loads(outside_data("grille/ciphertexts.json").read_text(encoding="utf-8"))
    long_enough = [record for record in records if len(record["ciphertext"]) >= 64]
    assert long_enough
    for record in long_enough:
        best = best_of(record["ciphertext"], language=None)
        assert (best.plaintext, best.language) == (record["plaintext"], record["language"])


@pytest.mark.parametrize("centre", [None, "first", "last"])
@pytest.mark.parametrize(("size", "length", "step"), [(9, 74, 1), (7, 135, 1), (7, 135, -1)])
def test_the_use_of_the_centre_is_found(centre, size, length, step):
    key = new(size, seed=2)
    room = (size**2 - (centre is None)) * -(-length // size**2)
    message = letters(length).ljust(room, "X")[::step]
    ciphertext = encrypt(message, key, centre=centre)
    best = best_of(ciphertext)
    assert (best.spaced.replace(" ", ""), best.grille, best.centre) == (
        message[::step],
        key,
        centre,
    )
