"""HashLife's leaves, and the machine code that steps a square of four of them.

A leaf is 32×32 cells in 32 words of 32 bits. Its rows are *interleaved*: word 4j + i holds row 8i +
j, with column c in bit c. Four leaves then load as eight vectors, where lane i of vector j holds
row 8i + j of the 64×64 square. The rows above and below are the same lane of the vectors before and
after, so the square stays in registers for all 16 steps. Tested against the plain oracle.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.jit.cache import generated
from gridwright.jit.objects import MachineCode
from gridwright.life.cells.blocks import Words
from gridwright.life.rule import Rule

LEAF_LEVEL = 5
LEAF_WORDS = 16
LEAF_STEPS = 16
"""The most steps after which four leaves still decide the leaf at their centre."""


def leaves_of(blocks: Words) -> Words:
    """Leaves from rows of 16 blocks, each row in reading order."""
    lines = np.ascontiguousarray(blocks).view(np.uint8).reshape(-1, 16, 8)
    return _joined(lines.swapaxes(1, 2))


def blocks_of(leaves: Words) -> Words:
    """The reverse of `leaves_of`."""
    return _joined(leaves.view(np.uint8).reshape(-1, 8, 16).swapaxes(1, 2))


def _joined(lines: NDArray[np.uint8]) -> Words:
    return np.ascontiguousarray(lines).reshape(-1, 8 * LEAF_WORDS).view(np.uint64)


@lru_cache(maxsize=64)
def leaf_stepper(rule: Rule) -> MachineCode:
    """The function that steps four leaves under `rule`, compiled for this processor."""
    return generated(_step_leaves, rule.table)


def _step_leaves(processor: Any, table: int) -> Any:
    from gridwright.life.engines.hashlife.stepper import step_function

    return step_function(Rule.from_table(table), processor)
