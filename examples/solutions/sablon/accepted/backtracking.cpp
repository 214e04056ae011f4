// Place the holes one by one, in reading order, and take a hole back when the next finds no cell.
#include <iostream>
#include <string>
using namespace std;

int n, holes;
string message, text[50], grille[50];
bool used[50][50];

// The four cells that a hole at (r, c) shows as the paper turns are its orbit.
void mark_orbit(int r, int c, bool value) {
    used[r][c] = used[c][n - 1 - r] = used[n - 1 - r][n - 1 - c] = used[n - 1 - c][r] = value;
}

bool fits(int i, int r, int c) {
    return text[r][c] == message[i] && text[c][n - 1 - r] == message[holes + i] &&
           text[n - 1 - r][n - 1 - c] == message[2 * holes + i] &&
           text[n - 1 - c][r] == message[3 * holes + i];
}

bool place(int i, int first_cell) {
    if (i == holes) return true;
    for (int cell = first_cell; cell < n * n; cell++) {
        int r = cell / n, c = cell % n;
        if (used[r][c] || !fits(i, r, c)) continue;
        mark_orbit(r, c, true);
        if (place(i + 1, cell + 1)) {
            grille[r][c] = 'O';
            return true;
        }
        mark_orbit(r, c, false);
    }
    return false;
}

int main() {
    string line;
    getline(cin, message);
    getline(cin, line);
    n = stoi(line);
    for (int r = 0; r < n; r++) {
        getline(cin, text[r]);
        text[r].resize(n, ' ');
        grille[r].assign(n, 'X');
    }
    holes = message.size() / 4;
    if (n % 2 == 1) used[n / 2][n / 2] = true;  // The centre is never a hole.
    place(0, 0);
    for (int r = 0; r < n; r++) cout << grille[r] << '\n';
}
