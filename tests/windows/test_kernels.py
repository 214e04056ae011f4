"""Object files under Windows's calling convention."""

from tests.windows import wine

PROGRAM = """
import sys
import numpy as np
from gridwright.jit import kernel

@kernel
def total(numbers, scale):
    found = 0.0
    for number in numbers:
        found += np.exp(number) * scale
    return round(found), len(numbers)

print(total(np.log([1.0, 2.0, 4.0]), 3.0), "numba" in sys.modules)
"""


def test_a_warm_kernel_needs_no_numba(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    _, warm = (wine.python(wine.windows_path(tmp_path / "program.py")) for _ in range(2))
    assert warm.stdout.strip() == b"(21, 3) False", warm.stderr
