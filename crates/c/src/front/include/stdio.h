#ifndef _GRIDSTEP_STDIO_H
#define _GRIDSTEP_STDIO_H
typedef long ssize_t;
typedef long fpos_t;
char *gets(char *text);
ssize_t getline(char **line, size_t *size, FILE *file);
ssize_t getdelim(char **line, size_t *size, int end, FILE *file);
int fgetpos(FILE *file, fpos_t *position);
int fsetpos(FILE *file, const fpos_t *position);
int vscanf(const char *format, va_list list);
int vfscanf(FILE *file, const char *format, va_list list);
int vsscanf(const char *text, const char *format, va_list list);
#endif
