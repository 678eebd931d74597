/* Each move is a call with its own copy of the board. */
#include <stdio.h>
#include <string.h>

static int n[4];

static int inside(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8; }

static int play(char board[8][8], int code)
{
    int r = 0, c = 0;
    while (board[r][c] != 2)
        if (++c == 8) c = 0, r++;
    int dr = (code == 4) - (code == 2), dc = (code == 3) - (code == 1);
    if (!inside(r + dr, c + dc)) return 2;
    int is_push = board[r + dr][c + dc] == 1;
    if (is_push) {
        if (!inside(r + 2 * dr, c + 2 * dc) || board[r + 2 * dr][c + 2 * dc] == 1) return 3;
        board[r + 2 * dr][c + 2 * dc] = 1;
    }
    board[r][c] = 0;
    board[r + dr][c + dc] = 2;
    return is_push;
}

static void play_the_rest(char before[8][8], FILE *file)
{
    char board[8][8];
    int code;
    memcpy(board, before, sizeof board);
    if (fscanf(file, "%d", &code) == 1) {
        n[play(board, code)]++;
        play_the_rest(board, file);
        return;
    }
    puts("Final layout:");
    for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 8; j++) putchar(".O@"[(int)board[i][j]]);
        putchar('\n');
    }
    printf("Total commands: %d\nValid moves: %d\n", n[0] + n[1] + n[2] + n[3], n[0]);
    printf("Valid pushes: %d\nInvalid moves: %d\nInvalid pushes: %d\n", n[1], n[2], n[3]);
}

int main(void)
{
    char start[8][8];
    int code;
    FILE *file = fopen("blocks1.txt", "r");
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++) {
            fscanf(file, "%d", &code);
            start[i][j] = code;
        }
    play_the_rest(start, file);
    fclose(file);
    return 0;
}
