"""Patterns to and from the plain forms that the tests are written in."""

import io

import pytest
from hypothesis import strategies as st

from gridwright import BadInput, life

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}

# Either side of the edges of a block and of a strip, and of zero.
cell_sets = st.sets(st.tuples(st.integers(-40, 70), st.integers(-10, 20)), max_size=150)


def parsed(text, **options):
    """The pattern in `text`. A note fails the test, unless `note` is given."""
    data = text.encode() if isinstance(text, str) else text
    return life.load(io.BytesIO(data), **{"note": pytest.fail, **options})


def refusal(text, **options):
    with pytest.raises(BadInput) as raised:
        parsed(text, **options)
    return str(raised.value)


def cells_of(pattern):
    return set(pattern.to_coordinates())


def listed(cells):
    """`cells` as Life 1.06."""
    return "#Life 1.06\n" + "".join(f"{x} {y}\n" for x, y in cells)
