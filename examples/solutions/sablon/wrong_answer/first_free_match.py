# Wrong: skips cells that an earlier hole shows, but never takes a hole back, so it gets stuck.
# Caught by: strict
message, n = input(), int(input())
text = [input() for _ in range(n)]
count, i = len(message) // 4, 0
used = set()
for r in range(n):
    row = ""
    for c in range(n):
        orbit = (r, c), (c, n - 1 - r), (n - 1 - r, n - 1 - c), (n - 1 - c, r)
        shown = "".join(text[y][x] for y, x in orbit)
        if i < count and shown == message[i::count] and len(set(orbit) - used) == 4:
            row += "O"
            i += 1
            used.update(orbit)
        else:
            row += "X"
    print(row)
