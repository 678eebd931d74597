/* A call packs the values for a `...` into one object, and a `va_list` points at the next of them. */
#ifndef _GRIDSTEP_STDARG_H
#define _GRIDSTEP_STDARG_H
typedef struct __va_list { void *__next; } va_list[1], __gnuc_va_list[1];
#endif
/* `stdio.h` has the type, but not the macros. */
#ifdef __need_va_list
#undef __need_va_list
#else
void *__va_start(void);
void *__va_arg(va_list list, unsigned long size, int class);
#define va_start(list, ...) ((void)((list)->__next = __va_start()))
#define va_arg(list, type) (*(type *)__va_arg(list, sizeof(type), __builtin_classify_type(*(type *)0)))
#define va_copy(to, from) ((void)((to)->__next = (from)->__next))
#define va_end(list) ((void)(list))
#endif
