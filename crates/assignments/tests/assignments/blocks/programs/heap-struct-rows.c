/* A struct on the heap holds pointers to rows of characters. */
#include <stdio.h>
#include <stdlib.h>

typedef struct { char *rows[8]; FILE *file; } Game;

static int inside(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8; }

static int play(Game *game, int code)
{
    int r = 0, c = 0;
    while (game->rows[r][c] != 2)
        if (++c == 8) c = 0, r++;
    int dr = (code == 4) - (code == 2), dc = (code == 3) - (code == 1);
    if (!inside(r + dr, c + dc)) return 2;
    int is_push = game->rows[r + dr][c + dc] == 1;
    if (is_push) {
        if (!inside(r + 2 * dr, c + 2 * dc) || game->rows[r + 2 * dr][c + 2 * dc] == 1) return 3;
        game->rows[r + 2 * dr][c + 2 * dc] = 1;
    }
    game->rows[r][c] = 0;
    game->rows[r + dr][c + dc] = 2;
    return is_push;
}

int main(void)
{
    Game *game = malloc(sizeof *game);
    int code, n[4] = {0};
    FILE *file = game->file = fopen("blocks1.txt", "r");
    for (int i = 0; i < 8; i++) game->rows[i] = malloc(8);
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++) {
            fscanf(file, "%d", &code);
            game->rows[i][j] = code;
        }
    while (fscanf(file, "%d", &code) == 1) n[play(game, code)]++;
    fclose(file);
    puts("Final layout:");
    for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 8; j++) putchar(".O@"[(int)game->rows[i][j]]);
        putchar('\n');
    }
    printf("Total commands: %d\nValid moves: %d\n", n[0] + n[1] + n[2] + n[3], n[0]);
    printf("Valid pushes: %d\nInvalid moves: %d\nInvalid pushes: %d\n", n[1], n[2], n[3]);
    for (int i = 0; i < 8; i++) free(game->rows[i]);
    free(game);
    return 0;
}
