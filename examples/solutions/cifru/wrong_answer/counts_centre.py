# Wrong: takes the centre of an odd lock for a ring, and adds it to the total.
# Caught by: classic
n = int(input())
lock = [list(map(int, input().split())) for _ in range(n)]
total = 0
for near in range((n + 1) // 2):
    far = n - 1 - near
    along = range(far - near + 1)
    # North, east, south and west, each clockwise and with both its corners.
    sides = [
        [(near, near + i) for i in along],
        [(near + i, far) for i in along],
        [(far, far - i) for i in along],
        [(far - i, near) for i in along],
    ]
    numbers = [[lock[r][c] for r, c in side] for side in sides]
    sums = [sum(side) for side in numbers]
    best = sums.index(max(sums))
    total += sums[best]
    for k, side in enumerate(sides):
        for (r, c), number in zip(side, numbers[(best + k) % 4]):
            lock[r][c] = number
print(total)
for row in lock:
    print(*row)
