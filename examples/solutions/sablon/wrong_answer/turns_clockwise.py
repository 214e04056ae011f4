# Wrong: turns the paper clockwise.
# Caught by: classic, strict
message, n = input(), int(input())
text = [input() for _ in range(n)]
count, i = len(message) // 4, 0
for r in range(n):
    row = ""
    for c in range(n):
        shown = text[r][c] + text[n - 1 - c][r] + text[n - 1 - r][n - 1 - c] + text[c][n - 1 - r]
        if i < count and shown == message[i::count]:
            row += "O"
            i += 1
        else:
            row += "X"
    print(row)
