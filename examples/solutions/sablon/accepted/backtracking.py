# Place the holes one by one, in reading order, and take a hole back when the next finds no cell.
import sys

lines = sys.stdin.read().split("\n")
message, n = lines[0], int(lines[1])
text = [row.ljust(n) for row in lines[2 : 2 + n]]
count = len(message) // 4


def orbit(r, c):
    """The four cells that a hole shows as the paper turns."""
    return (r, c), (c, n - 1 - r), (n - 1 - r, n - 1 - c), (n - 1 - c, r)


cells_showing = {}
for r in range(n):
    for c in range(n):
        if len(set(orbit(r, c))) == 4:  # The centre is never a hole.
            shown = "".join(text[y][x] for y, x in orbit(r, c))
            cells_showing.setdefault(shown, []).append((r, c))

# Hole i shows every count-th character from i on, and must leave room for the holes after it.
choices = [[] for _ in range(count)]
limit = (n, 0)
for i in reversed(range(count)):
    choices[i] = [cell for cell in cells_showing[message[i::count]] if cell < limit]
    limit = choices[i][-1]

holes, used = [], set()


def place(i):
    if i == count:
        return True
    for cell in choices[i]:
        name = min(orbit(*cell))
        if (i == 0 or cell > holes[-1]) and name not in used:
            holes.append(cell)
            used.add(name)
            if place(i + 1):
                return True
            holes.pop()
            used.remove(name)
    return False


place(0)
for r in range(n):
    print("".join("O" if (r, c) in holes else "X" for c in range(n)))
