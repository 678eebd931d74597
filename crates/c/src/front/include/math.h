int isnan(double x), isinf(double x), isfinite(double x), signbit(double x);
double asinh(double x), acosh(double x), atanh(double x), expm1(double x), log1p(double x);
double erf(double x), erfc(double x), tgamma(double x), lgamma(double x);
double rint(double x), nearbyint(double x), remainder(double x, double y), fdim(double x, double y);
long lround(double x), lroundf(float x), lrint(double x);
long long llround(double x);
/* Dividing zero by zero gives a NaN with a minus sign. */
#undef NAN
#define NAN __builtin_nanf("")
