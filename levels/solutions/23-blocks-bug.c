// Title: Blocks: find the bug
// About: It prints the sample's report, but one direction has a mistake.
// Rules: blocks

// This program prints the right report for the sample, but it has one mistake.
// Press Check to find a level that shows it, and step through that level.

#include <stdio.h>

#define SIZE 8

enum { EMPTY, BLOCK, MAN };         // What a square holds: 0, 1 or 2.
enum { LEFT = 1, UP, RIGHT, DOWN }; // The codes of the commands: 1 to 4.

int board[SIZE][SIZE];
int row, col; // Where the man is. Row 0 is the top, and column 0 the left.
int valid_moves, valid_pushes, invalid_moves, invalid_pushes;

void move_man(int r, int c)
{
    board[row][col] = EMPTY;
    board[r][c] = MAN;
    row = r;
    col = c;
}

void go_left(void)
{
    if (col == 0) {
        invalid_moves++;
    } else if (board[row][col - 1] == EMPTY) {
        move_man(row, col - 1);
        valid_moves++;
    } else if (col > 1 && board[row][col - 2] == EMPTY) {
        board[row][col - 2] = BLOCK;
        move_man(row, col - 1);
        valid_pushes++;
    } else {
        invalid_pushes++;
    }
}

void go_up(void)
{
    if (row == 0) {
        invalid_moves++;
    } else if (board[row - 1][col] == EMPTY) {
        move_man(row - 1, col);
        valid_moves++;
    } else if (row > 1 && board[row - 2][col] == EMPTY) {
        board[row - 2][col] = BLOCK;
        move_man(row - 1, col);
        valid_pushes++;
    } else {
        invalid_pushes++;
    }
}

void go_right(void)
{
    if (col == SIZE) {
        invalid_moves++;
    } else if (board[row][col + 1] == EMPTY) {
        move_man(row, col + 1);
        valid_moves++;
    } else if (col < SIZE - 2 && board[row][col + 2] == EMPTY) {
        board[row][col + 2] = BLOCK;
        move_man(row, col + 1);
        valid_pushes++;
    } else {
        invalid_pushes++;
    }
}

void go_down(void)
{
    if (row == SIZE - 1) {
        invalid_moves++;
    } else if (board[row + 1][col] == EMPTY) {
        move_man(row + 1, col);
        valid_moves++;
    } else if (row < SIZE - 2 && board[row + 2][col] == EMPTY) {
        board[row + 2][col] = BLOCK;
        move_man(row + 1, col);
        valid_pushes++;
    } else {
        invalid_pushes++;
    }
}

// Plays one command, which adds 1 to exactly one of the four counts.
void play(int code)
{
    switch (code) {
    case LEFT:
        go_left();
        break;
    case UP:
        go_up();
        break;
    case RIGHT:
        go_right();
        break;
    case DOWN:
        go_down();
        break;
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
