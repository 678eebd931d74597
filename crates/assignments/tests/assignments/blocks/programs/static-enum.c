/* A static local of an enum, named by a typedef. */
#include <stdio.h>

typedef enum { FLOOR = 10, BOX, MAN } Square;
typedef Square Board[8][8];

static int inside(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8; }

static int play(Board board, int code)
{
    int r = 0, c = 0;
    while (board[r][c] != MAN)
        if (++c == 8) c = 0, r++;
    int dr = (code == 4) - (code == 2), dc = (code == 3) - (code == 1);
    if (!inside(r + dr, c + dc)) return 2;
    int is_push = board[r + dr][c + dc] == BOX;
    if (is_push) {
        if (!inside(r + 2 * dr, c + 2 * dc) || board[r + 2 * dr][c + 2 * dc] == BOX) return 3;
        board[r + 2 * dr][c + 2 * dc] = BOX;
    }
    board[r][c] = FLOOR;
    board[r + dr][c + dc] = MAN;
    return is_push;
}

int main(void)
{
    static Board board;
    int code, n[4] = {0};
    FILE *file = fopen("blocks1.txt", "r");
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++) {
            fscanf(file, "%d", &code);
            board[i][j] = FLOOR + code;
        }
    while (fscanf(file, "%d", &code) == 1) n[play(board, code)]++;
    fclose(file);
    puts("Final layout:");
    for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 8; j++) putchar(".O@"[board[i][j] - FLOOR]);
        putchar('\n');
    }
    printf("Total commands: %d\nValid moves: %d\n", n[0] + n[1] + n[2] + n[3], n[0]);
    printf("Valid pushes: %d\nInvalid moves: %d\nInvalid pushes: %d\n", n[1], n[2], n[3]);
    return 0;
}
