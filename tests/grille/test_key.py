import pickle
from itertools import combinations

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from gridwright import BadInput, grille
from gridwright.grille import Grille, new, parse_key
from tests.grille.strategies import grilles
from tests.oracles import grille as oracle

ACA = Grille(4, [(0, 0), (1, 3), (2, 1), (2, 3)])


def test_a_grille_is_a_value():
    same = Grille(4, [[2, 3], [0, 0], [2, 1], [1, 3]])
    assert same == ACA == pickle.loads(pickle.dumps(ACA))
    assert hash(same) == hash(ACA)
    assert same.holes == ((0, 0), (1, 3), (2, 1), (2, 3))
    assert same.numbers == (1, 8, 10, 12)
    assert str(same) == "OXXX\nXXXO\nXOXO\nXXXX"
    with pytest.raises(AttributeError):
        same.size = 6


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_holes_are_accepted_exactly_when_no_cell_shows_twice(size):
    for count in (0, 1, 2):
        for holes in combinations(range(size * size), count):
            cells = [divmod(hole, size) for hole in holes]
            if oracle.is_valid(oracle.card_with(holes, size)):
                assert Grille(size, cells).rows == oracle.card_with(holes, size)
            else:
                with pytest.raises(BadInput):
                    Grille(size, cells)


@pytest.mark.parametrize(
    ("size", "holes"),
    [(0, []), (1001, []), ("4", []), (4, [(0, 4)]), (4, [(-1, 0)]), (4, [1]), (4, [(0.5, 1)])],
)
def test_bad_arguments_are_bad_input(size, holes):
    with pytest.raises(BadInput):
        Grille(size, holes)


@pytest.mark.parametrize("size", range(2, 10))
def test_a_new_key_is_full(size):
    key = new(size)
    assert oracle.is_valid(key.rows)
    assert len(key.holes) == len(oracle.orbits(size))


def test_keys_repeat_only_with_a_seed():
    assert new(20) != new(20)
    assert new(20, seed=0) == new(20, seed=0) != new(20, seed=1)
    assert len({new(3, seed=seed) for seed in range(200)}) == 16


@given(grilles())
def test_a_key_is_read_as_it_is_printed(key):
    numbers = " ".join(map(str, key.numbers))
    assert parse_key(str(key)) == parse_key(numbers, size=key.size) == key
    if len(key.holes) == key.size**2 // 4:
        assert parse_key(numbers) == key


@pytest.mark.parametrize(
    "text",
    [
        "12, 10, 8, 1",
        "[1, 8, 10, 12]",
        "01 08\n10\t12\n",
        "oxxx/xxxo/xoxo/xxxx",
        "\ufeffO X X X\r\nX X X O\r\n\r\nX O X O \r\nX X X X\r\n\r\n",
        "O . . .\n. . . O\n. O . O\n. . . .",
    ],
)
def test_keys_as_people_type_them(text):
    assert parse_key(text) == ACA


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("X.../...X/.X.X/....", "read 'X' in the key as a hole, and '.' as card"),
        (".XXX\nXXX.\nX.X.\nXXXX\n", "read '.' in the key as a hole"),
        ("XOOO/OOOX/OXOX/OOOO", "read 'X' in the key as a hole"),
        ("x.../...X/.X.x/....", "read 'X' in the key as a hole"),
        ("1 0 0 0\r\n0 0 0 1\r\n0 1 0 1\r\n0 0 0 0\r\n", "read '1' in the key as a hole"),
        ("0111/1110/1010/1111", "read '0' in the key as a hole"),
        ("■□□□/□□□■/□■□■/□□□□", "read '■' in the key as a hole"),
        ("#   \n   #\n # #\n    \n", "read '#' in the key as a hole, and ' ' as card"),
        ("1000000101010000", "as 4×4 cells, with '1' for a hole"),
        ("[[1,0,0,0],[0,0,0,1],[0,1,0,1],[0,0,0,0]]", "as 4×4 cells"),
        ("('X...', '...X', '.X.X', '....')", "with 'X' for a hole"),
        ("⬜\ufe0f⬛⬛⬛/⬛⬛⬛⬜/⬛⬜⬛⬜/⬛⬛⬛⬛", "read '⬜' in the key as a hole"),
        ("x;;;\n;;;x\n;x;;x\n;;;\n", "read 'x' in the key as a hole, and ' ' as card"),
        ("X,,,,\n  \n,,,x,\n,x,,x,\n,,,,\n", "read 'X' in the key as a hole"),
        ("OXXX/...O/XOXO/....", "read both 'X' and '.' in the key as card"),
        ("\nMy grille\nOXXX\nXXXO\nXOXO\nXXXX", "skipped line 2 of the key"),
        ("4\n1000\n0001\n0101\n0000", "skipped line 1 of the key"),
        ("Key\n1 8 10 12", "skipped line 1 of the key"),
        ("0 7 9 11", "counted the key's cells from 0"),
        ("Holes: 0, 7, 9, 11", "from 0"),
        ("(0,0), (1,3), (2,1), (2,3)", "(row, column) pairs, counted from 0"),
        ("[[1, 1], [2, 4], [3, 2], [3, 4]]", "(row, column) pairs, counted from 1"),
    ],
)
def test_keys_as_people_publish_them(text, remark):
    notes = []
    assert parse_key(text, note=notes.append) == ACA
    assert len(notes) == 1
    assert remark in notes[0]


@given(grilles(), st.permutations("XO.#01*a-"), st.sampled_from(["/", "\n", ""]))
def test_of_any_two_symbols_the_rarer_is_the_hole(key, symbols, between):
    text = between.join(key.rows).translate(str.maketrans("OX", "".join(symbols[:2])))
    assume(text != "0001")  # The number 1.
    assert parse_key(text) == key


def test_numbers_count_from_1_unless_told_or_only_0_makes_a_grille():
    assert parse_key("1 6", size=4).numbers == (1, 6)
    assert parse_key("1 6", size=4, count_from=0).numbers == (2, 7)
    assert parse_key("1 4 10 12").numbers == (2, 5, 11, 13)
    assert parse_key("(1, 2)").numbers == (1, 2)
    assert parse_key("(1,1) (1,2)", size=4, count_from=1).numbers == (1, 2)
    with pytest.raises(BadInput, match="collide"):
        parse_key("1 4 10 12", count_from=1)


@pytest.mark.parametrize(
    ("text", "remarks"),
    [
        ("1 8 10 12", []),
        ("1 6", ["counted the key's cells from 1; --count-from 0 would give another grille"]),
        ("(1,1) (1,3)", ["counted from 0; --count-from 1 would give another grille"]),
        ("1 4", ["from 0; from 1, holes 1 (row 1, column 1) and 4 (row 1, column 4) collide"]),
    ],
)
def test_a_note_says_what_the_other_count_would_give(text, remarks):
    notes = []
    parse_key(text, size=4, note=notes.append)
    assert all(remark in note for remark, note in zip(remarks, notes, strict=True))


@given(grilles(), st.sampled_from([0, 1]))
def test_numbers_are_read_as_meant_or_with_a_note_on_the_other_count(key, first):
    notes = []
    text = " ".join(str(number - 1 + first) for number in key.numbers)
    if parse_key(text, size=key.size, note=notes.append) != key:
        assert f"--count-from {first}" in notes[0]
    assert parse_key(text, size=key.size, count_from=first) == key


@pytest.mark.parametrize("text", ["1 2 5", "0 1 4", "(0,0) (0,1) (1,1)", "XX./.X./..."])
def test_a_hole_in_the_centre_is_set_apart(text):
    assert parse_key(text, centre="last").numbers == (1, 2)


def test_a_partial_key_may_have_its_holes_anywhere():
    keys = [new(4, holes=2, seed=seed) for seed in range(1000)]
    assert {len(key.holes) for key in keys} == {2}
    assert len(set(keys)) == 6 * 4 * 4
    assert keys[0] == new(4, holes=2, seed=0)
    for holes in (0, 5, 1.5):
        with pytest.raises(BadInput, match="expected 1 to 4 for a 4×4 grille"):
            new(4, holes=holes)


@pytest.mark.parametrize(
    ("text", "size", "reason"),
    [
        ("1 4 10 13", None, "holes 1 (row 1, column 1), 4 (row 1, column 4) and 13"),
        ("0 3 9 11", None, "holes 0 (row 0, column 0) and 3 (row 0, column 3) collide"),
        ("(0,0) (1,3) (2,1) (2,7)", None, "'2, 7', but the rows and columns of a 4×4"),
        ("#..#/..../..../....", None, "holes 1 (row 1, column 1) and 4 (row 1, column 4)"),
        ("1001000000000000", None, "collide"),
        ("100000101001000", None, "15 cells in one row"),
        ("(0,0)\n(1,3)\n(2,1\n(2,3)", None, "line 3: found '(2,1' in the key, expected a pair"),
        ("O X Y X\nXXXO\nXOXO\nXXXX", None, "line 1: found 'O X Y X'"),
        ("5 13 21 34", None, "from 1 to 16; for a grille with fewer holes, give its size"),
        (".../.X./...", None, "is the centre, which would show one cell four times; --centre"),
        ("#....", None, "5 cells in one row"),
        ("##/##", None, "does not have two symbols"),
        ("1 2 5", None, "a hole in its centre"),
        ("1 1 10 12", None, "hole 1 (row 1, column 1) is given twice"),
        ("1 5", None, "hole 5 (row 2, column 2) is the centre"),
        ("1 8 10", None, "the key has 3 holes, but a full grille has 2 (3×3) or 4 (4×4)"),
        ("1 8 10 17", None, "numbered from 1 to 16"),
        ("9" * 5000, 4, "numbered from 1 to 16"),
        ("OX\nXX", 4, "the key is 2×2, but the size given is 4"),
        ("OX\nXXX", None, "line 2: the key has 2 rows, one of them with 3 cells"),
        ("OX\nXY", None, "line 2: found 'XY'"),
        (" ", None, "the key is empty"),
    ],
)
def test_a_bad_key_is_explained(text, size, reason):
    with pytest.raises(BadInput) as error:
        parse_key(text, size=size)
    assert reason in str(error.value)


def test_every_export_is_a_class_or_function():
    assert all(callable(getattr(grille, name)) for name in grille.__all__)


@pytest.mark.parametrize(
    ("text", "holes"),
    [
        ("(2,4)", [(2, 4)]),
        ("[2, 4]", [(2, 4)]),
        ("row,col\n0,1\n2,3\n", [(0, 1), (2, 3)]),
        ("Column\tRow\n1\t0\n3\t2", [(0, 1), (2, 3)]),
        ("row,col,note\n0,1,cut\n2,3,cut", [(0, 1), (2, 3)]),
        ("# Class 7\n# Monday\n,row,col\n0,0,1\n1,2,3", [(0, 1), (2, 3)]),
        ("My key\nhole;row;column\n1;0;1\n2;2;3", [(0, 1), (2, 3)]),
    ],
)
def test_numbers_in_brackets_or_under_a_header_are_pairs(text, holes):
    notes = []
    assert parse_key(text, size=7, note=notes.append) == Grille(7, holes)
    assert notes[0].startswith("read the key as (row, column) pairs")


@pytest.mark.parametrize(
    "text", ["Holes (row, col)\n(0,0) (1,3) (2,1) (2,3)", "Counted by row, column\n1 8 10 12"]
)
def test_a_title_that_names_rows_and_columns_is_no_header(text):
    assert parse_key(text).numbers == (1, 8, 10, 12)


@pytest.mark.parametrize("line", ["n/a,1", "0.5,1", "-1,1", "1,"])
def test_a_line_under_a_header_that_is_no_pair_is_named(line):
    with pytest.raises(BadInput, match=r"line 2: found .* expected a row and a column"):
        parse_key(f"row,col\n{line}\n2,3", size=7)


def test_lines_of_two_numbers_with_no_header_are_holes_with_a_note():
    notes = []
    assert parse_key("1,2\n3,4", size=7, note=notes.append).numbers == (1, 2, 3, 4)
    assert "not as (row, column) pairs" in notes[0]


def test_numbers_that_make_no_grille_as_holes_may_be_rows_in_binary():
    numbers, notes = [82, 8, 162, 16, 68, 136, 34, 17], []
    key = parse_key(" ".join(map(str, numbers)), note=notes.append)
    assert [int(row.replace("O", "1").replace("X", "0"), 2) for row in key.rows] == numbers
    assert "in binary" in notes[0]
    with pytest.raises(BadInput):
        parse_key("82 8 162 16 68 136 34 18")
