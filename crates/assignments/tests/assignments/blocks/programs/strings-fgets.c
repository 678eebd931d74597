/* Eight strings, read a line at a time. */
#include <stdio.h>
#include <stdlib.h>

static int inside(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8; }

static int play(char rows[][9], int code)
{
    int r = 0, c = 0;
    while (rows[r][c] != '@')
        if (++c == 8) c = 0, r++;
    int dr = (code == 4) - (code == 2), dc = (code == 3) - (code == 1);
    if (!inside(r + dr, c + dc)) return 2;
    int is_push = rows[r + dr][c + dc] == 'O';
    if (is_push) {
        if (!inside(r + 2 * dr, c + 2 * dc) || rows[r + 2 * dr][c + 2 * dc] == 'O') return 3;
        rows[r + 2 * dr][c + 2 * dc] = 'O';
    }
    rows[r][c] = '.';
    rows[r + dr][c + dc] = '@';
    return is_push;
}

int main(void)
{
    char rows[8][9], line[80];
    int code, n[4] = {0};
    FILE *file = fopen("blocks1.txt", "r");
    for (int i = 0; i < 8 && fgets(line, sizeof line, file); i++) {
        char *rest = line;
        for (int j = 0; j < 8; j++) rows[i][j] = ".O@"[strtol(rest, &rest, 10)];
        rows[i][8] = '\0';
    }
    while (fscanf(file, "%d", &code) == 1) n[play(rows, code)]++;
    fclose(file);
    puts("Final layout:");
    for (int i = 0; i < 8; i++) puts(rows[i]);
    printf("Total commands: %d\nValid moves: %d\n", n[0] + n[1] + n[2] + n[3], n[0]);
    printf("Valid pushes: %d\nInvalid moves: %d\nInvalid pushes: %d\n", n[1], n[2], n[3]);
    return 0;
}
