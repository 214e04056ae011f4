import pytest

from gridwright import tasks
from gridwright.tasks.referee import Fault
from tests.support import EXAMPLES


def breach(name, test):
    with pytest.raises(Fault) as raised:
        tasks.find(name).validate(test if isinstance(test, bytes) else test.encode())
    return str(raised.value)


@pytest.mark.parametrize("name", tasks.names())
def test_the_sample_is_valid_and_no_other_layout_of_it_is(name):
    sample = (EXAMPLES / f"{name}.in").read_bytes()
    tasks.find(name).validate(sample)
    assert "byte-order mark" in breach(name, b"\xef\xbb\xbf" + sample)
    assert "byte-order mark" in breach(name, sample.decode().encode("utf-16"))
    assert "carriage return" in breach(name, sample.replace(b"\n", b"\r\n"))
    assert "no line end" in breach(name, sample[:-1])
    assert "found an empty line, expected the end" in breach(name, sample + b"\n")
    assert "expected the end of the file" in breach(name, sample + b"1\n")
    for at in range(len(sample)):
        breach(name, sample[:at])
        if sample[at] == ord("\n"):
            breach(name, sample[:at] + b" " + sample[at:])


@pytest.mark.parametrize(
    ("name", "test"),
    [
        ("sablon", "\n1\nA\n"),
        ("sablon", " B.1\n2\n B\n1.\n"),
        ("sablon", "BABBBBAB\n3\nBBB\nBBB\nAAB\n"),
        ("life", "1\n0\no\n"),
        ("life", "100\n1000\n" + ("x" * 100 + "\n") * 100),
        ("cifru", "2\n1000 1000\n0 0\n"),
    ],
    ids=lambda value: value[:12],
)
def test_the_edges_of_the_limits_are_valid(name, test):
    assert tasks.find(name).validate(test.encode()) is None


@pytest.mark.parametrize(
    ("name", "test", "reason"),
    [
        ("sablon", "", "line 1: the file ends, expected the message"),
        ("sablon", "ABcD\n2\nAB\nDC\n", "line 1, column 3: found 'c', expected a capital"),
        ("sablon", "ABȘ\n2\nAB\nDC\n", "line 1, column 3: found byte 0xC8"),
        ("sablon", "ABC \n2\nAB\n C\n", "line 1, column 4: the message ends in a space"),
        ("sablon", "ABC\n2\nAB\n C\n", "line 1: the message has 3 characters, expected a mul"),
        ("sablon", "A" * 1004 + "\n50\n", "1004 characters, expected at most 1000"),
        ("sablon", "ABCD\n51\n", "line 2: found '51', expected the size N from 1 to 50"),
        ("sablon", "ABCD\n2\nA\nDC\n", "line 3: the row has 1 character, expected 2"),
        ("sablon", "ABCD\n2\nAB\nCD\n", "no grille fits"),
        # `solve` would find a grille here, by adding four spaces to the message.
        ("sablon", "ABCD\n3\nABC\n XD\n   \n", "no grille fits"),
        ("life", "0\n1\n", "line 1: found '0', expected the size n from 1 to 100"),
        ("life", "01\n1\nx\n", "line 1: found '01', expected the size n from 1 to 100, in plain"),
        ("life", "1 1\nx\n", "line 1: found '1 1'"),
        ("life", "1\n1001\nx\n", "line 2: found '1001', expected the number of steps I from 0"),
        ("life", "1\n" + "9" * 5000 + "\nx\n", "line 2: found '999"),
        ("life", "2\n1\nxX\nx\n", "line 3, column 2: found 'X'"),
        ("life", "2\n1\nxx\n", "line 4: the file ends, expected a row of 2 characters"),
        ("cifru", "1\n5\n", "line 1: found '1', expected the size N from 2 to 100"),
        ("cifru", "2\n1 1001\n-1 0\n", "line 2, column 3: found '1001', expected a number from 0"),
        ("cifru", "2\n1 2\n-1 0\n", "line 3, column 1: found '-1'"),
        ("cifru", "2\n1  2\n0 0\n", "line 2, column 3: found a spare space"),
        ("cifru", "2\n1 2 3\n0\n", "line 2: the row has 3 numbers, expected 2"),
        ("cifru", "2\n0 5\n0 0\n", "ring 1's north and east sides both sum to 5"),
    ],
    ids=lambda value: value[:20],
)
def test_the_first_breach_is_named(name, test, reason):
    assert reason in breach(name, test)
