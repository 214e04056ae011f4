"""The page in Chromium, by mouse, keys and touch."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from gridwright import life
from tests.draw.viewer.support import DESKTOP, PHONE, enter, serving, visit
from tests.support import ROOT, lacking

pytestmark = pytest.mark.slow

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"

# The live cells that the canvas shows, at 16 pixels each, counted from the one at a given pixel.
SHOWS = """([left, top, expected]) => {
  const canvas = document.querySelector("main").shadowRoot.getElementById("picture");
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext(
    "2d", { willReadFrequently: true });
  copy.drawImage(canvas, 0, 0);
  const cells = [];
  for (let y = -8; y < 9; y++) for (let x = -8; x < 9; x++) {
    const at = [canvas.width / 2 + left + 16 * x, canvas.height / 2 + top + 16 * y];
    if (copy.getImageData(...at, 1, 1).data[0] < 64) cells.push([x, y]);
  }
  return String(cells) === String(expected);
}"""
DROP = """(target, [name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def viewed(new_page):
    """Runs the command and opens its page. A console message or another request fails the test."""
    faults, requests = [], []
    with ExitStack() as stack:

        def view(*args, device=DESKTOP, **options):
            served = stack.enter_context(serving(*args))
            page = new_page(**device, **options, permissions=["clipboard-read", "clipboard-write"])
            page.on("pageerror", lambda error: faults.append(error.message))
            page.on("console", lambda message: faults.append(message.text))
            page.on("request", lambda request: requests.append(request.url == served.address))
            page.process = served.process
            return visit(page, served.address)

        yield view
        assert faults == []
        assert all(requests)


def shows(page, pattern, origin=(-16, -16)):
    """Wait until the canvas shows the pattern. A fitted glider has its origin at (-16, -16)."""
    page.wait_for_function(SHOWS, arg=[*origin, pattern.to_coordinates()])


def centre(page):
    box = page.locator("#picture").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def at_generation(page, text):
    expect(page.locator("#generation")).to_have_value(text)


def paste(page, text):
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("Control+v")


def test_watching(viewed):
    page, glider = viewed("glider"), life.load("glider")
    shows(page, glider)
    page.click("#step")
    shows(page, glider.advance(1))
    page.click("#double")
    page.keyboard.press("+")
    page.keyboard.press("n")
    shows(page, glider.advance(5))
    page.click("#back")
    at_generation(page, "1")
    page.keyboard.press("Space")
    expect(page.locator("#lost")).to_be_visible()
    page.click("#play")
    expect(page.locator("#play")).to_have_attribute("title", "Play (Space)")
    enter(page, "generation", "4*10^18")
    at_generation(page, "4,000,000,000,000,000,000")
    page.click("#find")
    shows(page, glider)
    page.click("#reset")
    at_generation(page, "0")
    shows(page, glider)


def test_panning_and_zooming_by_mouse_and_keys(viewed):
    page, glider = viewed("glider"), life.load("glider")
    x, y = centre(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 100, y - 40, steps=5)
    page.mouse.up()
    shows(page, glider, (84, -56))
    page.keyboard.press("ArrowRight")
    shows(page, glider, (-6, -56))
    page.mouse.move(x - 6 + 5 * 16, y - 56 + 3 * 16)
    expect(page.locator("#cell")).to_have_text("5, 3")
    page.mouse.wheel(0, -200)
    expect(page.locator("#scale")).to_have_text("32 px a cell")
    expect(page.locator("#cell")).to_have_text("5, 3")
    for _ in range(8):
        page.keyboard.press("[")
    expect(page.locator("#scale")).to_have_text("8 cells a pixel")
    page.keyboard.press("f")
    shows(page, glider)


def test_touch_on_a_phone(viewed):
    page = viewed("glider", device=PHONE)
    x, y = centre(page)
    session = page.context.new_cdp_session(page)

    def touch(*stages):
        for kind, points in zip(("Start", "Move", "End"), (*stages, []), strict=True):
            fingers = [{"x": x + right, "y": y + down} for right, down in points]
            session.send(
                "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers}
            )

    page.tap("#draw")
    expect(page.locator("#draw")).to_have_attribute("aria-pressed", "true")
    page.touchscreen.tap(x - 64, y)
    expect(page.locator("#population")).to_have_text("6")
    page.click("#move")
    touch([(0, 0)], [(32, 48)])
    shows(page, life.load("glider") | life.parse("o!").shift(-3, 1), (16, 32))
    page.click("#draw")
    touch([(-30, -60), (30, -60)], [(-60, -60), (60, -60)])
    expect(page.locator("#scale")).to_have_text("32 px a cell")
    expect(page.locator("#population")).to_have_text("6")
    for control in page.locator("button:visible, input:visible").all():
        box = control.bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"]
        assert 0 <= box["y"] <= 640 - box["height"]


def test_drawing_on_an_empty_page_then_copying_and_downloading(viewed):
    page = viewed()
    expect(page.locator("#empty")).to_be_visible()
    x, y = centre(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 32, y, steps=2)
    page.mouse.up()
    blinker = life.parse("3o!")
    shows(page, blinker, (0, 0))
    page.keyboard.press("Control+c")
    expect(page.locator("#notice")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == blinker.to_rle()
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "Untitled.rle"
    assert life.load(download.value.path()) == blinker
    page.keyboard.press("Control+z")
    expect(page.locator("#population")).to_have_text("0")


def test_pasting_dropping_picking_and_the_rule(viewed, tmp_path):
    page = viewed("block")
    population = page.locator("#population")
    paste(page, "x = 3, y = 3\nbo$2bo$3o!")
    shows(page, life.load("glider"))
    paste(page, "x = 3, y = 3\nbo$2b?$3o!")
    expect(page.locator("#notice")).to_contain_text("line 2, column 6: found '?'")
    shows(page, life.load("glider"))
    life.load("pulsar").save(path := tmp_path / "pulsar.mc.gz")
    page.locator("#picture").evaluate(DROP, [path.name, list(path.read_bytes())])
    expect(population).to_have_text("48")
    expect(page.locator("#notice")).to_be_hidden()
    page.click("#show-patterns")
    page.get_by_role("button", name="acorn").click()
    expect(population).to_have_text("7")
    enter(page, "text", "xq4_6frc")
    expect(page.locator("#title")).to_have_text("xq4_6frc")
    page.set_input_files("#file", path)
    expect(population).to_have_text("48")
    enter(page, "rule", "highlife")
    expect(page.locator("#rule")).to_have_value("B36/S23")
    enter(page, "rule", "B9")
    expect(page.locator("#notice")).to_contain_text("B9")
    expect(page.locator("#rule")).to_have_value("B36/S23")


def test_a_name_and_comments_stay_text(viewed, tmp_path):
    path = tmp_path / "<b>bold.rle"
    path.write_text("#C </pre><img src=x> & <i>more</i>\nx = 3, y = 1\n3o!\n")
    page = viewed(path)
    page.click("#show-comments")
    expect(page.locator("#title")).to_have_text("<b>bold.rle")
    expect(page.locator("#comments")).to_contain_text("</pre><img src=x> & <i>more</i>")
    assert page.locator("#comments *, #title *").count() == 0


def test_stop_ends_an_endless_step_and_the_page_sees_the_command_end(viewed):
    page = viewed("--soup", "64", "--seed", "1", "--edge", "wrap", "--rule", "B2/S")
    enter(page, "generation", "10^15")
    expect(page.locator("#slow")).to_be_visible()
    before = page.inner_text("#scale")
    page.click("#zoom-in")
    expect(page.locator("#scale")).not_to_have_text(before)
    page.click("#stop")
    expect(page.locator("#slow")).to_be_hidden()
    page.click("#step")
    at_generation(page, "1")
    page.process.terminate()
    expect(page.locator("#ended")).to_contain_text("The command has ended")


def test_identify_and_parent(viewed):
    page = viewed("r-pentomino")
    page.click("#identify")
    expect(page.locator("#facts")).to_contain_text("settles at step 1103")
    page.click("#settle")
    at_generation(page, "1,103")
    expect(page.locator("tr[data-kind=ship]")).to_contain_text("6glider")
    page.click("#reset")
    page.click("#parent")
    expect(page.locator("#notice")).to_contain_text("found a parent")
    page.click("#step")
    shows(page, life.load("r-pentomino"))


@pytest.mark.parametrize(("theme", "device"), [("dark", DESKTOP), ("light", PHONE)])
def test_axe_finds_nothing(viewed, theme, device):
    if not AXE.exists():
        lacking("axe-core is not installed: run `npm ci`")
    page = viewed("glider", device=device, color_scheme=theme)
    page.evaluate(AXE.read_text("utf-8"))
    for button, shown in ("show-patterns", "gallery"), ("show-help", "help"), ("identify", "facts"):
        page.click(f"#{button}")
        expect(page.locator(f"#{shown}")).to_be_visible()
        found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
        assert [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]] == []
