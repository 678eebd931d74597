#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof array / sizeof *array)
#define TRY(format, call) (errno = 0, printf(" " format, call), printf("/%d", errno))

const char *texts[] = {
    "", "  42abc", "-0", "+-1", "0x", "0x1fz", "0777", "z", "9223372036854775808", "-9223372036854775809",
    "18446744073709551616", "-1", "1.5e3x", "1e", "1e+", ".", ".5.", "0x.8p-1", "0x1.00000000000008001", "1e400",
    "1e-400", "INFINITE", "-nan", "1.00000005960464477539062501",
};
double values[] = {0, -0.5, 0.5, 1, -1, 2.5, -2.5, 10, 1000, -1000};
double (*const unary[])(double) = {
    sqrt, cbrt, fabs, floor, ceil, round, rint, trunc, exp, exp2, log, log2, log10,
    sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, asinh, acosh, atanh, log1p,
};
double (*const binary[])(double, double) = {pow, hypot, fmod, fmin, fmax, atan2, copysign};

typedef struct { int key, order; } Item;

int by_key(const void *a, const void *b) { return ((const Item *)a)->key - ((const Item *)b)->key; }
void first(void) { puts("registered first"); }
void second(void) { puts("registered second"); }

void convert(const char *text) {
    char *end;
    printf("%s: %d %ld %a", text, atoi(text), atol(text), atof(text));
    for (int base = 0; base <= 36; base += base < 16 ? 8 : 20) {
        TRY("%ld", strtol(text, &end, base));
        TRY("%lu", strtoul(text, NULL, base));
        printf("+%ld", end - text);
    }
    TRY("%a", strtof(text, NULL));
    TRY("%a", strtod(text, &end));
    printf("+%ld\n", end - text);
}

void calculate(double x) {
    double whole;
    float small;
    int power;
    for (size_t f = 0; f < COUNT(unary); f++) {
        printf("unary %zu of %g:", f, x);
        TRY("%.12g", unary[f](x));
        putchar('\n');
    }
    for (size_t f = 0; f < COUNT(binary); f++) {
        printf("binary %zu of %g:", f, x);
        for (size_t i = 0; i < COUNT(values); i++) TRY("%.12g", binary[f](x, values[i]));
        putchar('\n');
    }
    printf("%a %ld %g %g", sqrtf(fabsf(x)), lround(x), ldexp(x, 3), frexp(x, &power));
    printf(" %g %g", modf(x, &whole), modff(x, &small));
    printf(" %d %g %g %d %d\n", power, whole, small, !!isnan(sqrt(x)), isinf(1 / x));
}

int main(void) {
    Item items[50], wanted = {5, 0};
    unsigned seeds[] = {0, 7, 2147483647, 2147483648, 4294967295};
    atexit(first);
    atexit(second);
    for (size_t i = 0; i < COUNT(texts); i++) convert(texts[i]);
    for (size_t i = 0; i < COUNT(values); i++) calculate(values[i]);

    for (int i = 0; i < 50; i++) items[i] = (Item){rand() % 10, i};
    qsort(items, 50, sizeof *items, by_key);
    for (int i = 0; i < 50; i++) printf("%d:%d ", items[i].key, items[i].order);
    printf("%ld\n", (Item *)bsearch(&wanted, items, 50, sizeof *items, by_key) - items);
    for (size_t i = 0; i < COUNT(seeds); i++) {
        srand(seeds[i]);
        printf("%d %ld\n", rand(), random());
    }
    printf("%d %d %ld %lld %d %ld\n", div(-7, 2).quot, div(-7, 2).rem, ldiv(9, 4).rem, lldiv(9, 4).quot, abs(-3), labs(-4));
    exit(0);
}
