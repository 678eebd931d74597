int access(const char *, int), link(const char *, const char *), nice(int), pause(void), pipe(int *);
unsigned alarm(unsigned);
void sync(void);
