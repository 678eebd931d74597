#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))

int main(void) {
    char line[16], *whole = NULL;
    size_t size = 0;
    int n;
    fpos_t mark;
    FILE *f = fopen("notes.txt", "r");
    SHOW(f == NULL);
    puts(strerror(errno));

    f = fopen("notes.txt", "w");
    SHOW(fprintf(f, "one %d\n", 1));
    SHOW(fputs("a much longer second line\n", f));
    SHOW(fputc(0x141, f));
    SHOW(fwrite("abcdef", 2, 3, f));
    SHOW(fclose(f));
    SHOW(fopen("notes.txt", "wx") == NULL);

    f = fopen("./notes.txt", "a+");
    SHOW(fgetc(f));
    fseek(f, 0, SEEK_SET);
    fputs("\n42", f);
    SHOW(ftell(f));
    rewind(f);
    while (fgets(line, sizeof line, f)) printf("<%s> %d\n", line, feof(f));
    SHOW(ungetc('x', f));
    SHOW(feof(f));
    SHOW(ftell(f));
    SHOW(getc(f));
    SHOW(getc(f));
    clearerr(f);
    SHOW(feof(f));
    SHOW(fseek(f, -1, SEEK_SET));
    SHOW(fseek(f, -5, SEEK_END));
    SHOW(fread(line, 2, 4, f));
    SHOW(feof(f));
    SHOW(fgets(line, 1, f) == line);
    fclose(f);

    f = fopen("notes.txt", "r+");
    fseek(f, 4, SEEK_CUR);
    fgetpos(f, &mark);
    fputc('7', f);
    fsetpos(f, &mark);
    SHOW(fscanf(f, "%d", &n));
    SHOW(n);
    fseek(f, 3, SEEK_END);
    fputc('!', f);
    rewind(f);
    while ((n = getline(&whole, &size, f)) != -1) printf("%d of %zu: %s", n, size, whole);
    free(whole);
    fclose(f);

    SHOW(rename("notes.txt", "moved.txt"));
    SHOW(freopen("moved.txt", "r", stdin) == stdin);
    SHOW(scanf("%ms %2$d", &whole, &n));
    SHOW(n);
    puts(whole);
    SHOW(remove("moved.txt"));
    SHOW(remove("moved.txt"));
    SHOW(getchar());
    SHOW(printf("%2$s %1$*3$d\n", 1, "two", 4));
    printf("%ls %lc%n %m\n", L"wide", L'c', &n);
    SHOW(n);
    SHOW(snprintf(line, 4, "%d", 123456));
    SHOW(puts(line));
    freopen("out.txt", "w", stdout);
    puts("this goes to the file");
    return 0;
}
