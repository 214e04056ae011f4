import random

import numpy as np
import pytest
from llvmlite import binding

from gridwright.jit.backend import Processor, compile_function, load, this_processor
from gridwright.life.engines.tiles import store
from gridwright.life.engines.tiles.layout import HEIGHT, STACK, WIDTH
from gridwright.life.engines.tiles.stepper import step_function
from gridwright.life.rule import CONWAY, Rule
from tests.life.soups import EDGES, NEIGHBOURHOODS, on_tiles, rule, soup
from tests.oracles.life import array_after

PROCESSORS = {"this": this_processor(), "plainest": Processor(this_processor().triple, "", "")}


def random_rule(seed):
    draw = random.Random(seed).random
    return Rule(*(frozenset(count for count in range(9) if draw() < 0.5) for _ in range(2)))


RULES = [CONWAY, *map(rule, ["B/S", "B0/S8", "B2-a/S12", "B2/S34H"]), random_rule(0)]


@pytest.mark.parametrize("processor", PROCESSORS)
@pytest.mark.parametrize("rule", RULES, ids=str)
def test_every_neighbourhood_in_odd_rows_and_in_even(monkeypatch, rule, processor):
    code = load(compile_function(step_function(rule, PROCESSORS[processor]), PROCESSORS[processor]))
    monkeypatch.setattr(store, "stepper", lambda _: code)
    for cells in NEIGHBOURHOODS, np.roll(NEIGHBOURHOODS, 3, axis=0):
        assert np.array_equal(on_tiles(cells, 1, rule=rule), array_after(cells, 1, rule))
    cells = soup((STACK + 2) * HEIGHT + 5, WIDTH + 19)
    for edge in EDGES:
        expected = array_after(cells, 20, rule, edge)
        assert np.array_equal(on_tiles(cells, 20, rule=rule, edge=edge), expected)


@pytest.mark.parametrize(
    ("processor", "instruction"),
    [
        (Processor("x86_64-linux-gnu", "skylake-avx512", "+avx512f"), "vpternlogq"),
        (Processor("x86_64-linux-gnu", "haswell", "+avx2"), "vpxor\t%ymm"),
        (Processor("aarch64-linux-gnu", "generic", "+neon"), "eor\tv"),
    ],
)
def test_it_is_vectorised_for_each_kind_of_processor(processor, instruction):
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    try:
        machine = processor.machine()
    except RuntimeError:
        pytest.skip(f"this LLVM cannot compile for {processor.triple}")
    module = binding.parse_assembly(str(step_function(CONWAY, processor).module))
    module.triple = processor.triple
    assert machine.emit_assembly(module).count(instruction) > 50
