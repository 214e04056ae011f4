// Give each ring four quarter turns to find its best top side, then turn it until that side is up.
#include <cstdio>

int n, lock[100][100];

int top_sum(int ring) {
    int sum = 0;
    for (int c = ring; c < n - ring; c++) sum += lock[ring][c];
    return sum;
}

void turn_clockwise(int ring) {
    int far = n - 1 - ring;
    for (int c = ring; c < far; c++) {
        int north = lock[ring][c];
        lock[ring][c] = lock[n - 1 - c][ring];
        lock[n - 1 - c][ring] = lock[far][n - 1 - c];
        lock[far][n - 1 - c] = lock[c][far];
        lock[c][far] = north;
    }
}

int main() {
    if (scanf("%d", &n) != 1) return 1;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            if (scanf("%d", &lock[r][c]) != 1) return 1;
    int total = 0;
    for (int ring = 0; ring < n / 2; ring++) {
        int best = 0;
        for (int turn = 0; turn < 4; turn++) {
            if (top_sum(ring) > best) best = top_sum(ring);
            turn_clockwise(ring);
        }
        while (top_sum(ring) < best) turn_clockwise(ring);
        total += best;
    }
    printf("%d\n", total);
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++) printf("%d%c", lock[r][c], c == n - 1 ? '\n' : ' ');
}
