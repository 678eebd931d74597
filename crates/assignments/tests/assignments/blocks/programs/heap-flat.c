/* One block of the heap, and then a backup from the same line, which never changes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int *new_board(void) { return malloc(64 * sizeof(int)); }

static int inside(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8; }

static int play(int *cells, int code)
{
    int r = 0, c = 0;
    while (cells[8 * r + c] != 2)
        if (++c == 8) c = 0, r++;
    int dr = (code == 4) - (code == 2), dc = (code == 3) - (code == 1);
    if (!inside(r + dr, c + dc)) return 2;
    int is_push = cells[8 * (r + dr) + c + dc] == 1;
    if (is_push) {
        if (!inside(r + 2 * dr, c + 2 * dc) || cells[8 * (r + 2 * dr) + c + 2 * dc] == 1) return 3;
        cells[8 * (r + 2 * dr) + c + 2 * dc] = 1;
    }
    cells[8 * r + c] = 0;
    cells[8 * (r + dr) + c + dc] = 2;
    return is_push;
}

int main(void)
{
    int *cells = new_board(), *backup = new_board();
    int code, n[4] = {0};
    FILE *file = fopen("blocks1.txt", "r");
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++) fscanf(file, "%d", &cells[8 * i + j]);
    memcpy(backup, cells, 64 * sizeof(int));
    while (fscanf(file, "%d", &code) == 1) n[play(cells, code)]++;
    fclose(file);
    puts("Final layout:");
    for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 8; j++) putchar(".O@"[cells[8 * i + j]]);
        putchar('\n');
    }
    printf("Total commands: %d\nValid moves: %d\n", n[0] + n[1] + n[2] + n[3], n[0]);
    printf("Valid pushes: %d\nInvalid moves: %d\nInvalid pushes: %d\n", n[1], n[2], n[3]);
    free(cells);
    free(backup);
    return 0;
}
