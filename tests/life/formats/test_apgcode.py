import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import life
from gridwright.life.formats import apgcode
from tests.life.formats.support import cells_of
from tests.oracles.patterns import cropped, drawn


def orientations(cells):
    flips = [{(x * a, y * b) for x, y in cells} for a in (1, -1) for b in (1, -1)]
    return [*map(cropped, flips), *(cropped({(y, x) for x, y in flip}) for flip in flips)]


def code_of(cells):
    xs, ys = np.array(list(cropped(cells))).T
    array = np.zeros((ys.max() + 1, xs.max() + 1), bool)
    array[ys, xs] = True
    return apgcode.encode([array], moves=False)


def test_columns_strips_and_blanks():
    assert cells_of(life.load("xq4_153")) == drawn("OOO", "..O", ".O.")
    assert cells_of(life.load("xp2_1w1x1y01yz1zzg")) == {
        *((x, 0) for x in (0, 3, 7, 12, 52)),
        (0, 14),
    }


@pytest.mark.parametrize(
    ("gap", "spelling"),
    [(1, "0"), (2, "w"), (3, "x"), (4, "y0"), (39, "yz"), (40, "yz0"), (43, "yzy0")],
)
def test_each_length_of_gap(gap, spelling):
    """Five rows, so that standing the cells on end never gives a shorter code."""
    cells = {(x, y) for x in (0, gap + 1) for y in range(5)}
    assert code_of(cells) == f"xs10_v{spelling}v"


@given(st.sets(st.tuples(st.integers(0, 90), st.integers(0, 17)), min_size=1, max_size=20))
def test_all_orientations_share_a_code_that_spells_one_of_them(cells):
    (code,) = {code_of(turned) for turned in orientations(cells)}
    assert cells_of(life.load(code)) in orientations(cells)
