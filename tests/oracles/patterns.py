"""Pattern files and what a pattern is, worked out on plain sets of cells (x, y)."""

import re

from tests.oracles.life import CONWAY, plane_after


def drawn(*rows):
    return {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "O"}


def corner(cells):
    return min((x for x, _ in cells), default=0), min((y for _, y in cells), default=0)


def cropped(cells):
    left, top = corner(cells)
    return frozenset((x - left, y - top) for x, y in cells)


def rle_cells(body):
    """The cells of RLE without comments or header."""
    cells, x, y = set(), 0, 0
    for count, letter in re.findall(r"(\d*)([bo$])", "".join(body.split()).partition("!")[0]):
        count = int(count or 1)
        if letter == "o":
            cells.update((x + step, y) for step in range(count))
        x, y = (0, y + count) if letter == "$" else (x + count, y)
    return cells


def macrocell_cells(text):
    """The cells of a small macrocell file."""
    nodes, level = [set()], 3
    for line in text.splitlines():
        if line[0] in ".*$":
            nodes.append(drawn(*line.replace("*", "O").split("$")))
        elif line[0].isdigit():
            level, *quarters = map(int, line.split())
            half = 1 << level - 1
            corners = zip(quarters, (0, half, 0, half), (0, 0, half, half), strict=True)
            nodes.append({(x + dx, y + dy) for name, dx, dy in corners for x, y in nodes[name]})
    return {(x - (1 << level - 1), y - (1 << level - 1) + 1) for x, y in nodes[-1]}


def first_cycle(cells, steps, rule=CONWAY):
    """(first step, period, displacement) of the first shape to come again; None if none does."""
    seen = {}
    for step in range(steps + 1):
        x, y = corner(cells)
        first, left, top = seen.setdefault(cropped(cells), (step, x, y))
        if first != step:
            return first, step - first, (x - left, y - top)
        cells = plane_after(cells, 1, rule)
    return None


def orientations(cells):
    sides = cells, {(y, x) for x, y in cells}
    return [{(a * x, b * y) for x, y in side} for side in sides for a in (1, -1) for b in (1, -1)]
