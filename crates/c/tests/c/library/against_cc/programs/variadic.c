#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct box { long sides[5]; } shared = {{1, 2, 3, 4, 5}};

static long sum(int count, ...) {
    va_list list;
    va_start(list, count);
    long total = 0;
    while (count-- > 0) total += va_arg(list, int);
    va_end(list);
    return total;
}

static void show(char kind, va_list *list) {
    if (kind == 'd') printf("%g ", va_arg(*list, double));
    if (kind == 's') printf("%s ", va_arg(*list, const char *));
    if (kind == 'u') printf("%lu ", va_arg(*list, unsigned long));
    if (kind == 'b') printf("%ld ", va_arg(*list, struct box).sides[4]);
}

static struct box each(const char *kinds, ...) {
    va_list list;
    shared.sides[4]++;
    for (int round = 0; round < 2; round++) {
        va_start(list, kinds);
        for (const char *kind = kinds; *kind; kind++) show(*kind, &list);
        va_end(list);
    }
    return shared;
}

static int say(const char *format, ...) {
    va_list list, again;
    va_start(list, format);
    va_copy(again, list);
    int length = vsnprintf(NULL, 0, format, list);
    vprintf(format, again);
    va_end(again);
    va_end(list);
    return length;
}

static int parse(const char *text, const char *format, ...) {
    va_list list;
    va_start(list, format);
    int count = vsscanf(text, format, list);
    va_end(list);
    return count;
}

int main(void) {
    printf("%ld %ld\n", sum(0), sum(3, 'a', (short)-2, (int)sum(2, 10, 20)));
    printf("%ld\n", each("dsubd", 1.5f, "two", -3UL, shared, 5.25).sides[4]);
    int (*speakers[])(const char *, ...) = {say, printf};
    for (int i = 0; i < 2; i++) printf("%d\n", speakers[i]("%s %5.2f %c %ld|", "pi", 3.14159, 'x', 1L << 40));
    int whole;
    double real;
    printf("%d ", parse("7 2.5", "%d %lf", &whole, &real));
    say("%d %g\n", whole, real);
}
