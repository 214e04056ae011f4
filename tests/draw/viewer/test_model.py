"""The commands, sent as a page sends them, with no browser."""

import gzip
import json
import threading
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import life
from gridwright.draw.viewer import moment
from gridwright.draw.viewer.dots import FULL, TRAIL
from gridwright.draw.viewer.model import Model
from gridwright.draw.viewer.screen import Screen
from tests.support import run

GLIDER = life.load("glider")
PATIENCE = 300


class Page:
    """Keeps the latest message of each type."""

    def __init__(self, pattern):
        self.model = Model(pattern)
        self.messages, self.data = {}, {}
        self.framed = threading.Semaphore(0)
        self.screen = Screen(self.model, self.hear)
        self.do("resize", 800, 600)

    def hear(self, message):
        line, _, data = message.partition(b"\n")
        message = json.loads(line)
        self.messages[message["type"]], self.data[message["type"]] = message, data
        if message["type"] == "frame":
            self.framed.release()

    def send(self, *command, data=b""):
        self.screen.receive(json.dumps(command).encode() + b"\n" + data)

    def next_frame(self):
        self.send("ready")
        assert self.framed.acquire(timeout=PATIENCE)
        return self.messages["frame"]

    def do(self, *command, data=b""):
        """The frame once the command is done."""
        self.send(*command, data=data)
        with self.model.changed:
            assert self.model.changed.wait_for(lambda: not self.model.jobs, PATIENCE)
        return self.next_frame()

    @property
    def pattern(self):
        return self.model.moment.pattern

    def cells(self, shade=FULL):
        frame = self.messages["frame"]
        dots = np.frombuffer(self.data["frame"], np.uint8).reshape(frame["rows"], frame["columns"])
        left, top = frame["cornerCell"]
        return {(left + x, top + y) for y, x in np.argwhere(dots == shade).tolist()}

    def pixel(self, x, y):
        frame = self.messages["frame"]
        places = zip((x, y), frame["cornerCell"], frame["corner"], strict=True)
        return [round(corner + (at - first + 0.5) * frame["dot"]) for at, first, corner in places]

    def draw(self, start, end, begins=True):
        return self.do("draw", begins, *self.pixel(*start), *self.pixel(*end))


def cells_of(pattern):
    return set(pattern.to_coordinates())


moves = st.sampled_from([("step", 1), ("step", -1), ("reset",), ("double",), ("halve",)])
starts = [
    life.load("r-pentomino"),
    life.soup(20, 12, seed=1, rule="B36/S23", edge="wrap"),
    life.soup(9, 9, seed=2, rule="B03/S23", edge="dead"),
]


@settings(max_examples=25)
@given(
    st.sampled_from(starts), st.lists(moves | st.integers(0, 40).map(lambda at: ("go", f"{at}")))
)
def test_any_way_to_a_generation_shows_its_cells(start, commands):
    page, generation, step = Page(start), 0, 1
    for command in commands[:12]:
        match command:
            case ("step", direction):
                generation = max(generation + direction * step, 0)
            case ("go", text):
                generation = int(text)
            case ("reset",):
                generation = 0
            case (name,):
                step = 2 * step if name == "double" else max(step // 2, 1)
        page.do(*command)
        frame, expected = page.do("fit"), start.advance(generation)
        assert page.pattern == expected
        assert page.cells() == cells_of(expected)
        assert (frame["generation"], frame["population"]) == (
            f"{generation}",
            f"{expected.population}",
        )
    page.screen.close()


def test_commands_that_come_at_once_are_done_in_order(monkeypatch):
    monkeypatch.setattr("gridwright.draw.viewer.jobs._SLOW_SECONDS", PATIENCE)
    page = Page(GLIDER)
    for _ in range(9):
        page.send("step", 1)
    page.do("step", -1)
    assert page.pattern == GLIDER.advance(8)


def test_a_command_ends_a_slow_run_but_waits_for_a_slow_edit(monkeypatch):
    monkeypatch.setattr("gridwright.draw.viewer.jobs.Job.slow", True)
    page = Page(life.soup(64, 64, seed=1, rule="B2/S", edge="wrap"))
    with page.model.changed:  # No job can finish before all three are asked for.
        page.send("go", "10^15")
        page.send("open", "glider", data=b"glider")
        page.send("step", 1)
    page.do("fit")
    assert page.pattern == GLIDER.advance(1)


def test_play_shows_every_generation_and_leaves_a_trail():
    page, shown = Page(GLIDER), {"0"}
    page.send("play")
    while page.next_frame()["generation"] != "12":
        shown.add(page.messages["frame"]["generation"])
    assert shown == {f"{generation}" for generation in range(12)}
    been = set().union(*(cells_of(GLIDER.advance(steps)) for steps in range(12)))
    assert page.cells(TRAIL) == been - page.cells()
    assert not page.do("stop")["playing"]
    page.do("trail", False)
    assert not page.cells(TRAIL)


def test_the_plot_has_the_populations_up_to_now():
    page = Page(life.load("r-pentomino"))
    for direction in 1, 1, 1, 1, -1:
        frame = page.do("step", direction)
    assert (frame["plot"], frame["range"]) == ([0, 25, 50, 100], ["5", "9"])


def test_a_glider_is_followed_for_a_vast_step_and_found_again_at_a_reset():
    page = Page(GLIDER)
    page.do("step-size", "2^400")
    assert page.do("step", 1)["lost"]
    frame = page.do("follow", True)
    assert (frame["lost"], frame["step"], frame["generation"]) == (False, "2^400", "2.582250e+120")
    assert page.data["frame"].count(FULL) == 5
    assert not page.do("move", 1, 5, 0)["follow"]
    page.do("reset")
    assert page.cells() == cells_of(GLIDER)


def test_the_camera_moves_during_an_endless_step_and_stop_ends_it():
    start = life.soup(64, 64, seed=1, rule="B2/S", edge="wrap")
    page = Page(start)
    others = set(threading.enumerate())
    page.send("go", "10^15")
    started = set(threading.enumerate()) - others
    while not page.next_frame()["slow"]:
        pass
    page.send("move", 2, 0, 0)
    frame = page.next_frame()
    assert (frame["moves"], frame["working"]) == (1, True)
    assert not page.do("stop")["working"]
    assert started
    for thread in started:
        thread.join(PATIENCE)
        assert not thread.is_alive()
    assert page.pattern == start
    page.do("step", 1)
    assert page.pattern == start.advance(1)


def test_a_stroke_draws_or_rubs_out_and_is_undone_whole():
    page = Page(GLIDER)
    page.draw((5, 0), (7, 0))
    page.draw((7, 0), (7, 2), begins=False)
    drawn = cells_of(GLIDER) | {(5, 0), (6, 0), (7, 0), (7, 1), (7, 2)}
    assert page.cells() == drawn
    page.draw((0, 2), (9, 2))
    assert page.cells() == {(x, y) for x, y in drawn if y != 2}
    page.do("undo")
    assert not page.do("undo")["canUndo"]
    assert page.pattern == GLIDER
    page.do("redo")
    assert page.cells() == drawn


def test_a_stroke_stops_at_the_edge_of_the_dish():
    page = Page(life.parse("!", size=(4, 4)))
    page.draw((-5, 0), (5, 0))
    assert page.cells() == {(x, 0) for x in range(-2, 2)}


def test_a_change_is_the_new_start():
    page = Page(GLIDER)
    page.do("go", "8")
    page.do("rule", "HighLife")
    changed = page.pattern
    assert page.messages["about"]["rule"] == "B36/S23"
    assert "before generation 8" in page.do("go", "3")["notice"]["text"]
    page.do("step", 1)
    page.do("reset")
    assert page.pattern == changed


def test_a_rule_keeps_the_dish_unless_it_names_another():
    page = Page(GLIDER)
    for rule, size in ("B3/S23:T30,20", (30, 20)), ("B2/S", (30, 20)), ("Life:P0,0", None):
        page.do("rule", rule)
        assert page.pattern.size == size
    assert page.pattern == GLIDER


@pytest.mark.parametrize(
    "data",
    [
        b"glider",
        b"x = 3, y = 3\r\nbo$2bo$3o!\r\n",
        ".O.\n..O\nOOO\n".encode("utf-16"),
        gzip.compress(b"#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n"),
    ],
    ids=["name", "rle", "utf-16", "gzip"],
)
def test_any_format_opens(data):
    page = Page(life.load("block"))
    page.do("open", "mine", data=data)
    assert page.cells() == cells_of(GLIDER)
    assert page.messages["about"]["title"] == "mine"


@pytest.mark.parametrize(
    ("command", "data", "cause"),
    [
        (("open", "bad"), b"x = 3, y = 3\nbo$2b?$3o!", "line 2, column 6: found '?'"),
        (("rule", "B9"), b"", "B9"),
        (("rule", "B0/S8"), b"", "B0 rule"),
        (("rule", "Life:T2,2"), b"", "too large for a dish"),
        (("go", "soon"), b"", "found 'soon', expected a whole number"),
        (("step-size", "0"), b"", "expected 1 or more"),
        (("step", "twice"), b"", "not known"),
        (("move", 0, 0, 0), b"", "not known"),
    ],
)
def test_bad_input_gets_its_cause_and_the_pattern_stays(command, data, cause):
    page = Page(GLIDER)
    frame = page.do(*command, data=data)
    assert frame["notice"]["bad"]
    assert cause in frame["notice"]["text"]
    assert (page.pattern, frame["canUndo"]) == (GLIDER, False)


def test_the_name_of_a_file_does_not_open_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    life.load("block").save("mine.rle")
    page = Page(GLIDER)
    for path in "mine.rle", f"{tmp_path}/mine.rle":
        assert page.do("open", path, data=path.encode())["notice"]["bad"]
        assert page.pattern == GLIDER


def test_a_pattern_too_large_for_rle_is_given_as_a_macrocell():
    vast = life.load("block")
    for level in range(3, 23):
        vast |= vast.shift(1 << level, 0)
        vast |= vast.shift(0, 1 << level)
    for pattern, name in (GLIDER, "Untitled.rle"), (vast, "Untitled.mc"):
        page = Page(pattern)
        page.do("download")
        assert page.messages["download"]["name"] == name
        assert life.parse(page.data["download"].decode()).population == pattern.population


def test_what_is_kept_of_the_past_is_bounded(monkeypatch):
    monkeypatch.setattr(moment, "_MOST_KEPT_NODES", 500)
    monkeypatch.setattr(moment, "_MOST_TRAIL_NODES", 40)
    now = moment.Moment.of(life.load("acorn"), "acorn")
    for _ in range(400):
        before, now = now, now.showing(now.pattern.advance(1), trail=True)
    assert len(now.populations) == 300
    assert 250 < sum(pattern.cells.node_count for pattern in now.earlier) <= 500
    assert now.trail == before.pattern.cells


def test_identify_says_what_info_says_and_outlines_each_object():
    page = Page(life.load("r-pentomino"))
    page.do("identify")
    report = page.messages["about"]["report"]
    printed = run("life", "info", "r-pentomino").stdout.splitlines()
    facts = [[part.strip() for part in line.split(":", 1)] for line in printed if ":" in line]
    assert report["facts"] == facts
    assert (report["here"], report["settles"]) == ([], "1,103")

    page.do("identify", report["settles"])
    frame, here = page.do("fit"), page.messages["about"]["report"]["here"]
    assert [(row["count"], row["name"]) for row in here[:2]] == [("8", "block"), ("6", "glider")]
    assert len(frame["outlines"]) == 25
    assert page.do("step", 1)["outlines"] == []


def test_an_outline_lies_round_its_object():
    page = Page(life.load("block") | life.load("blinker").shift(10, 4))
    frame, here = page.do("identify"), page.messages["about"]["report"]["here"]
    outlines = {here[row]["name"]: edges for *edges, row in frame["outlines"]}
    (left, top), (right, bottom) = page.pixel(10, 4), page.pixel(12, 4)
    assert outlines["blinker"] == [left - 8, top - 8, right + 8, bottom + 8]
    assert outlines.keys() == {"block", "blinker"}


def test_a_parent_becomes_the_pattern():
    page = Page(GLIDER)
    assert "found a parent" in page.do("parent")["notice"]["text"]
    page.do("step", 1)
    assert page.cells() == cells_of(GLIDER)


def test_no_parent_is_said_and_the_pattern_stays():
    start = replace(GLIDER, rule=life.parse("!", rule="B/S").rule)
    page = Page(start)
    notice = page.do("parent")["notice"]
    assert notice["bad"]
    assert "Garden of Eden" in notice["text"]
    assert page.pattern == start
