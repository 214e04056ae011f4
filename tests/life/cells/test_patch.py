"""The small form of a pattern, against the tree."""

import operator
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import life
from gridwright.life import Pattern
from gridwright.life.cells import algebra
from gridwright.life.cells.patch import Patch, SteppedPatch
from gridwright.life.cells.snapshot import as_rows, as_tree
from tests.life.cells.test_quadtree import tree_of
from tests.life.soups import soup

offsets = st.integers(-20, 20)
cell_sets = st.frozensets(st.tuples(offsets, offsets), max_size=30) | st.builds(
    lambda seed: frozenset(
        (x - 9, y - 7) for y, row in enumerate(soup(19, 21, seed)) for x in range(21) if row[x]
    ),
    st.integers(0, 99),
)
moves = offsets | st.integers(-(2**30), 2**30)
quick = settings(max_examples=25)


def forms(cells):
    tree = tree_of(cells)
    return Patch.from_blocks(tree.to_blocks()), tree


def check(patch, tree):
    assert as_tree(patch) == tree
    assert (patch.population, patch.box) == (tree.population, tree.box)
    assert patch.blocks == Patch.from_blocks(tree.to_blocks()).blocks


@quick
@given(cell_sets, moves, moves)
def test_moves_and_turns(cells, right, down):
    patch, tree = (form.moved(right, down) for form in forms(cells))
    check(patch, tree)
    check(SteppedPatch(patch.records(), patch.population), tree)
    for name in "flipped_x", "flipped_y", "rotated":
        check(getattr(patch, name)(), getattr(algebra, name)(tree))
    if tree.box:
        assert as_rows(patch, tree.box.widened(3)) == as_rows(tree, tree.box.widened(3))


@quick
@given(cell_sets, cell_sets)
def test_the_set_operations_which_leave_their_operands_alone(ours, theirs):
    (patch, tree), (other_patch, other_tree) = forms(ours), forms(theirs)
    for name in "union", "intersection", "symmetric_difference", "difference":
        check(getattr(patch, name)(other_patch), getattr(algebra, name)(tree, other_tree))
        check(getattr(patch, name)(patch), getattr(algebra, name)(tree, tree))
    check(patch, tree)
    check(other_patch, other_tree)


@quick
@given(cell_sets, cell_sets)
def test_a_pattern_is_the_same_value_in_either_form(cells, others):
    small, large = map(Pattern, forms(cells))
    assert (small, hash(small), bool(small)) == (large, hash(large), bool(cells))
    assert (small == Pattern.from_coordinates(others)) == (cells == others)
    assert small.to_coordinates() == large.to_coordinates()
    assert small.to_rle() == large.to_rle()
    assert pickle.loads(pickle.dumps(small)) == large


def test_small_work_builds_no_tree():
    glider = life.load("glider")
    three = glider | glider.rotate(3).shift(20, 3) | glider.flip("y").shift(-9, 17)
    assert three != three.shift(1, 0)
    assert (three.population, three.box, len({three})) == (15, (-9, 0, 32, 18), 1)
    assert isinstance(three.snapshot, Patch)


@pytest.mark.parametrize("far", [2**35 - 3, 2**35, 2**63, 2**66, 10**40, -(2**66)])
def test_cells_far_out_or_far_apart(far):
    glider = life.load("glider")
    cells = glider.to_coordinates()
    moved = glider.shift(far, -far)
    assert moved.rotate(1).flip("x").to_coordinates() == sorted(
        ((y - far, x + far) for x, y in cells), key=operator.itemgetter(1, 0)
    )
    assert moved == Pattern.from_coordinates([(x + far, y - far) for x, y in cells])
    assert ((glider | moved) - glider).shift(-far, far) == glider


def test_a_pattern_outgrows_the_patch():
    row = Pattern.from_coordinates([(8 * x, 0) for x in range(60)])
    field = row
    for y in range(1, 80):
        field |= row.shift(0, 8 * y)
    assert not isinstance(field.snapshot, Patch)
    assert field.to_coordinates() == [(8 * x, 8 * y) for y in range(80) for x in range(60)]
