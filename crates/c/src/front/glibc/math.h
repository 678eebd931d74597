double j0(double), j1(double), jn(int, double), y0(double), y1(double), yn(int, double);
double gamma(double), logb(double), significand(double), drem(double, double), scalb(double, double);
double fma(double, double, double), nextafter(double, double), nan(const char *);
int finite(double), ilogb(double);
extern int signgam;
