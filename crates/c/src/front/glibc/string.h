char *index(const char *, int), *rindex(const char *, int), *stpncpy(char *, const char *, size_t);
void bzero(void *, size_t), bcopy(const void *, void *, size_t);
int bcmp(const void *, const void *, size_t), ffs(int);
