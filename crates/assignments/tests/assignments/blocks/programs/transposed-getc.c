/* A global of digits, indexed by column first, and read a character at a time. */
#include <stdio.h>
#include <ctype.h>

char map[8][8];

static int inside(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8; }

static int play(int code)
{
    int r = 0, c = 0;
    while (map[c][r] != '2')
        if (++c == 8) c = 0, r++;
    int dr = (code == 4) - (code == 2), dc = (code == 3) - (code == 1);
    if (!inside(r + dr, c + dc)) return 2;
    int is_push = map[c + dc][r + dr] == '1';
    if (is_push) {
        if (!inside(r + 2 * dr, c + 2 * dc) || map[c + 2 * dc][r + 2 * dr] == '1') return 3;
        map[c + 2 * dc][r + 2 * dr] = '1';
    }
    map[c][r] = '0';
    map[c + dc][r + dr] = '2';
    return is_push;
}

int main(void)
{
    int digit, filled = 0, n[4] = {0};
    FILE *file = fopen("blocks1.txt", "r");
    while ((digit = getc(file)) != EOF) {
        if (!isdigit(digit)) continue;
        if (filled < 64) map[filled % 8][filled / 8] = digit, filled++;
        else n[play(digit - '0')]++;
    }
    fclose(file);
    puts("Final layout:");
    for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 8; j++) putchar(".O@"[map[j][i] - '0']);
        putchar('\n');
    }
    printf("Total commands: %d\nValid moves: %d\n", n[0] + n[1] + n[2] + n[3], n[0]);
    printf("Valid pushes: %d\nInvalid moves: %d\nInvalid pushes: %d\n", n[1], n[2], n[3]);
    return 0;
}
