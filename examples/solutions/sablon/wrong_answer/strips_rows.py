# Wrong: strips each row, so one that starts with a space slides to the left.
# Caught by: classic
message, n = input(), int(input())
text = [input().strip().ljust(n) for _ in range(n)]
count = len(message) // 4


def search(holes, used):
    i = len(holes)
    if i == count:
        return holes
    for cell in range(holes[-1] + 1 if holes else 0, n * n):
        r, c = divmod(cell, n)
        if text[r][c] != message[i]:
            continue
        orbit = (r, c), (c, n - 1 - r), (n - 1 - r, n - 1 - c), (n - 1 - c, r)
        if (
            "".join(text[y][x] for y, x in orbit) == message[i::count]
            and len(set(orbit) - used) == 4
        ):
            found = search([*holes, cell], used | set(orbit))
            if found:
                return found
    return []


holes = search([], set())
for r in range(n):
    print("".join("O" if r * n + c in holes else "X" for c in range(n)))
