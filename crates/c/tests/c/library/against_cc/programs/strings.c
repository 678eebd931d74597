#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOW(value) printf("%s = %ld\n", #value, (long)(value))
#define OFFSET(pointer) ((pointer) ? (char *)(pointer) - a : -1)
#define COUNT (sizeof texts / sizeof *texts)

const char *texts[] = {
    "", "a", "ab", "Ab", "b,a", ",,a b,,", "\xE9", "aaab",
    "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa,b",
};

int sign(int n) { return (n > 0) - (n < 0); }

void compare(const char *a, const char *b) {
    char text[200], *word, *rest;
    printf("%d %d %d %d", strcmp(a, b), strncmp(a, b, 1), strcasecmp(a, b), sign(memcmp(a, b, 1)));
    printf(" %zu %zu %ld %ld", strspn(a, b), strcspn(a, b), OFFSET(strstr(a, b)), OFFSET(strpbrk(a, b)));
    printf(" %ld %ld %ld", OFFSET(strchr(a, *b)), OFFSET(strrchr(a, *b)), OFFSET(memchr(a, *b, strlen(a))));
    printf(" %s", strncat(strcat(strcpy(text, a), b), a, 2));
    for (word = strtok(strcpy(text, a), b); word; word = strtok(NULL, b)) printf(" <%s>", word);
    for (word = strtok_r(strcpy(text, a), b, &rest); word; word = strtok_r(NULL, b, &rest)) printf(" (%s)", word);
    for (rest = strcpy(text, a); (word = strsep(&rest, b));) printf(" [%s]", word);
    putchar('\n');
}

int main(void) {
    char text[12] = "0123456789";
    for (size_t i = 0; i < COUNT; i++)
        for (size_t j = 0; j < COUNT; j++) compare(texts[i], texts[j]);
    for (int c = -128; c < 256; c++) {
        printf("%d: %d %d %d %d %d %d", c, isalpha(c), isdigit(c), isalnum(c), isxdigit(c), isupper(c), islower(c));
        printf(" %d %d %d %d %d %d", isspace(c), isblank(c), ispunct(c), isgraph(c), isprint(c), iscntrl(c));
        printf(" %d %d %d\n", toupper(c), tolower(c), isascii(c));
    }
    puts(memmove(text + 2, text, 5));
    puts(strncpy(text, "abcdef", 3));
    puts(strncpy(text, "x", 4));
    SHOW(text[3] + text[4]);
    puts(memset(text, 0x100 + '-', 4));
    SHOW(stpcpy(text, "end") - text);
    SHOW(strnlen(text, 2));
    puts(strdup(text));
    puts(strndup(text, 1));
    return 0;
}
