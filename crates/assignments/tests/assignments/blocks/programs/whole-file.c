/* The file is read whole, so its text holds a second board, which never changes. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static char text[4096 + 1024];

int main(void)
{
    FILE *file = fopen("blocks1.txt", "rb");
    size_t length = fread(text, 1, sizeof text - 1, file);
    char *map = calloc(8 * 9 + 1, 1), *man = NULL;
    int filled = 0, n[5] = {0, 0, 0, 0, 0};
    for (char *p = text; p < text + length; p++) {
        if (!isdigit(*p)) continue;
        if (filled < 72) {
            if (*p == '2') man = map + filled;
            map[filled++] = ".O@"[*p - '0'];
            if (filled % 9 == 8) map[filled++] = '\n';
            continue;
        }
        int by = *p == '1' ? -1 : *p == '2' ? -9 : *p == '3' ? 1 : 9;
        long ahead = man - map + by, beyond = ahead + by;
        n[0]++;
        if (ahead < 0 || ahead >= 72 || map[ahead] == '\n') n[3]++;
        else if (map[ahead] == 'O' && (beyond < 0 || beyond >= 72 || map[beyond] != '.')) n[4]++;
        else {
            if (map[ahead] == 'O') map[beyond] = 'O', n[2]++;
            else n[1]++;
            *man = '.';
            *(man += by) = '@';
        }
    }
    printf("Final layout:\n%sTotal commands: %d\nValid moves: %d\n", map, n[0], n[1]);
    printf("Valid pushes: %d\nInvalid moves: %d\nInvalid pushes: %d\n", n[2], n[3], n[4]);
    return 0;
}
