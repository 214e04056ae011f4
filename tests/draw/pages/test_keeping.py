"""Nothing typed or drawn is lost."""

import re

import pytest

from benchmarks.pages import soup
from tests.support import EXAMPLES, ROOT

LIFE = (EXAMPLES / "life.in").read_text()


def test_what_is_typed_or_chosen_outlasts_tabs_and_languages(explained):
    tab = explained("life")
    tab.page.select_option("#speed", "4")
    tab.click("counts")
    tab.click("try")
    tab.tap(5, (1, 0))
    tab.type("output", "oxo")
    tab.click("edit")
    tab.type("input", "3\n1\nox")
    complaint = tab.narration
    for language in ("hu", "en"):
        tab.speak(language)
        tab.click("watch")
        assert (tab.value("speed"), tab.shows("#counts:checked")) == ("4", True)
        tab.press("End", "Home")
        tab.click("try")
        assert tab.value("output") == "oxo" and tab.text("#story").endswith(": 1.")
        tab.click("edit")
        assert (tab.value("input"), tab.shows("#input[aria-invalid]")) == ("3\n1\nox", True)
    assert tab.narration == complaint


def test_the_input_box_follows_a_drawing_even_with_the_caret_in_it(explained):
    tab = explained("life", "2\n1\noo\noo\n", mode="edit")
    tab.all("#input", "(node.focus(), node.setSelectionRange(3, 3))")
    tab.tap(2, (0, 0), (1, 1))
    tab.page.keyboard.type("7")
    assert tab.input == tab.value("input") == "2\n17\nxo\nox\n"


def test_undo_brings_back_a_half_typed_text_that_another_change_replaced(explained):
    tab = explained("life", mode="edit")
    tab.type("input", "3\n1\nox")
    tab.tap(5, (4, 4))
    assert tab.value("input") == tab.input == LIFE[:-2] + "x\n"
    tab.click("undo")
    assert (tab.input, tab.value("input")) == (LIFE, "3\n1\nox")


# Makes the page's clock run fast, so that every slice of work ends at once.
CHANGES_WHILE_WORKING = """(dish) => {
  const [byId, { now }] = [(id) => document.getElementById(id), performance];
  const type = (id, value) => { byId(id).value = value; byId(id).oninput(); };
  let time = performance.now();
  performance.now = () => (time += 10);
  type("input", dish);
  type("steps", "77");
  for (const key of ["ArrowRight", "Enter"])
    byId("viewport").dispatchEvent(new KeyboardEvent("keydown", { key }));
  const working = !byId("busy").hidden;
  performance.now = now;
  return working;
}"""


def test_a_change_made_while_the_page_works_builds_on_the_one_before(explained):
    tab = explained("life", mode="edit")
    dish = soup(20, 1000, seed=1)
    assert tab.page.evaluate(CHANGES_WHILE_WORKING, dish)
    tab.settle()
    cells = dish.split("\n", 2)[2]
    assert tab.input == f"20\n77\n{'x' if cells[0] == 'o' else 'o'}{cells[1:]}"
    for _ in range(2):
        tab.click("undo")
    assert tab.input == dish


def test_an_input_that_is_too_hard_stays_in_its_field(explained, tmp_path):
    tab, page = explained("sablon"), tmp_path / "page.html"
    # A page that gives up sooner, to keep the test short.
    page.write_bytes(re.sub(rb"workLimit: [\d_]+", b"workLimit: 20_000", page.read_bytes()))
    tab.open(page, mode="edit")
    sample, hard = tab.input, (ROOT / "tests/data/sablon/no-search-20.in").read_text()
    tab.type("input", hard)
    assert tab.text("#story").startswith("Too hard")
    assert (tab.input, tab.value("input"), tab.value("size")) == (sample, hard, "10")
    tab.click("undo")
    assert tab.value("input") == sample


def test_each_typed_cell_is_undone_and_redone_by_itself(explained):
    tab = explained("cifru", "2\n0 0\n0 0\n", mode="edit")
    tab.tap(2, (0, 0))
    tab.page.keyboard.type("11\n-22\n33\n44")
    for act, numbers in [
        (lambda: tab.click("undo"), "11 -22 33 0"),
        (lambda: tab.press("Control+z"), "11 -22 0 0"),
        (lambda: tab.click("redo"), "11 -22 33 0"),
        (lambda: tab.press("Control+y"), "11 -22 33 44"),
    ]:
        act()
        assert tab.input.split()[1:] == numbers.split()


@pytest.mark.parametrize("mode", ["try", "edit"])
def test_a_finger_draws_only_after_it_has_rested_and_a_stroke_is_undone(explained, mode):
    tab = explained("life", soup(8, 1, seed=2), mode=mode, device="phone")
    before = tab.narration, tab.input

    def line(start, end):
        (x, y), (far_x, far_y) = tab.middle_of(*start, 8), tab.middle_of(*end, 8)
        return [(x + (far_x - x) * step / 6, y + (far_y - y) * step / 6) for step in range(7)]

    tab.swipe(line((2, 7), (2, 1)))
    tab.swipe(line((1, 1), (3, 3)), line((6, 6), (4, 4)), hold=0.5)
    tab.wait(1)
    assert (tab.narration, tab.input) == before
    tab.next_frame()
    upwards, top = line((6, 3), (1, 3)), tab.page.evaluate("scrollY")
    tab.swipe(upwards, hold=0.5)
    tab.next_frame()
    assert (tab.narration, tab.input) != before and tab.page.evaluate("scrollY") == top
    tab.click("undo")
    assert (tab.narration, tab.input) == before
    tab.swipe(upwards)
    tab.next_frame()
    assert (tab.narration, tab.input) == before and tab.page.evaluate("scrollY") > top + 50


def test_no_button_moves_when_an_answer_is_right_and_start_again_is_undone(explained):
    def places():
        return tab.all(".controls button", "node.getBoundingClientRect().toJSON()")

    tab = explained("life", mode="try", device="phone")
    tab.tap(5, (1, 0), (1, 2), (2, 1), (2, 2), (3, 1))
    before = places()
    for _ in range(2):
        tab.click("check")
        assert (tab.text("#heading"), places()) == ("Right!", before)
    for name in ("clear", "undo", "check"):
        tab.click(name)
    assert tab.text("#heading") == "Right!"


def test_start_again_turns_the_paper_back(explained):
    tab = explained("sablon", mode="try", reduced_motion="reduce")
    start = tab.picture()
    tab.click("turn")
    assert tab.picture() != start
    tab.click("clear")
    assert tab.picture() == start


def test_a_text_is_typed_row_by_row_at_the_size_that_was_set(explained):
    tab = explained("sablon", mode="edit")
    tab.type("size", "4")
    tab.type("text", "A")
    tab.page.keyboard.type("BCD\nEF")
    assert (tab.value("size"), tab.text("#complaint")) == ("4", "Rows typed: 2 of 4.")
    assert not tab.all("[aria-invalid]", "node.id")
    tab.page.keyboard.type("GHI")
    assert tab.text("#story") == "Line 2, column 5: the row has 5 characters, expected 4."
    tab.type("size", "5")
    assert (tab.value("text"), tab.text("#story")) == ("ABCD\nEFGHI", "Rows typed: 2 of 5.")
    tab.type("size", "4")
    tab.type("text", "ABCD\nEFGH\nIJKL\nMNOP")
    tab.type("message-field", "ADPM")
    assert tab.answer == "OXXX\nXXXX\nXXXX\nXXXX\n"


@pytest.mark.parametrize(
    ("language", "thousand", "billions"),
    [("en", "1,000", "2.5·10⁹"), ("ro", "1.000", "2,5·10⁹"), ("hu", "1\xa0000", "25e8")],
)
def test_a_number_is_taken_as_the_page_prints_it(explained, language, thousand, billions):
    tab = explained("life", mode="edit", lang=language)
    tab.type("steps", billions)
    assert tab.input.split()[1] == "2500000000"
    for name in ("steps", "go-to"):
        tab.type(name, "1")
        for key in thousand[1:]:
            tab.page.keyboard.insert_text(key)
            assert not tab.all("[aria-invalid]", "node.id")
        assert tab.value(name) == thousand
        tab.click("watch")
    assert tab.input.split()[1] == tab.link_state["step"] == "1000"
