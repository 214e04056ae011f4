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
        random_problem(50, 250),
    ],
    ids=["sample", "odd", "empty message", "limit"],
)
def test_the_last_frame_is_the_answer(explained, text):
    message, _, *rows = text.splitlines()
    tab = explained("sablon", text)
    tab.press("End")
    tab.zoom_in_fully()
    assert tab.answer == run("solve", "sablon", stdin=text).stdout
    assert cells_in(tab, len(rows), "paper") == tab.answer.split()
    assert paper(tab, len(rows)) == rows
    assert "".join(tab.texts("#message")) == message


def test_the_paper_turns_under_the_fixed_grille_while_the_message_fills_in(explained):
    message, _, *rows = SAMPLE.splitlines()
    card = (EXAMPLES / "sablon.out").read_text().split()
    tab = explained("sablon", SAMPLE)
    for reading in range(4):
        tab.seek(6 * reading + 1)
        assert paper(tab, 10) == ["".join(row) for row in rows]
        assert cells_in(tab, 10, "paper") == card
        tab.seek(6 * reading + 3)
        read = 5 * reading + 2
        assert tab.texts("#message") == [message[:read].ljust(20, "·")]
        assert tab.texts("#needs .now") == [message[read - 1]]
        assert cells_in(tab, 10, "mark") == ["X" * 10, card[1], *["X" * 10] * 8]
        assert (
            f"Row 2, column 3: the hole shows {message[read - 1]}, character {read} "
            in tab.narration
        )
        rows = oracle.counterclockwise(rows)


def test_a_cell_tells_what_a_hole_there_would_show(explained):
    tab = explained("sablon", problem("ACIG", "ABC", "DEF", "GHI"))
    tab.seek(1)
    for cell, sentence in [
        ((0, 0), "is hole 1. In the four readings it shows A C I G."),
        ((0, 1), "a hole here would show B F H D."),
        ((1, 1), "is the centre"),
    ]:
        tab.page.mouse.move(*tab.middle_of(*cell, 3))
        assert sentence in tab.text("#cell")


def test_zoomed_in_on_a_phone_the_view_follows_the_hole_being_read(explained):
    tab = explained("sablon", random_problem(50, 250), device="phone")
    tab.zoom_in_fully()
    for frame in (2, 250, 600):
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
    assert "case is ignored" in tab.text("#notes")
    assert "Padded the message with 1 space" in tab.text("#notes")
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
    assert tab.texts("body script") == []


def test_input_stays_text_in_the_reason_why_no_grille_fits(explained):
    tab = explained("sablon", problem("<i>&", "AB", "CD"), exit_code=1)
    assert "'<i>&'" in tab.text("#failure")
    assert tab.texts("i") == []


MISFITS = {
    "too many holes": (
        problem("A" * 12, "AAA", "AAA", "AAA"),
        "needs 3 holes, but this text has 2 orbits",
        ["XXX", "XOX", "XXX"],
    ),
    "no room at all": (problem("AAAA", "A"), "needs 1 hole, but this text has 0 orbits", ["O"]),
    "missing": (
        problem("ACIZ", "ABC", "DEF", "GHI"),
        "must now show Z. Places that do: 0 of 1.",
        ["OXX", "XXX", "XXX"],
    ),
    "missing but for the centre": (
        problem("EEEE", "ABC", "DEF", "GHI"),
        "the centre aside: 0.",
        ["XXX", "XXX", "XXX"],
    ),
    "missing, with no centre": (
        problem("EEEE", "AB", "CD"),
        "Such cells: 0.",
        ["XX", "XX"],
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
    tab.click("play")
    tab.wait(60)
    assert reason in tab.narration
    assert cells_in(tab, len(ruled_out), "bad-soft") == ruled_out
    assert not tab.shows("#save-answer")


@pytest.mark.parametrize(("size", "count"), [(40, 2), (40, 9)])
def test_the_orbits_for_which_holes_compete_are_numbered_at_any_size(explained, size, count):
    crowded = {cell for cells in list(oracle.orbits(size))[: count - 1] for cell in cells}
    rows = ["".join("BA"[cell in crowded] for cell in row) for row in oracle.numbered(size)]
    tab = explained("sablon", problem("AAAA" * count, *rows), 1, "phone", step=99)
    assert tab.text("#heading").startswith(f"{count} holes compete for {count - 1} orbit")
    on_grid = {text for text, x, y in tab.page.evaluate("drawn") if min(x, y) > 20}
    assert {str(orbit) for orbit in range(1, min(count, 3))} <= on_grid


def test_the_grille_is_not_shown_until_it_is_asked_for(explained):
    tab = explained("sablon")
    assert cells_in(tab, 10, "paper") == ["O" * 10] * 10
    assert not tab.shows("#answer")


def test_holes_are_punched_in_any_order_and_the_message_is_read(explained):
    tab = explained("sablon", mode="try", device="phone")
    tab.tap(10, (1, 2))
    assert "You read: ·O····C····C····B··· Hole 1 must show C I ␣ A" in tab.narration
    assert tab.texts("#needs .used") == list("OCCB")
    assert "is hole 2." in tab.text("#cell")
    for cell, mistake in [
        ((2, 8), "The hole at row 3, column 9 shows the same cells as the one at row 2,"),
        ((0, 0), "The hole at row 1, column 1 shows 'AHWP' as the paper turns, and no column"),
    ]:
        tab.tap(10, cell)
        tab.click("check")
        assert tab.text("#story").startswith(mistake)
        tab.tap(10, cell)
    tab.tap(10, (4, 1), (0, 4), (2, 0), (3, 3))
    assert tab.text("#heading") == "Right!"
    tab.click("turn")
    tab.wait(1)
    assert paper(tab, 10) == [
        "".join(row) for row in oracle.counterclockwise(SAMPLE.split("\n")[2:12])
    ]


def test_every_right_grille_is_accepted_from_a_hand_or_a_program(explained):
    tab = explained("sablon", problem("AAAA", "AA", "AA"), mode="try")
    for cell in [(0, 0), (0, 1), (1, 1)]:
        tab.tap(2, cell)
        assert tab.text("#heading") == "Right!"
        tab.click("clear")
    for output, verdict in [("XX\nOX", "right"), ("XO\nOX", "wrong")]:
        tab.type("output", output)
        tab.click("check-output")
        assert tab.text("#heading") == f"The program's output is {verdict}"
        assert cells_in(tab, 2, "paper") == output.split()


def test_a_message_and_a_text_are_typed(explained):
    tab = explained("sablon", mode="edit")
    tab.type("text", "AB\nDC")
    assert tab.text("#failure").startswith("No grille fits: the message needs 5 holes")
    tab.type("message-field", "BCDA")
    assert (tab.input, tab.answer) == ("BCDA\n2\nAB\nDC\n", "XO\nXX\n")
    tab.type("text", "AB\nDCE")
    assert tab.text("#story") == "Line 2, column 3: the row has 3 characters, expected 2."
    tab.click("undo")
    tab.type("message-field", "ȘCOALA DE VARĂ")
    tab.click("hide")
    assert tab.input.startswith("ȘCOALA DE VARĂ\n4\n")
    assert oracle.read(tab.answer.split(), tab.input.split("\n")[2:6]) == "ȘCOALA DE VARĂ  "
