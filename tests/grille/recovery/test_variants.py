import random
from collections import Counter

import pytest

from gridwright.grille.recovery import variants
from gridwright.grille.recovery.sieve import Sieve
from gridwright.progress import Deadline


def fitting_counts(message, rows, counts):
    size, text = len(rows), "".join(rows)
    shown = []
    for cell in range(size * size):
        row, col = divmod(cell, size)
        orbit = [cell, col * size + size - 1 - row]
        orbit += [size * size - 1 - at for at in orbit]
        if orbit[0] != orbit[2]:
            shown.append("".join(text[at] for at in orbit))
    for count in counts:
        rest, padded = iter(shown), message.ljust(4 * count)
        if all(padded[hole : 4 * count : count] in rest for hole in range(count)):
            yield count


@pytest.mark.parametrize("plain_work", [0, 10**9])
@pytest.mark.parametrize("alphabet", ["A  ", "AB    ", "ABCDȘ" + " " * 20])
def test_further_spaces_against_trying_each(alphabet, plain_work, monkeypatch):
    monkeypatch.setattr(variants, "_PLAIN_WORK", plain_work)
    source = random.Random(alphabet)
    outcomes = set()
    for size in range(4, 24):
        rows = ["".join(source.choices(alphabet, k=size)) for _ in range(size)]
        message = "".join(source.choices(alphabet, k=4 * source.randint(1, size // 2)))
        square = "".join(rows)
        counts = [
            count
            for count in range(len(message) // 4 + 1, min(size * size // 4, len(message)) + 1)
            if not Counter(message.ljust(4 * count)) - Counter(square)
        ]
        expected = list(fitting_counts(message, rows, counts))
        found = variants.further_spaces(message, square, size, Deadline())
        assert list(found) == [message.ljust(4 * count) for count in expected]
        outcomes.update(count in expected for count in counts)
    assert outcomes == {True, False}


def test_the_sieve_is_exact_for_few_letters():
    source = random.Random(1)
    rows = ["".join(source.choices("AB   ", k=40)) for _ in range(40)]
    message = "".join(source.choices("AB   ", k=80))
    sieve = Sieve(message.ljust(1600), "".join(rows), 40)
    fitting = list(fitting_counts(message, rows, range(1, 401)))
    assert fitting == [count for count in range(1, 401) if not sieve.rules_out(count)]
    assert 0 < len(fitting) < 400
