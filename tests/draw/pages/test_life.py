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
        (10**18, SETTLING),
        (10**400 + 1, SETTLING),
        (1000, soup(100)),
        (1100, soup(130)),
    ],
    ids=["sample", "no steps", "dies", "even", "past a double", "limit", "sampled"],
)
def test_the_last_frame_is_the_answer(explained, steps, rows):
    tab = explained("life", problem(steps, rows))
    tab.press("End")
    assert tab.text("#heading") == f"Step {steps:,}, the last"
    tab.zoom_in_fully()
    dish = "\n".join([*marks(tab, len(rows)), ""]).translate(str.maketrans("#+-.", "xxoo"))
    assert dish == run("solve", "life", stdin=problem(steps, rows)).stdout
    assert ("sampled" in tab.text("main")) == (steps > 1000)
    assert tab.fits_its_width()


def test_births_and_deaths_are_marked_and_told(explained):
    tab = explained("life", SAMPLE)
    assert marks(tab, 5) == [".#...", "..#..", "###..", ".....", "....."]
    tab.click("Step forward")
    assert marks(tab, 5) == [".-...", "+.#..", "-##..", ".+...", "....."]
    assert "2 cells were born and 2 died with too few neighbours. Now 5" in tab.narration
    tab.click("Step forward")
    assert "1 died with too few neighbours and 1 died with too many" in tab.narration


def test_a_sampled_frame_marks_the_changes_of_one_step(explained):
    # A page for so large a dish has room for fewer frames than the glider takes steps.
    rows = [row.ljust(250, "o") for row in ["ox", "oox", "xxx", *[""] * 247]]
    tab = explained("life", problem(900, rows))
    tab.seek(3)
    assert tab.text("#heading") != "Step 3 of 900"
    assert "2 cells were born" in tab.narration
    assert "has not repeated by step 900" in tab.text("#plot-summary")


def test_hover_and_the_checkbox_give_neighbour_counts(explained):
    tab = explained("life", SAMPLE)
    for cell, sentence in [
        ((1, 0), "Row 2, column 1: empty, with 3 live neighbours. At the next step it is born."),
        ((0, 1), "alive, with 1 live neighbour. At the next step it dies: too few."),
        ((2, 1), "alive, with 3 live neighbours. At the next step it survives."),
    ]:
        tab.page.mouse.move(*tab.middle_of(*cell, 5))
        assert sentence in tab.text("#cell")
    tab.press("ArrowRight")
    assert "with 4 live neighbours. At the next step it dies: too many." in tab.text("#cell")
    tab.press("Home")
    tab.page.get_by_label("Show neighbour counts").check()
    counts = ["".join(cell.text or "." for cell in row) for row in tab.grid(5)]
    assert counts == ["1121.", "3532.", "1322.", "2321.", "....."]


def test_the_plot_marks_the_cycle_and_seeks(explained):
    tab = explained("life", problem(10**18, SETTLING), phone=True)
    assert "From step 1, shaded, the dish repeats every 2 steps" in tab.text("#plot-summary")
    assert {"cycle of 2 steps", "10¹⁸"} <= set(tab.texts("#plot text"))
    tab.page.locator("#plot").scroll_into_view_if_needed()
    band = tab.page.locator("#plot .cycle").bounding_box()
    for x, step in [(band["x"], 1), (band["x"] + band["width"], 3)]:
        tab.page.touchscreen.tap(x, band["y"] + 20)
        assert tab.text("#heading") == f"Step {step} of 10¹⁸"
    assert "the same as at step 1." in tab.narration
    tab.press("End")
    assert "÷ 2 leaves 1, so it is the same as at step 2." in tab.narration
    assert tab.fits_its_width()


def test_the_plot_follows_the_population(explained):
    rows = soup(12)
    tab = explained("life", problem(9, rows))
    cells = [[cell == "x" for cell in row] for row in rows]
    populations = [sum(map(sum, dish_after(cells, step))) for step in range(10)]
    zero = float(tab.page.locator("#plot .axis").first.get_attribute("y1"))
    points = tab.page.locator("#plot .curve").get_attribute("points").split()
    heights = [zero - float(point.split(",")[1]) for point in points]
    assert [round(height / heights[0] * populations[0]) for height in heights] == populations


def test_a_dish_that_dies(explained):
    tab = explained("life", problem(5, ["xoo", "oxo", "oox"]))
    tab.seek(2)
    assert "The dish has died out." in tab.narration
    assert "From step 2, shaded, the dish is empty." in tab.text("#plot-summary")
