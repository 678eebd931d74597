#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define SHOW(value) printf("%s = %La\n", #value, (long double)(value))

const long double third = 1.0L / 3;
long double table[4] = {0.1L, 0.1, 9007199254740993}, twice = 2 * third;
double rough = 1.1L - 1;
struct pair { char tag; long double value; };

static long double factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

static long double total(const char *format, ...) {
    va_list list;
    va_start(list, format);
    vprintf(format, list);
    va_start(list, format);
    long double first = va_arg(list, long double);
    return first + va_arg(list, double);
}

int main(void) {
    struct pair pair = {'a', -2.5};
    long double x = 1, y, (*root)(long double) = sqrtl;
    int whole = 7;
    printf("%zu %zu %.0Lf %a\n", sizeof x, sizeof pair, factorial(25), rough);
    for (int i = 0; i < 4; i++) SHOW(table[i]);
    SHOW(twice); SHOW(x++); SHOW(--x); SHOW(x /= 7); SHOW(-x); SHOW(y = pair.value *= x);
    SHOW(whole *= 1.5L); SHOW(!x); SHOW(x && table[3]); SHOW(x > y ? x : 0); SHOW(x == (double)x);
    SHOW((float)x); SHOW((long)1e18L); SHOW((unsigned long)1.8e19L); SHOW((int)y); SHOW(-1UL);
    SHOW(LDBL_MAX); SHOW(LDBL_MIN / 8); SHOW(LDBL_EPSILON); SHOW(LDBL_MAX * x * 8); SHOW(table[3] / table[3]);
    SHOW(isinf(1e4000L * x)); SHOW(root(2)); SHOW(total("%Lg %g\n", x, 0.5));
    SHOW(strtold("1e-4000", NULL)); SHOW(strtold("-0x1.8", NULL)); SHOW(strtold("inf", NULL)); SHOW(strtold("x", NULL));
    printf("%d ", sscanf("3.14159265358979323846 7", "%Lf %Le", &x, &y));
    SHOW(x); SHOW(modfl(x, &y)); SHOW(y); SHOW(frexpl(x, &whole)); SHOW(ldexpl(x, whole));
    SHOW(floorl(-x)); SHOW(ceill(x)); SHOW(roundl(2.5L)); SHOW(llroundl(x * 1e18L)); SHOW(fmodl(1e30L, x));
    SHOW(powl(2, 64) - 1); SHOW(powl(10, 25)); SHOW(powl(-3, 3)); SHOW(powl(2, -3)); SHOW(powl(0, -1)); SHOW(cbrtl(-27));
    SHOW(sqrtl(-x)); SHOW(logl(-x)); SHOW(asinl(x)); SHOW(logl(0)); SHOW(expl(1e9)); SHOW(expl(-1e9)); SHOW(acosl(-1));
    SHOW(atan2l(0, -1)); SHOW(hypotl(0, 0)); SHOW(log2l(1024)); SHOW(sinl(x)); SHOW(expl(NAN));
    printf("%Lf %Le %.3La\n", LDBL_MAX, LDBL_TRUE_MIN, 0xffffp0L + 0.9L);
    for (int i = 0; i < 200; i++) {
        x = (rand() - RAND_MAX / 2) / (rand() + 1.0L) * ldexpl(1, rand() % 160 - 80);
        int places = rand() % 25;
        printf("%.*Lf %.*Le %#.*Lg %.*La\n", places, x, places, x, places, x, places, x);
    }
}
