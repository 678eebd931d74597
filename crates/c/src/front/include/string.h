size_t strnlen(const char *text, size_t most);
char *strndup(const char *text, size_t most);
char *stpcpy(char *to, const char *from);
char *strsep(char **rest, const char *separators);
char *strtok_r(char *text, const char *separators, char **rest);
int strcasecmp(const char *left, const char *right);
int strncasecmp(const char *left, const char *right, size_t most);
