int fileno(FILE *), pclose(FILE *), getw(FILE *), putw(int, FILE *), dprintf(int, const char *, ...);
FILE *fdopen(int, const char *), *popen(const char *, const char *);
