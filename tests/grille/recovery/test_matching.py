from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright.grille.geometry import Geometry
from gridwright.grille.recovery.matching import hall_violator, shave
from gridwright.grille.recovery.propagation import OpenChain
from gridwright.progress import Deadline
from tests.oracles import grille as oracle

SQUARE = Geometry((5, 5), flips=False)
ORBIT_OF = {cell: cells for cells in oracle.orbits(5) for cell in cells}


@settings(max_examples=300)
@given(st.lists(st.sets(st.sampled_from(sorted(ORBIT_OF)), min_size=1, max_size=3), max_size=7))
def test_against_trying_every_choice(domains):
    reach = [{ORBIT_OF[cell] for cell in cells} for cells in domains]
    possible = any(len(set(choice)) == len(choice) for choice in product(*reach))
    crowd = hall_violator(OpenChain(range(25), list(map(sorted, domains))), SQUARE, Deadline())
    assert possible == (not crowd)
    if crowd:
        assert len(set().union(*(reach[hole] for hole in crowd))) == len(crowd) - 1


@settings(max_examples=300)
@given(
    st.lists(
        st.sets(st.sampled_from(sorted(ORBIT_OF)), min_size=2, max_size=6), min_size=1, max_size=5
    )
)
def test_probing_keeps_every_solution(domains):
    def solutions(domains):
        return [
            cells
            for cells in product(*domains)
            if list(cells) == sorted(cells)
            and len({ORBIT_OF[cell] for cell in cells}) == len(cells)
        ]

    domains = sorted(map(sorted, domains), key=max)
    expected = solutions(domains)
    survived = shave(OpenChain(range(25), domains), SQUARE, Deadline())
    assert (solutions(domains) if survived else []) == expected
