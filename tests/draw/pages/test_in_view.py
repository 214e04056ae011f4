"""What is needed is in view."""

import re

import pytest

from benchmarks.pages import at_the_limits
from gridwright import tasks

CONTROLS = "button, select, summary, textarea, input:not([type=checkbox]), .legend label"


def on_grid(tab):
    side = tab.box("#picture")["width"]
    return [text for text, x, y in tab.page.evaluate("drawn") if 25 < x < side and 25 < y < side]


def on_rulers(tab):
    """The numbers of the rows, and those of the columns."""
    drawn = tab.page.evaluate("drawn")
    return {text for text, x, _y in drawn if x < 20}, {text for text, _x, y in drawn if y < 20}


@pytest.mark.parametrize("task", tasks.names())
def test_every_control_is_high_enough_for_a_finger(explained, task):
    tab = explained(task, device="phone")
    for mode in ("watch", "try", "edit"):
        tab.click(mode)
        heights = tab.all(CONTROLS, "[node.id, node.offsetHeight]")
        assert [name for name, height in heights if 0 < height < 44] == []


def test_a_phone_shows_the_message_the_hole_and_its_place_at_any_size(explained):
    text = at_the_limits("sablon")
    tab = explained("sablon", text, device="phone")
    for step in (3, 400, 900):
        tab.seek(step)
        hole, row, col, shown = re.search(
            r"hole (\d+) of .* Row (\d+), column (\d+): the hole shows (.),", tab.narration
        ).groups()
        rows, cols = on_rulers(tab)
        assert row in rows and col in cols
        assert {hole, shown} <= {text for text, _x, _y in tab.page.evaluate("drawn")}
        line, newest = (
            tab.all(one, "node.getBoundingClientRect().toJSON()")[0]
            for one in ("#message", "#message mark")
        )
        assert line["left"] <= newest["left"] < newest["right"] <= line["right"]
        assert tab.in_view("#message") and tab.in_view("#picture")


def test_a_phone_shows_the_numbers_being_added_until_the_user_zooms_out(explained):
    tab = explained("cifru", at_the_limits("cifru"), device="phone")
    for step in (1, 2, 33, 104, 236):
        tab.seek(step)
        terms = re.findall(r"\d+", tab.text("#story").partition("=")[0])
        assert len(terms) >= 5 and set(terms) <= set(on_grid(tab))
    while tab.shows("#zoom-out[aria-disabled=false]"):
        tab.click("zoom-out")
    tab.seek(2)
    assert on_grid(tab) == []


def test_a_phone_shows_that_no_grille_fits_in_every_mode_and_while_typing(explained):
    tab = explained("sablon", "ACIZ\n3\nABC\nDEF\nGHI", 1, "phone", step=2)
    for mode in ("watch", "try"):
        tab.click(mode)
        assert tab.text("#misfit") == "No grille fits" and tab.in_view("#misfit")
    tab.click("edit")
    tab.type("text", "ABC\nDEF\nGHJ")
    assert tab.text("#complaint").startswith("No grille fits")
    assert tab.in_view("#complaint") and tab.in_view("#text")


def test_on_an_old_projector_a_cells_cause_is_as_large_as_the_story(explained):
    tab = explained("life", device="1024×768", lang="hu", step=1)
    tab.tap(5, (1, 0))
    cause, story = tab.all("#cell, #story", "parseFloat(getComputedStyle(node).fontSize)")
    assert cause == story > 18 and tab.in_view("#cell")


def test_on_an_old_projector_what_the_holes_must_show_is_beside_the_grille(explained):
    assert explained("sablon", device="1024×768", mode="try").in_view("#needs")


@pytest.mark.parametrize("mode", ["watch", "try", "edit"])
def test_zoom_goes_to_the_live_cells(explained, mode):
    rows = ["o" * 100] * 100
    rows[88] = rows[89] = "o" * 9 + "xx" + "o" * 89
    tab = explained("life", "\n".join(["100 1", *rows]), device="phone", mode=mode)
    tab.zoom_in_fully()
    rows, cols = on_rulers(tab)
    assert "90" in rows and "10" in cols
