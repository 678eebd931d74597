// Title: The man takes a stroll
// About: He visits every empty square in turn. The board follows the array.
// Rules: blocks

// The board is drawn from the array, so changing the array moves a piece.
// This program ignores the level's moves, and so it does not pass Check.
// Put a breakpoint in the last loop, and press Run again and again.

#include <stdio.h>

#define SQUARES 64

enum { EMPTY, BLOCK, MAN };

int squares[SQUARES]; // The eight rows, one after another.

int main(void)
{
    int man = 0;
    int visits = 0;
    FILE *level = fopen("blocks1.txt", "r");

    if (level == NULL) {
        printf("There is no level to read.\n");
        return 1;
    }
    for (int i = 0; i < SQUARES; i++) {
        fscanf(level, "%d", &squares[i]);
        if (squares[i] == MAN) {
            man = i;
        }
    }
    fclose(level);

    for (int i = 0; i < SQUARES; i++) {
        if (squares[i] == EMPTY) {
            squares[man] = EMPTY;
            squares[i] = MAN;
            man = i;
            visits++;
        }
    }
    printf("The man visited %d squares.\n", visits);
    return 0;
}
