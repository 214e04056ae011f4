"""Random grilles and pages for Hypothesis."""

from hypothesis import strategies as st

from gridwright.grille import FlipGrille, Grille
from tests.oracles import grille as oracle

turns = st.sampled_from(oracle.TURNS)


@st.composite
def grilles(draw, smallest=2, largest=7, full=None):
    """A grille with at least one hole."""
    size = draw(st.integers(smallest, largest))
    holes = [draw(st.sampled_from(cells)) for cells in oracle.orbits(size)]
    if not (draw(st.booleans()) if full is None else full):
        holes = draw(st.lists(st.sampled_from(holes), min_size=1, unique=True))
    return Grille(size, [divmod(hole, size) for hole in holes])


@st.composite
def flip_grilles(draw, full=None):
    """A card that is turned over, with at least one hole."""
    shape = draw(st.tuples(*[st.sampled_from([2, 4, 6])] * 2))
    holes = [draw(st.sampled_from(cells)) for cells in oracle.orbits(shape, "flip")]
    if not (draw(st.booleans()) if full is None else full):
        holes = draw(st.lists(st.sampled_from(holes), min_size=1, unique=True))
    return FlipGrille(shape, [divmod(hole, shape[1]) for hole in holes])


def keys_with_turns(full=None):
    """A grille of either kind, and a way to move it."""
    flipped = st.tuples(flip_grilles(full), st.sampled_from(oracle.FLIPS))
    return st.tuples(grilles(full=full), turns) | flipped
