int isnan(double x), isinf(long double x), isfinite(long double x), signbit(double x);
double asinh(double x), acosh(double x), atanh(double x), expm1(double x), log1p(double x);
double erf(double x), erfc(double x), tgamma(double x), lgamma(double x);
double rint(double x), nearbyint(double x), remainder(double x, double y), fdim(double x, double y);
float asinhf(float x), acoshf(float x), atanhf(float x), expm1f(float x), log1pf(float x);
float erff(float x), erfcf(float x), tgammaf(float x), lgammaf(float x);
float rintf(float x), nearbyintf(float x), remainderf(float x, float y), fdimf(float x, float y);
long lround(double x), lroundf(float x), lrint(double x), lrintf(float x);
long long llround(double x), llroundf(float x), llrint(double x), llrintf(float x);
/* Dividing zero by zero gives a NaN with a minus sign. */
#undef NAN
#define NAN __builtin_nanf("")
long double fabsl(long double), floorl(long double), ceill(long double), truncl(long double);
long double roundl(long double), rintl(long double), nearbyintl(long double), sqrtl(long double);
long double cbrtl(long double), expl(long double), exp2l(long double), expm1l(long double);
long double logl(long double), log2l(long double), log10l(long double), log1pl(long double);
long double sinl(long double), cosl(long double), tanl(long double), asinl(long double);
long double acosl(long double), atanl(long double), sinhl(long double), coshl(long double);
long double tanhl(long double), asinhl(long double), acoshl(long double), atanhl(long double);
long double erfl(long double), erfcl(long double), tgammal(long double), lgammal(long double);
long double copysignl(long double, long double), fminl(long double, long double), fmaxl(long double, long double);
long double fmodl(long double, long double), hypotl(long double, long double), powl(long double, long double);
long double atan2l(long double, long double);
long double ldexpl(long double, int), frexpl(long double, int *), modfl(long double, long double *);
long lroundl(long double);
long long llroundl(long double);
#define HUGE_VALL 1e9999L
