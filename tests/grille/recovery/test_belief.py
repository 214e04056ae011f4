import random
from functools import partial
from itertools import pairwise, product
from math import prod

import numpy as np
import pytest

from benchmarks import sablon_pages
from gridwright import Undecided
from gridwright.grille import recover
from gridwright.grille.conventions import Convention
from gridwright.grille.recovery.belief import portfolio, sweeps
from gridwright.grille.recovery.belief.portfolio import Portfolio
from gridwright.grille.recovery.belief.zones import Zones
from gridwright.grille.recovery.propagation import OpenChain, Remainder, keep_in_order, propagate
from gridwright.grille.recovery.puzzle import pose
from gridwright.progress import Deadline
from tests.oracles import grille as oracle
from tests.support import DATA


def hard_page(name="yes-uneven-diag4-halftop-30.in"):
    message, _, *rows = (DATA / "sablon" / name).read_text().splitlines()
    return message, rows


def remainder_of(message, rows, turn="paper"):
    return propagate(
        pose(message, "".join(rows), Convention(turn, (len(rows), len(rows)))), Deadline()
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_sweep_against_listing_all_placements(seed):
    """A cell's belief rests on the new weights of the cells swept, and the old ones of the rest."""
    source = random.Random(seed)
    domains = [sorted(source.sample(range(low, low + 44), 11)) for low in (0, 10, 20)]
    assert keep_in_order(domains)
    placements = [at for at in product(*domains) if all(a < b for a, b in pairwise(at))]
    search = Portfolio(
        Remainder(Convention("paper", (8, 8)).geometry, [], [OpenChain(range(64), domains)]), set()
    )
    run, slot_of = search._runs[0], {cell: slot for slot, cell in enumerate(search._cells)}
    run.prepare(0)
    (trellis,), (messages,) = run._trellises, run._messages
    assert len(trellis.slots) > sweeps.BLOCK
    iterate = partial(sweeps.iterate, run._trellises, run._messages, run._state, run._page)
    iterate(0, 1, seed)
    for step, direction in ((1, 1), (2, -1), (3, 1)):
        old = messages.weights.copy()
        iterate(step, step + 1, seed + step)
        for cell in set().union(*domains):
            weights = {
                other: (messages.weights if (cell - other) * direction >= 0 else old)[slot]
                for other, slot in slot_of.items()
            }
            weighed = [(at, prod(weights[hole] for hole in at)) for at in placements]
            through = sum(weight for at, weight in weighed if cell in at)
            expected = through / sum(weight for _, weight in weighed)
            assert run._state.beliefs[slot_of[cell]] == pytest.approx(expected)


@pytest.mark.parametrize("turn", oracle.TURNS)
@pytest.mark.parametrize("page", ["checkerboard", "every fourth diagonal", "skewed 95:5"])
def test_it_finds_a_grille_and_then_another(page, turn):
    source = random.Random(page)
    rows = sablon_pages.PAGES[page](12, source)
    message = sablon_pages.planted(rows, 30, source, turn)
    remainder = remainder_of(message, rows, turn)
    first = Portfolio(remainder, set()).search(10**7, Deadline())
    assert oracle.read(oracle.card_with([*first, *remainder.settled], 12), rows, turn) == message
    second = Portfolio(remainder, set(first)).search(1, Deadline())
    assert second is None or set(second) != set(first)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["one-in-thirteen-31", "two-in-five-30"])
def test_a_lattice_takes_little_work(name, seed):
    remainder = remainder_of(*hard_page(f"yes-lattice-{name}.in"))
    assert Portfolio(remainder, set(), seed).search(10**8, Deadline())


def test_sums_stay_in_range_on_a_nearly_full_grille():
    source = random.Random(0)
    rows = sablon_pages.PAGES["knight's moves"](32, source)
    remainder = remainder_of(sablon_pages.planted(rows, 250, source), rows)
    run = Portfolio(remainder, set())._runs[0]
    run.prepare(60)
    run.advance()
    (messages,) = run._messages
    assert messages.passed[messages.passed > 0].min() > 1e-200
    assert 0.1 < np.median(messages.weights) < 10


def test_zones_on_a_rectangle():
    zones = Zones(2, 3)
    assert zones.of(np.arange(12), (4, 3)).tolist() == [0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5]
    near = zones.nearness()[0, 1]
    assert zones.nearness()[2] == pytest.approx([near**steps for steps in (2, 1, 0, 3, 2, 1)])
    guess = zones.guess(random.Random(0))
    assert guess.min() > 0
    assert len(set(guess.flat)) == guess.size


@pytest.mark.parametrize("cores", [1, 2, 8])
def test_the_grille_does_not_depend_on_the_cores(cores, monkeypatch):
    remainder = remainder_of(*hard_page())
    expected = Portfolio(remainder, set()).search(10**9, Deadline())
    monkeypatch.setattr(portfolio, "usable_cores", lambda: cores)
    assert expected
    assert Portfolio(remainder, set()).search(10**9, Deadline()) == expected


def test_it_gives_up_without_a_verdict_and_keeps_the_time_limit():
    search = Portfolio(remainder_of("A" * 200, ["A" * 14] * 14), set())
    assert search.search(1, Deadline()) is None
    with pytest.raises(Undecided):
        search.search(10**15, Deadline(0.05))


def test_progress_is_reported_and_can_stop_the_search():
    reports = []

    def progress(done, total):
        reports.append((done, total))
        if done == 300:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        recover(*hard_page(), turn="paper", progress=progress)
    assert [done for done, _ in reports] == list(range(1, 301))
    assert all(done < total <= 2 * done for done, total in reports)
