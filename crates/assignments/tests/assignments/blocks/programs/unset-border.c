/* A local of shorts, indexed from 1, whose border is never set. */
#include <stdio.h>

static int inside(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8; }

static int play(short grid[10][10], int code)
{
    int r = 0, c = 0;
    while (grid[1 + r][1 + c] != 2)
        if (++c == 8) c = 0, r++;
    int dr = (code == 4) - (code == 2), dc = (code == 3) - (code == 1);
    if (!inside(r + dr, c + dc)) return 2;
    int is_push = grid[1 + r + dr][1 + c + dc] == 1;
    if (is_push) {
        if (!inside(r + 2 * dr, c + 2 * dc) || grid[1 + r + 2 * dr][1 + c + 2 * dc] == 1) return 3;
        grid[1 + r + 2 * dr][1 + c + 2 * dc] = 1;
    }
    grid[1 + r][1 + c] = 0;
    grid[1 + r + dr][1 + c + dc] = 2;
    return is_push;
}

int main(void)
{
    short grid[10][10];
    int code, n[4] = {0};
    FILE *file = fopen("blocks1.txt", "r");
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++) {
            fscanf(file, "%d", &code);
            grid[1 + i][1 + j] = code;
        }
    while (fscanf(file, "%d", &code) == 1) n[play(grid, code)]++;
    fclose(file);
    puts("Final layout:");
    for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 8; j++) putchar(".O@"[grid[1 + i][1 + j]]);
        putchar('\n');
    }
    printf("Total commands: %d\nValid moves: %d\n", n[0] + n[1] + n[2] + n[3], n[0]);
    printf("Valid pushes: %d\nInvalid moves: %d\nInvalid pushes: %d\n", n[1], n[2], n[3]);
    return 0;
}
