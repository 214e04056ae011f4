import random
import re
from itertools import product

import pytest

from benchmarks import sablon_pages
from gridwright import NoSolution, Undecided
from gridwright.grille.conventions import Convention
from gridwright.grille.recovery import propagation, search
from gridwright.progress import Deadline
from tests.oracles import grille as oracle
from tests.support import DATA

FAMILIES = sablon_pages.RANDOM | sablon_pages.REGULAR


def find_grille(message, rows):
    paper = Convention("paper", (len(rows), len(rows)))
    found = search.Search(message, "".join(rows), paper, Deadline())
    if grille := found.first():
        return grille
    raise found.misfit()


def assert_solved(message, rows):
    card = find_grille(message, rows).rows
    assert oracle.is_valid(card)
    assert oracle.read(card, rows) == message


def misfit(message, rows):
    with pytest.raises(NoSolution) as failure:
        find_grille(message, rows)
    return str(failure.value)


def page(name):
    message, _, *rows = (DATA / "sablon" / name).read_text().splitlines()
    return message, rows


def names(pattern):
    return sorted(path.name for path in (DATA / "sablon").glob(pattern))


def test_every_two_letter_page_of_size_3_with_every_message():
    messages = ["".join(chars) for length in (4, 8) for chars in product("AB", repeat=length)]
    cards = list(oracle.all_cards(3))
    # The centre is never shown, and exchanging the letters gives the other half of the pages.
    for ring in map("".join, product("AB", repeat=7)):
        rows = ["A" + ring[:2], ring[2] + "A" + ring[3], ring[4:]]
        readable = {oracle.read(card, rows) for card in cards}
        for message in messages:
            if message in readable:
                assert_solved(message, rows)
            else:
                misfit(message, rows)


@pytest.mark.parametrize("name", names("yes-*"))
def test_hard_pages_that_have_a_grille(name):
    assert_solved(*page(name))


@pytest.mark.parametrize("name", names("no-*"))
def test_hard_pages_that_have_none(name):
    reasons = {
        "centre-1": "has room for",
        "centre-3": "and no cell does",
        "matching": "compete for|would both show",
        "order": "it must come after",
        "search": "every way to place the holes",
        "too-many-holes": "has room for",
    }
    (reason,) = (reason for part, reason in reasons.items() if part in name)
    assert re.search(reason, misfit(*page(name)))


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize(("size", "holes"), [(20, 100), (21, 104)])
def test_fresh_pages(family, size, holes):
    source = random.Random(family)
    rows = FAMILIES[family](size, source)
    assert_solved(sablon_pages.planted(rows, holes, source), rows)


def test_a_hole_that_no_cell_suits_is_named_before_any_fault_of_order():
    failure = misfit("BAZDCZOPZNMZ", ["ABCD", "EFGH", "IJKL", "MNOP"])
    assert "hole 1 must show 'BDON' as the paper turns, and no cell does" in failure
    failure = misfit("BAZHDZOPZIMZ", ["ABCD", "EFGH", "IJKL", "MNOP"])
    assert failure == (
        "no grille fits: hole 3 must show 'ZZZZ' as the paper turns, and no cell does"
    )


def test_a_hole_that_comes_too_late():
    failure = misfit("BAFCHIDG", ["ABC", "DEF", "GHI"])
    assert failure == (
        "no grille fits: hole 2 must show 'ACIG' as the paper turns, and the last cell that does "
        "is at row 1, column 1; it must come after hole 1, which cannot be before row 1, column 2"
    )


def test_two_holes_in_one_orbit():
    failure = misfit("ACCIIGGA", ["ABC", "DEF", "GHI"])
    assert failure == (
        "no grille fits: holes 1 and 2 would both show the four cells that turn with "
        "row 1, column 1"
    )


def test_holes_that_compete_for_fewer_orbits():
    failure = misfit("A" * 16, ["AAAA", "ABBA", "ABBA", "AAAA"])
    assert failure.startswith("no grille fits: holes 1, 2, 3 and 4 compete for 3 orbits")


def test_a_page_past_the_memory_limits_is_undecided(monkeypatch):
    monkeypatch.setattr(search, "_LARGEST_FORMULA", 1)
    monkeypatch.setattr(search, "_LARGEST_PORTFOLIO", 1)
    monkeypatch.setattr(search, "_LAST_EFFORT", 1)
    with pytest.raises(Undecided, match="too uniform for its size to rule one out"):
        find_grille(*page("yes-page-frames-31.in"))
    monkeypatch.setattr(propagation, "MOST_CANDIDATES", 100)
    with pytest.raises(Undecided, match="too uniform for its size: "):
        find_grille(*page("yes-skew95-32.in"))


def test_the_same_grille_is_found_every_time():
    message, rows = page("yes-page-frames-31.in")
    assert find_grille(message, rows) == find_grille(message, rows)
