// All cells change at once, so each step is written to a second grid.
#include <cstdio>
#include <cstring>

int n, steps;
char dish[100][101], next_dish[100][101];

int neighbours(int r, int c) {
    int count = 0;
    for (int y = r - 1; y <= r + 1; y++)
        for (int x = c - 1; x <= c + 1; x++)
            if (0 <= y && y < n && 0 <= x && x < n && dish[y][x] == 'x') count++;
    return count - (dish[r][c] == 'x');
}

int main() {
    if (scanf("%d %d", &n, &steps) != 2) return 1;
    for (int r = 0; r < n; r++)
        if (scanf("%100s", dish[r]) != 1) return 1;
    for (int step = 0; step < steps; step++) {
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) {
                int count = neighbours(r, c);
                next_dish[r][c] = count == 3 || (count == 2 && dish[r][c] == 'x') ? 'x' : 'o';
            }
        memcpy(dish, next_dish, sizeof dish);
    }
    for (int r = 0; r < n; r++) puts(dish[r]);
}
