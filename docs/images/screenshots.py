"""Remake the screenshots of the explanation pages: `python -m docs.images.screenshots`.

Run it from the project's root, with the development dependencies and Chromium installed.
"""

import io
import random
import tempfile
from pathlib import Path

from PIL import Image

from tests.draw.pages.browser import Tab, chromium
from tests.support import EXAMPLES, run

HERE = Path(__file__).parent
WIDE = {"viewport": {"width": 1120, "height": 800}, "device_scale_factor": 1.5}


def soup(size, steps):
    source = random.Random(5)
    rows = ("".join(source.choices("oox", k=size)) for _ in range(size))
    return "\n".join([str(size), str(steps), *rows])


def save(tab, name):
    """The page down to its legend, in few enough colours to make a small file."""
    board, legend = (
        tab.page.locator(part).last.bounding_box() for part in (".board", ".legend li:visible")
    )
    height = max(board["y"] + board["height"] + 50, legend["y"] + legend["height"] + 16)
    clip = {"x": 0, "y": 0, "width": tab.page.viewport_size["width"], "height": height}
    picture = Image.open(io.BytesIO(tab.page.screenshot(clip=clip)))
    picture = picture.convert("RGB").quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2)
    picture.save(HERE / f"{name}.png", optimize=True)


def main():
    sablon, cifru = ((EXAMPLES / f"{task}.in").read_text() for task in ("sablon", "cifru"))
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        tab = Tab(browser, **WIDE)

        def show(task, problem, frame, **preferences):
            path = Path(folder) / "page.html"
            run("explain", task, "-o", path, stdin=problem)
            tab.open(path, **preferences)
            tab.seek(frame)
            tab.page.get_by_role("slider").blur()

        show("sablon", sablon, 17)
        tab.press("ArrowRight")
        tab.wait(0.24)
        save(tab, "sablon")

        show("sablon", "BAFCHIDG\n3\nABC\nDEF\nGHI\n", 2)
        save(tab, "sablon-misfit")

        show("life", soup(24, 10**18), 20, color_scheme="dark")
        tab.page.mouse.move(*tab.middle_of(9, 12, 24))
        save(tab, "life")

        show("cifru", cifru, 8)
        save(tab, "cifru")


if __name__ == "__main__":
    main()
