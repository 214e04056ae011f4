"""Files in and out, links, saved copies and print, which all pages share."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from gridwright import tasks
from tests.support import EXAMPLES, run

LOCK = "2\n1 2\n3 5\n"


def open_file(tab, data):
    before = tab.narration
    tab.page.set_input_files("#file", {"name": "a.in", "mimeType": "text/plain", "buffer": data})
    while tab.narration == before:
        tab.settle()


@pytest.mark.parametrize("task", tasks.names())
def test_a_random_input_and_its_answer_are_downloaded_and_it_is_undone(explained, task):
    tab = explained(task, mode="edit")
    tab.click("random")
    given, answer = (tab.download(button) for button in ("save-input", "save-answer"))
    assert [given.suggested_filename, answer.suggested_filename] == [f"{task}.in", f"{task}.out"]
    assert run("check", task, given.path(), answer.path()).exit_code == 0
    sample = (EXAMPLES / f"{task}.in").read_text()
    assert Path(given.path()).read_text() == tab.value("input") != sample
    tab.press("Control+z")
    assert tab.input == tab.value("input") == sample


def test_what_is_typed_wrong_gets_its_line_and_cause_and_the_last_good_input_stays(explained):
    tab = explained("cifru", mode="edit")
    tab.type("input", LOCK)
    tab.type("input", "2\n1 2\n3 five\n")
    cause = "Line 3, column 3: found 'five', expected a whole number."
    assert tab.text("#story") == tab.text("#complaint") == cause
    assert (tab.input, tab.value("input")) == (LOCK, "2\n1 2\n3 five\n")
    tab.click("undo")
    assert (tab.value("input"), tab.page.locator("#complaint").count()) == (LOCK, 0)
    tab.click("undo")
    assert tab.answer == (EXAMPLES / "cifru.out").read_text()


def test_a_file_is_opened_as_people_save_it(explained):
    tab = explained("cifru", mode="edit")
    open_file(tab, "Lacăt\r\n2\r\n1;2\r\n3;5".encode("utf-16"))
    assert tab.answer == "8\n5 3\n2 1\n"
    assert tab.text("#notes") == "Skipped line 1 as a title: 'Lacăt'."
    open_file(tab, "2\nLacăt".encode("cp1250"))
    assert tab.text("#story").startswith("Line 2: this is not text")
    open_file(tab, b" " * 3_000_000)
    assert tab.texts("#story code") == ["gridwright solve cifru"] and "`" not in tab.narration
    assert tab.answer == "8\n5 3\n2 1\n"


def test_a_reload_keeps_the_input_the_step_and_the_language(explained):
    tab = explained("cifru", options=["--lang", "ro"], mode="edit")
    assert tab.text("#watch") == "Soluția"
    tab.type("input", LOCK)
    tab.click("watch")
    tab.press("PageDown", "PageDown")
    tab.page.select_option("#language", "hu")
    assert tab.link_state == {"lang": "hu", "mode": "watch", "step": "2", "input": LOCK}
    narration = tab.narration
    tab.page.reload()
    tab.settle()
    assert tab.narration == narration
    assert "keleti oldal 2 + 5 = 7" in narration
    assert tab.page.get_attribute("html", "lang") == "hu"


def test_the_address_catches_up_with_quick_steps(explained):
    tab = explained("life", "1\n900\nx\n")
    tab.page.evaluate("for (let n = 0; n < 200; n++) document.getElementById('forward').click()")
    assert int(tab.link_state["step"]) < 50
    tab.wait(1)
    assert tab.link_state["step"] == "200"


def test_a_saved_copy_starts_where_the_page_was(explained, tmp_path):
    typed = "</script><!--<script>\n" + LOCK
    tab = explained("cifru", lang="ro", step=3, input=typed)
    narration = tab.narration
    for copy in ("copy.html", "copy of the copy.html"):
        tab.download("save-page").save_as(tmp_path / copy)
        assert tab.faults == []
        tab.open(tmp_path / copy)
        assert (tab.input, tab.frame, tab.narration) == (typed, 3, narration)
    tab.link(lang="en")
    assert (tab.input, tab.text("#heading")) == (typed, "Ring 1 of 1: the south side")


def test_a_fragment_stays_text_and_is_held_to_the_limits(explained):
    tab = explained("cifru", lang="__proto__", mode="constructor", step="-1", input="<img src=x>")
    assert "found '<img src=x>', expected a line with the size N" in tab.text("#alert")
    assert (tab.page.locator("img").count(), tab.text("#heading")) == (0, "A lock of 2 rings")
    tab.link(input="201\n" + "0 " * 201**2, step=3)
    assert "N is 201, and the limit is 200" in tab.text("#alert")
    assert (tab.input, tab.frame) == ((EXAMPLES / "cifru.in").read_text(), 0)
    tab.link(input=LOCK, step="9" * 500)
    assert (tab.text("#heading"), tab.shows("#alert")) == ("The lock is open", False)


def test_print_gives_the_input_and_the_answer_without_the_controls(explained):
    tab = explained("cifru", input=LOCK, mode="edit", color_scheme="dark")
    tab.page.emulate_media(media="print")
    assert tab.text("main").endswith("Input 2 1 2 3 5 Answer 8 5 3 2 1")
    assert tab.page.locator(":is(button, input, select, textarea):visible").count() == 0
    assert tab.colour("ink") < "#3"
    assert tab.all("html", "getComputedStyle(node).colorScheme") == ["light"]


def test_a_long_input_reaches_its_field_after_a_pause_or_when_that_is_needed(explained):
    tab = explained("cifru", "50\n" + "7 " * 2500, mode="edit")
    tab.click("random")
    tab.page.focus("#input")
    assert tab.value("input") == tab.input
    tab.click("undo")
    tab.wait(1)
    assert tab.value("input") == tab.link_state["input"] == "50\n" + "7 " * 2500 + "\n"


def test_a_link_to_a_hosted_copy_keeps_the_state(browser, tmp_path):
    run("explain", "cifru", "--sample", "-o", tmp_path / "index.html")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    clipboard = ["clipboard-read", "clipboard-write"]
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        browser.new_page(permissions=clipboard) as page,
    ):
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/#mode=edit")
            page.fill("#input", LOCK)
            page.wait_for_selector("#busy", state="hidden")
            page.click("#copy-link")
            page.get_by_text("The link is copied.").wait_for()
            link = page.evaluate("navigator.clipboard.readText()")
            page.click("#watch")
            assert page.text_content("#copied") == ""
            page.goto("about:blank")
            page.goto(link)
            page.get_by_text("The best total: 8").wait_for()
            assert page.input_value("#input") == LOCK
        finally:
            server.shutdown()
