/* The man is lifted off the board, and put back only to be printed. */
#include <stdio.h>

static int r, c;

static int inside(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8; }

static int play(int board[8][8], int code)
{
    int dr = (code == 4) - (code == 2), dc = (code == 3) - (code == 1);
    if (!inside(r + dr, c + dc)) return 2;
    int is_push = board[r + dr][c + dc] == 1;
    if (is_push) {
        if (!inside(r + 2 * dr, c + 2 * dc) || board[r + 2 * dr][c + 2 * dc] == 1) return 3;
        board[r + 2 * dr][c + 2 * dc] = 1;
    }
    r += dr, c += dc;
    board[r][c] = 0;
    return is_push;
}

int main(void)
{
    int board[8][8];
    int code, n[4] = {0};
    FILE *file = fopen("blocks1.txt", "r");
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++) {
            fscanf(file, "%d", &code);
            board[i][j] = code;
            if (code == 2) r = i, c = j;
        }
    board[r][c] = 0;
    while (fscanf(file, "%d", &code) == 1) n[play(board, code)]++;
    fclose(file);
    board[r][c] = 2;
    puts("Final layout:");
    for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 8; j++) putchar(".O@"[board[i][j]]);
        putchar('\n');
    }
    printf("Total commands: %d\nValid moves: %d\n", n[0] + n[1] + n[2] + n[3], n[0]);
    printf("Valid pushes: %d\nInvalid moves: %d\nInvalid pushes: %d\n", n[1], n[2], n[3]);
    return 0;
}
