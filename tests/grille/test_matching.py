from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright.grille.matching import crowded_holes
from gridwright.grille.narrowing import Options
from gridwright.progress import Deadline
from tests.oracles import grille as oracle

ORBIT_OF = {cell: cells for cells in oracle.orbits(5) for cell in cells}


@settings(max_examples=300)
@given(st.lists(st.sets(st.sampled_from(sorted(ORBIT_OF)), min_size=1, max_size=3), max_size=7))
def test_against_trying_every_choice(domains):
    reach = [{ORBIT_OF[cell] for cell in cells} for cells in domains]
    possible = any(len(set(choice)) == len(choice) for choice in product(*reach))
    crowd = crowded_holes(Options(range(25), list(map(sorted, domains))), 5, Deadline())
    assert possible == (not crowd)
    if crowd:
        assert len(set().union(*(reach[hole] for hole in crowd))) == len(crowd) - 1
