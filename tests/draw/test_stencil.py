import math
import re
import subprocess
from xml.etree import ElementTree

import pytest
from PIL import Image

from gridwright.draw.stencil import stencil
from gridwright.grille import decrypt, new, parse_key
from tests.draw.pages.browser import chromium
from tests.oracles.grille import FLIPS, TURNS
from tests.support import program

PAGES = {"A4": (210, 297), "Letter": (215.9, 279.4)}


def find(svg, name, tag):
    return svg.find(f".//*[@id='{name}']").findall(f"{{*}}{tag}")


def corners(polygon):
    return [complex(*map(float, pair.split(","))) for pair in polygon.get("points").split()]


def place(element):
    """The middle of a rectangle or the anchor of a text. As y grows down, × 1j turns clockwise."""
    x, y, width, height = (float(element.get(name, 0)) for name in ("x", "y", "width", "height"))
    return complex(x + width / 2, y + height / 2)


def follow_the_marks(drawing):
    """What a person reads who cuts out both pieces and turns the one with the arrow, its way."""
    svg = ElementTree.fromstring(drawing)
    outline = corners(find(svg, "card", "polygon")[0])
    side = max(point.real for point in outline)
    assert side == float(find(svg, "sheet", "rect")[0].get("width"))
    middle = complex(side, side) / 2
    holes = [place(hole) - middle for hole in find(svg, "holes", "rect")]
    reach = float(find(svg, "holes", "rect")[0].get("width")) / 2
    clipped = (outline[0] + outline[-1]) / 2 - middle
    letters = {place(text) - middle: text.text for text in find(svg, "letters", "text")}
    numbers = {place(text) - middle: text.text for text in find(svg, "readings", "text")}
    head = corners(find(svg, "arrow", "polygon")[0])
    assert head[0].imag < middle.imag
    quarter = 1j if head[0].real > head[1].real else -1j
    card_turns = svg.find(".//*[@id='card']/*[@id='arrow']") is not None

    read = ""
    for reading in "1234":
        uncovered = [
            number
            for at, number in numbers.items()
            if (at * clipped.conjugate()).real > abs(clipped) ** 2
        ]
        assert uncovered == [reading]
        for hole in sorted(holes, key=lambda at: (round(at.imag, 3), at.real)):
            (char,) = (char for at, char in letters.items() if abs(at - hole) < reach)
            read += char
        if card_turns:
            holes, clipped = [hole * quarter for hole in holes], clipped * quarter
        else:
            letters = {at * quarter: char for at, char in letters.items()}
            numbers = {at * quarter: number for at, number in numbers.items()}
    return read


@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize(
    "key", [new(2, seed=1), new(5, seed=1), new(12, seed=1), parse_key("2 9", size=6)]
)
def test_turning_as_marked_does_what_decrypt_does(key, turn):
    square = "".join(chr(0x4E00 + cell) for cell in range(key.size**2))
    assert follow_the_marks(stencil(key, turn, square)) == decrypt(square, key, turn=turn)


@pytest.mark.parametrize("turn", FLIPS)
def test_flipping_as_the_sheet_says_does_what_decrypt_does(turn):
    key = new((6, 10), seed=1, turn=turn)
    sheet = "".join(chr(0x4E00 + cell) for cell in range(60))
    svg = ElementTree.fromstring(stencil(key, turn, sheet))
    middle = place(find(svg, "sheet", "rect")[0])
    outline = corners(find(svg, "card", "polygon")[0])
    card = [(outline[0] + outline[-1]) / 2, *map(place, find(svg, "holes", "rect"))]
    card = [at - middle for at in card]
    words = " ".join(text.text for text in svg.iterfind(".//{*}text"))
    over = -1 if "from right to left" in words else 1

    def nearest(group, at):
        return min(find(svg, group, "text"), key=lambda text: abs(place(text) - middle - at)).text

    read = ""
    for reading in "1234":
        clipped, *holes = card
        assert nearest("readings", clipped) == reading
        holes.sort(key=lambda at: (round(at.imag, 3), at.real))
        read += "".join(nearest("letters", hole) for hole in holes)
        card = [over * at.conjugate() if reading == "2" else -at for at in card]
    assert read == decrypt(sheet, key, turn=turn)


def test_a_zero_has_a_dot_and_the_letter_o_has_none():
    svg = ElementTree.fromstring(stencil(new(2), "clockwise", "O0OO"))
    (dot,) = find(svg, "letters", "circle")
    zero = find(svg, "letters", "text")[1]
    assert dot.get("cx") == zero.get("x")
    assert 0 < float(zero.get("y")) - float(dot.get("cy")) < 5


def test_the_ciphertext_stays_text():
    svg = ElementTree.fromstring(stencil(new(3), "paper", "<a>&\"'\x07\t\ufffe"))
    assert "".join(text.text for text in find(svg, "letters", "text")) == "<a>&\"'\ufffd \ufffd"


def test_parts_printed_apart_match():
    card, sheet = (
        ElementTree.fromstring(stencil(new(50), "paper", only=part)) for part in ("card", "sheet")
    )
    assert card.find(".//*[@id='sheet']") is sheet.find(".//*[@id='card']") is None
    assert find(card, "card", "path")[0].get("d") == find(sheet, "sheet", "path")[0].get("d")


def test_it_prints_on_one_page_at_true_size(tmp_path):
    pdftoppm = program("pdftoppm")
    drawing = stencil(new(10, seed=1), "clockwise")
    assert re.search(r"10\.3\s", drawing)
    (tmp_path / "stencil.svg").write_text(drawing, encoding="utf-8")
    with chromium() as browser:
        tab = browser.new_page()
        tab.goto((tmp_path / "stencil.svg").as_uri())
        for name in PAGES:
            tab.pdf(path=tmp_path / f"{name}.pdf", format=name)
    for name, page in PAGES.items():
        subprocess.run(
            [pdftoppm, "-r", "254", "-gray", f"{name}.pdf", name], cwd=tmp_path, check=True
        )
        (path,) = tmp_path.glob(f"{name}-*.pgm")
        with Image.open(path) as picture:
            ink = picture.point(lambda shade: shade < 240)
        assert math.dist([tenths / 10 for tenths in ink.size], page) < 1
        left, top, right, bottom = (tenths / 10 for tenths in ink.getbbox())
        assert min(left, top, page[0] - right, page[1] - bottom) >= 10
        card = ink.crop((0, 0, 1380, 1380)).getbbox()
        ten_cells_and_the_frame = 10 * 10.3 + 20
        assert (card[2] - card[0]) / 10 == pytest.approx(ten_cells_and_the_frame, abs=0.6)
        assert (card[3] - card[1]) / 10 == pytest.approx(ten_cells_and_the_frame, abs=0.6)


@pytest.mark.parametrize("turn", TURNS)
def test_without_instructions_only_the_ciphertext_is_written(turn):
    drawing = stencil(new(2, seed=1), turn, "ABCD", instructions=False)
    svg = ElementTree.fromstring(drawing)
    assert [text.text for text in svg.findall(".//{*}text")] == list("ABCD")
    assert not re.search("arrow|turn|grille", drawing)


def test_a_centre_in_use_is_a_hole_with_a_word_on_when_it_counts():
    drawing = stencil(new(3, seed=1), "clockwise", centre="first")
    assert len(find(ElementTree.fromstring(drawing), "holes", "rect")) == 3
    assert "The hole in the centre counts only at 1." in drawing
