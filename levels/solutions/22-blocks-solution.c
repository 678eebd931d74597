// Title: Blocks: solution
// About: A worked solution, with one function for all four directions.
// Rules: blocks

// Blocks: reads a level from blocks1.txt, plays it, and prints the report.

#include <stdio.h>

#define SIZE 8

enum { EMPTY, BLOCK, MAN };         // What a square holds: 0, 1 or 2.
enum { LEFT = 1, UP, RIGHT, DOWN }; // The codes of the commands: 1 to 4.

int board[SIZE][SIZE];
int row, col; // Where the man is. Row 0 is the top, and column 0 the left.
int valid_moves, valid_pushes, invalid_moves, invalid_pushes;

int is_on_board(int r, int c)
{
    return r >= 0 && r < SIZE && c >= 0 && c < SIZE;
}

void move_man(int r, int c)
{
    board[row][col] = EMPTY;
    board[r][c] = MAN;
    row = r;
    col = c;
}

// Plays one command, which adds 1 to exactly one of the four counts.
void play(int code)
{
    // How the row and the column change: by -1, 0 or 1.
    int down = (code == DOWN) - (code == UP);
    int across = (code == RIGHT) - (code == LEFT);
    int r = row + down;
    int c = col + across;

    // Each square is known to be on the board before it is looked at.
    if (!is_on_board(r, c)) {
        invalid_moves++;
    } else if (board[r][c] == EMPTY) {
        move_man(r, c);
        valid_moves++;
    } else if (is_on_board(r + down, c + across)
               && board[r + down][c + across] == EMPTY) {
        board[r + down][c + across] = BLOCK;
        move_man(r, c);
        valid_pushes++;
    } else {
        invalid_pushes++;
    }
}

void read_board(FILE *file)
{
    for (int r = 0; r < SIZE; r++) {
        for (int c = 0; c < SIZE; c++) {
            fscanf(file, "%d", &board[r][c]);
            if (board[r][c] == MAN) {
                row = r;
                col = c;
            }
        }
    }
}

void print_report(int total)
{
    const char symbols[] = ".O@";

    printf("Final layout:\n");
    for (int r = 0; r < SIZE; r++) {
        for (int c = 0; c < SIZE; c++) {
            printf("%c", symbols[board[r][c]]);
        }
        printf("\n");
    }
    printf("Total commands: %d\n", total);
    printf("Valid moves: %d\n", valid_moves);
    printf("Valid pushes: %d\n", valid_pushes);
    printf("Invalid moves: %d\n", invalid_moves);
    printf("Invalid pushes: %d\n", invalid_pushes);
}

int main(void)
{
    int code;
    int total = 0;
    FILE *file = fopen("blocks1.txt", "r");

    if (file == NULL) {
        printf("Cannot open blocks1.txt\n");
        return 1;
    }
    read_board(file);
    while (fscanf(file, "%d", &code) == 1) {
        play(code);
        total++;
    }
    fclose(file);
    print_report(total);
    return 0;
}
