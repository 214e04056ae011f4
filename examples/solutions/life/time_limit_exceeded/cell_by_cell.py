# Right, but too slow: CPython takes many seconds over ten million cell updates.
# Caught by: strict
n, steps = int(input()), int(input())
dish = [input() for _ in range(n)]


def next_state(r, c):
    count = 0
    for y in range(r - 1, r + 2):
        for x in range(c - 1, c + 2):
            if 0 <= y < n and 0 <= x < n and (y, x) != (r, c) and dish[y][x] == "x":
                count += 1
    return "x" if count == 3 or (count == 2 and dish[r][c] == "x") else "o"


for _ in range(steps):
    dish = ["".join(next_state(r, c) for c in range(n)) for r in range(n)]
print("\n".join(dish))
