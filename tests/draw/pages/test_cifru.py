import random

import pytest

from tests.support import EXAMPLES, run

SAMPLE = (EXAMPLES / "cifru.in").read_text()


def lock(size, low, high):
    source = random.Random(size)
    rows = (" ".join(str(source.randint(low, high)) for _ in range(size)) for _ in range(size))
    return "\n".join([str(size), *rows])


def shown(tab, size):
    """The total and the lock on show, as `solve` would write them."""
    rows = (" ".join(cell.text for cell in row) for row in tab.grid(size))
    return "\n".join([tab.text("#total"), *rows, ""]).replace("−", "-")


@pytest.mark.parametrize(
    "problem",
    [SAMPLE, "1\n7", "2\n1 1\n-1 1", lock(8, -99, 99), lock(9, 0, 2), lock(100, 0, 1000)],
    ids=["sample", "no ring", "tie", "negative", "odd", "limit"],
)
def test_the_last_frame_is_the_answer(explained, problem):
    tab = explained("cifru", problem)
    tab.press("End")
    tab.zoom_in_fully()
    assert shown(tab, int(problem.split()[0])) == run("solve", "cifru", stdin=problem).stdout


def test_the_sums_appear_one_by_one_and_the_total_builds_up(explained):
    tab = explained("cifru", SAMPLE)
    assert shown(tab, 5) == SAMPLE.replace("5", "0", 1)
    assert "The centre is no ring" in tab.narration
    tab.seek(2)
    assert "4 + 2 + 2 + 2 + 8 = 18. That beats the north side's 12." in tab.narration
    assert tab.texts("#rings tr:first-child td") == ["12", "18", "·", "·", "·", "·"]
    tab.seek(5)
    assert "a quarter turn clockwise. The total is now 0 + 27 = 27." in tab.narration
    assert shown(tab, 5).splitlines()[:3] == ["27", "7 5 5 5 5", "3 0 0 0 1"]
    tab.press("End")
    assert tab.texts("#rings tr:last-child td") == ["0", "6", "9", "3", "↻ 180°", "36"]
    assert tab.texts("#rings .best") == ["27", "9"]


def test_a_tie_is_noted_and_narrated(explained):
    tab = explained("cifru", "2\n0 1\n1 1")
    assert "Best sides tie in ring 1" in tab.text("header")
    tab.seek(5)
    assert "East and south tie" in tab.narration
    assert "counter-clockwise" in tab.narration


def test_integers_past_the_reach_of_a_double_stay_exact(explained):
    big = 10**40
    tab = explained("cifru", f"2\n{-big} {big}\n{big + 1} 2", phone=True)
    tab.seek(3)
    assert f"= {big + 3}. That beats the east side's {big + 2}." in tab.narration
    assert tab.fits_its_width()
    tab.press("End")
    assert shown(tab, 2) == f"{big + 3}\n2 1.0e40\n1.0e40 -1.0e40\n"
    tab.page.touchscreen.tap(*tab.middle_of(0, 1, 2))
    assert f"holds {big + 1}, on the north and east sides of ring 1" in tab.text("#cell")
