"""Random grilles and pages for Hypothesis."""

from hypothesis import strategies as st

from gridwright.grille import Grille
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
