"""What all pages share: the controls, the board, the layout and the themes."""

import pytest

from gridwright import tasks
from tests.support import EXAMPLES, run

every_task = pytest.mark.parametrize("task", tasks.names())


def sample(task):
    return (EXAMPLES / f"{task}.in").read_text()


@every_task
def test_buttons_keys_and_slider_move_through_the_frames(explained, task):
    tab = explained(task, sample(task))
    last = tab.last_frame
    opening = tab.narration, tab.picture()
    for button, frame in [
        ("Step back", 0),
        ("Step forward", 1),
        ("To the end", last),
        ("Step forward", last),
        ("Step back", last - 1),
        ("To the start", 0),
    ]:
        tab.click(button)
        assert tab.frame == frame
    for key, frame in [("ArrowRight", 1), ("End", last), ("ArrowLeft", last - 1), ("Home", 0)]:
        tab.press(key)
        assert tab.frame == frame
    assert (tab.narration, tab.picture()) == opening
    tab.seek(2)
    assert tab.narration != opening[0]
    assert tab.picture() != opening[1]
    tab.press("ArrowRight")
    assert tab.frame == 3, "with the slider in focus, a key still moves by one frame"
    assert tab.page.get_by_role("slider").get_attribute("aria-valuetext") == tab.text("#heading")


@every_task
def test_play_pauses_stops_at_the_end_and_starts_over(explained, task):
    tab = explained(task, sample(task), reduced_motion="reduce")
    tab.press("Space")
    tab.wait(1.7)
    tab.click("Pause")
    paused = tab.frame
    assert 1 < paused < tab.last_frame
    tab.wait(10)
    assert tab.frame == paused
    tab.press("Space")
    tab.wait(60)
    assert tab.frame == tab.last_frame
    tab.click("Play")
    assert tab.frame == 0


def test_speed_changes_how_far_play_gets(explained):
    tab = explained("sablon", sample("sablon"))
    reached = []
    for speed in ("½×", "4×"):
        tab.click("To the start")
        tab.page.get_by_label("Speed").select_option(label=speed)
        tab.click("Play")
        tab.wait(2.5)
        reached.append(tab.frame)
    assert reached[0] == 2
    assert reached[1] > 8


@pytest.mark.parametrize(("task", "before_a_turn"), [("sablon", 5), ("cifru", 4)])
@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_turn_is_gradual_unless_motion_is_unwelcome(explained, task, before_a_turn, motion):
    tab = explained(task, sample(task), reduced_motion=motion)
    tab.seek(before_a_turn + 1)
    turned = tab.picture()
    tab.seek(before_a_turn)
    tab.click("Step forward")
    tab.wait(0.3)
    assert (tab.picture() == turned) == (motion == "reduce")
    tab.wait(1)
    assert tab.picture() == turned


@every_task
def test_on_a_phone_in_the_dark(explained, task):
    tab = explained(task, sample(task), phone=True)
    light = tab.picture()
    tab.page.emulate_media(color_scheme="dark")
    tab.page.screenshot()  # The browser reports a change of theme when it next draws the page.
    assert tab.colour("page") < "#3"
    assert tab.picture() != light
    tab.page.touchscreen.tap(*tab.middle_of(0, 1, {"sablon": 10}.get(task, 5)))
    assert tab.text("#cell").startswith("Row 1, column 2")
    tab.page.get_by_role("button", name="To the end").tap()
    tab.page.get_by_text("The answer, as").tap()
    assert tab.page.inner_text("#answer") + "\n" == run("solve", task, stdin=sample(task)).stdout
    assert tab.fits_its_width()


def test_the_keyboard_alone_picks_cells(explained):
    tab = explained("cifru", sample("cifru"))
    hint = tab.text("#cell")
    tab.press("Tab", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowRight")
    assert tab.text("#cell") == "Row 1, column 2 holds 1, on the north side of ring 1."
    assert tab.frame == 0
    tab.press("Escape", "ArrowRight")
    assert (tab.text("#cell"), tab.frame) == (hint, 1)


def test_zoom_outlasts_a_window_that_vanishes(explained):
    tab = explained("life", "60 1\n" + ("xxo" * 20 + "\n") * 60)
    whole = tab.picture()
    tab.click("Zoom in")
    assert tab.picture() != whole
    for width in (1, 1200):
        tab.page.set_viewport_size({"width": width, "height": 800})
        tab.page.screenshot()
    tab.click("Zoom out")
    assert tab.picture() == whole


def test_without_javascript_the_answer_is_still_there(browser, tmp_path):
    path = tmp_path / "page.html"
    run("explain", "cifru", EXAMPLES / "cifru.in", "-o", path)
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(path.as_uri())
        assert page.locator("noscript p").is_visible()
        assert page.text_content("#answer") + "\n" == (EXAMPLES / "cifru.out").read_text()
