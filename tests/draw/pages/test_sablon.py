import random

import pytest

from tests.oracles import grille as oracle
from tests.support import EXAMPLES, run

SAMPLE = (EXAMPLES / "sablon.in").read_text()


def problem(message, *rows):
    return "\n".join([message, str(len(rows)), *rows, ""])


def random_problem(size, holes):
    source = random.Random(size)
    rows = ["".join(source.choices("ABCDEFGHIJKLMNOPQRSTUVWXYZ", k=size)) for _ in range(size)]
    # A quarter of the square holds one cell of each orbit, and so does its image half a turn on.
    quarter = [row * size + col for row in range(size // 2) for col in range((size + 1) // 2)]
    cells = {source.choice([at, size**2 - 1 - at]) for at in source.sample(quarter, holes)}
    return problem(oracle.read(oracle.card_with(cells, size), rows), *rows)


def paper(tab, size):
    return ["".join(cell.text for cell in row).replace("␣", " ") for row in tab.grid(size)]


def cells_in(tab, size, colour):
    """The grid with an O wherever a cell's ground has this colour."""
    wanted = tab.colour(colour)
    return ["".join("XO"[cell.corner == wanted] for cell in row) for row in tab.grid(size)]


@pytest.mark.parametrize(
    "text",
    [
        SAMPLE,
        problem("BABBBBAB", "BBB", "BBB", "AAB"),
        problem("", "A"),
        problem("", "AB", "CD"),
        random_problem(50, 250),
    ],
    ids=["sample", "odd", "one cell", "empty message", "limit"],
)
def test_the_last_frame_is_the_answer(explained, text):
    message, _, *rows = text.splitlines()
    tab = explained("sablon", text)
    tab.press("End")
    tab.zoom_in_fully()
    assert cells_in(tab, len(rows), "paper") == run("solve", "sablon", stdin=text).stdout.split()
    assert paper(tab, len(rows)) == rows
    assert "".join(tab.texts("#message")) == message


def test_the_paper_turns_under_the_fixed_grille_while_the_message_fills_in(explained):
    message, _, *rows = SAMPLE.splitlines()
    card = (EXAMPLES / "sablon.out").read_text().split()
    tab = explained("sablon", SAMPLE)
    for reading in range(4):
        tab.seek(6 * reading)
        assert paper(tab, 10) == ["".join(row) for row in rows]
        assert cells_in(tab, 10, "paper") == card
        tab.seek(6 * reading + 2)
        read = 5 * reading + 2
        assert tab.texts("#message") == [message[:read].ljust(20, "·")]
        assert tab.texts("#needs .now") == [message[read - 1]]
        assert cells_in(tab, 10, "mark") == ["X" * 10, card[1], *["X" * 10] * 8]
        assert f"row 2, column 3 shows {message[read - 1]}, character {read} " in tab.narration
        rows = oracle.counterclockwise(rows)


def test_a_cell_tells_what_a_hole_there_would_show(explained):
    tab = explained("sablon", problem("ACIG", "ABC", "DEF", "GHI"))
    for cell, sentence in [
        ((0, 0), "is hole 1. In the four readings it shows A C I G."),
        ((0, 1), "a hole here would show B F H D."),
        ((1, 1), "is the centre"),
    ]:
        tab.page.mouse.move(*tab.middle_of(*cell, 3))
        assert sentence in tab.text("#cell")


def test_zoomed_in_on_a_phone_the_view_follows_the_hole_being_read(explained):
    tab = explained("sablon", random_problem(50, 250), phone=True)
    tab.zoom_in_fully()
    for frame in (1, 250, 600):
        tab.seek(frame)
        assert tab.page.evaluate(
            """hex => {
              const canvas = document.getElementById("picture");
              const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
              pen.drawImage(canvas, 0, 0);
              const { buffer } = pen.getImageData(0, 0, canvas.width, canvas.height).data;
              const [red, green, blue] = hex.match(/\\w\\w/g);
              return new Uint32Array(buffer).includes(parseInt(`ff${blue}${green}${red}`, 16));
            }""",
            tab.colour("mark"),
        )
    assert tab.fits_its_width()


def test_padding_and_ignored_case_are_noted(explained):
    tab = explained("sablon", problem("abc", "AB", " C"))
    assert "case is ignored" in tab.text("header")
    assert "Padded the message with 1 space" in tab.text("header")
    tab.press("End")
    assert tab.texts("#message") == ["abc "]


@pytest.mark.parametrize(
    "message",
    ["</script><script>alert(1)</script>!!", "<!--<script>&amp;{{7*7}}\"'\\😀𝒜\u2028א`${a}"],
)
def test_input_stays_text(explained, message):
    # On a 6×6 text, nine holes in the top left corner show every cell once.
    card = ["OOOXXX"] * 3 + ["XXXXXX"] * 3
    order = oracle.readings(card, oracle.numbered(6), "paper")
    rows = ["".join(message[order.index(cell)] for cell in row) for row in oracle.numbered(6)]
    tab = explained("sablon", problem(message, *rows))
    tab.press("End")
    assert tab.texts("#message") == [message]
    assert paper(tab, 6) == rows
    assert tab.page.locator("script").count() == 2


def test_input_stays_text_in_the_reason_why_no_grille_fits(explained):
    tab = explained("sablon", problem("<i>&", "AB", "CD"), exit_code=1)
    assert "'<i>&'" in tab.text("#failure")
    assert tab.page.locator("i").count() == 0


MISFITS = {
    "too many holes": (
        problem("A" * 12, "AAA", "AAA", "AAA"),
        "needs 3 holes, but this text has 2 orbits",
        ["XXX", "XOX", "XXX"],
    ),
    "no room at all": (problem("AAAA", "A"), "needs 1 hole, but this text has 0 orbits", ["O"]),
    "missing": (
        problem("ACIZ", "ABC", "DEF", "GHI"),
        "must now show Z. The one place left shows G.",
        ["OXX", "XXX", "XXX"],
    ),
    "missing but for the centre": (
        problem("EEEE", "ABC", "DEF", "GHI"),
        "Leaving out the centre",
        ["XXX", "XXX", "XXX"],
    ),
    "missing in either case": (
        problem("aciz", "ABC", "DEF", "GHI"),
        "must now show Z.",
        ["OXX", "XXX", "XXX"],
    ),
    "order": (
        problem("BAFCHIDG", "ABC", "DEF", "GHI"),
        "Hole 2 cannot follow hole 1",
        ["OXX", "XXX", "XXX"],
    ),
    "competition": (
        problem("A" * 8, "ABA", "BBB", "ABA"),
        "2 holes compete for 1 orbit",
        ["OXO", "XXX", "OXO"],
    ),
    "search": (
        problem("AAABAAAABAAAAABA", "ABABA", "BAABA", "AAAAA", "AAAAA", "AABAA"),
        "a complete search found such a clash in every choice",
        ["XXOXX", "XXXXX", "XXXXX", "XXXXX", "XXOXX"],
    ),
}


@pytest.mark.parametrize(("text", "reason", "ruled_out"), MISFITS.values(), ids=MISFITS)
def test_if_no_grille_fits_the_page_shows_why(explained, text, reason, ruled_out):
    tab = explained("sablon", text, exit_code=1, reduced_motion="reduce")
    assert run("solve", "sablon", stdin=text).stderr.strip()[1:] in tab.text("#failure")
    tab.click("Play")
    tab.wait(60)
    assert reason in tab.narration
    assert cells_in(tab, len(ruled_out), "bad-soft") == ruled_out
    assert tab.page.locator("#answer").count() == 0
