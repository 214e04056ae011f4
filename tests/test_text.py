import io
import re
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import BadInput, text


def lines(data):
    return list(text.lines(io.BytesIO(data)))


@given(
    st.text("aé漢😀 \r\n", max_size=40),
    st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]),
)
def test_lines_are_the_same_in_any_encoding(content, encoding):
    expected = re.split(r"\r\n|\r|\n", content)
    if not expected[-1]:
        expected.pop()
    assert lines(f"\ufeff{content}".encode(encoding)) == expected


def test_text_is_composed_and_loses_what_cannot_be_seen():
    assert lines("S\u0326\u00a0A\u200bB\n\x1a".encode()) == ["Ș AB"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a\r\nb\r\xe9t\xe9\n", "line 3: found byte 0xE9"),
        (b"a\n" * 200_000 + b"\xff", "line 200001: found byte 0xFF"),
        (b"a\n\xc3", "line 2: found byte 0xC3"),
        ("5\n".encode("utf-16-le"), "line 1: found a zero byte"),
        ("\ufeff5\n6".encode("utf-16-le")[:-1], "line 2: found byte 0x36"),
        (b"\xfe\xff\x00\n\xd8\x00\x00a", "line 2: found byte 0xD8"),
    ],
    ids=["latin-1", "in a later chunk", "cut short", "utf-16 with no mark", "odd", "surrogate"],
)
def test_other_bytes_get_their_line_and_advice(data, message):
    with pytest.raises(BadInput, match=f"{message}.*UTF-8"):
        lines(data)
    with pytest.raises(BadInput, match=f"{message}.*UTF-8"):
        text.decode(data)


def test_an_endless_line_is_refused(monkeypatch):
    monkeypatch.setattr(text, "LONGEST_LINE", 1000)
    with pytest.raises(BadInput, match="line 2: the line is longer than the limit of 1000"):
        lines(b"a\n" + b"b" * 2000)


def test_lists_read_as_prose():
    assert text.series([3]) == "3"
    assert text.series([3, 4, 9]) == "3, 4 and 9"
    assert text.series(range(1, 10), most=2) == "1, 2 and 7 more"


def test_only_a_very_long_number_is_rounded():
    assert text.short(10**39 + 1) == str(10**39 + 1)
    assert text.short(12345 * 10**9000, 3) == "1.23e+9004"
    assert text.short(-(12345 * 10**200_000), 3) == "-1.23e+200004"


@given(st.sampled_from(["", "+", "-"]), st.text("0123456789", min_size=1), st.integers(1, 900))
def test_an_integer_of_any_length_is_read(sign, digits, repeats):
    assert text.integer(sign + digits * repeats) == Decimal(sign + digits * repeats)
