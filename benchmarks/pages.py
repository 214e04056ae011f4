"""The explanation pages: their sizes, and how soon they answer on a slow phone."""

import random
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import Page

from benchmarks.measure import GRIDWRIGHT, ROOT, Row, run_process
from gridwright import tasks
from gridwright.judge.suite import answer_to, generate, problem_in, suite
from tests.draw.pages.browser import PHONE, SETTLE, chromium

SLOWDOWN = 4
REPEATS = 7
SEED = 2604

# Seconds from an action to the frame after its result, and the longest without a turn for others.
TIMED = """async (text) => {
  const byId = (id) => document.getElementById(id);
  const type = (id, value) => {
    byId(id).focus({ preventScroll: true });
    byId(id).value = value;
    byId(id).dispatchEvent(new Event("input"));
  };
  const key = (key) => byId("viewport").dispatchEvent(new KeyboardEvent("keydown", { key }));
  const turn = () => new Promise((done) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = done;
    port2.postMessage(null);
  });
  let [last, stall] = [performance.now(), 0];
  const [started, beat] = [last, () => {
    [last, stall] = [performance.now(), Math.max(stall, performance.now() - last)];
  }];
  const settled = async () => {
    do { await turn(); beat(); } while (!byId("busy").hidden);
  };
  %s;
  await settled();
  await new Promise(requestAnimationFrame);
  await turn();
  beat();
  return [(last - started) / 1000, stall / 1000];
}"""
STEP = 'byId("forward").click()'
PRESS = 'key("ArrowRight"); key("Enter")'
EDITS = {
    "sablon": 'type("text", byId("text").value.replace(/./, (old) => old === "A" ? "B" : "A"))',
    "life": PRESS,
    "cifru": 'type("number", (Number(byId("number").value) + 1) % 1000)',
}
PASTE = 'type("input", text)'
JUMP = f'{PASTE}; await settled(); byId("watch").click(); byId("last").click()'


def soup(size: int, steps: int, seed: int) -> str:
    source = random.Random(seed)
    rows = ("".join(source.choices("oox", k=size)) for _ in range(size))
    return "\n".join([str(size), str(steps), *rows, ""])


def at_the_limits(name: str) -> str:
    if name == "life":
        return soup(100, 1000, SEED)
    kind = "full" if name == "sablon" else None
    return generate(name, kind=kind, size={"sablon": 50, "cifru": 100}[name], seed=SEED)


def show(page: Page, path: Path, **state: object) -> None:
    page.goto("about:blank")
    page.goto(f"{path.as_uri()}#{urlencode(state)}")
    page.evaluate(SETTLE)


def timed(page: Page, action: str, text: str = "") -> tuple[float, float]:
    seconds, stall = page.evaluate(TIMED % action, text)
    return seconds, stall


def median_time(page: Page, action: str, changed: str) -> float:
    """Of an action that must change the text of this element each time."""
    times = []
    for _ in range(REPEATS):
        before = page.text_content(changed)
        times.append(timed(page, action)[0])
        if page.text_content(changed) == before:
            raise RuntimeError(f"{action} changed nothing")
    return statistics.median(times)


def size_rows(folder: Path) -> Iterator[Row]:
    for name in tasks.names():
        path = folder / f"{name}.html"
        run_process([GRIDWRIGHT, "explain", name, "--sample", "-o", path])
        size = path.stat().st_size / 1000
        yield Row(
            f"{name}'s sample, in three languages", f"{size:.0f} kB", "under 300 kB", size < 300
        )
    dish = folder / "life.in"
    dish.write_text(at_the_limits("life"))
    size = len(run_process([GRIDWRIGHT, "explain", "life", dish, "-o", "-"]).stdout) / 1000
    yield Row("life, 100×100, 1000 steps", f"{size:.0f} kB", "under 400 kB", size < 400)


def limit_row(page: Page, folder: Path, name: str) -> Row:
    show(page, folder / f"{name}.html", input=at_the_limits(name), step=100)
    step = median_time(page, STEP, "#heading")
    page.click("#try")
    move = median_time(page, PRESS, "#narration")
    page.click("#edit")
    edit = median_time(page, EDITS[name], "#sheet")
    measured = f"a step {step:.2f} s; a pupil's move {move:.2f} s; an edit {edit:.2f} s"
    return Row(f"{name} at the statement's limits", measured, "0.2 s", max(step, move, edit) <= 0.2)


def long_row(work: str, times: list[tuple[float, float]]) -> Row:
    seconds, stall = map(max, zip(*times, strict=True))
    measured = f"{seconds:.2f} s; busy for at most {stall:.2f} s on end"
    return Row(work, measured, "2 s, still responding", seconds <= 2 and stall <= 0.5)


def jump_row(page: Page, folder: Path) -> Row:
    show(page, folder / "life.html", mode="edit")
    dish = soup(100, 1000, SEED + 1)
    time = timed(page, JUMP, dish)
    shown = page.text_content("#heading"), page.text_content("#answer")
    if shown != ("Step 1,000: the answer", answer_to("life", dish)):
        raise RuntimeError("the page's last step is wrong")
    return long_row("life, 100×100: from a pasted dish to step 1000", [time])


def suite_row(page: Page, folder: Path) -> Row:
    show(page, folder / "sablon.html", mode="edit")
    times = []
    for case in suite("sablon", seed=SEED):
        times.append(timed(page, PASTE, case.text))
        answer = page.text_content("#answer") or ""
        tasks.find("sablon").check(problem_in("sablon", case.text), answer.encode())
    return long_row(f"The slowest of the {len(times)} tests of `judge sablon`", times)


def refusal_row(page: Page, folder: Path) -> Row:
    show(page, folder / "sablon.html", mode="edit")
    seconds, stall = timed(page, PASTE, (ROOT / "tests/data/sablon/no-search-20.in").read_text())
    if "Too hard" not in (page.text_content("#story") or ""):
        raise RuntimeError("the page did not give up")
    measured = f"{seconds:.1f} s; busy for at most {stall:.2f} s on end"
    return Row("Giving up on a text that is too hard", measured, "still responding", stall <= 0.5)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
        folder = Path(temporary)
        yield from size_rows(folder)
        page = browser.new_page(**PHONE, device_scale_factor=2)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        for name in tasks.names():
            yield limit_row(page, folder, name)
        yield jump_row(page, folder)
        yield suite_row(page, folder)
        yield refusal_row(page, folder)
