"""The Life viewer in Chromium at 1280×720, with no GPU and with its usual settings.

The table leaves out memory, which takes ten minutes: `python -m benchmarks.viewer [PATTERN...]`.
"""

import statistics
import sys
import time
from collections.abc import Iterator

import psutil

from benchmarks.measure import Row
from benchmarks.peers import GOLLY_PATTERNS
from tests.draw.pages.browser import chromium
from tests.draw.viewer.support import DESKTOP, serving, visit

GALAXY = str(GOLLY_PATTERNS / "HashLife" / "metapixel-galaxy.mc.gz")
SECONDS = 5
MINUTES = 10

# The page says "ready" once for each frame from Python that it draws.
COUNT_FRAMES = """
window.frames_drawn = 0;
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (message) {
  if (new TextDecoder().decode(message).startsWith('["ready"]')) frames_drawn++;
  send.call(this, message);
};
"""

# With the mouse held down: circle about, and zoom in to 16 pixels a cell and out again.
ROAM = """async (seconds) => {
  const canvas = document.querySelector("main").shadowRoot.getElementById("picture");
  const [start, before] = [performance.now(), frames_drawn];
  for (let share = 0, depth = 0; share < 1; await new Promise(requestAnimationFrame)) {
    share = (performance.now() - start) / (1000 * seconds);
    const turn = 20 * share;
    const at = { clientX: 560 + 90 * Math.cos(turn), clientY: 230 + 90 * Math.sin(turn) };
    const doublings = 20 * Math.min(share, 1 - share);
    canvas.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: 200 * (depth - doublings), ...at }));
    depth = doublings;
  }
  return (frames_drawn - before) / ((performance.now() - start) / 1000);
}"""


def generation(page) -> int:
    return int(page.input_value("#generation").replace(",", ""))


def first_frame(page, pattern: str) -> float:
    started = time.perf_counter()
    with serving(pattern) as served:
        visit(page, served.address)
        return time.perf_counter() - started


def playing(page, *args: str) -> float:
    """Generations a second, each of which is drawn. A first run loads the engine."""
    with serving(*args) as served:
        visit(page, served.address)
        page.click("#play")
        while generation(page) < 30:
            page.wait_for_timeout(50)
        page.click("#reset")
        page.wait_for_selector("#reset[aria-disabled=true]")
        page.click("#play")
        started = time.perf_counter()
        page.wait_for_timeout(1000 * SECONDS)
        return generation(page) / (time.perf_counter() - started)


def roaming(page) -> float:
    with serving(GALAXY) as served:
        visit(page, served.address)
        page.mouse.move(650, 230)
        page.mouse.down()
        rate = page.evaluate(ROAM, SECONDS)
        page.mouse.up()
        return rate


def rows() -> Iterator[Row]:
    with chromium() as browser:
        page = browser.new_page(**DESKTOP)
        page.add_init_script(COUNT_FRAMES)
        for name, pattern in ("the Gosper gun", "gosper-gun"), ("metapixel-galaxy", GALAXY):
            seconds = statistics.median(first_frame(page, pattern) for _ in range(3))
            work = f"From `life view` to the first frame of {name}"
            yield Row(work, f"{seconds:.2f} s", "1.5 s", seconds <= 1.5)
        for work, rate, target in (
            ("Playing the Gosper gun", playing(page, "gosper-gun"), 50),
            ("Playing a 1024² soup", playing(page, "--soup", "1024", "--seed", "7"), 25),
            ("Panning and zooming metapixel-galaxy", roaming(page), 20),
        ):
            yield Row(work, f"{rate:.0f} frames a second", str(target), rate >= target)


def print_memory(args: list[str]) -> None:
    """Play, and print the resident memory of the command and of the page after each minute."""
    with chromium() as browser, serving(*args) as served:
        page = visit(browser.new_page(**DESKTOP), served.address)
        page.click("#play")
        for minute in range(1, MINUTES + 1):
            page.wait_for_timeout(60_000)
            children = psutil.Process().children(recursive=True)
            renderers = [one for one in children if "--type=renderer" in " ".join(one.cmdline())]
            command = psutil.Process(served.process.pid).memory_info().rss
            tab = max(one.memory_info().rss for one in renderers)
            sizes = f"command {command >> 20} MB, page {tab >> 20} MB"
            print(f"minute {minute}, generation {generation(page):,}: {sizes}", flush=True)


if __name__ == "__main__":
    print_memory(sys.argv[1:] or ["gosper-gun"])
