// Title: Blocks: starter
// About: Reads blocks1.txt and prints the report, and leaves the moves to you.
// Rules: blocks

// Blocks: a man pushes blocks round a board of 8 rows and 8 columns.
// This program reads the level from blocks1.txt and prints the report, but it
// does not play the moves yet. Write the three parts that are marked TODO,
// then press Run to see the report, and Check to try it on many levels.

#include <stdio.h>

#define SIZE 8

enum { EMPTY, BLOCK, MAN };         // What a square holds: 0, 1 or 2.
enum { LEFT = 1, UP, RIGHT, DOWN }; // The codes of the commands: 1 to 4.

int board[SIZE][SIZE];
int row, col; // Where the man is. Row 0 is the top, and column 0 the left.
int valid_moves, valid_pushes, invalid_moves, invalid_pushes;

// Plays one command, which adds 1 to exactly one of the four counts.
void play(int code)
{
    // TODO 1: Use code to find the square ahead of the man. If it is off the
    // board, count an invalid move.

    // TODO 2: If that square is empty, move the man there: change board, row
    // and col. Count a valid move.

    // TODO 3: If it holds a block, look at the square beyond. If that is on
    // the board and empty, move the block and the man, and count a valid push.
    // Otherwise count an invalid push.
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
