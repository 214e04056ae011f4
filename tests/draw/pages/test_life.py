import random

import pytest

from tests.oracles.life import dish_after
from tests.support import EXAMPLES, run

SAMPLE = (EXAMPLES / "life.in").read_text()
# One step makes a block of the corner; with the blinker, the period is then 2.
SETTLING = ["xxooooo", "xoooooo", "ooooooo", "ooooooo", "ooooooo", "oooxxxo", "ooooooo"]


def problem(steps, rows):
    return "\n".join([str(len(rows)), str(steps), *rows])


def soup(size):
    source = random.Random(size)
    return ["".join(source.choices("oox", k=size)) for _ in range(size)]


def marks(tab, size):
    """The dish on show: `#` stayed alive, `+` born, `-` died, `.` stayed empty."""
    signs = {tab.colour(name): sign for name, sign in [("ink", "#"), ("good", "+"), ("card", ".")]}
    return ["".join(signs.get(cell.middle, "-") for cell in row) for row in tab.grid(size)]


@pytest.mark.parametrize(
    ("steps", "rows"),
    [
        (4, SAMPLE.split()[2:]),
        (0, ["x"]),
        (10**18, ["xoo", "oxo", "oox"]),
        (10**400 + 1, SETTLING),
        (1000, soup(70)),
    ],
    ids=["sample", "no steps", "dies", "past a double", "zoomed"],
)
def test_the_last_frame_is_the_answer(explained, steps, rows):
    tab = explained("life", problem(steps, rows))
    tab.press("End")
    assert tab.text("#heading").endswith(": the answer")
    tab.wait(1)
    assert tab.link_state["step"] == str(steps)
    tab.zoom_in_fully()
    dish = "\n".join([*marks(tab, len(rows)), ""]).translate(str.maketrans("#+-.", "xxoo"))
    assert dish == run("solve", "life", stdin=problem(steps, rows)).stdout
    assert tab.fits_its_width()


def test_births_and_deaths_are_marked_and_told(explained):
    tab = explained("life", SAMPLE)
    assert marks(tab, 5) == [".#...", "..#..", "###..", ".....", "....."]
    tab.click("forward")
    assert marks(tab, 5) == [".-...", "+.#..", "-##..", ".+...", "....."]
    assert (
        "Born: 2. Died with too few neighbours: 2; with too many: 0. That leaves 5" in tab.narration
    )
    tab.click("forward")
    assert "too few neighbours: 1; with too many: 1." in tab.narration


def test_any_step_of_a_long_run_is_reached_and_explained(explained):
    tab = explained("life", problem(10**18, SETTLING))
    tab.type("go-to", str(10**17 + 1))
    tab.tap(7, (4, 4))
    assert "Row 5, column 5: just born, as it had 3 live neighbours." in tab.text("#cell")
    tab.press("ArrowLeft")
    assert "Row 5, column 5: just died, as it had 1 live neighbour." in tab.text("#cell")
    assert tab.link_state["step"] == str(10**17)


def test_a_cell_tells_the_count_that_caused_it_from_the_one_that_decides_next(explained):
    tab = explained("life", step=1)
    for cell, cause, prospect in [
        ((1, 0), "just born, as it had 3", "1 live neighbour, so it dies next"),
        ((2, 0), "just died, as it had 1", "3 live neighbours, so it is born next"),
        ((2, 2), "survived, as it had 2", "3 live neighbours, so it survives"),
        ((1, 1), "stayed empty, as it had 5", "4 live neighbours, so it stays empty"),
    ]:
        tab.page.mouse.move(*tab.middle_of(*cell, 5))
        assert cause in tab.text("#cell")
        assert tab.text("#cell").endswith(f"Now it has {prospect}.")
    tab.press("Home")
    tab.click("counts")
    counts = ["".join(cell.text or "." for cell in row) for row in tab.grid(5)]
    assert counts == ["1121.", "3532.", "1322.", "2321.", "....."]


def test_a_finger_on_the_plot_scrolls_the_page(explained):
    tab = explained("life", problem(50, soup(12)), device="phone")
    tab.page.locator("#plot").scroll_into_view_if_needed()
    plot, before = tab.page.locator("#plot").bounding_box(), tab.page.evaluate("scrollY")
    tab.swipe([(200 + 2 * moved, plot["y"] + 90 - 10 * moved) for moved in range(9)])
    tab.next_frame()
    assert (tab.frame, tab.page.evaluate("scrollY") > before) == (0, True)


def test_the_plot_marks_the_cycle_and_seeks(explained):
    tab = explained("life", problem(10**18, SETTLING), device="phone")
    tab.next_frame()
    assert "From step 1 the dish repeats, with a cycle of 2 steps" in tab.text("#plot-summary")
    assert "10¹⁸" in tab.texts("#plot text")
    for edge, step in [("left", 1), ("right", 3)]:
        band = tab.box("#plot .cycle")
        tab.page.touchscreen.tap(band[edge], band["y"] + 20)
        assert tab.in_view("#picture") and tab.in_view("#narration")
        assert tab.text("#heading") == f"Step {step} of 10¹⁸"
    assert "the same as at step 1." in tab.narration
    tab.press("End")
    assert "÷ 2 leaves 1, so the dish is the same as at step 2." in tab.narration
    assert tab.fits_its_width()


def test_the_plot_follows_the_population(explained):
    rows = soup(12)
    tab = explained("life", problem(9, rows))
    cells = [[cell == "x" for cell in row] for row in rows]
    populations = [sum(map(sum, dish_after(cells, step))) for step in range(10)]
    tab.next_frame()
    zero = float(tab.page.locator("#plot .axis").first.get_attribute("y1"))
    points = tab.page.locator("#plot .curve").get_attribute("points").split()
    heights = [zero - float(point.split(",")[1]) for point in points]
    assert [round(height / heights[0] * populations[0]) for height in heights] == populations


def test_a_dish_that_dies(explained):
    tab = explained("life", problem(5, ["xoo", "oxo", "oox"]))
    tab.seek(2)
    assert "The dish has died out." in tab.narration
    assert "From step 2 the dish is empty." in tab.text("#plot-summary")


def test_the_next_step_is_marked_by_hand(explained):
    tab = explained("life", mode="try", device="phone")
    tab.tap(5, (1, 0), (2, 1), (2, 2), (3, 1), (0, 1))
    tab.click("check")
    assert tab.text("#story") == "Row 1, column 2 should be empty: it had 1 neighbour."
    assert tab.shows("#onwards[aria-disabled=true]")
    tab.tap(5, (0, 1), (1, 2))
    tab.click("check")
    assert tab.text("#heading") == "Right!"
    tab.click("onwards")
    assert (tab.text("#heading"), tab.link_state["step"]) == ("Which cells live at step 2?", "1")
    tab.type("output", tab.answer.replace("x", "o", 1))
    tab.click("check-output")
    assert tab.text("#story") == "Row 2, column 3 should be alive: it had 3 neighbours."


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_cells_are_drawn_in_strokes_and_n_and_i_are_set(explained, device):
    tab = explained("life", mode="edit", device=device)
    tab.click("empty")
    start, end = tab.middle_of(1, 0, 5), tab.middle_of(1, 2, 5)
    if tab.touch:
        tab.swipe([start, end], hold=0.5)
    else:
        tab.page.mouse.move(*start)
        tab.page.mouse.down()
        tab.page.mouse.move(*end)
        tab.page.mouse.up()
    tab.type("size", "1")
    tab.type("size", "3")
    tab.type("steps", "10^18")
    assert tab.input == problem(10**18, ["ooo", "xxx", "ooo"]) + "\n"
    tab.type("steps", "1")
    assert (tab.answer, tab.text("#heading")) == ("oxo\noxo\noxo\n", "Step 1 has 3 live cells")
    tab.type("steps", "-1")
    assert tab.text("#story").startswith("Found '-1', expected the number of steps I")
    tab.type("size", "300")
    assert "n is 300, and the limit is 256" in tab.text("#story")
    for _ in ("the refusal", "I", "n", "the stroke"):
        tab.click("undo")
    assert tab.input == problem(4, ["ooooo"] * 5) + "\n"


def test_hungarian_articles_suit_the_numbers_after_them(explained):
    tab = explained("life")
    for step, article in [(1, "az"), (2, "a"), (10, "a"), (57, "az"), (1000, "az"), (12345, "a")]:
        tab.link(input=problem(step, ["x"]), lang="hu", mode="try", step=step - 1)
        assert tab.text("#heading").startswith(f"Mely sejtek élnek {article} {str(step)[0]}")
