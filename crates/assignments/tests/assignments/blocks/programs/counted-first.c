/* The file is read once to count its numbers, and again into an array that also holds the board. */
#include <stdio.h>

static int inside(int r, int c) { return r >= 0 && r < 8 && c >= 0 && c < 8; }

static int play(int *numbers, int code)
{
    int r = 0, c = 0;
    while (numbers[8 * r + c] != 2)
        if (++c == 8) c = 0, r++;
    int dr = (code == 4) - (code == 2), dc = (code == 3) - (code == 1);
    if (!inside(r + dr, c + dc)) return 2;
    int is_push = numbers[8 * (r + dr) + c + dc] == 1;
    if (is_push) {
        if (!inside(r + 2 * dr, c + 2 * dc) || numbers[8 * (r + 2 * dr) + c + 2 * dc] == 1) return 3;
        numbers[8 * (r + 2 * dr) + c + 2 * dc] = 1;
    }
    numbers[8 * r + c] = 0;
    numbers[8 * (r + dr) + c + dc] = 2;
    return is_push;
}

int main(void)
{
    int total = 0;
    int code, n[4] = {0};
    FILE *file = fopen("blocks1.txt", "r");
    while (fscanf(file, "%d", &code) == 1) total++;
    rewind(file);
    int numbers[total];
    for (int i = 0; i < total; i++) fscanf(file, "%d", &numbers[i]);
    fclose(file);
    for (int i = 64; i < total; i++) n[play(numbers, numbers[i])]++;
    puts("Final layout:");
    for (int i = 0; i < 8; i++) {
        for (int j = 0; j < 8; j++) putchar(".O@"[numbers[8 * i + j]]);
        putchar('\n');
    }
    printf("Total commands: %d\nValid moves: %d\n", n[0] + n[1] + n[2] + n[3], n[0]);
    printf("Valid pushes: %d\nInvalid moves: %d\nInvalid pushes: %d\n", n[1], n[2], n[3]);
    return 0;
}
