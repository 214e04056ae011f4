"""Circuits worked out on integers, so that every processor can check those for AVX-512 too."""

import random

import pytest

from gridwright.life.engines.codegen import circuit
from gridwright.life.engines.codegen.circuit import Circuit, board_stepper
from gridwright.life.rule import Rule
from tests.life.soups import NEIGHBOURHOODS, rule
from tests.oracles.life import array_after


class Bits(int):
    """A `Vector` of one long word."""

    def ternary(self, table, second, third):
        terms = (
            (self if case & 4 else ~self)
            & (second if case & 2 else ~second)
            & (third if case & 1 else ~third)
            for case in range(8)
            if table >> case & 1
        )
        return Bits(sum(terms))


for name in ("and", "or", "xor", "lshift", "rshift"):
    method = getattr(int, f"__{name}__")
    setattr(Bits, f"__{name}__", lambda self, other, method=method: Bits(method(self, other)))

HEIGHT, WIDTH = NEIGHBOURHOODS.shape
INSIDE = (1 << WIDTH) - 1


def words(cells):
    return [Bits(sum(int(cell) << column for column, cell in enumerate(row))) for row in cells]


def random_rules(count):
    dice = random.Random(0)
    for _ in range(count):
        yield Rule(*(frozenset(n for n in range(9) if dice.random() < 0.5) for _ in range(2)))
        yield Rule.from_table(dice.getrandbits(512))
        yield Rule.from_table(1 << dice.randrange(512))


# The constants, a cell that stays, and cells that move, besides real rules.
ODD = ["B/S", "B012345678/S012345678", "B/S012345678", "B012345678/S", "MAPAAD//w", "MAPVVVVVQ"]
RULES = [*map(rule, ["B3/S23", "B36/S23", "B0/S8", "B2-a/S12", "B2/S34H", "B13/S012V", *ODD])]


@pytest.mark.parametrize("ternary", [False, True])
def test_compiled_circuits_on_every_neighbourhood(ternary, monkeypatch):
    monkeypatch.setattr(circuit, "_MOVES", 60)
    for chosen in [*RULES, *random_rules(2)]:
        for top in (0, 1):  # Each row is once the upper of a pair, and once the lower.
            rows = [Bits(0)] * top + words(NEIGHBOURHOODS) + [Bits(0)] * top
            later = Circuit(chosen, ternary).step(rows, lambda *_: Bits(0))
            found = [row & INSIDE for row in later][top : top + HEIGHT]
            assert found == words(array_after(NEIGHBOURHOODS, 1, chosen)), chosen
    circuit._gates.cache_clear()


def test_the_bitboards_circuits_on_every_neighbourhood():
    stride = WIDTH + 2
    board = sum(row << stride * index for index, row in enumerate(words(NEIGHBOURHOODS)))
    for chosen in [*RULES, *random_rules(12)]:
        later = board_stepper(chosen)(board << 1, stride) >> 1
        found = [later >> stride * index & INSIDE for index in range(HEIGHT)]
        assert found == words(array_after(NEIGHBOURHOODS, 1, chosen)), chosen
