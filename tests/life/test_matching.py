"""`match`, `envelope`, `canonical` and truth, against sets of cells."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import BadInput, Undecided, life
from gridwright.life import Pattern, pattern
from tests.life.cells.test_quadtree import cell_sets, full_square, near, tree_of
from tests.life.formats.support import cells_of
from tests.oracles.life import plane_after
from tests.oracles.patterns import cropped, orientations

BLOCK, GLIDER, GUN = map(life.load, ["block", "glider", "gosper-gun"])
quick = settings(max_examples=40)


def places(cells, part, halo, wrapped=lambda x, y: (x, y)):
    (first_x, first_y), found = min(part), set()
    for dx, dy in ((x - first_x, y - first_y) for x, y in cells):
        moved = {wrapped(x + dx, y + dy) for x, y in part}
        steps = list(product(range(-halo, halo + 1), repeat=2))
        if (
            cells & {wrapped(x + right, y + down) for x, y in moved for right, down in steps}
            == moved
        ):
            found.add(wrapped(dx, dy))
    return found


def spots(reach, **sizes):
    return st.sets(st.tuples(*[st.integers(-reach, reach)] * 2), **sizes)


@quick
@given(
    spots(2, min_size=1, max_size=4) | spots(12, min_size=1, max_size=5),
    spots(40, max_size=25),
    spots(40, max_size=30),
    st.sampled_from([0, 1, 1, 2, 3, 9]),
    near,
    near,
)
def test_a_part_is_found_wherever_trying_every_offset_finds_it(part, copies, noise, halo, x, y):
    cells = {(a + dx, b + dy) for a, b in part for dx, dy in copies} ^ noise
    found = Pattern(tree_of(cells, x, y)).match(Pattern.from_coordinates(part), halo=halo)
    assert cells_of(found.shift(-x, -y) if found else found) == places(
        cells_of(Pattern(tree_of(cells, x, y)).shift(-x, -y)), part, halo
    )


@settings(max_examples=25)
@given(st.integers(3, 11), st.integers(3, 11), st.integers(0, 999), st.integers(0, 2), near)
def test_on_a_torus_a_part_is_found_across_the_seams(width, height, seed, halo, far):
    def wrapped(x, y):
        return (x + width // 2) % width - width // 2, (y + height // 2) % height - height // 2

    part = life.parse("2o$bo!").shift(far, 1)
    torus = life.soup(width, height, seed=seed, density=0.5 if halo == 0 else 0.05, edge="wrap")
    torus |= life.parse("2o$bo!").in_dish(width, height, "wrap").shift(seed, seed // 7)
    found = torus.match(part, halo=halo)
    assert found.grid == torus.grid
    assert cells_of(found) == places(cells_of(torus), cells_of(part), halo, wrapped)


def test_matching_never_expands_a_pattern():
    stream = GUN.advance(3 * 10**20)
    assert sum(stream.match(GLIDER.advance(age)).population for age in range(4)) == 10**19
    assert Pattern(full_square(80)).match(BLOCK, halo=0).population == (2**80 - 1) ** 2
    far = GUN.shift(10**30, -5) | GUN.shift(0, 99) | GUN.advance(1)
    assert cells_of(far.match(GUN) - Pattern.from_coordinates([(10**30, -5)])) == {(0, 99)}


def test_a_match_in_a_dish_lies_on_the_plane_and_ignores_the_rule_of_the_part():
    found = life.load("block", rule="B36/S23:P4,4").match(BLOCK.shift(50, 0))
    assert (found.edge, found.to_coordinates()) == ("none", [(-51, -1)])


@pytest.mark.parametrize(
    ("part", "halo"),
    [("block", 1), (BLOCK - BLOCK, 1), (BLOCK, -1), (BLOCK, 1.5), (BLOCK, 10**9)],
)
def test_a_bad_match(part, halo):
    with pytest.raises(BadInput):
        GUN.match(part, halo=halo)


def test_a_pattern_with_no_live_cell_is_false():
    assert GLIDER & GLIDER
    assert not GLIDER & GLIDER.shift(9, 9)
    assert not life.load("diehard").advance(130)
    assert Pattern(full_square(80))


@quick
@given(st.integers(0, 999), st.integers(0, 70), near)
def test_an_envelope_is_the_union_of_the_phases(seed, steps, far):
    start = life.soup(6, 5, seed=seed)
    cells = ever = cells_of(start)
    for _ in range(steps):
        ever = ever | (cells := plane_after(cells, 1))
    assert cells_of(start.shift(far, 3).envelope(steps).shift(-far, -3)) == ever


@pytest.mark.parametrize("edge", ["none", "dead", "wrap"])
@pytest.mark.parametrize("side", [20, 300])
def test_an_envelope_in_batches_and_in_a_dish(monkeypatch, edge, side):
    monkeypatch.setattr(pattern, "_MOST_LAYERS", 7)
    ever = start = life.soup(side, side, seed=2, edge=edge).advance(3)
    for steps in range(1, 31):
        ever |= start.advance(steps)
    assert start.envelope(30) == ever


def test_an_envelope_stops_once_the_pattern_repeats_in_place():
    assert life.parse("10o!").envelope(10**18) == life.parse("10o!").envelope(17)
    with pytest.raises(Undecided):
        GLIDER.envelope(10**18, timeout=0.01)
    with pytest.raises(BadInput):
        GLIDER.envelope(-1)


@settings(max_examples=10)
@given(cell_sets, near, near)
def test_every_orientation_has_one_canonical_form(cells, x, y):
    sides = orientations(cells)
    (form,) = {Pattern(tree_of(side, x, y), generation=5).canonical() for side in sides}
    assert form.generation == 0
    assert cells_of(form) in [cropped(side) for side in sides]


def test_a_canonical_form_is_fixed_and_leaves_the_dish():
    glider = life.load("glider", size=(3, 3))
    assert glider.canonical().to_rle() == "x = 3, y = 3, rule = B3/S23\n2o$obo$o!\n"
    stream = GUN.advance(10**20)
    assert stream.canonical() == stream.rotate().flip("y").shift(3, 5).canonical()


def test_a_canonical_form_keeps_to_the_symmetries_of_its_rule():
    start = life.soup(9, 7, seed=1, rule="B2/S34H")
    assert start.rotate(2).canonical() == start.canonical() != start.flip("x").canonical()
    assert start.canonical().advance(9).canonical() == start.advance(9).canonical()
