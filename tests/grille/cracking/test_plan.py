"""Where `crack` looks further, and where it must not."""

import json

import pytest

from gridwright.grille import crack, encrypt, new
from gridwright.grille.conventions import FLIPS, TURNS
from gridwright.grille.cracking.plan import plan_for
from gridwright.grille.cracking.schedule import Search
from gridwright.grille.languages import FURTHER_LANGUAGES
from tests.grille.cracking.test_cracker import best_of, shuffled
from tests.oracles.cracking import GARBLED, letters, secret
from tests.support import outside_data

MORE_LANGUAGES = "Italian, Spanish, Dutch, Portuguese, Polish"


def plan(text, size=None, turn=None, language=None, holes=None, read_through=False):
    return plan_for(text, size, turn, language, None, None, holes, read_through, print)


@pytest.mark.parametrize(
    ("text", "options", "names"),
    [
        (letters(64), {}, ["columns", "flipped cards", *[MORE_LANGUAGES] * 3]),
        (letters(64), {"language": "en"}, ["columns", "flipped cards"]),
        (letters(64), {"turn": "paper"}, ["columns", *[MORE_LANGUAGES] * 2]),
        (letters(64), {"turn": "flip", "language": "it"}, ["columns"]),
        (letters(64, "ru"), {}, ["columns", "flipped cards"]),
        (letters(81), {"language": "en"}, ["columns"]),
        (letters(64), {"language": "en", "read_through": True}, ["flipped cards"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_named_is_never_widened(text, options, names):
    further = plan(text, **options).further
    assert [widening.name for widening in further] == names
    for _, constraints in further:
        for option, tried in ("turn", constraints.turns), ("language", constraints.languages):
            assert option not in options or list(tried) == [options[option]]


@pytest.mark.parametrize("options", [{"size": (6, 10)}, {"holes": 12}])
def test_what_no_square_fits_starts_with_flipped_cards(options):
    first = plan(letters(60), **options).first
    assert (first.turns, first.readings[0].shapes[0]) == (FLIPS, (6, 10))


def test_a_thin_card_is_tried_only_if_something_shows_it():
    def shapes(text, **options):
        return set(plan(text, turn="flip", **options).first.readings[0].shapes)

    assert shapes(letters(60)) == {(6, 10), (10, 6)}
    assert (4, 16) not in shapes(letters(64))
    assert shapes(letters(60), size=(2, 30)) == {(2, 30)}
    assert (2, 30) in shapes(letters(30) + "\n" + letters(30))
    assert (2, 6) in shapes(letters(12))


@pytest.mark.parametrize(
    ("shape", "length", "turn", "step", "options"),
    [
        ((6, 10), 60, "flip", 1, {}),
        ((10, 6), 120, "flip-sideways", -1, {}),
        ((8, 8), 64, "flip-sideways", 1, {"size": 8}),
        ((6, 10), 60, "flip-sideways", 1, {"read_through": True}),
        ((6, 10), 60, "flip", -1, {"read_through": True}),
    ],
)
def test_a_flipped_card_is_read(shape, length, turn, step, options):
    message, key = letters(length)[::step], new(shape, turn=turn, seed=1)
    through = options.get("read_through", False)
    best = best_of(encrypt(message, key, turn=turn, read_through=through), **options)
    assert (best.plaintext, best.grille, best.turn) == (message, key, turn)


def test_a_flipped_card_with_few_holes_is_read_by_columns_when_it_is_named():
    message, key = letters(60), new((6, 12), turn="flip", holes=15, seed=1)
    page = encrypt(message, key, turn="flip", columns=True)
    best = best_of(page, size=(6, 12), holes=15)
    assert (best.plaintext, best.grille, best.columns) == (message, key, True)


@pytest.mark.parametrize("turn", TURNS)
def test_squares_that_were_copied_by_columns_are_read(turn):
    notes, message = [], letters(108)
    best = best_of(encrypt(message, new(6, seed=1), turn=turn, columns=True), note=notes.append)
    assert (best.plaintext, best.turn, best.columns) == (message, turn, True)
    assert notes == ["also tried: columns"]


def test_squares_side_by_side_are_read():
    squares = secret(letters(108), 6)
    lines = [
        " ".join(squares[at : at + 6] for at in range(row, 108, 36)) for row in range(0, 36, 6)
    ]
    notes = []
    best = best_of("\n".join(lines), note=notes.append)
    assert (best.plaintext, best.side_by_side, notes) == (letters(108), True, [])


def test_no_note_names_a_flag_that_crack_lacks():
    lines = "\n".join(letters(72)[start : start + 12] for start in range(0, 72, 12))
    found = plan(lines).first.readings
    assert [(it.side_by_side, it.remark) for it in found] == [(False, ""), (True, "")]


@pytest.mark.slow
@pytest.mark.parametrize("language", FURTHER_LANGUAGES)
def test_a_further_language_is_found(language):
    """The Italian would be confirmed as French."""
    options = {"language": None, "size": 10, "turn": "clockwise", "holes": 25}
    best = best_of(secret(letters(96, language), 10), **options)
    assert (best.plaintext, best.language) == (letters(96, language) + "XXXX", language)


def test_a_confirmed_square_is_searched_no_further():
    notes = []
    best_of(secret(letters(144), 12), language=None, note=notes.append)
    assert notes == []


@pytest.mark.parametrize(
    ("text", "convincing"),
    [(shuffled(letters(36)), False), (secret(GARBLED, 8), True)],
    ids=["noise", "garbled"],
)
def test_time_that_runs_out_further_on_keeps_the_first_result(monkeypatch, text, convincing):
    run = Search.run

    def without_time_for_columns(search, deadline, progress):
        if search._hypotheses[0].ways[0].columns:
            deadline.left = lambda: 0.0
        return run(search, deadline, progress)

    notes, whole = [], crack(text, language="en", seed=1, timeout=None)
    monkeypatch.setattr(Search, "run", without_time_for_columns)
    assert crack(text, language="en", seed=1, timeout=None, note=notes.append) == whole
    assert (whole.convincing, whole.confirmed) == (convincing, False)
    assert notes[-1] == "the time ran out while trying columns"


@pytest.mark.slow
def test_the_wild_ciphertexts_are_read_with_no_option():
    records = json.loads(outside_data("grille/wild.json").read_text(encoding="utf-8"))
    found = [best_of(record["ciphertext"], language=None) for record in records]
    assert [best.plaintext for best in found] == [record["plaintext"] for record in records]
    assert [best.language for best in found] == ["fr", "ru", "en", "it", "nl"]
