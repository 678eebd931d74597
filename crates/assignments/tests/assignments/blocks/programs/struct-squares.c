/* Each square is a struct, of which one character says what is there. */
#include <stdio.h>

struct square { int row, column; char symbol; };

static int inside(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8; }

static int play(struct square board[8][8], int code)
{
    int r = 0, c = 0;
    while (board[r][c].symbol != '@')
        if (++c == 8) c = 0, r++;
    int dr = (code == 4) - (code == 2), dc = (code == 3) - (code == 1);
    if (!inside(r + dr, c + dc)) return 2;
    int is_push = board[r + dr][c + dc].symbol == 'O';
    if (is_push) {
        if (!inside(r + 2 * dr, c + 2 * dc) || board[r + 2 * dr][c + 2 * dc].symbol == 'O') return 3;
        board[r + 2 * dr][c + 2 * dc].symbol = 'O';
    }
    board[r][c].symbol = '.';
    board[r + dr][c + dc].symbol = '@';
    return is_push;
}

int main(void)
{
    struct square board[8][8];
    int code, n[4] = {0};
    FILE *file = fopen("blocks1.txt", "r");
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++) {
            fscanf(file, "%d", &code);
            board[i][j].row = i;
            board[i][j].column = j;
            board[i][j].symbol = ".O@"[code];
        }
    while (fscanf(file, "%d", &code) == 1) n[play(board, code)]++;
    fclose(file);
    puts("Final layout:");
    for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 8; j++) putchar(board[i][j].symbol);
        putchar('\n');
    }
    printf("Total commands: %d\nValid moves: %d\n", n[0] + n[1] + n[2] + n[3], n[0]);
    printf("Valid pushes: %d\nInvalid moves: %d\nInvalid pushes: %d\n", n[1], n[2], n[3]);
    return 0;
}
