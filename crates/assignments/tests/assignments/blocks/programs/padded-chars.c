/* The style of 2005: C89, one function, and a wall of '#' round the board. */
#include <stdio.h>

int main(void)
{
    char grid[10][10];
    int i, j, x = 0, y = 0, dx, dy, n, vm = 0, vp = 0, im = 0, ip = 0;
    FILE *in;

    in = fopen("blocks1.txt", "r");
    for (i = 0; i < 10; i++)
        for (j = 0; j < 10; j++)
            grid[i][j] = '#';
    for (i = 1; i <= 8; i++)
        for (j = 1; j <= 8; j++) {
            fscanf(in, "%d", &n);
            if (n == 2) { y = i; x = j; }
            grid[i][j] = n == 0 ? '.' : n == 1 ? 'O' : '@';
        }
    while (fscanf(in, "%d", &n) != EOF) {
        dx = dy = 0;
        switch (n) {
        case 1: dx = -1; break;
        case 2: dy = -1; break;
        case 3: dx = 1; break;
        default: dy = 1;
        }
        if (grid[y + dy][x + dx] == '#') { im++; continue; }
        if (grid[y + dy][x + dx] == '.') vm++;
        else if (grid[y + 2 * dy][x + 2 * dx] != '.') { ip++; continue; }
        else { grid[y + 2 * dy][x + 2 * dx] = 'O'; vp++; }
        grid[y][x] = '.';
        y += dy;
        x += dx;
        grid[y][x] = '@';
    }
    printf("Final layout:\n");
    for (i = 1; i <= 8; i++)
        printf("%.8s\n", &grid[i][1]);
    printf("Total commands: %d\nValid moves: %d\nValid pushes: %d\n", vm + vp + im + ip, vm, vp);
    printf("Invalid moves: %d\nInvalid pushes: %d\n", im, ip);
    return 0;
}
