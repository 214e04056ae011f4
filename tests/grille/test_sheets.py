"""Squares that are printed side by side."""

import pytest

from gridwright import BadInput
from gridwright.grille import decrypt, recover
from gridwright.grille.ciphertext import read_ciphertext

KEY = "1 8 10 12"
LEFT, RIGHT = ["TILU", "NRGH", "GELT", "ENIR"], ["tilu", "nrgh", "gelt", "enir"]
MESSAGE = "THETURNINGGRILLEtheturninggrille"


def printed(gap, between=""):
    pairs = zip(LEFT, RIGHT, strict=True)
    return "\n".join(between.join(left) + gap + between.join(right) for left, right in pairs)


LAYOUTS = [
    printed(" "),
    printed("\t"),
    printed(" | "),
    printed("   ", " "),
    printed(",", ","),
    printed(" | ", " | "),
    "The two squares:\n\n" + printed("  "),
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_the_squares_are_cut_apart(text):
    assert decrypt(text, KEY, side_by_side=True) == MESSAGE
    assert recover(MESSAGE, text, side_by_side=True).grille.numbers == (1, 8, 10, 12)


@pytest.mark.parametrize("text", LAYOUTS)
def test_without_the_option_a_note_or_the_error_names_it(text):
    said = []
    try:
        decrypt(text, KEY, note=said.append)
    except BadInput as fault:
        said.append(str(fault))
    assert "--side-by-side" in said[0]


def test_the_last_band_may_have_fewer_squares():
    text = printed(" ") + "\n\n" + "\n".join(LEFT)
    assert decrypt(text, KEY, side_by_side=True) == MESSAGE + MESSAGE[:16]


def test_spaces_inside_the_squares_are_kept():
    assert read_ciphertext("A   CD\nEF   H", size=2, side_by_side=True).cells == "A EFCD H"


@pytest.mark.parametrize("text", ["\n".join(LEFT + RIGHT), "\n".join(["ABCDEFGHIJ"] * 6)])
def test_plain_rows_get_no_such_note(text):
    assert not read_ciphertext(text).remark


def test_a_missing_letter_is_named():
    with pytest.raises(BadInput, match="line 2 has 7 characters where most have 8"):
        decrypt(printed(" ").replace("NRGH", "NRG"), KEY, side_by_side=True)
