"""`gridwright solve sablon` as a whole process, on lattices: the hardest pages known.

Every grille is checked by turning the paper.
"""

from collections.abc import Iterator

from benchmarks import sablon_pages
from benchmarks.measure import Row
from benchmarks.sablon import compile_kernels
from benchmarks.sablon_uneven import fresh_rows, kept_row


def rows() -> Iterator[Row]:
    compile_kernels()
    yield kept_row("lattice", 20)
    yield from fresh_rows(sablon_pages.lattice, 300, {1: 100, 10: 99})
