#include <stdio.h>

static void show_size(void) {
    FILE *in = fopen("log.txt", "r");
    fseek(in, 0, SEEK_END);
    printf("%ld\n", ftell(in));
    fclose(in);
}

int main(void) {
    FILE *out = fopen("log.txt", "w");
    for (int line = 0; line < 20; line++) {
        fprintf(out, "%700d\n", line);
        printf("%ld ", ftell(out));
        show_size();
    }
    fflush(NULL);
    show_size();
    fputs("more", out);
    rewind(out);
    show_size();
    fclose(out);

    for (int mode = 0; mode < 3; mode++) {
        out = fopen("log.txt", "a");
        setvbuf(out, NULL, mode, 0);
        fputs("one\ntwo", out);
        printf("%ld ", ftell(out));
        show_size();
        fclose(out);
        show_size();
    }
}
