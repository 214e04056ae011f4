# The dish is one integer with a bit for each cell, so one operation works on every cell at once.
n, steps = int(input()), int(input())
width = n + 1  # An empty column keeps each row away from the next.
bits = "".join("0" + input().strip().replace("o", "0").replace("x", "1") for _ in range(n))
dish, inside = int(bits, 2), int(("0" + "1" * n) * n, 2)
for _ in range(steps):
    # Each cell's count of neighbours, as a binary number that stops at 4.
    ones = twos = fours = 0
    for shift in 1, width - 1, width, width + 1:
        for neighbour in dish << shift, dish >> shift:
            carry = ones & neighbour
            ones ^= neighbour
            fours |= twos & carry
            twos ^= carry
    dish = twos & ~fours & (ones | dish) & inside
cells = format(dish, "b").zfill(n * width).replace("0", "o").replace("1", "x")
for r in range(n):
    print(cells[r * width + 1 : (r + 1) * width])
