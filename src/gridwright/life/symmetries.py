"""Catagolue's symmetries: their names, and which cells of a box each makes alike."""

from collections.abc import Callable, Collection
from itertools import product

import numpy as np
from numpy.typing import NDArray

from gridwright.errors import BadInput
from gridwright.text import quote

Orbits = NDArray[np.intp]
"""Rows of labels from 1 up. Cells with one label are alike, and those with 0 are dead."""

_Move = Callable[[Orbits], Orbits]
# Each group's generators, and the suffixes that say where its centre lies.
_GROUPS: dict[str, tuple[tuple[_Move, ...], str]] = {
    "C1": ((), ""),
    "C2": ((np.flip,), "124"),
    "C4": ((np.rot90,), "14"),
    "D2_+": ((np.flipud,), "12"),
    "D2_x": ((np.transpose,), ""),
    "D4_+": ((np.flipud, np.fliplr), "124"),
    "D4_x": ((np.transpose, np.flip), "14"),
    "D8": ((np.rot90, np.transpose), "14"),
}
# The height and the width, modulo 2, about a cell, an edge and a corner.
_PARITIES = {"1": (1, 1), "2": (0, 1), "4": (0, 0)}
NAMES = {
    group + ("_" if centre and "_" not in group else "") + centre: (group, centre)
    for group, (_, centres) in _GROUPS.items()
    for centre in ("", *centres)
}
"""The group and the centre that each name means. A name such as C2 leaves the centre open."""
SYMMETRIES = tuple(
    name for name, (group, centre) in NAMES.items() if centre or not _GROUPS[group][1]
)
"""The names that leave nothing open, which are Catagolue's own."""


def as_symmetry(name: str, among: Collection[str] = SYMMETRIES) -> str:
    """The name as Catagolue spells it, whatever its letter case."""
    for known in among:
        if known.lower() == str(name).strip().lower():
            return known
    raise BadInput(f"the symmetry is {quote(str(name))}, expected one of {', '.join(among)}")


def layouts(symmetry: str, width: int, height: int) -> list[Orbits]:
    """The ways in which the symmetry can lie in the box, such as a mirror across or down."""
    found = [_orbits(symmetry, width, height), _orbits(symmetry, height, width).T]
    if symmetry == "D2_x":
        found = [found[0], np.fliplr(found[0])]
    elif symmetry not in ("D2_+", "D2_+1", "D2_+2", "C2_2", "D4_+2"):
        found = found[:1]
    return found


def _orbits(symmetry: str, width: int, height: int) -> Orbits:
    """In the largest part of the box that has the symmetry's shape and centre."""
    group, centre = NAMES[symmetry]
    moves, rows, columns = _GROUPS[group][0], height, width
    if np.rot90 in moves or np.transpose in moves:
        rows = columns = min(width, height)
    if centre:
        rows -= (rows - _PARITIES[centre][0]) % 2
        columns -= 0 if group == "D2_+" else (columns - _PARITIES[centre][1]) % 2
    labels = np.arange(1, rows * columns + 1).reshape(rows, columns)
    for _, move in product(range(3), moves):  # A quarter turn takes three rounds to go round.
        labels = np.minimum(labels, move(labels))
    return np.pad(labels, ((0, height - rows), (0, width - columns)))
