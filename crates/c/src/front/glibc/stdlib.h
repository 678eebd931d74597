#include <sys/types.h>
double drand48(void);
long lrand48(void), mrand48(void);
void srand48(long), *valloc(size_t);
int rand_r(unsigned *), putenv(char *), setenv(const char *, const char *, int), mkstemp(char *);
char *setstate(char *), *initstate(unsigned, char *, size_t), *realpath(const char *, char *);
