"""Stretches of a file that are taken whole give what its lines give one by one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import BadInput, life
from gridwright.life.formats import macrocell, pclife, source
from tests.life.formats.support import cell_sets, listed, parsed


def outcome(text, piece):
    notes = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source, "_PIECE", piece)
        try:
            return parsed(text, note=notes.append), notes
        except BadInput as error:
            return str(error)


def assert_pieces_change_nothing(text):
    """A file's first piece holds its header, so a single piece is read line by line."""
    by_lines = outcome(text, len(text))
    assert outcome(text, 0) == outcome(text, 30) == by_lines


def as_macrocell(pattern):
    return b"".join(macrocell.write(pattern, pytest.fail)).decode()


@given(cell_sets)
def test_macrocell(cells):
    pattern = life.Pattern.from_coordinates(cells)
    assert outcome(as_macrocell(pattern), 40) == (pattern, [])


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.sampled_from([*".*$\n 0345", "", "99999", "********", "$" * 8]))
def test_damaged_macrocell(place, damage):
    text = as_macrocell(life.soup(40, 24, density=0.04, seed=1))
    place %= len(text)
    assert_pieces_change_nothing(text[:place] + damage + text[place + 1 :])


@pytest.mark.parametrize(
    "line", ["3 0 0 0 0", "4 0 0 0 2", "4 0 0 0 3", "5 0 0 0 1", "65537 0 0 0 0", "********$" * 8]
)
def test_each_check_of_a_node(line):
    assert_pieces_change_nothing(f"[M2]\n*$\n{line}\n4 1 1 1 2\n")


@given(cell_sets, st.sampled_from([0, 10**18 - 100, -(2**62), 10**30]))
def test_pairs(cells, first):
    assert_pieces_change_nothing(listed([(first, 0), *cells]))


@given(st.lists(st.text(".*", max_size=9) | st.sampled_from(["#P -3 7", "#P 20 -9", "1 2"])))
def test_drawn_rows(lines):
    assert_pieces_change_nothing("\n".join(["#Life 1.05", *lines, ""]))


@pytest.mark.parametrize("lines", ["1 2\n" * 30, "*.*\n" * 30])
def test_the_limit_on_cells_names_the_same_line(monkeypatch, lines):
    monkeypatch.setattr(pclife, "MOST_CELLS", 20)
    assert "limit of 20" in outcome(f"#Life 1.06\n{lines}", 10)
    assert_pieces_change_nothing(f"#Life 1.06\n{lines}")
