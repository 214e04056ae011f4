import json
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import BadInput
from gridwright.grille import decrypt, encrypt, parse_key, recover
from gridwright.grille.ciphertext import read_ciphertext, readings
from tests.grille.strategies import grilles, turns
from tests.oracles import grille as oracle
from tests.support import outside_data

KEY = "1 8 10 12"
MESSAGE = "THETURNINGGRILLE"
DISTINCT = "".join(map(chr, range(0x4E00, 0x4F00)))


@given(grilles(), turns, st.integers(1, 3))
def test_decrypting_is_turning_the_card(key, turn, squares):
    text = DISTINCT[: squares * key.size**2]
    rows = textwrap.wrap(text, key.size)
    assert decrypt(text, key, turn=turn) == oracle.read(key.rows, rows, turn)


@given(grilles(full=True), turns)
def test_reading_through_takes_the_ciphertext_from_the_holes(key, turn):
    area = key.size**2
    message = DISTINCT[: area - area % 2]
    square = message[: area // 2] + "-" * (area % 2) + message[area // 2 :]
    secret = encrypt(message, key, turn=turn, read_through=True)
    assert len(secret) == area
    without_null = secret[: area // 2] + secret[area // 2 + area % 2 :]
    assert without_null == oracle.read(key.rows, textwrap.wrap(square, key.size), turn)


@given(grilles(smallest=3).filter(lambda key: key.size % 2), turns, st.booleans())
def test_the_centre_is_read_in_the_first_position_or_last(key, turn, through):
    text = DISTINCT[: key.size**2]
    middle, holes = text[len(text) // 2], len(key.holes)
    rest = oracle.read(key.rows, textwrap.wrap(text, key.size), turn)
    first = "".join(sorted(rest[:holes] + middle)) + rest[holes:]
    for centre, message in ("first", first), ("last", rest + middle):
        assert decrypt(text, key, turn=turn, centre=centre) == message
        how = {"turn": turn, "centre": centre, "read_through": through}
        assert decrypt(encrypt(message * 2, key, **how), key, **how) == message * 2


AWKWARD = [*"AB  \n\t-ß🙂ᄀ가", "q\u0303", " \u0301", "👩\u200d", "कि", "ᄒᆞᆫ", "e"]


@settings(max_examples=600)
@given(
    grilles(largest=5),
    turns,
    st.booleans(),
    st.booleans(),
    st.sampled_from("X "),
    st.lists(st.sampled_from(AWKWARD) | st.sampled_from("A "), min_size=1, max_size=60),
)
def test_the_message_comes_back_followed_only_by_padding(key, turn, through, rows, padding, cells):
    message = "".join(cells)
    secret = encrypt(message, key, turn=turn, read_through=through, padding=padding, rows=rows)
    spare = -len(cells) % (4 * len(key.holes))
    for saved in (secret, unicodedata.normalize("NFD", secret).replace("\n", "\r\n") + "\r\n"):
        assert decrypt(saved, key, turn=turn, read_through=through) == message + padding * spare


@pytest.mark.parametrize(
    "text",
    [
        "TILUNRGHGELTENIR",
        "TILU\nNRGH\nGELT\nENIR\n\n",
        "  TILU \n\n  NRGH \n  GELT \n  ENIR ",
        "T I L U\nN R G H\nG E L T\nE N I R",
        "T I L U N R G H G E L T E N I R ",
        "T\tI\tL\tU\nN\tR\tG\tH\nG\tE\tL\tT\nE\tN\tI\tR",
        "T;I;L;U\nN;R;G;H\nG;E;L;T\nE;N;I;R",
        "T,I,L,U\nN,R,G,H\nG,E,L,T\nE,N,I,R",
        "T | I | L | U\nN | R | G | H\nG | E | L | T\nE | N | I | R",
        "|T|I|L|U|\n|---|---|---|---|\n|N|R|G|H|\n|G|E|L|T|\n|E|N|I|R|",
        "┌─┬─┬─┬─┐\n│T│I│L│U│\n│N│R│G│H│\n│G│E│L│T│\n│E│N│I│R│\n└─┴─┴─┴─┘",
        "[T, I, L, U]\n[N, R, G, H]\n[G, E, L, T]\n[E, N, I, R]",
        "[['T' 'I' 'L' 'U']\n ['N' 'R' 'G' 'H']\n ['G' 'E' 'L' 'T']\n ['E' 'N' 'I' 'R']]",
        "TILUN RGHGE\u00a0LTENI R",
        "TILUN RGHGE\nLTENI R",
        "Puzzle of the week 1\n\nTILU\nNRGH\nGELT\nENIR",
        "TILUNRGHGE\nLTENIR",
    ],
)
def test_layouts(text):
    assert decrypt(text, KEY) == MESSAGE
    reading = read_ciphertext(text)
    assert (reading.cells, reading.sizes[0]) == ("TILUNRGHGELTENIR", 4)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Ciphertext:\nTILUN RGHGE LTENI R", KEY),
        ("Ciphertext: \n\nTILUNRGHGELTENIR\n", KEY),
        ("Puzzle 1\nT I L U\nN R G H\nG E L T\nE N I R", KEY),
        ("Puzzle\nTILU\nNRGH\nGELT\nENIR", "1"),
    ],
)
def test_a_title_is_skipped_above_any_layout(text, key):
    notes = []
    reading = read_ciphertext(text, size=parse_key(key).size, note=notes.append)
    assert reading.cells == "TILUNRGHGELTENIR"
    assert notes[0].startswith("skipped line 1")
    assert reading.cells in [other.cells for other in readings(text)]


def test_a_first_line_that_completes_the_squares_is_no_title():
    assert read_ciphertext("ABCDEFG:\nHIJK", size=2).cells == "ABCDEFG:HIJK"


def test_a_title_above_one_line_is_skipped_even_if_it_would_complete_the_squares():
    assert read_ciphertext("Puzzle:\nA BCDEFGHIJ KL M", size=4).cells == "A BCDEFGHIJ KL M"
    assert read_ciphertext("Key:\nABCDEFGH", size=2).cells == "ABCDEFGH"


def test_rows_of_the_keys_size_are_never_a_spreadsheet():
    assert read_ciphertext("  ,\n , \n   ", size=3).cells == "  , ,    "


def test_spaces_are_dropped_if_that_leaves_whole_squares_unless_told():
    notes = []
    assert read_ciphertext("A B  CD ", size=2, note=notes.append).cells == "ABCD"
    assert notes == ["dropped the spaces in the ciphertext"]
    assert read_ciphertext("A B  CD ", size=2, spaces="keep").cells == "A B  CD "
    assert read_ciphertext("A BC", size=2).cells == "A BC"
    with pytest.raises(BadInput, match="has 3 characters"):
        read_ciphertext("A BC", size=2, spaces="drop")


def test_rows_get_back_the_spaces_that_an_editor_took():
    notes = []
    assert read_ciphertext("A B\nCD\nEFG", size=3, note=notes.append).cells == "A BCD EFG"
    assert notes == ["padded 1 short row with spaces"]


@pytest.mark.parametrize("size", [None, 3])
@pytest.mark.parametrize("text", ["A B\nCD \nEFG ", "A B  \nCD   \nEFG  \n"])
def test_rows_with_spaces_may_have_stray_blanks_after_them(text, size):
    assert read_ciphertext(text, size=size).cells == "A BCD EFG"


@pytest.mark.parametrize("size", [None, 3])
@pytest.mark.parametrize("blank", [" ", "\t", "   ", " " * 9, " \n\n  "])
@pytest.mark.parametrize(
    "layout",
    ["{0}\n{1}\n", "{1}\n{0}", "{0}\n{1}\n{0}\n{1}\n"],
)
@pytest.mark.parametrize("square", ["A B\nCD \nEFG", "A B\nCD\nEFG"])
def test_lines_of_blanks_around_the_squares_are_skipped(square, layout, blank, size):
    text = layout.format(square, blank)
    assert read_ciphertext(text, size=size).cells == "A BCD EFG" * layout.count("{0}")


def test_a_row_of_spaces_is_a_row_beside_a_line_of_blanks():
    assert read_ciphertext("A B\nCDE\n   \n \n", size=3).cells == "A BCDE   "
    assert read_ciphertext("Title:\n \nA B\nCDE\nFGH\n \n").cells == "A BCDEFGH"
    assert read_ciphertext("A BCDEFG \n \n", size=3).cells == "A BCDEFG "


def test_one_line_gets_back_the_spaces_that_it_lost_at_its_end():
    notes = []
    assert read_ciphertext("AB CDEFGHI JK\n", size=4, note=notes.append).cells == "AB CDEFGHI JK   "
    assert notes == ["added 3 spaces that the line seems to have lost at its end"]


@pytest.mark.parametrize("text", ["AB CDEFGHI J", "ABCDEFGHIJKLMNO", "TILUN RGHGE LTE"])
def test_a_whole_row_or_a_letter_is_not_taken_for_lost_spaces(text):
    with pytest.raises(BadInput, match="expected a multiple of 16"):
        read_ciphertext(text, size=4)


def test_an_empty_cell_of_a_spreadsheet_is_a_space():
    assert read_ciphertext("A;;B\n;C;D\nE;F;").cells == "A B CDEF "


def test_a_quoted_cell_may_be_a_separator_or_a_quote():
    assert read_ciphertext('A,","\n"""",B').cells == 'A,"B'
    assert read_ciphertext("['A', ',']\n[' ', \"'\"]").cells == "A, '"


def test_a_first_row_is_no_title_of_rows_that_look_like_a_table():
    assert read_ciphertext("AB ;\n   ;\n ;C \n    ").cells == "AB ;   ; ;C     "


def test_a_missing_letter_is_not_taken_for_a_space():
    with pytest.raises(BadInput, match="line 2 has 3 characters where most have 4"):
        decrypt("TILU\nNRG\nGELT\nENIR", KEY)
    with pytest.raises(BadInput, match="line 2 has 3 characters where most have 4"):
        decrypt("TILU\nNRG\nGELT\nENIR \n", KEY)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: decrypt("A" * 36, KEY), "16 for a 4×4 grille; that length fits 6×6 or 3×3 or 2×2"),
        (lambda: decrypt("A" * 17, KEY), "fits no size"),
        (lambda: read_ciphertext("A" * 35), "5×5 takes 25 and 6×6 takes 36"),
        (lambda: decrypt("\n", KEY), "empty"),
        (lambda: decrypt("  ", KEY), "has 0 characters"),
        (lambda: decrypt(MESSAGE, KEY, turn="left"), "expected clockwise"),
        (lambda: decrypt(MESSAGE, KEY, spaces="maybe"), "expected keep or drop"),
        (lambda: decrypt(b"ABCD", KEY), "expected a string"),
        (lambda: encrypt("", KEY), "empty"),
        (lambda: encrypt("\u0301A", KEY), "a mark on no character"),
        (lambda: encrypt("A", "XX/XX"), "no holes"),
        (lambda: encrypt("A", KEY, padding="XY"), "one character"),
        (lambda: encrypt("A" * 100, parse_key("1", size=1000)), "limit"),
    ],
)
def test_bad_input_is_explained(call, reason):
    with pytest.raises(BadInput, match=reason):
        call()


def test_real_ciphertexts_are_encrypted_decrypted_and_recovered():
    records = json.loads(outside_data("grille/ciphertexts.json").read_text(encoding="utf-8"))
    assert records
    for record in records:
        key, plain, secret = parse_key(record["key"]), record["plaintext"], record["ciphertext"]
        how = {"turn": record["turn"], "read_through": record["read_through"]}
        assert encrypt(plain, key, **how) == secret
        assert decrypt(secret, key, **how) == plain
        found = recover(plain, textwrap.wrap(secret, record["size"]), **how)
        assert decrypt(secret, found.grille, **how) == plain
        assert found.grille == key or found.unique is False
        grille, turn, _ = recover(plain, secret, read_through=record["read_through"])
        assert decrypt(secret, grille, turn=turn, read_through=record["read_through"]) == plain
