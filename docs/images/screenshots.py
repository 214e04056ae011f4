"""Remake the screenshots of the pages and the viewer: `python -m docs.images.screenshots`.

Run it from the project's root, with the development dependencies and Chromium installed.
"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks.pages import soup
from gridwright import tasks
from tests.draw.pages.browser import PHONE, Tab, chromium
from tests.draw.viewer.support import serving, visit
from tests.support import run

HERE = Path(__file__).parent
WIDE = {"viewport": {"width": 1160, "height": 690}, "device_scale_factor": 1.5}
GAP = 40


def shot(tab):
    return Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")


def save(picture, name):
    """In few enough colours to make a small file."""
    picture = picture.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=2)
    picture.save(HERE / f"{name}.png", optimize=True)


def wide_screens(tab, pages):
    tab.open(pages["sablon"], step=18)
    tab.press("ArrowRight")
    tab.wait(0.24)
    save(shot(tab), "sablon")

    tab.open(pages["sablon"], input="AAAAAAAA\n4\nABCA\nDEFG\nHIJK\nALMA", step=3)
    save(shot(tab), "sablon-misfit")

    tab.open(pages["life"], color_scheme="dark", input=soup(24, 10**18, seed=5), step=20)
    tab.tap(24, (9, 12))
    save(shot(tab), "life")

    tab.open(pages["cifru"], step=8)
    save(shot(tab), "cifru")


def phones(tab, pages):
    tab.open(pages["sablon"], mode="try")
    tab.tap(10, (0, 4), (1, 2), (2, 0))
    yield shot(tab)

    tab.open(pages["life"], color_scheme="dark", mode="try", lang="ro")
    tab.tap(5, (1, 0), (2, 1), (2, 2))
    tab.click("check")
    yield shot(tab)

    tab.open(pages["cifru"], mode="edit", lang="hu")
    tab.tap(5, (1, 2))
    yield shot(tab)


def viewer(page):
    """A soup that has played until it settled, and is identified."""
    with serving("--soup", "12", "--seed", "123") as served:
        visit(page, served.address)
        page.click("#play")
        while int(page.input_value("#generation")) < 252:
            page.wait_for_timeout(50)
        page.click("#play")
        page.click("#identify")
        page.wait_for_selector("#facts dt", timeout=120_000)
        page.click("#fit")
        page.mouse.move(0, 0)
        page.wait_for_timeout(1000)
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def side_by_side(pictures):
    width, height = pictures[0].size
    row = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), "white")
    for index, picture in enumerate(pictures):
        row.paste(picture, (index * (width + GAP), 0))
    return row


def main():
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        pages = {task: Path(folder) / f"{task}.html" for task in tasks.names()}
        for task, path in pages.items():
            run("explain", task, "--sample", "-o", path)
        wide_screens(Tab(browser, **WIDE), pages)
        small = Tab(browser, **{**PHONE, "device_scale_factor": 1.5})
        save(side_by_side(list(phones(small, pages))), "phones")
        save(viewer(browser.new_page(**WIDE, color_scheme="dark")), "viewer")


if __name__ == "__main__":
    main()
