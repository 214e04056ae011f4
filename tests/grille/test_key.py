import pickle
from itertools import combinations

import pytest
from hypothesis import given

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
    ("text", "size", "reason"),
    [
        ("1 4 10 12", None, "holes 1 (row 1, column 1) and 4 (row 1, column 4) collide"),
        ("1 1 10 12", None, "hole 1 (row 1, column 1) is given twice"),
        ("1 5", None, "hole 5 (row 2, column 2) is the centre"),
        ("1 8 10", None, "the key has 3 holes, but a full grille has 2 (3×3) or 4 (4×4)"),
        ("0 7 9 11", None, "numbered from 1 to 16"),
        ("9" * 5000, 4, "numbered from 1 to 16"),
        ("OX\nXX", 4, "the key is 2×2, but the size given is 4"),
        ("OX\nXXX", None, "line 2: the key has 2 rows, one of them with 3 cells"),
        ("OX\nXY", None, "line 2: found 'XY'"),
        ("10\n00", None, "rows of digits"),
        (" ", None, "the key is empty"),
    ],
)
def test_a_bad_key_is_explained(text, size, reason):
    with pytest.raises(BadInput) as error:
        parse_key(text, size=size)
    assert reason in str(error.value)


def test_every_export_is_a_class_or_function():
    assert all(callable(getattr(grille, name)) for name in grille.__all__)
