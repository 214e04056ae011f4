"""Life, one cell at a time. A rule is a pair: the counts for birth, and those for survival."""

from collections import Counter

import numpy as np

CONWAY = ({3}, {2, 3})
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def dish_after(grid, steps, rule=CONWAY, edge="dead"):
    """A dish, given as rows of truth values, after `steps` steps: a list of lists of bool."""
    birth, survival = rule
    grid = [[bool(cell) for cell in row] for row in grid]
    height, width = len(grid), len(grid[0])

    def alive(row, col):
        if edge == "wrap":
            return grid[row % height][col % width]
        return 0 <= row < height and 0 <= col < width and grid[row][col]

    def lives(row, col):
        neighbours = sum(alive(row + dy, col + dx) for dx, dy in AROUND)
        return neighbours in (survival if grid[row][col] else birth)

    for _ in range(steps):
        grid = [[lives(row, col) for col in range(width)] for row in range(height)]
    return grid


def plane_after(cells, steps, rule=CONWAY):
    """The set of live cells (x, y) on the open plane after `steps` steps. Not for B0."""
    birth, survival = rule
    cells = set(cells)
    for _ in range(steps):
        counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in AROUND)
        born = {cell for cell, count in counts.items() if count in birth} - cells
        cells = born | {cell for cell in cells if counts[cell] in survival}
    return cells


def array_after(cells, steps, rule=CONWAY, edge="dead"):
    """`dish_after` for dishes too large for it: the sum of eight NumPy slices."""
    cells = np.array(cells, np.uint8)
    height, width = cells.shape
    lives = np.array([[count in counts for count in range(9)] for counts in rule], np.uint8)
    for _ in range(steps):
        padded = np.pad(cells, 1, "wrap" if edge == "wrap" else "constant")
        shifted = (padded[1 + dy :, 1 + dx :][:height, :width] for dx, dy in AROUND)
        cells = lives.take(9 * cells + sum(shifted))
    return cells.astype(bool)


def array_after_many(cells, steps, rule=CONWAY, edge="dead"):
    """The same for any number of steps, by keeping every state until one comes again."""
    states, seen = [np.array(cells, bool)], {}
    while (key := states[-1].tobytes()) not in seen and len(states) <= steps:
        seen[key] = len(states) - 1
        states.append(array_after(states[-1], 1, rule, edge))
    if steps < len(states):
        return states[steps]
    start = seen[key]
    return states[start + (steps - start) % (len(states) - 1 - start)]
