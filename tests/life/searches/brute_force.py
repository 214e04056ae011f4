"""Every grid of a tiny size, stepped all at once, and random rules to step them by."""

import random

import numpy as np
from hypothesis import strategies as st

from gridwright.life.rule import CONWAY, Rule
from tests.oracles.life import AROUND, lives


@st.composite
def rules(draw, b0=False):
    """Conway's, one that counts neighbours, or such a one with some of its 512 entries changed."""
    chance = random.Random(draw(st.integers(0, 10**6)))
    birth = {count for count in range(0 if b0 else 2, 9) if chance.random() < 0.4}
    counting = Rule(frozenset(birth), frozenset(chance.sample(range(9), 4)))
    changes = sum(1 << entry for entry in chance.sample(range(1, 512), 30))
    return draw(st.sampled_from([CONWAY, counting, Rule.from_table(counting.table ^ changes)]))


def every_grid(height, width):
    numbers = np.arange(1 << height * width)[:, None]
    return (numbers >> np.arange(height * width) & 1).astype(bool).reshape(-1, height, width)


def after(grids, steps, rule, edge):
    table = np.array(
        [lives(rule, at >> 8, [at >> bit & 1 for bit in range(8)]) for at in range(512)]
    )
    _, height, width = grids.shape
    for _ in range(steps):
        grids = grids.astype(np.uint16)
        padded = np.pad(grids, [[0], [1], [1]], "wrap" if edge == "wrap" else "constant")
        shifted = (padded[:, 1 + dy :, 1 + dx :][:, :height, :width] for dx, dy in AROUND)
        grids = table[256 * grids + sum(part << bit for bit, part in enumerate(shifted))]
    return grids
