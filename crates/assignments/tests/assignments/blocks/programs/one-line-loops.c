/* Each loop is one statement, so a move is over in two steps. */
#include <stdio.h>

#define OFF(k) (((at / 8 + k * dr) | (at % 8 + k * dc)) & ~7)

int main(void)
{
    int b[64], at = 0, dr, dc, d, kind;
    int code, n[4] = {0};
    FILE *file = fopen("blocks1.txt", "r");
    for (int i = 0; i < 64; i++) fscanf(file, "%d", b + i), at = b[i] == 2 ? i : at;
    while (fscanf(file, "%d", &code) == 1)
        dr = (code == 4) - (code == 2), dc = (code == 3) - (code == 1), d = 8 * dr + dc,
        n[kind = OFF(1) ? 2 : !b[at + d] ? 0 : OFF(2) || b[at + 2 * d] ? 3 : 1]++,
        kind == 1 ? b[at + 2 * d] = 1 : 0, kind < 2 ? b[at] = 0, b[at += d] = 2 : 0;
    puts("Final layout:");
    for (int i = 0; i < 64; i++) printf(i % 8 == 7 ? "%c\n" : "%c", ".O@"[b[i]]);
    printf("Total commands: %d\nValid moves: %d\n", n[0] + n[1] + n[2] + n[3], n[0]);
    printf("Valid pushes: %d\nInvalid moves: %d\nInvalid pushes: %d\n", n[1], n[2], n[3]);
    return 0;
}
