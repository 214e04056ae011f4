"""The pixels of a window and the camera that picks it, against plain counting."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.draw.viewer.camera import LARGEST_CELL, Camera
from gridwright.draw.viewer.dots import FAINTEST, FULL, Dots
from gridwright.life import Pattern
from gridwright.life.topology import Box

near = st.integers(-70, 70)
far = st.sampled_from([0, 3, -64, 10**30 + 7, -(2**200)])
sides = st.integers(1, 5000) | st.integers(1, 2**3000)
boxes = st.builds(Box, far, far, sides, sides)


@given(st.sets(st.tuples(near, near)), far, st.integers(0, 9), near, near, st.integers(0, 99))
def test_a_dot_is_shaded_by_the_cells_in_it(cells, offset, level, left, top, width):
    tree = Pattern.from_coordinates(cells).shift(offset, -offset).cells
    counts = Counter((x + offset >> level, y - offset >> level) for x, y in cells)
    window = Box((left + offset >> level) - 9, (top - offset >> level) - 9, width, 99 - width)
    expected = np.zeros((window.height, window.width))
    for (x, y), count in counts.items():
        if window.holds(Box(x, y, 1, 1)):
            share = count / max(counts.values())
            expected[y - window.y, x - window.x] = FAINTEST + (FULL - FAINTEST) * share**0.5
    shades = Dots(tree, level).shades(window)
    assert ((shades > 0) == (expected > 0)).all()
    assert (abs(shades - expected) <= 1).all()


def is_in_view(camera, box):
    left, top, right, bottom = camera.rectangle(box)
    return max(-left, right) <= camera.width / 2 and max(-top, bottom) <= camera.height / 2


@given(boxes)
def test_a_fitted_box_is_in_the_middle_and_large(box):
    camera = Camera(1280, 600).fitted(box)
    left, top, right, bottom = camera.rectangle(box)
    assert is_in_view(camera, box)
    assert (left, top) == (-right, -bottom)
    assert camera.dot == 16 or max(right / 640, bottom / 300) > 0.55
    assert camera.window.width <= 1281


@given(boxes, boxes)
def test_a_followed_box_never_leaves_the_view(first, second):
    assert is_in_view(Camera(1280, 600).fitted(first).following(second), second)


@pytest.mark.parametrize("offset", [0, 10**40])
def test_zooming_from_afar_keeps_the_cell_under_the_pointer(offset):
    camera = Camera(1280, 600).fitted(Box(offset, -offset, 10**6, 10**6))
    x, y = camera.cell_at(100, -50)
    while camera.dot * 1.3 < LARGEST_CELL:
        camera = camera.moved(1.3, 100 * (1 - 1.3), -50 * (1 - 1.3))
    assert camera.cell_at(100, -50) == (x, y)
