long random(void);
void srandom(unsigned seed);
long double strtold(const char *text, char **end);
