import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.judge.own_task.words import first_difference

WORDS = st.lists(st.sampled_from(["1", "01", "a", "A", "ș"]), max_size=4)
GAPS = st.sampled_from([" ", "\t", "\r\n", "\n\n", " \r"])


@given(WORDS, WORDS, GAPS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_an_output_is_right_just_when_its_words_are(found, expected, gap, encoding):
    for words in found, expected:
        output = "".join(gap + word for word in words).encode(encoding)
        assert (first_difference("", output, " ".join(expected)) is None) == (words == expected)


@pytest.mark.parametrize(
    ("output", "answer", "message"),
    [
        (b" \n", "1", "the output is empty"),
        (b"1\r\n2  4\r\n", "1 2 3", "line 2 of the output, word 2: found '4', expected '3'"),
        (b"1 2", "1 2 3", "the output ends after 2 words, expected '3' next"),
        (b"1\n\n2", "1", "line 3 of the output, word 1: found '2', expected the end of the output"),
        (
            b"." * 99 + b"#",
            "." * 100,
            "line 1 of the output, word 1, character 100:"
            " found '.............#', expected '..............'",
        ),
    ],
)
def test_the_first_difference_is_named(output, answer, message):
    assert first_difference("", output, answer) == message
