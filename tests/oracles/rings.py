"""Rings turned cell by cell."""


def ring_of(row, col, size):
    return min(row, col, size - 1 - row, size - 1 - col)


def turn(grid, turns):
    size = len(grid)
    turned = [list(row) for row in grid]
    for row in range(size):
        for col in range(size):
            ring = ring_of(row, col, size)
            to_row, to_col = row, col
            for _ in range(turns[ring] % 4 if ring < size // 2 else 0):
                to_row, to_col = to_col, size - 1 - to_row
            turned[to_row][to_col] = grid[row][col]
    return tuple(map(tuple, turned))


def unlock(grid):
    """Try each ring with north, east, south and west on top, and keep the first best."""
    size, rings = len(grid), len(grid) // 2

    def top(ring, quarters):
        return sum(turn(grid, [quarters] * rings)[ring][ring : size - ring])

    turns = tuple(max((0, 3, 2, 1), key=lambda q, r=ring: top(r, q)) for ring in range(rings))
    return sum(top(ring, turns[ring]) for ring in range(rings)), turn(grid, turns), turns
