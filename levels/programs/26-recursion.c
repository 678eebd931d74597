// Title: Recursion
// About: The Towers of Hanoi. Step in and watch the calls pile up.

#include <stdio.h>

// Prints the moves that take a pile of discs from one peg to another.
void hanoi(int discs, char from, char to, char spare)
{
    if (discs == 0) {
        return;
    }
    hanoi(discs - 1, from, spare, to); // All but the largest go aside.
    printf("%c to %c\n", from, to);    // The largest goes across.
    hanoi(discs - 1, spare, to, from); // The rest go on top of it.
}

int main(void)
{
    hanoi(3, 'A', 'C', 'B');
    return 0;
}
