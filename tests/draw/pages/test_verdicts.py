"""A verdict is about what is on the screen."""

import pytest

from gridwright import tasks
from tests.support import EXAMPLES

every_task = pytest.mark.parametrize("task", tasks.names())
SIZES = {"sablon": 10, "life": 5, "cifru": 5}
SPOILT = {"sablon": ("XOX", "OXX"), "life": ("x", "o"), "cifru": ("36", "35")}


def wrong_output(task):
    return (EXAMPLES / f"{task}.out").read_text().replace(*SPOILT[task], 1)


def test_the_wrong_hole_is_circled_and_the_right_ones_keep_their_credit(explained):
    tab = explained("sablon", mode="try")
    tab.tap(10, (3, 5), (1, 2), (2, 0), (3, 3), (4, 1))
    tab.page.mouse.move(0, 0)
    assert tab.text("#story").startswith("The hole at row 4, column 6 shows 'COUI'")
    assert tab.text("#cell").startswith("Row 4, column 6")
    tab.click("clear")
    tab.tap(10, (0, 2), (1, 2), (2, 0), (3, 3))
    assert "You read: ·ODI··CAR··CU ··BLO· Hole 1 must show" in tab.narration
    assert "".join(tab.texts("#needs .used")) == "ODICARCU␣BLO"
    tab.type("output", "XXXXOXXXXX\n" + "XXXXXXXXXX\n" * 9)
    place = tab.box("#check-output")["y"] + tab.page.evaluate("scrollY")
    tab.click("check-output")
    assert "".join(tab.texts("#needs .used")) == "CI␣A"
    assert tab.box("#check-output")["y"] + tab.page.evaluate("scrollY") == place


@every_task
def test_an_output_is_shown_as_the_programs_and_the_pupils_try_stays(explained, task):
    tab = explained(task, mode="try", reduced_motion="reduce")
    tab.tap(SIZES[task], (1, 2))
    tab.page.mouse.move(0, 0)
    own = tab.narration, tab.grid(SIZES[task])
    for output in (wrong_output(task), "?"):
        tab.type("output", output)
        tab.click("check-output")
        verdict = tab.narration
        assert verdict == f"The program's output is wrong {tab.text('#outcome')}"
        assert tab.grid(SIZES[task]) != own[1]
        tab.tap(SIZES[task], (0, 0))
        tab.click("check")
        assert tab.narration == verdict
        tab.click("own-try")
        assert (tab.narration, tab.grid(SIZES[task])) == own
        assert not tab.shows("#outcome")


def test_a_verdict_goes_when_its_subject_changes(explained):
    tab = explained("cifru", mode="try")
    tab.click("check")
    tab.click("turn")
    assert tab.text("#heading") == "Your total: 27"
    for change in [
        lambda: tab.type("output", "3"),
        lambda: tab.link(mode="try", input="2\n1 2 3 4"),
    ]:
        tab.type("output", tab.answer)
        tab.click("check-output")
        assert tab.text("#heading") == "The program's output is right"
        change()
        assert tab.text("#heading").startswith("Your total") and not tab.shows("#outcome")


def test_a_side_is_green_only_when_it_is_right(explained):
    def tops():
        grid = tab.grid(5)
        names = {tab.colour(name): name for name in ("mark", "good-soft", "bad-soft")}
        return [names[grid[ring][2].corner] for ring in (0, 1)]

    tab = explained("cifru", mode="try", reduced_motion="reduce")
    tab.click("turn")
    assert tops() == ["mark", "mark"]
    tab.click("check")
    assert tops() == ["mark", "bad-soft"]
    for name in ("turn", "turn", "check"):
        tab.click(name)
    assert tops() == ["good-soft", "good-soft"]


def test_a_fault_is_in_its_own_field_and_on_that_fields_line(explained):
    tab = explained("sablon", "ABCD\n2\nAB\nDC\n", mode="edit")
    tab.type("text", "AB\nDCE")
    tab.type("message-field", "BCDA")
    assert tab.text("#story") == "Line 2, column 3: the row has 3 characters, expected 2."
    assert tab.all("[aria-invalid]", "node.id") == ["text"]
    tab.type("text", "AB\nD")
    assert "a likely cause: line 2," in tab.text("#complaint")
    tab.type("message-field", "B DA")
    assert tab.text("#notes") == "Padded the short line 2 with spaces."
    assert not tab.all("[aria-invalid]", "node.id")


def test_an_error_goes_with_its_cause_and_an_unfinished_number_is_none(explained):
    tab = explained("cifru", mode="edit")
    tab.tap(5, (0, 0))
    tab.type("number", "-")
    assert tab.text("#heading") == "Keep typing" and not tab.all("[aria-invalid]", "node.id")
    tab.type("number", "x")
    assert tab.all("[aria-invalid]", "node.id") == ["number"]
    tab.tap(5, (0, 1))
    assert (tab.text("#heading"), tab.value("number")) == ("The best total: 36", "1")
    assert not tab.all("[aria-invalid]", "node.id")


def test_no_question_is_about_a_step_past_the_last(explained):
    tab = explained("life", mode="try", step=4)
    assert tab.text("#heading") == "Which cells live at step 4?"
    tab.link(mode="try", input="1\n0\nx\n")
    assert tab.text("#heading") == "Which cells live at step 0?"
    tab.tap(1, (0, 0))
    tab.click("check")
    assert tab.text("#heading") == "Right!"


def test_without_javascript_a_copy_has_its_own_answer_and_language(explained, browser, tmp_path):
    tab = explained("cifru", lang="ro", input="2\n1 2\n3 5\n")
    tab.download("save-page").save_as(tmp_path / "lock.html")
    tab = explained("sablon", input="</pre></noscript><i>\n5" + "\nAAAAA" * 5)
    tab.download("save-page").save_as(tmp_path / "misfit.html")
    with browser.new_page(java_script_enabled=False) as page:
        page.goto((tmp_path / "lock.html").as_uri())
        assert page.inner_text("pre") == "8\n5 3\n2 1\n"
        assert "răspunsul" in page.inner_text("p") and page.get_attribute("html", "lang") == "ro"
        page.goto((tmp_path / "misfit.html").as_uri())
        assert page.inner_text("pre").startswith("No grille fits: hole 1 must show '<>st'")


@pytest.mark.parametrize(
    ("task", "typed", "exact"),
    [
        ("cifru", "Lock\n2\n1;−2\n3;5", "2\n1 -2\n3 5\n"),
        ("life", "2 +1\r\nX O\r\n\r\no x", "2\n1\nxo\nox\n"),
        ("sablon", "Title\nAB C\n 2\nAB\nC", "AB C\n2\nAB\nC \n"),
    ],
)
def test_the_input_is_downloaded_in_the_statements_layout(explained, task, typed, exact):
    tab = explained(task, input=typed)
    assert tab.download("save-input").path().read_bytes() == exact.encode()
