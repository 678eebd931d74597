#ifndef _GRIDSTEP_SYS_TYPES_H
#define _GRIDSTEP_SYS_TYPES_H
typedef unsigned char u_char, u_int8_t;
typedef unsigned short ushort, u_short, u_int16_t;
typedef unsigned int uint, u_int, u_int32_t;
typedef unsigned long ulong, u_long, u_int64_t;
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
struct __fd_set;
struct timeval;
int select(int, struct __fd_set *, struct __fd_set *, struct __fd_set *, struct timeval *);
#endif
