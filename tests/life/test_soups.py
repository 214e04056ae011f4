import json

import numpy as np
import pytest

from gridwright import BadInput, life
from gridwright.life.cells.quadtree import Tree
from gridwright.life.soups import hashsoup, named_soup, soup_words
from gridwright.life.symmetries import SYMMETRIES
from tests.support import outside_data

GENERATORS = {
    "C1": [],
    "C2": [np.flip],
    "C4": [np.rot90],
    "D2_+": [np.flipud],
    "D2_x": [lambda cells: np.flip(cells).T],
    "D4_+": [np.flipud, np.fliplr],
    "D4_x": [np.transpose, np.flip],
    "D8": [np.rot90, np.transpose],
}


def as_pattern(blocks):
    return life.Pattern(Tree.from_blocks(blocks))


def test_catagolues_soups_have_lifelibs_cells():
    known = json.loads(outside_data("life/hashsoups.json").read_text(encoding="utf-8"))
    assert [entry["symmetry"] for entry in known] == list(SYMMETRIES)
    for entry in known:
        soup = as_pattern(hashsoup(entry["symmetry"].lower(), entry["seed"]))
        assert np.array_equal(soup.to_array(), life.parse(entry["rle"]).to_array())
        assert soup.advance(1000).population == entry["population_at_1000"]


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_soup_has_its_symmetry_and_no_more(symmetry):
    cells = as_pattern(named_soup(f"soup_7_12_{symmetry}")).to_array()
    group = next(group for group in GENERATORS if symmetry.startswith(group))
    assert all(np.array_equal(cells, move(cells)) for move in GENERATORS[group])
    images = [np.rot90(side, turns) for side in (cells, cells.T) for turns in range(4)]
    assert sum(np.array_equal(cells, image) for image in images) == int(symmetry[1])
    assert (soup_words(7, 10, 3, symmetry)[2] == soup_words(7, 12, 1, symmetry)[0]).all()


def test_a_symmetric_soup_copies_the_square_of_its_index():
    square = as_pattern(named_soup("soup_7_12")).to_array()
    assert (as_pattern(named_soup("SOUP_7_12_c2_4")).to_array()[16:, 15::-1] == square).all()


def test_an_unknown_symmetry_is_named():
    assert named_soup("soup_7_12_copy.rle") is None
    with pytest.raises(BadInput, match="'D8_2', expected one of C1, C2_1"):
        named_soup("soup_7_12_D8_2")
    with pytest.raises(BadInput, match="'D8', expected one of C1, C2_1"):
        named_soup("soup_7_12_D8")  # `find` takes this, but a soup has no box to give the centre.
