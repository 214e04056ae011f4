"""The three input formats as people save and mistype them."""

from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import BadInput, tasks
from tests.support import EXAMPLES, run

SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "blank lines around": lambda text: f"\n{text}\n \n".encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "trailing blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "from a web page": lambda text: text.replace(" ", "\u00a0").replace("\n", "\u200b\n").encode(),
}


def read(name, text):
    return tasks.find(name).read(text.split("/"), lambda note: None)


def sample(name, ending):
    return (EXAMPLES / f"{name}.{ending}").read_text(encoding="utf-8")


@pytest.mark.parametrize("form", SAVED)
@pytest.mark.parametrize("name", tasks.names())
def test_a_sample_saved_another_way_gives_the_same_answer_silently(name, form):
    result = run("solve", name, stdin=SAVED[form](sample(name, "in")))
    assert (result.exit_code, result.stdout, result.stderr) == (0, sample(name, "out"), "")


@pytest.mark.parametrize("name", tasks.names())
def test_a_title_is_skipped_with_a_note(name):
    result = run("solve", name, stdin="Test 7\n\n" + sample(name, "in"))
    assert result.stdout == sample(name, "out")
    assert result.stderr == "note: skipped line 1 as a title: 'Test 7'\n"


@pytest.mark.parametrize(
    "text",
    [
        "2/1,-2/3,4",
        "2/1, -2/3, +4",
        "2;/1;-2/;/3;4;",
        'sep=,/"2",""/"1","-2"/"3","4"',
        "2\t/1\t\t\N{MINUS SIGN}2/3\t\t4",
        "2/1 -2 3 4",
        "2/1/-2 3/4",
        "2 1 -2 3 4",
        "2.0/1.0,-2.00/3E+00,4.000000000000000000e+00",
        " 002 / 01  -2 / 3 4",
    ],
)
def test_cifru_forms(text):
    assert list(read("cifru", text).numbers) == [1, -2, 3, 4]


def test_cifru_reads_what_numpy_saves_by_default():
    assert list(read("cifru", "1/-1.230000000000000000e+02").numbers) == [-123]


def test_cifru_sums_are_exact_past_64_bits_and_past_pythons_digit_limit():
    big = "9" * 5000
    result = run("solve", "cifru", stdin=f"2\n0 -1\n{big} 1\n")
    assert result.stdout == f"1{'0' * 5000}\n1 {big}\n-1 0\n"


def test_cifru_reads_a_whole_large_lock_from_one_line():
    numbers = list(range(200 * 200))
    assert list(read("cifru", "200/" + "\t".join(map(str, numbers))).numbers) == numbers


@pytest.mark.parametrize("text", ["2 3/xo/xx", "2/3/X O/x\tX", " 2 / +3 //  xo/xx"])
def test_life_forms(text):
    assert read("life", text) == ((2, 2, (0b01, 0b11)), 3)


@pytest.mark.parametrize(
    ("text", "message", "rows"),
    [
        ("0004/2/00/04/", "0004", ("00", "04")),
        ("Test/0004/2/00/04/", "0004", ("00", "04")),
        ("2004/ABCD/2/AB/DC", "ABCD", ("AB", "DC")),
        ("2/AB/DC", "", ("AB", "DC")),
        ("/2/1/A", "", ("1 ", "A ")),
        ("ABC1/3/ABC/1/D", "ABC1", ("ABC", "1  ", "D  ")),
        (" A  /2// A", " A", ("  ", " A")),
        ("A/2/A/", "A", ("A ", "  ")),
        ("A/2//AB/  ", "A", ("AB", "  ")),
        ("A/3/A////B", "A", ("A  ", "   ", "B  ")),
    ],
)
def test_sablon_tells_message_size_and_rows_apart(text, message, rows):
    assert read("sablon", text)[:2] == (message, rows)


@given(st.data(), st.integers(1, 5), st.booleans(), st.integers(0, 3))
def test_sablon_reads_any_valid_input_of_digits_and_spaces(data, size, stripped, blank_lines):
    row = st.text("0123 ", min_size=size, max_size=size)
    rows = data.draw(st.lists(row, min_size=size, max_size=size))
    length = 4 * data.draw(st.integers(0, size * size // 4))
    message = data.draw(st.text("0123 ", min_size=length, max_size=length))
    message = message.rstrip().ljust(length, "1")
    saved = [row.rstrip() if stripped else row for row in rows]
    text = "/".join([message, str(size), *saved, *[""] * blank_lines])
    assert read("sablon", text)[:2] == (message, tuple(rows))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("cifru", "", "1: the input is empty"),
        ("cifru", "0", "1: found '0', expected the size"),
        ("cifru", "2.5/1 2/3 4", "1: found '2.5', expected the size"),
        ("cifru", "2/1.0 1.000/3 4", "2:5: found '1.000', expected a whole number"),
        ("cifru", "2/1 1.23457E+11/3 4", "2:3: found '1.23457E+11', expected a whole number"),
        ("cifru", "1 2/3 4", "1: found '1 2', expected a line with the size N alone"),
        ("cifru", "2 2/1 2/3 4", "1: found '2 2', expected a line with the size N alone"),
        ("cifru", "N=2/1 2/3 4", "1: found 'N=2', expected a line with the size N alone"),
        ("cifru", "2/1 2", "2: the input ends after 1 of 2 rows"),
        ("cifru", "2/1 2/3 4/5 6", "4: found '5 6', expected the end of the input after row 2"),
        ("cifru", "2/1 2 3/4", "2: the row has 3 numbers, expected 2"),
        ("cifru", "2/1/2/3", "2: the row has 1 number, expected 2 (or 4 in all, but there are 3)"),
        ("cifru", "2/1 2/3 4.5", "3:3: found '4.5', expected a whole number"),
        ("cifru", "2/1 2/3 1_0", "3:3: found '1_0', expected a whole number"),
        ("cifru", "2/1 2/3 4-", "3:3: found '4-', expected a whole number"),
        ("cifru", "2/1,000/3 4", "2:2: found ',' as well as other separators"),
        ("cifru", "2/1,5;2/3;4", "2:2: found ',' as well as other separators"),
        ("cifru", "2/1;;2/3;4", "2:3: found an empty cell"),
        ("cifru", "2/1;2/3;", "3:2: found an empty cell"),
        ("cifru", "2/\t2/3\t4", "2:1: found an empty cell"),
        ("life", "2", "1: the input ends after the size"),
        ("life", "2/-1/xx/xx", "2: found '-1', expected the number of steps"),
        ("life", "2/xx/xx", "2: found 'xx', expected the number of steps"),
        ("life", "2x/1/xx/xx", "1: found '2x', expected the size n"),
        ("life", "2/1/xx/x0", "4:2: found '0', expected 'o' (empty) or 'x' (alive)"),
        ("life", "2/1/xx/é", "4:1: found 'é'"),
        ("life", "2/1/xx/xxo", "4: the row has 3 cells, expected 2"),
        ("life", "2/1/xx", "3: the input ends after 1 of 2 rows"),
        ("life", "1/1/x/x", "4: found 'x', expected the end of the input"),
        ("life", "x = 3, y = 1/3o!", "1: found 'x = 3, y = 1', expected the size n; for a pattern"),
        ("sablon", "ABCD", "1: the input ends here, expected a line with the size N"),
        ("sablon", "ABCD/two/AB/DC", "2: found 'two', expected the size N"),
        ("sablon", "ABCD/2/AB", "3: the input ends after 1 of 2 rows"),
        ("sablon", "ABCD/2/AB/DC/EF", "5: found 'EF', expected the end of the input"),
        ("sablon", "ABCD/2/AB  E/DC", "3:5: the row has 5 characters, expected 2"),
        ("sablon", "ABCD/2/A\x1b/DC", "3:2: found '\\x1b'"),
        ("sablon", "ABCD/4/A\tB/A/A/A", "3:2: found a tab in a short row"),
        ("sablon", "ABCD/3//ABC//DEF", "3: cannot tell which blank lines are rows"),
    ],
)
def test_bad_input_gets_one_line_with_place_and_cause(name, text, message):
    result = run("solve", name, stdin=text.replace("/", "\n"))
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.startswith(f"<stdin>:{message}")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("name", "top"),
    [("cifru", ["5001"]), ("life", ["32769", "1"]), ("sablon", ["ABCD", "1001", *"ABCDE"])],
)
def test_a_size_past_the_limit_is_refused_without_reading_on(name, top):
    rest = iter(["row"] * 3)
    with pytest.raises(BadInput, match="past the limit"):
        tasks.find(name).read(chain(top, rest), print)
    assert len(list(rest)) == 3


@given(st.sampled_from(tasks.names()), st.text('012 \t\n\n\n,;-"xoA', max_size=25))
def test_any_text_gets_an_answer_or_one_line(name, text):
    result = run("solve", name, stdin=text)
    assert result.exit_code == 0 or (result.stdout, result.stderr.count("\n")) == ("", 1)
