/* One row of 64 squares. All the commands are read before any is played. */
#include <stdio.h>

static short cells[64];
static int commands[5000];

static int next(int at, int code)
{
    if (code == 1) return at % 8 > 0 ? at - 1 : -1;
    if (code == 3) return at % 8 < 7 ? at + 1 : -1;
    if (code == 2) return at >= 8 ? at - 8 : -1;
    return at < 56 ? at + 8 : -1;
}

int main(void)
{
    const char *names[] = {"Valid moves", "Valid pushes", "Invalid moves", "Invalid pushes"};
    int counts[4] = {0}, total = 0;
    FILE *file = fopen("./blocks1.txt", "r");
    for (int i = 0; i < 64; i++) fscanf(file, "%hd", cells + i);
    while (total < 5000 && fscanf(file, "%d", &commands[total]) == 1) total++;
    fclose(file);
    for (int k = 0; k < total; k++) {
        int man = 0;
        while (cells[man] != 2) man++;
        int ahead = next(man, commands[k]);
        int is_push = ahead >= 0 && cells[ahead] == 1;
        int gap = is_push ? next(ahead, commands[k]) : ahead;
        int is_valid = gap >= 0 && cells[gap] == 0;
        counts[2 * !is_valid + is_push]++;
        if (is_valid) cells[gap] = 1, cells[ahead] = 2, cells[man] = 0;
    }
    puts("Final layout:");
    for (int i = 0; i < 64; i++) printf(i % 8 == 7 ? "%c\n" : "%c", ".O@"[cells[i]]);
    printf("Total commands: %d\n", total);
    for (int i = 0; i < 4; i++) printf("%s: %d\n", names[i], counts[i]);
    return 0;
}
