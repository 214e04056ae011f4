"""Chromium, and a page in it as its reader meets it: controls, words, and what is on the canvas."""

import json
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from playwright.sync_api import sync_playwright

from tests.support import program

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
ONE_RENDERER = ["--process-per-site", "--disable-site-isolation-trials"]
DESKTOP = {"viewport": {"width": 1200, "height": 690}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
OLD_PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
RULER, MARGIN = 20, 3
_running = []

# Notes each text drawn on the canvas since it was last cleared, and where.
SPY = """
const pen = CanvasRenderingContext2D.prototype, { fillText, clearRect } = pen;
pen.clearRect = function (...box) {
  window.drawn = [];
  clearRect.apply(this, box);
};
pen.fillText = function (text, x, y, ...rest) {
  const at = this.getTransform().transformPoint({ x, y });
  drawn.push([String(text), at.x / devicePixelRatio, at.y / devicePixelRatio]);
  fillText.call(this, text, x, y, ...rest);
};
"""

# Scrolls over the whole grid, and reports each cell's text and the colours of two of its pixels.
SURVEY = """async ([size, ruler, margin]) => {
  const [view, canvas, extent] = ["viewport", "picture", "extent"].map(
    (id) => document.getElementById(id));
  const side = (extent.offsetWidth + 0.5 - ruler - margin) / size;
  const tile = Math.floor((view.clientWidth - ruler) / side);
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext(
    "2d", { willReadFrequently: true });
  const grid = Array.from({ length: size }, () => []);
  for (let top = 0; top < size; top += tile) for (let left = 0; left < size; left += tile) {
    view.scrollTo(left * side, top * side);
    view.dispatchEvent(new Event("scroll"));
    await null;
    copy.reset();
    copy.drawImage(canvas, 0, 0);
    const { data, width } = copy.getImageData(0, 0, canvas.width, canvas.height);
    const [x0, y0] = [ruler - view.scrollLeft, ruler - view.scrollTop];
    const texts = new Map(drawn.filter(([, x, y]) => x > ruler && y > ruler).map(([text, x, y]) =>
      [String([(y - y0) / side, (x - x0) / side].map((at) => Math.round(4 * at))), text]));
    const colour = (row, col) => {
      const [x, y] = [x0 + col * side, y0 + row * side].map(
        (at) => Math.floor(at * devicePixelRatio));
      const bytes = [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];
      return "#" + bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    };
    for (let row = top; row < Math.min(top + tile, size); row++)
      for (let col = left; col < Math.min(left + tile, size); col++)
        grid[row][col] = [texts.get(String([4 * row + 2, 4 * col + 2])) ?? "",
          colour(row + 0.5, col + 0.5), colour(row + 0.875, col + 0.195)];
  }
  return JSON.stringify(grid);
}"""

SETTLE = """async () => {
  const turn = () => new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = done;
    port2.postMessage(null);
  });
  do await turn(); while (!document.getElementById("busy").hidden);
}"""
FOLLOW = """(fragment) => new Promise((done) => {
  history.replaceState(null, "", "#");
  addEventListener("hashchange", () => done(), { once: true });
  location.hash = fragment;
})"""


class Cell(NamedTuple):
    text: str
    middle: str
    corner: str
    """The colour near the bottom left corner, which nothing but the cell's ground reaches."""


@contextmanager
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    if _running:  # Playwright cannot be started inside itself.
        yield _running[0]
        return
    with sync_playwright() as playwright:
        _running.append(
            playwright.chromium.launch(executable_path=path, args=OFFLINE + ONE_RENDERER)
        )
        try:
            yield _running[0]
        finally:
            _running.pop().close()


class Tab:
    """A tab whose clock stands still until `wait` moves it, so that no test depends on speed."""

    def __init__(self, browser, **device):
        self.page = browser.new_page(**device)
        self.touch = device.get("has_touch", False)
        self.faults = []
        self.requests = []
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.add_init_script(SPY)
        self.page.clock.install(time=0)
        self._days = count(1)
        self.stop_clock()

    def stop_clock(self):
        self.page.clock.pause_at(next(self._days) * 86400)

    def open(self, path, color_scheme="light", reduced_motion="no-preference", **state):
        """Load a page anew, with this state in its fragment."""
        if self.page.url.partition("#")[0] == path.as_uri():
            self.page.goto("about:blank")
        self.faults, self.requests = [], []
        self.page.emulate_media(
            media="screen", color_scheme=color_scheme, reduced_motion=reduced_motion
        )
        self.page.mouse.move(0, 0)
        self.page.goto(path.as_uri() + (f"#{urlencode(state)}" if state else ""))
        self.settle()

    def link(self, **state):
        """Follow a link to the same page."""
        self.page.evaluate(FOLLOW, urlencode(state))
        self.settle()

    def settle(self):
        """Wait for the work that the page does in slices."""
        self.page.evaluate(SETTLE)

    def text(self, selector):
        return " ".join(self.all(selector, "node.innerText")[0].split())

    def texts(self, selector):
        return self.all(selector, "node.textContent")

    def all(self, selector, expression):
        """An expression's value for each `node` that matches. Locators cost far more to load."""
        script = (
            f"(selector) => [...document.querySelectorAll(selector)].map((node) => {expression})"
        )
        return self.page.evaluate(script, selector)

    def box(self, selector):
        """Where an element is in the window, once it is scrolled into view."""
        place = "(node.scrollIntoView({ block: 'nearest' }), node.getBoundingClientRect().toJSON())"
        return self.all(selector, place)[0]

    def shows(self, selector):
        return any(self.all(selector, "node.checkVisibility()"))

    def next_frame(self):
        """Let the browser lay the page out, and report changes of size and of theme."""
        self.page.screenshot(clip={"x": 0, "y": 0, "width": 1, "height": 1}, caret="initial")

    def click(self, name):
        """Press the control that has this id."""
        box = self.box(f"#{name}")
        assert box["width"], f"{name} is hidden"
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.settle()

    def type(self, name, text):
        self.all(f"#{name}", "(node.focus(), node.select())")
        self.page.keyboard.insert_text(text)
        self.settle()

    def value(self, name):
        return self.all(f"#{name}", "node.value")[0]

    def tap(self, size, *cells):
        """Click these cells or, on a phone, touch them."""
        for cell in cells:
            (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(
                *self.middle_of(*cell, size)
            )
        self.settle()

    def swipe(self, *paths, hold=0):
        """Put a finger on each path's start, rest for `hold` seconds, move along, and lift."""
        devtools = self.page.context.new_cdp_session(self.page)
        for index, points in enumerate(zip(*paths, strict=True)):
            kind = "touchMove" if index else "touchStart"
            fingers = [{"x": x, "y": y} for x, y in points]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
            if hold and not index:
                self.wait(hold)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()

    def download(self, name):
        with self.page.expect_download() as pending:
            self.click(name)
        return pending.value

    @property
    def link_state(self):
        return dict(parse_qsl(self.page.evaluate("location.hash.slice(1)")))

    @property
    def input(self):
        """The input on show, as it would be printed."""
        return self.texts("#sheet pre")[0]

    @property
    def answer(self):
        return self.texts("#answer")[0]

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def wait(self, seconds):
        self.page.clock.run_for(round(1000 * seconds))

    def seek(self, frame):
        self.all("#slider", f"(node.focus(), node.value = {frame}, node.oninput())")

    @property
    def frame(self):
        return int(self.value("slider"))

    @property
    def last_frame(self):
        return int(self.all("#slider", "node.max")[0])

    @property
    def narration(self):
        return self.text("#narration")

    def picture(self):
        return self.page.evaluate("document.getElementById('picture').toDataURL()")

    def colour(self, name):
        script = "name => getComputedStyle(document.body).getPropertyValue(name)"
        return self.page.evaluate(script, f"--{name}")

    def middle_of(self, row, col, size):
        """The place of a cell in the window, when the whole grid is in view."""
        box = self.box("#viewport")
        ruler = RULER * self.text_size() / 16
        side = (box["width"] - ruler - MARGIN) / size
        return box["x"] + ruler + (col + 0.5) * side, box["y"] + ruler + (row + 0.5) * side

    def text_size(self):
        return self.page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)")

    def zoom_in_fully(self):
        while self.shows("#zoom-in[aria-disabled=false]"):
            self.click("zoom-in")

    def grid(self, size):
        """The rows of `Cell`s as they are drawn now."""
        rows = json.loads(self.page.evaluate(SURVEY, [size, RULER, MARGIN]))
        return [[Cell(*cell) for cell in row] for row in rows]

    def in_view(self, selector):
        """Whether all of an element is in the window, as that is scrolled now."""
        script = "((box) => box.height > 0 && box.top >= 0 && box.bottom <= innerHeight + 1)"
        return self.all(selector, f"{script}(node.getBoundingClientRect())")[0]

    def speak(self, language):
        self.page.select_option("#language", language)

    def fits_its_width(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
