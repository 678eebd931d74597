/* Each row is allocated by itself, and the file is read a line at a time. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void)
{
    static const int down[] = {0, 0, -1, 0, 1}, across[] = {0, -1, 0, 1, 0};
    int **rows = malloc(8 * sizeof *rows);
    int r = 0, c = 0, total = 0, moves = 0, pushes = 0, bad_moves = 0, bad_pushes = 0;
    char line[80];
    FILE *file = fopen("blocks1.txt", "r");
    for (int i = 0; i < 8; i++) {
        rows[i] = malloc(8 * sizeof(int));
        fgets(line, sizeof line, file);
        for (int j = 0; j < 8; j++) {
            rows[i][j] = atoi(strtok(j ? NULL : line, " \n"));
            if (rows[i][j] == 2) r = i, c = j;
        }
    }
    for (; fgets(line, sizeof line, file); total++) {
        int code = atoi(line);
        unsigned r1 = r + down[code], c1 = c + across[code];
        unsigned r2 = r1 + down[code], c2 = c1 + across[code];
        if (r1 > 7 || c1 > 7) {
            bad_moves++;
        } else if (rows[r1][c1] && (r2 > 7 || c2 > 7 || rows[r2][c2])) {
            bad_pushes++;
        } else {
            if (rows[r1][c1]) rows[r2][c2] = 1, pushes++;
            else moves++;
            rows[r][c] = 0;
            rows[r = r1][c = c1] = 2;
        }
    }
    fclose(file);
    puts("Final layout:");
    for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 8; j++) putchar(".O@"[rows[i][j]]);
        putchar('\n');
        free(rows[i]);
    }
    free(rows);
    printf("Total commands: %d\nValid moves: %d\nValid pushes: %d\n", total, moves, pushes);
    printf("Invalid moves: %d\nInvalid pushes: %d\n", bad_moves, bad_pushes);
    return 0;
}
